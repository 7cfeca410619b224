import { beforeAll, describe, expect, test } from 'vitest';
import { createSample } from '../../../main/sample/sample.ts';
import { answerOf } from '../../../shared/findings/answer.ts';
import type { Topic } from '../../../shared/findings/finding.ts';
import { findingsOf } from '../../../shared/findings/findings.ts';
import { leadGroup } from '../../../shared/findings/group.ts';
import { findingsText, findingText } from '../../../shared/findings/text.ts';
import { namedResult, namingSchema } from '../../../shared/naming.ts';
import type { RunResult } from '../../../shared/results/run.ts';
import { EXPERIMENTS } from '../../../shared/settings.ts';
import { audit, groupedNetwork } from '../../support/audits.ts';

const experiments = [...EXPERIMENTS];
const GROUPS: [string, number][] = [
  ['red', 900],
  ['green', 600],
  ['blue', 400],
];

const textOf = (result: RunResult, topic: Topic) =>
  findingText(
    findingsOf(result).find((finding) => finding.topic === topic)!,
    result,
  );

const answerText = (result: RunResult) => Object.values(answerOf(result)).flat().join('\n');

function edited(result: RunResult, edit: (copy: RunResult) => unknown) {
  const copy = structuredClone(result);
  edit(copy);
  return copy;
}

describe('a network that leaks', () => {
  const stages: RunResult[] = [];
  let result: RunResult;
  beforeAll(async () => {
    const network = groupedNetwork(GROUPS, 0.7);
    network.origin.warnings = ['Most links run one way.'];
    result = await audit(network, { experiments, labelSource: 'inferred' }, (stage) => stages.push(stage));
  });

  test('a copied finding takes its uncertainty, control, caveats and source along', () => {
    const text = textOf(result, 'full');
    for (const part of [
      'strong leak; simulated',
      `${result.full!.statistic!.toFixed(2)} (95% interval`,
      'Control: The same test was run with profiles shuffled',
      'what an operator could infer',
      'stand in for non-members',
      'joining order simulated',
      'was itself inferred',
      'Most links run one way.',
      '1,900 people',
    ])
      expect(text).toContain(part);
  });

  test('gives one answer on growth, and leads the safeguards with the risk that remains', () => {
    expect(textOf(result, 'growth')).toMatch(/Yes: it gets worse as the network grows[^]*supports the shadow profile/);
    expect(answerText(result)).toContain('It gets worse as the network grows.');
    expect(textOf(result, 'mixing')).toContain('People tend to have friends of the same “group”');
    expect(textOf(result, 'safeguards')).toMatch(
      /The best safeguards tried leave [^]*per upload leaves [^]*It removes \d+%/,
    );
  });

  test('the answer on growth stays one when counting friends disagrees', () => {
    const disagreeing = edited(result, ({ hypothesis }) => Object.assign(hypothesis!.supported, { holds: false }));
    expect(textOf(disagreeing, 'growth')).toMatch(/Yes: it gets worse[^]*not in this cruder test/);
    expect(findingsText(disagreeing)).not.toMatch(/not support|no clear sign that it gets worse/);
  });

  test('names a most exposed group only if the engine does', () => {
    const naming = (mostExposed: string | null) =>
      textOf({ ...result, partial: { ...result.partial!, mostExposed } }, 'partial');
    expect(naming('blue')).toContain('The most exposed are people in the group “blue”');
    expect(naming(null)).toContain('cannot be ranked');
    expect(naming(null)).not.toContain('most exposed are');
  });

  test('a leak that only AUC shows is not said to have beaten the bound of kappa', () => {
    const byAuc = edited(result, ({ partial }) => {
      Object.assign(partial!, { method: 'modern', statistic: 0, size: 0, strength: 'slight' });
      Object.assign(partial!.methods.forest!, { verdict: 'none', statistic: 0 });
    });
    expect(textOf(byAuc, 'partial')).toMatch(/faint clue[^]*tested by AUC[^]*Kappa over all groups stays within luck/);
    expect(textOf(byAuc, 'partial')).not.toContain('The leak’s size');
  });

  test('a safeguard that passes its control is not called safe while the surest flags stay right', () => {
    const leaving = (surestAfter: number) =>
      edited(result, ({ safeguards }) => {
        for (const { remaining, classes } of safeguards!.points)
          [remaining!.verdict, classes.blue.surestAfter] = ['none', surestAfter];
      });
    expect(textOf(leaving(0.6), 'safeguards')).toMatch(/leave a few people exposed[^]*60% of the surest flags/);
    expect(textOf(leaving(0.2), 'safeguards')).toContain('leave too little to tell from luck');
  });

  test('safeguards never deny a leak that another card reports', () => {
    const unseen = edited(result, ({ safeguards }) =>
      Object.values(safeguards!.today).map((today) => (today.verdict = 'none')),
    );
    expect(textOf(unseen, 'safeguards')).toContain('could not be measured against this leak');
  });

  test.each(['too-few-people', 'wide-control', 'cannot-vary', 'below-control'])(
    '%s is not read as safety',
    (reason) => {
      const unclear = edited(result, ({ full }) => Object.assign(full!, { verdict: 'unclear', reason }));
      expect(textOf(unclear, 'full')).toContain('neither that they are exposed nor that they are safe');
    },
  );

  test('a group whose flags are withheld, or no better than a blind pick, does not lead', () => {
    const without = (change: (ranks) => unknown) =>
      edited(result, ({ partial }) => partial!.modern!.points.map(({ classes }) => change(classes.blue)));
    expect(leadGroup(result)).toEqual({ name: 'blue', basis: 'leak' });
    expect(leadGroup(without((ranks) => (ranks.surest = null)))!.name).not.toBe('blue');
    expect(leadGroup(without((ranks) => (ranks.baseRate = 0.95 * ranks.surest.precision)))!.name).not.toBe('blue');
  });

  test('every stage of the run reads as whole sentences, and says that it is not finished', () => {
    expect(stages.length).toBeGreaterThan(experiments.length);
    for (const stage of stages) {
      expect(findingsText(stage)).not.toMatch(/NaN|undefined|null|\bfalse\b|\[object| {2}/);
      expect(findingsText(stage).includes('not finished')).toBe(!stage.complete);
    }
  });
});

test('a network with random links gets "no leak found", with the smallest leak that would have shown', async () => {
  const result = await audit(groupedNetwork(GROUPS, 0), { experiments });
  const text = findingsText(result);
  expect(text).toMatch(/^No leak of “group” found by these methods/);
  expect(text).toMatch(/A leak larger than 0\.0\d+, on a scale .* would have shown/);
  expect(text).toContain('No leak was found for non-members, so none is seen to grow');
  expect(text).toContain('No leak was found for a safeguard to remove');
  expect(text).not.toMatch(/are a \w+ clue|near-certain|most exposed|Yes: it gets worse/i);
});

test('a tiny network gets "too little data", however well it is guessed', async () => {
  const result = await audit(
    groupedNetwork(
      [
        ['red', 22],
        ['blue', 18],
      ],
      0.9,
    ),
    { experiments },
  );
  const text = findingsText(result);
  expect(result.partial!.statistic).toBeGreaterThan(0.5);
  expect(text).toMatch(/^Too little data to tell whether “group” leaks/);
  expect(text).toContain('neither that they are exposed nor that they are safe');
  expect(text).not.toMatch(/flagged|guesses \d|No leak found|supports the shadow|tend to have|removes \d|95% interval/);
});

test('without a control there is no verdict, and own fields are not passed off as friends', async () => {
  const network = groupedNetwork(GROUPS, 0.7);
  const uncontrolled = findingsText(await audit(network, { experiments: ['partial'], control: false }));
  expect(uncontrolled).toMatch(/^No verdict on “group”, since the control was off/);
  expect(uncontrolled).not.toContain('flagged');

  const withOwn = await audit(createSample({ people: 2500, seed: 1 }), {
    attribute: 'relationship_status',
    experiments: ['partial'],
    levels: [0.5],
    trees: 3,
    repeats: 2,
    ownFields: true,
  });
  expect(textOf(withOwn, 'partial')).toContain('not due to friends alone');
});

test('the sample is called synthetic in every finding, and its classes are in words', async () => {
  const result = await audit(createSample({ people: 3000, seed: 1 }), {
    attribute: 'orientation',
    experiments: ['hypothesis', 'mixing'],
  });
  for (const finding of findingsOf(result)) expect(findingText(finding, result)).toContain('The data is synthetic');
  expect(findingsText(result)).toContain('homosexual men');
  expect(findingsText(result)).toContain('shuffled among people of the same gender');
  expect(findingsText(result)).not.toMatch(/HoM|BiF/);
});

test('observed contact counts are a finding of their own', async () => {
  const network = groupedNetwork(GROUPS, 0.7);
  const uploadedBy = [
    [1, 15_230],
    [2, 4100],
    [5, 320],
    [10, 25],
  ].map(([atLeast, nonMembers]) => ({ atLeast, nonMembers }));
  network.origin.contacts = { nonMembers: 15_230, uploadingShare: 0.42, uploadedBy };
  const result = await audit(network, { experiments: ['full'], levels: [0.6] });
  expect(textOf(result, 'contacts')).toMatch(/\(observed\)[^]*15,230[^]*42 uploaded[^]*4,100 by at least 2/);
  expect(textOf(result, 'full')).not.toContain('15,230');
});

test('a class name cannot add a line to the findings or steer a terminal', async () => {
  const result = await audit(
    groupedNetwork(
      [
        ['__proto__', 300],
        ['a\nCAVEATS\u001b[2J', 200],
      ],
      0.8,
    ),
    { experiments: ['partial', 'hypothesis'] },
  );
  const text = findingsText(result);
  expect(text).toContain('“a CAVEATS [2J”');
  expect(text).not.toContain('\u001b');
});

test.each([
  ['False', 'True'],
  ['b', 'a'],
  ['1', '0'],
])('the minority leads, whether the classes are spelt %s and %s or otherwise', async (most, few) => {
  const network = groupedNetwork(
    [
      [most, 1300],
      [few, 150],
    ],
    0.8,
  );
  const result = await audit(network, { experiments: ['partial'], levels: [0.5], methods: ['modern'] });
  expect(answerText(result)).toContain(`flagged most surely as people in the group “${few}”`);
  expect(findingsText(result)).toContain('modern method only');
  expect(findingsText(result)).not.toContain('forest');
});

test('the forest alone is marked so, and its "no leak found" says to run again', async () => {
  const result = await audit(groupedNetwork(GROUPS, 0), { methods: ['forest'] });
  expect(answerText(result)).toMatch(/^No leak of “group” found by the forest alone[^]*run it again with both methods/);
  expect(textOf(result, 'partial')).toMatch(/run it again[^]*quick run; forest only/);
});

test('a forest with fewer bins than the default says that its score may be low', async () => {
  const textWith = async (settings) =>
    findingsText(await audit(groupedNetwork(GROUPS, 0.8), { experiments: ['partial'], levels: [0.5], ...settings }));
  expect(await textWith({ bins: 32 })).toContain('at most 32 bins');
  expect(await textWith({})).not.toContain('bins');
  expect(await textWith({ bins: 32, methods: ['modern'] })).not.toContain('bins');
});

test('where own fields expose people and friends do not, it says so', async () => {
  const network = groupedNetwork(GROUPS, 0);
  const [group] = network.columns as [Extract<(typeof network.columns)[0], { kind: 'categorical' }>];
  const codes = group.codes.map((code, person) => (person % 5 === 0 ? person % 3 : code));
  network.columns.push({ ...group, name: 'club', codes });
  const result = await audit(network, { attribute: 'group', experiments: ['partial'], levels: [0.5], ownFields: true });
  expect(answerText(result)).toMatch(/^People’s own profiles are a strong clue to “group”; no leak through friends/);
  expect(textOf(result, 'partial')).toContain('Their own fields expose members who keep it private');
});

test('a name given to a class that this run pooled is not published', async () => {
  const result = await audit(groupedNetwork([...GROUPS, ['rare', 4]], 0.7), { experiments: ['mixing'] });
  const naming = namingSchema.parse({ column: 'group', classes: [{ name: 'rare', words: 'the few' }], group: 'rare' });
  expect(JSON.stringify(namedResult(result, [naming]))).not.toMatch(/rare|the few/);
});
