import { settingsOf } from '../../../shared/findings/method.ts';
import { oneLine, verdictWords } from '../../../shared/findings/words.ts';
import type { RunResult } from '../../../shared/results/run.ts';
import type { Cell, Exhibit, Figure, Panel, Table } from '../../charts/figure.ts';
import { classRankingFigure } from './verdicts.ts';
import { fullKappaFigure } from './full.ts';
import { attributeRunOf, type AttributeRun } from './groups.ts';
import { gridLinesFigure } from './hypothesis.ts';
import { onOneScale } from './layout.ts';
import { partialKappaFigure } from './partial.ts';
import { rankingFigure } from './ranking.ts';

export interface NamedRun {
  name: string;
  result: RunResult;
}

const TESTS = {
  partial: 'Private members',
  full: 'Non-members',
  hypothesis: 'Non-members, by counting friends',
} as const;

function verdictTable(runs: NamedRun[]): Table[] {
  const tests = (Object.keys(TESTS) as (keyof typeof TESTS)[]).filter((test) =>
    runs.some(({ result }) => result[test]),
  );
  if (tests.length === 0) return [];
  return [
    {
      title: 'Verdicts side by side',
      subtitle:
        'The headline score with its 95% interval: kappa or, for counting friends, twice the distance of AUC from 0.5.',
      notes: [
        'Where the intervals overlap, a difference may be luck. A dash is a test that the run does not have, or has no score for.',
      ],
      columns: [
        { title: 'Test', format: 'text' },
        ...runs.flatMap(({ name }): Table['columns'] => [
          { title: name, format: 'text' },
          { title: `Score in ${name}`, format: 'decimal' },
        ]),
      ],
      rows: tests.map((test) => [
        { value: TESTS[test] },
        ...runs.flatMap(({ result: { [test]: outcome } }): Cell[] => [
          { value: outcome ? verdictWords(outcome) : null },
          { value: outcome?.statistic ?? null, interval: outcome?.interval },
        ]),
      ]),
    },
  ];
}

function settingsTable(runs: NamedRun[]): Table {
  const settings = runs.map(({ result }) => new Map(settingsOf(result)));
  const differing = [...new Set(settings.flatMap((own) => [...own.keys()]))].filter(
    (name) => new Set(settings.map((own) => own.get(name))).size > 1,
  );
  return {
    title: 'What differs in the settings',
    subtitle:
      differing.length > 0 ? 'Every other setting is the same.' : 'Nothing: the two runs have the same settings.',
    notes: [],
    columns: [
      { title: 'Setting', format: 'text' },
      ...runs.map(({ name }) => ({ title: name, format: 'text' }) as const),
    ],
    rows: differing.map((name) => [
      { value: name },
      ...settings.map((own) => ({ value: own.get(name) ?? 'Does not apply' })),
    ]),
  };
}

/** The first panel of the same figure for each run, on one scale. Nothing unless every run has it. */
function sideBySide(
  runs: NamedRun[],
  title: string,
  subtitle: string,
  figureOf: (result: RunResult) => Figure | null | undefined,
): Figure[] {
  const figures = runs.flatMap(({ result }) => figureOf(result) ?? []);
  if (figures.length < runs.length) return [];
  const panels = figures.map(({ panels: [panel] }, index): Panel => ({ ...panel, title: oneLine(runs[index].name) }));
  // Runs may differ in their sharing rates or their control, and a key must fit both panels.
  const all = panels.flatMap(({ series }) => series);
  const family = [...new Set(all.filter(({ step }) => step).map(({ name }) => name))].toSorted(
    (a, b) => parseFloat(a) - parseFloat(b),
  );
  const restep = <T extends (typeof all)[number]>(series: T): T =>
    series.step ? { ...series, step: { index: family.indexOf(series.name), of: family.length } } : series;
  const legend = [...new Map(all.map((series) => [series.name, restep(series)])).values()];
  return [
    {
      title,
      subtitle,
      notes: ['Both panels have the same scale. A gap is undefined or withheld, not zero.'],
      spread: figures[0].spread,
      legend: panels[0].kind === 'lines' ? legend : undefined,
      panels: onOneScale(panels.map((panel) => ({ ...panel, series: panel.series.map(restep) }))),
      across: runs.length,
      panelHeight: Math.max(...figures.map(({ panelHeight }) => panelHeight)),
    },
  ];
}

export function comparisonExhibits(runs: NamedRun[]): Exhibit[] {
  const ofTest = (test: keyof typeof TESTS, figureOf: (run: AttributeRun) => Figure) => (result: RunResult) => {
    const run = result[test] && attributeRunOf(result);
    return run && figureOf(run);
  };
  const byGroup = (test: 'partial' | 'full'): ReturnType<typeof ofTest> =>
    ofTest(test, (run) => classRankingFigure(run, test));
  const groups = 'Kappa for telling each group from the others at the run’s headline level, with 95% intervals.';
  return [
    ...verdictTable(runs),
    settingsTable(runs),
    ...sideBySide(
      runs,
      'Private members in both runs',
      'Kappa as disclosure grows, with 95% intervals.',
      ofTest('partial', partialKappaFigure),
    ),
    ...sideBySide(runs, 'Private members in both runs, by group', groups, byGroup('partial')),
    ...sideBySide(
      runs,
      'Non-members in both runs',
      'Kappa by network size and sharing rate, with 95% intervals.',
      ofTest('full', fullKappaFigure),
    ),
    ...sideBySide(runs, 'Non-members in both runs, by group', groups, byGroup('full')),
    ...sideBySide(
      runs,
      'Counting friends in both runs',
      'AUC for non-members by network size and sharing rate, with one standard deviation.',
      ofTest('hypothesis', gridLinesFigure),
    ),
    ...sideBySide(
      runs,
      'The attributes in both runs',
      'Kappa for each attribute, with 95% intervals.',
      ({ ranking }) => ranking && rankingFigure(ranking),
    ),
  ];
}
