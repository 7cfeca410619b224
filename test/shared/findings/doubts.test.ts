// The wording where a verdict is not the whole story, and a reader could be reassured falsely.
import { beforeAll, expect, test } from 'vitest';
import { attributesTable } from '../../../renderer/results/exhibits/several-runs.ts';
import { answerFigure } from '../../../renderer/results/sections.ts';
import { answerOf } from '../../../shared/findings/answer.ts';
import { findingsOf } from '../../../shared/findings/findings.ts';
import { bestSafeguards } from '../../../shared/findings/safeguards.ts';
import { answerOfSeveral } from '../../../shared/findings/several-runs.ts';
import { findingsText } from '../../../shared/findings/text.ts';
import { namedResult, namingSchema } from '../../../shared/naming.ts';
import type { RunResult } from '../../../shared/results/run.ts';
import { audit, groupedNetwork } from '../../support/audits.ts';

const GROUPS: [string, number][] = [
  ['red', 900],
  ['green', 600],
  ['blue', 400],
];
const SETTINGS = { methods: ['modern'], contactLimits: [1, 5], fewestUploaders: [], hidingShares: [0.5] };
const run = (groups, homophily, experiments, more = {}) =>
  audit(groupedNetwork(groups, homophily), { ...SETTINGS, experiments, ...more } as never);

const answerText = (result: RunResult) => Object.values(answerOf(result)).flat().join('\n');
const tableRow = (result: RunResult) => attributesTable([result]).rows[0].map(({ value }) => value);

function edited(result: RunResult, edit: (copy) => unknown) {
  const copy = structuredClone(result);
  edit(copy);
  return copy;
}

const doubt = (judgement, reason) => Object.assign(judgement, { verdict: 'unclear', reason });

let clean: RunResult;
let leaking: RunResult;
beforeAll(async () => {
  clean = await run(GROUPS, 0, ['partial', 'full', 'safeguards', 'ranking']);
  leaking = await run(GROUPS, 0.7, ['hypothesis', 'safeguards']);
});

test('a leak that only the safeguards tested is told on the first screen and in the table of attributes', () => {
  const result = edited(leaking, ({ hypothesis }) => {
    hypothesis.verdict = 'none';
    hypothesis.supported.holds = false;
  });
  expect(answerText(result)).toMatch(/strong clue[^]*expose some who keep it private[^]*never joined are exposed too/);
  expect(findingsText(result)).not.toMatch(/no leak/i);
  expect(tableRow(result).filter((value) => value === 'Strong leak')).toHaveLength(2);
});

test.each([
  ['sure-flags', 'A few people who never joined may be exposed'],
  ['below-control', 'wrong unusually often'],
])('%s beside a "no leak found" is told as a sign of a leak', (reason, words) => {
  const result = edited(clean, (copy) => {
    copy.verdict = 'unclear';
    doubt(copy.full, reason);
  });
  expect(answerText(result)).toMatch(/^There are signs that “group” leaks, but no proof/);
  expect(answerText(result)).toContain(words);
  expect(bestSafeguards(result)).toEqual(['The safeguards cannot be judged, since the leak itself cannot.']);
});

test('a leak in the ranking alone is given as the reason for no verdict', () => {
  const result = edited(clean, (copy) => {
    copy.verdict = 'unclear';
    copy.ranking.columns[0].verdict = 'leak';
  });
  expect(answerText(result)).toMatch(/^There are signs[^]*ranking of attributes found a leak[^]*did not confirm/);
});

test('"no leak found" is not claimed for people who were not tested, or a group that could not be judged', async () => {
  const naming = namingSchema.parse({ column: 'group', classes: [{ name: 'rare', words: 'the few' }], group: 'rare' });
  const result = namedResult(await run([...GROUPS, ['rare', 24]], 0, ['partial']), [naming]);
  expect(result).toMatchObject({ verdict: 'none', partial: { classJudgements: { rare: { verdict: 'unclear' } } } });
  expect(answerText(result)).toMatch(/^No leak of .* for private members\n.*The data cannot tell for .*the few/);
  expect(findingsText(result)).toMatch(/as a whole\. For .*, a larger one could go unseen/);
  expect(answerFigure(result)!.panels[0].kind).not.toBe('dots');
  expect(tableRow(result)[2]).toMatch(/^No leak found; \d groups? not judged/);
});

test('a headline over several attributes does not clear those that could not be judged', () => {
  const open = edited(clean, (copy) => (copy.verdict = 'unclear'));
  const other = edited(open, ({ attribute }) => (attribute.name = 'other'));
  expect(answerOfSeveral([clean, other], 2).headline).toContain('no leak was found in 1, and 1 could not be judged');
  expect(answerOfSeveral([clean, other], 2).paragraphs.join(' ')).toContain('not that anyone did');
  expect(answerOfSeveral([clean, open], 1).headline).toMatch(/^No verdict/);

  const ranked = edited(clean, ({ ranking: { columns } }) =>
    columns.push(doubt({ ...columns[0], name: 'other' }, 'sure-flags')),
  );
  const { headline, paragraphs } = findingsOf(ranked).find(({ topic }) => topic === 'ranking')!;
  expect(headline).toContain('no leak was found in 1, and 1 could not be judged');
  expect(paragraphs.join(' ')).toContain('signs of a leak in “other”');
});

test('a safeguard that reaches too few people says so, and one that only misleads the method is not the best', () => {
  const withLimitOfOne = (reason) =>
    bestSafeguards(
      edited(leaking, ({ safeguards }) => {
        const { remaining } = safeguards.points.find(({ strength }) => strength === 1);
        doubt(remaining, reason).size = -0.2;
      }),
    ).at(-1);
  expect(withLimitOfOne('too-few-people')).toMatch(/1 contact per upload leaves an unknown risk to the few people/);
  expect(withLimitOfOne('too-few-people')).not.toContain('removes');
  expect(withLimitOfOne('below-control')).not.toContain('1 contact');
});

test('flags far above a blind pick are never said to gain little, however wide their interval', async () => {
  const found = await run(GROUPS, 0.7, ['partial', 'full']);
  const result = edited(found, ({ full }) => {
    for (const { classes } of full.modern.points) for (const name in classes) classes[name].surest.interval = [0, 1];
  });
  expect(answerText(result)).toMatch(/never joined[^\n]*very uncertain/);
  expect(answerText(result)).not.toMatch(/gains little/);
});
