import Papa from 'papaparse';
import { beforeAll, expect, test } from 'vitest';
import { createSample } from '../../../main/sample/sample.ts';
import { altText } from '../../../renderer/charts/describe.ts';
import { isFigure, type Exhibit } from '../../../renderer/charts/figure.ts';
import { exhibitCsv, panelGrid } from '../../../renderer/charts/tabulate.ts';
import { withGapNote } from '../../../renderer/results/exhibits/footnotes.ts';
import { exhibitsOf, networkSection, sectionsOf, sourceOfRun } from '../../../renderer/results/sections.ts';
import type { RunResult } from '../../../shared/results/run.ts';
import { EXPERIMENTS } from '../../../shared/settings.ts';
import { audit, groupedNetwork } from '../../support/audits.ts';

const shownOf = (result: RunResult): Exhibit[] =>
  [...sectionsOf(result), networkSection(result)]
    .flatMap(exhibitsOf)
    .flatMap((item) => ('options' in item ? item.options.map((_, option) => item.exhibit(option)) : [item]));

function rowsOf(result: RunResult, title: string) {
  const exhibit = shownOf(result).find((candidate) => candidate.title === title)!;
  const { data, errors } = Papa.parse<Record<string, unknown>>(exhibitCsv(exhibit, sourceOfRun(result)), {
    header: true,
    dynamicTyping: true,
    skipEmptyLines: true,
  });
  expect(errors).toEqual([]);
  return data;
}

const network = groupedNetwork(
  [
    ['=1+1', 500],
    ['constructor', 300],
    ['-2+3\n@x', 200],
    ['__proto__', 12],
  ],
  0.6,
);
const stages: RunResult[] = [];
let result: RunResult;
let sample: RunResult;
beforeAll(async () => {
  result = await audit(network, { experiments: [...EXPERIMENTS] }, (stage) => stages.push(stage));
  sample = await audit(createSample({ people: 2500, seed: 1 }), {
    attribute: 'orientation',
    experiments: ['partial', 'full', 'hypothesis', 'mixing'],
    levels: [0.3, 0.5, 0.6],
    trees: 3,
    repeats: 2,
    control: false,
  });
});

test('the tabs stand still during a run, and every exhibit can be read at every stage', () => {
  const tabs = sectionsOf(result).map(({ tab }) => tab);
  for (const stage of [...stages, sample]) {
    if (stage !== sample) expect(sectionsOf(stage).map(({ tab }) => tab)).toEqual(tabs);
    for (const exhibit of shownOf(stage)) {
      const grids = isFigure(exhibit) ? exhibit.panels.map(panelGrid) : [exhibit];
      for (const { columns, rows } of grids) for (const row of rows) expect(row).toHaveLength(columns.length);
      const words = `${exhibit.subtitle} ${exhibitCsv(exhibit, sourceOfRun(stage))} ${isFigure(exhibit) ? altText(exhibit, sourceOfRun(stage)) : ''}`;
      expect(words, exhibit.title).not.toMatch(/NaN|undefined|Infinity|\[object/);
    }
  }
});

test('a figure’s CSV holds the run’s own numbers, unrounded, with title and source', () => {
  const rows = rowsOf(result, 'Recall and precision for non-members: the forest');
  expect(rows).toHaveLength(4 * 7 * 4);
  const { precision, precisionInterval } = result.full!.points.find(
    ({ size, sharing }) => size === 0.5 && sharing === 0.7,
  )!.classes['constructor' as string];
  expect(
    rows.find((row) => row.panel === 'constructor' && row.series === 'Precision, 70% sharing' && row.x === 0.5),
  ).toMatchObject({
    title: 'Recall and precision for non-members: the forest',
    value: precision,
    low: precisionInterval![0],
    high: precisionInterval![1],
    source: expect.stringContaining('1,012 people'),
  });
});

test('matrices and the grid are the right way round', () => {
  const share = rowsOf(result, 'Mixing matrix for friends').find(
    (row) => row.series === 'constructor' && row.x === "'=1+1",
  );
  expect(share!.value).toBe(result.mixing!.distances[0].shares[1][0]);
  const confused = rowsOf(result, 'Confusion matrix for private members').find(
    (row) => row.series === 'constructor' && row.x === "'=1+1",
  );
  expect(confused!.value).toBe(result.partial!.points[0].confusion[1][0]);
  const auc = rowsOf(result, 'How well counting friends reveals the “group” of non-members').find(
    (row) => row.series === '100%' && row.x === '20%',
  );
  expect(auc!.value).toBe(result.hypothesis!.grid.find(({ size, sharing }) => size === 0.2 && sharing === 1)!.auc);
});

test('no text in any CSV would run as a formula', () => {
  for (const exhibit of shownOf(result)) {
    const cells = Papa.parse<string[]>(exhibitCsv(exhibit, sourceOfRun(result))).data.flat();
    expect(cells.filter((cell) => /^[=+\-@]/.test(cell) && Number.isNaN(Number(cell)))).toEqual([]);
  }
});

test('precision is never shown without recall and the base rate', () => {
  const showing = shownOf(result)
    .map((exhibit) => exhibitCsv(exhibit, sourceOfRun(result)))
    .filter((csv) => csv.includes('"Precision'));
  expect(showing).toHaveLength(9);
  for (const csv of showing) for (const name of ['"Recall', '"Base rate']) expect(csv).toContain(name);
});

test('a withheld value gets a footnote, and a full table none', () => {
  const notesOf = (title: string) =>
    withGapNote(
      shownOf(result).find((exhibit) => exhibit.title === title)!,
      result,
    ).notes.join();
  expect(notesOf('Scores for all non-members, by group')).toContain('fewer than 10 people');
  expect(notesOf('People in each group')).toBe('');
});

test('every figure and table of the papers is there for the sample, and individuals are drawn for it alone', () => {
  const followed = (run: RunResult) => new Set(shownOf(run).map(({ after }) => after));
  for (const name of [
    'Figure 1',
    'Figure 2',
    'Figure 3',
    'Figure 5',
    'Figure 6',
    'Figure 7',
    'Figure 8',
    'Table 2',
    'Table 4',
    'Table 5',
    'Table 6',
  ])
    expect(followed(sample)).toContain(`${name} of Sarigol, Garcia and Schweitzer (2014)`);
  for (const name of ['Figures 2 and S1', 'Figure 3', 'Figure 4', 'Table 1', 'Figure S2', 'Figures S4 to S7'])
    expect(followed(sample)).toContain(`${name} of Garcia (2017)`);
  expect(followed(result)).not.toContain('Figure 1 of Sarigol, Garcia and Schweitzer (2014)');
});

test('the published figures stand beside the run’s for orientation only', () => {
  const rows = rowsOf(sample, 'Leak factors for private members, beside Friendster’s').filter(
    ({ x }) => x === 'Homosexual men',
  );
  expect(rows.map(({ value }) => value)).toEqual([sample.partial!.classLeakFactors.HoM?.slope ?? null, 0.24]);
  expect(sectionsOf(result).map(({ tab }) => tab)).not.toContain('Papers');
});
