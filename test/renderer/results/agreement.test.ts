// Every number in a sentence is looked up in the table that a reader would check it against, and in that table's CSV.
import * as fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { exhibitAt, isFigure, type Exhibit } from '../../../renderer/charts/figure.ts';
import { formatValue } from '../../../renderer/charts/format.ts';
import { exhibitCsv, panelGrid } from '../../../renderer/charts/tabulate.ts';
import { answerFigure, exhibitsOf, sectionsOf, sourceOfRun } from '../../../renderer/results/sections.ts';
import { answerOf } from '../../../shared/findings/answer.ts';
import { blanksCaveat } from '../../../shared/findings/caveats.ts';
import { findingsOf } from '../../../shared/findings/findings.ts';
import { leadGroup } from '../../../shared/findings/group.ts';
import { bestSafeguards } from '../../../shared/findings/safeguards.ts';
import { namedResult, namingSchema } from '../../../shared/naming.ts';
import type { RunResult } from '../../../shared/results/run.ts';
import { audit, groupedNetwork } from '../../support/audits.ts';

const NAMES = ['Ants', 'Bees', 'Cats', 'Dogs'];
const WHOM = { partial: 'private members', full: 'non-members' };
const N = '(?:[<>−]?\\d[\\d,]*(?:\\.\\d+)?%?)';

const allExhibits = (result: RunResult): Exhibit[] =>
  sectionsOf(result)
    .flatMap(exhibitsOf)
    .flatMap((item) => ('options' in item ? item.options.map((_, option) => exhibitAt(item, option)) : [item]));

/** A cell as the screen shows it: its value, and the ends of its interval. The CSV must hold the same. */
function lookUp(result: RunResult, exhibits: Exhibit[], title: string, row: string | number, column: string) {
  const exhibit = exhibits.find((each) => each.title === title);
  if (!exhibit) throw new Error(`No exhibit is called "${title}".`);
  const { columns, rows } = isFigure(exhibit) ? panelGrid(exhibit.panels[0]) : exhibit;
  const at = columns.findIndex((each) => each.title === column);
  const heading = (cells) => formatValue(cells[0].value, columns[0].format);
  const cells = typeof row === 'number' ? rows.at(row) : rows.find((each) => heading(each) === row);
  const cell = cells?.[at];
  if (!cell) throw new Error(`"${title}" has no cell at "${row}", "${column}".`);
  const { data } = Papa.parse<Record<string, string>>(exhibitCsv(exhibit, sourceOfRun(result)), { header: true });
  const line = data.find((each) =>
    isFigure(exhibit)
      ? String(exhibit.panels[0].kind === 'heat' ? [each.series, each.x] : [each.x, each.series]) ===
        String([cells[0].value, column])
      : each.row === String(cells[0].value) && each.measure === column,
  )!;
  const values = [cell.value, ...(cell.interval ?? [])];
  expect([line.value, line.low, line.high].slice(0, values.length)).toEqual(values.map((value) => String(value ?? '')));
  return {
    heading: heading(cells),
    shown: values.map((value) => formatValue(value, cell.format ?? columns[at].format)),
  };
}

/** Takes each claim out of the text once it agrees with its table, and gives what is left. */
function checkClaims(result: RunResult, exhibits: Exhibit[], text: string, who: 'partial' | 'full'): string {
  const whom = WHOM[who];
  const group = leadGroup(result)?.name as string;
  const label = (words: string) => (words.includes('orest') ? 'Forest' : 'Modern method');
  const short = (words: string) => (words.includes('orest') ? 'forest' : 'modern');
  const cell = (...place: [string, string | number, string]) => lookUp(result, exhibits, ...place).shown;
  const one = (...place: [string, string | number, string]) => cell(...place)[0];
  const scores = (column: string) => one(`Scores for ${who === 'full' ? 'all ' : ''}${whom}, by group`, group, column);
  const flags = (column: string) => one(`The surest flags for ${whom}, by group`, group, column);
  const overall = (row: string, method: string) =>
    cell(`Each method against its control, for ${whom}`, row, label(method));
  const stronger = result[who]?.method ?? 'forest';
  const blanks = (row: number, column: string) => one('Those who really left it blank', row, column);
  const hypothesis = (row: number, column: string) => one('The hypothesis against its control', row, column);
  const safeguard = (words: string) => {
    const [strength] = words.match(/\d+/) ?? ['50'];
    if (words.startsWith('having')) return `${strength}% hide their friend lists`;
    return words.startsWith('keeping')
      ? words.replace('keeping', 'Keep')
      : `Discard if in fewer than ${strength} uploads`;
  };

  // # is a number that is checked; a group in brackets is passed on to find the cell.
  const claims: [string, (...found: string[]) => string[]][] = [
    [
      'Of the # flagged most surely as \\w+, # really are; a blind pick gets #',
      () => ['Surest flags', 'Of these, right', 'Base rate'].map(flags),
    ],
    ['# of the surest flags are right, against #', () => ['Of these, right', 'Base rate'].map(flags)],
    [
      'Near-certain flags, right # of the time, find #',
      () => ['Near-certain flags right', 'Found with near certainty'].map(flags),
    ],
    [
      'seemed near-certain find # of that group, but only #',
      () => ['Found with near certainty', 'Near-certain flags right'].map(flags),
    ],
    [
      'Of those flagged as \\w+, # really are; a blind pick gets #',
      () => ['Precision, forest', 'Base rate'].map(scores),
    ],
    ['# of the flags are right, against #', () => ['Precision, forest', 'Base rate'].map(scores)],
    ['The flags find #', () => [scores('Recall, forest')]],
    [
      'the (forest|modern method) finds # of \\w+\\. Of all whom it flags, # are flagged rightly; a blind pick gets #',
      (method) => [`Recall, ${short(method)}`, `Precision, ${short(method)}`, 'Base rate'].map(scores),
    ],
    [
      'the (forest|modern method) guesses # of all [^;]+; always guessing the largest group gets #',
      (method) => ['Guessed correctly', 'Always guessing the largest group'].map((row) => overall(row, method)[0]),
    ],
    ['# \\(95% interval # to #\\) for the (forest|modern method)', (method) => overall('Kappa', method)],
    ['from # repeats? with about # people', () => ['Repeats', 'People scored'].map((row) => overall(row, stronger)[0])],
    [
      'The (forest|modern method) is tested by (kappa|AUC): it scores #, where the shuffles average # and luck reaches #',
      (method, measure) => {
        const name = measure === 'AUC' ? measure : 'Kappa';
        return [name, `${name} of shuffled profiles`, `The most ${measure} that luck gives`].map(
          (row) => overall(row, method)[0],
        );
      },
    ],
    ['to a perfect one, is #', () => overall('Size of the leak', stronger)],
    ['A leak larger than #', () => overall('Smallest leak that would show', result.settings.methods.at(-1)!)],
    [
      'typically have # friends?, and those scored #',
      () => [blanks(1, 'Friends, median'), blanks(0, 'Friends, median')],
    ],
    [
      '\\(kappa\\) is # in place of #',
      () => [1, 0].map((row) => blanks(row, `Kappa of the ${label(stronger).toLowerCase()}`)),
    ],
    ['lists reach #', () => overall('Reached by a contact list', stronger)],
    [
      'the (forest|modern method)’s kappa goes from # when (\\d+%) of the people have joined to # when (\\d+%)',
      (method, ...sizes) =>
        sizes.map((size) => one('How well contact lists reveal the kind of non-members', size, label(method))),
    ],
    [
      'leak factor is # \\(95% interval # to #\\)',
      () => cell(`Privacy leak factors for non-members: the ${label(stronger).toLowerCase()}`, '90%', 'Leak factor'),
    ],
    ['with an AUC of #', () => [one('How well counting friends reveals the kind of non-members', '90%', '60%')]],
    ['changes by #, where luck reaches #', () => ['Measured', 'Control, bound'].map((column) => hypothesis(1, column))],
    ['group is known, # stay', () => [one('Assortativity and links within a group', 0, 'Links within a group')]],
    ['Assortativity is #', () => [one('Assortativity and links within a group', 0, 'Assortativity')]],
    [
      'friends of \\w+, # are in that same group; among everyone, # are',
      () => [
        one('Mixing matrix for friends', group, group),
        one(
          `Privacy leak factors for private members: the ${label(stronger).toLowerCase()}`,
          group,
          'Share of labelled people',
        ),
      ],
    ],
    [
      '(?<=For ([a-z -]+), ([^.]+) leaves [^.]+: )# of the surest',
      (people, words) => [
        one(`What each safeguard does for ${group} among ${people}`, safeguard(words), 'Surest flags right with it'),
      ],
    ],
    [
      '(?<=For ([a-z -]+), ([^.]+) leaves [^\\n]+ )It removes # \\(95% interval # to #\\)',
      (people, words) => cell(`What each safeguard does for ${people}`, safeguard(words), 'Leak removed'),
    ],
    [
      '(?<=For ([a-z -]+), ([^.]+) leaves [^\\n]+ )It removes # of',
      (people, words) => [one(`What each safeguard does for ${people}`, safeguard(words), 'Leak removed')],
    ],
  ];
  return claims.reduce((left, [pattern, expected]) => {
    let next = 0;
    const regExp = new RegExp(
      pattern.replaceAll('#', () => `(?<n${next++}>${N})`),
      'g',
    );
    const isNumber = [...pattern.matchAll(/#|(?<!\\)\((?!\?)/g)].map(([mark]) => mark === '#');
    return left.replace(regExp, (whole, ...groups: string[]) => {
      const [numbers, words] = [true, false].map((wanted) => groups.filter((_, at) => isNumber[at] === wanted));
      expect(numbers, whole).toEqual(expected(...words));
      return '…';
    });
  }, text);
}

/** Settings, counts of groups and the ends of scales, which are no measurements. */
const NO_MEASUREMENT =
  /60% have joined and 90% of them|where 0 is [^,.]+|from 0 \(chance\) to 1|a coin gets 0\.5|(\d of the|all|For) \d groups?|has \d repeats? in place of \d|at most \d+ contacts?|fewer than \d members|\d+% of the members hide|The \d+ who really/g;

function checkSuperlatives(result: RunResult, exhibits: Exhibit[]) {
  const bars = (title: string) => {
    const figure = exhibits.find((exhibit) => exhibit.title === title)!;
    return isFigure(figure) ? figure.panels[0].series[0].points.filter(({ y }) => y !== null) : [];
  };
  for (const { topic, paragraphs } of findingsOf(result)) {
    const [, leader] = paragraphs.join(' ').match(/The most exposed are (\w+)/) ?? [];
    if (leader) expect(bars(`Exposure of ${WHOM[topic]}, by group`).toSorted((a, b) => b.y! - a.y!)[0].x).toBe(leader);
  }
  for (const sentence of bestSafeguards(result)) {
    const [, whom, words] = sentence.match(/^For ([a-z -]+), (.+) leaves/) ?? [];
    if (!whom) continue;
    const tried = bars(`The risk that each safeguard leaves for ${whom}`).slice(1);
    const least = tried.filter(({ y }) => y === Math.min(...tried.map((point) => point.y!)));
    const key = (text: string) => text.match(/contact|upload|hide/)![0] + (text.match(/\d+/) ?? ['50'])[0];
    expect(least.map(({ x }) => key(String(x)))).toContain(key(words));
  }
}

const runs = fc.record({
  sizes: fc.array(fc.integer({ min: 25, max: 450 }), { minLength: 2, maxLength: 4 }),
  homophily: fc.constantFrom(0, 0.1, 0.3, 0.6, 0.9),
  methods: fc.constantFrom(['forest', 'modern'], ['forest', 'modern'], ['forest'], ['modern']),
  chosen: fc.constantFrom(null, null, 'Ants', 'Bees'),
  blank: fc.boolean(),
  seed: fc.nat(1000),
});

test('sentences agree with their tables and CSVs, and superlatives with their charts', async () => {
  const property = fc.property(runs, async ({ sizes, homophily, methods, chosen, blank, seed }) => {
    const network = groupedNetwork(
      sizes.map((people, index) => [NAMES[index], people]),
      homophily,
    );
    const { codes } = network.columns[0] as { codes: Int16Array };
    if (blank) for (let person = 0; person < codes.length; person += 7) codes[person] = -1;
    const experiments = ['partial', 'full', 'hypothesis', 'mixing', 'safeguards'];
    const settings = {
      experiments,
      methods,
      seed,
      trees: 3,
      sharing: [0.9],
      contactLimits: [1, 5],
      fewestUploaders: [2],
      hidingShares: [0.25, 0.5],
      resamples: 0,
    };
    const classes = NAMES.map((name) => ({ name, words: name }));
    const naming = namingSchema.parse({ column: 'group', attribute: 'kind', classes, group: chosen });
    const result = namedResult(await audit(network, settings as never), [naming]);
    const exhibits = allExhibits(result);

    const answer = answerOf(result);
    const texts: [string, 'partial' | 'full'][] = [
      [answer.headline, 'partial'],
      [answer.paragraphs[0], 'partial'],
      [answer.paragraphs.slice(1).join('\n'), 'full'],
      [[...bestSafeguards(result), blanksCaveat(result)].join('\n'), 'partial'],
      ...findingsOf(result).map(
        ({ topic, headline, paragraphs, uncertainty, control }): [string, 'partial' | 'full'] => [
          [headline, ...paragraphs, uncertainty, control].join('\n'),
          topic === 'full' || topic === 'growth' ? 'full' : 'partial',
        ],
      ),
    ];
    for (const [text, who] of texts) {
      expect(text).not.toMatch(/NaN|undefined|null|\bfalse\b/);
      expect(checkClaims(result, exhibits, text, who).replaceAll(NO_MEASUREMENT, '')).not.toMatch(/\d/);
    }
    checkSuperlatives(result, exhibits);

    expect(`${answer.headline} ${answer.paragraphs.join(' ')}`.split(' ').length).toBeLessThan(120);
    const [flagged] = answerFigure(result)?.panels.filter(({ kind }) => kind === 'dots') ?? [];
    for (const { y } of flagged?.series[0].points ?? [])
      expect(answer.paragraphs.join(' ')).toContain(formatValue(y, 'percent'));
  });
  await fc.assert(property, { numRuns: 16, seed: 1, endOnFailure: true });
});
