import { fullAt, fullSeries, ofClass } from '../../../shared/findings/lookup.ts';
import { percent } from '../../../shared/findings/numbers.ts';
import { attributeWords, conditionWords, EXPOSED_WORDS, growthWords } from '../../../shared/findings/words.ts';
import type { LeakFactors } from '../../../shared/results/scores.ts';
import type { FullPoint } from '../../../shared/results/shadow-profiles.ts';
import { HEADLINE, type Method } from '../../../shared/settings.ts';
import type { Axis, Choice, Exhibit, Figure, Point, Series, Table } from '../../charts/figure.ts';
import { flagExhibits } from './flags.ts';
import type { AttributeRun } from './groups.ts';
import { GROUP_AXIS, JOINED, KAPPA, levelAxis, SHARE, single, smallMultiples } from './layout.ts';
import { LEAK_FACTOR_NOTES, leakFactorCells, leakFactorColumns } from './leak-factors.ts';
import {
  ACCURACY,
  accuracySeries,
  bandNotes,
  baseRateSeries,
  byMethod,
  classPoints,
  classScoresTable,
  confusionChoice,
  controlNote,
  controlSeries,
  kappaByMethod,
  kappaPoints,
  PRECISION_AND_RECALL,
  type Level,
} from './scores.ts';
import { classRankingFigure, methodsTable } from './verdicts.ts';

const WHOM = EXPOSED_WORDS.full;
const MISS_NOTE = 'A non-member whom nobody shared gets no guess and counts as a miss, so kappa can be below 0.';

const sizeAxis = ({ result }: AttributeRun): Axis => levelAxis(JOINED, result.settings.levels);

const headlineSharing = ({ result }: AttributeRun): number => (result.full?.headline ?? HEADLINE).sharing;

const levelsAt = ({ result }: AttributeRun, method: Method, sharing: number): Level<FullPoint>[] =>
  result.settings.levels.map((size) => ({ x: size, scores: fullAt(result.full, method, { size, sharing }) }));

const amongReached = (levels: Level<FullPoint>[]): Level[] =>
  levels.map(({ x, scores }) => ({ x, scores: scores?.reached }));

/** A series for each sharing rate, darker as more members share. */
function bySharing(
  run: AttributeRun,
  method: Method,
  pointsOf: (levels: Level<FullPoint>[]) => Point[],
  { mark = 'line', ink = 'main', name }: Partial<Series> = {},
): Series[] {
  const rates = run.result.settings.sharing;
  return rates.map((sharing, index) => ({
    name: name ? `${name}, ${percent(sharing)} sharing` : `${percent(sharing)} sharing`,
    mark,
    ink,
    step: { index, of: rates.length },
    points: pointsOf(levelsAt(run, method, sharing)),
  }));
}

export const fullKappaFigure = (run: AttributeRun): Figure => ({
  title: `How well contact lists reveal the ${attributeWords(run.attribute)} of ${WHOM}`,
  subtitle: `Kappa by network size, when ${percent(headlineSharing(run))} of members share their contacts: 0 is chance and 1 is every guess right.`,
  notes: [...bandNotes(run, 'full'), controlNote(run, 'full'), MISS_NOTE],
  ...single({
    kind: 'lines',
    x: sizeAxis(run),
    y: KAPPA,
    series: [
      ...kappaByMethod(run, (method) => levelsAt(run, method, headlineSharing(run))),
      ...controlSeries(run, 'full'),
    ],
  }),
});

const sharingFigure = (run: AttributeRun, method: Method): Figure => ({
  title: `Kappa for ${WHOM}, by sharing rate`,
  subtitle: 'Kappa by network size, for each sharing rate: 0 is chance and 1 is every guess right.',
  after: 'Figure 6 of Sarigol, Garcia and Schweitzer (2014)',
  notes: [...bandNotes(run, 'full', method), controlNote(run, 'full', method), MISS_NOTE],
  ...single({
    kind: 'lines',
    x: sizeAxis(run),
    y: KAPPA,
    series: [...bySharing(run, method, kappaPoints), ...controlSeries(run, 'full', method)],
  }),
});

const precisionRecallFigure = (run: AttributeRun, method: Method): Figure => ({
  title: `Recall and precision for ${WHOM}`,
  subtitle: PRECISION_AND_RECALL,
  after: 'Figure 5 of Sarigol, Garcia and Schweitzer (2014)',
  notes: [...bandNotes(run, 'full', method), 'A non-member whom nobody shared counts as a miss.'],
  ...smallMultiples(
    run.groups.map((group) => ({
      kind: 'lines',
      title: group.label,
      x: sizeAxis(run),
      y: { title: 'Share', format: 'percent', range: SHARE, bare: true },
      series: [
        ...bySharing(run, method, (levels) => classPoints(levels, group, 'recall'), { name: 'Recall', ink: group.ink }),
        ...bySharing(run, method, (levels) => classPoints(levels, group, 'precision'), {
          name: 'Precision',
          ink: group.ink,
          mark: 'dashed',
        }),
        baseRateSeries(levelsAt(run, method, run.result.settings.sharing[0]), group),
      ],
    })),
  ),
});

const coverageFigure = (run: AttributeRun, method: Method): Figure => ({
  title: 'How many non-members are reached, and how well they are guessed',
  subtitle:
    'Coverage is the share of non-members in at least one shared contact list. Kappa is for those people alone.',
  notes: bandNotes(run, 'full', method),
  ...smallMultiples([
    {
      kind: 'lines',
      title: 'Coverage',
      x: sizeAxis(run),
      y: { title: 'Non-members reached', format: 'percent', range: SHARE },
      series: bySharing(run, method, (levels) => levels.map(({ x, scores }) => ({ x, y: scores?.coverage ?? null }))),
    },
    {
      kind: 'lines',
      title: 'Kappa among those reached',
      x: sizeAxis(run),
      y: KAPPA,
      series: bySharing(run, method, (levels) => kappaPoints(amongReached(levels))),
    },
  ]),
  panelHeight: 240,
});

function accuracyFigure(run: AttributeRun): Figure {
  const sharing = headlineSharing(run);
  const plot = { kind: 'lines', x: sizeAxis(run), y: ACCURACY } as const;
  return {
    title: `Accuracy for ${WHOM}`,
    subtitle: `Accuracy beside that of always guessing the largest group, when ${percent(sharing)} of members share their contacts.`,
    notes: ['Always guessing the largest group needs no contact list, so it also covers those whom nobody shared.'],
    ...smallMultiples([
      { ...plot, title: 'All non-members', series: accuracySeries(run, (method) => levelsAt(run, method, sharing)) },
      {
        ...plot,
        title: 'Those reached',
        series: accuracySeries(run, (method) => amongReached(levelsAt(run, method, sharing))),
      },
    ]),
    panelHeight: 240,
  };
}

const factorsAt = ({ result }: AttributeRun, method: Method, rate: number): LeakFactors | undefined =>
  fullSeries(result.full, method)?.leakFactors.find(({ sharing }) => sharing === rate);

const leakFactorTable = (run: AttributeRun, method: Method): Table => ({
  title: `Privacy leak factors for ${WHOM}`,
  subtitle:
    'The leak factor is the slope of kappa against network size, here for all groups at once, with its 95% interval.',
  after: 'Table 5 of Sarigol, Garcia and Schweitzer (2014)',
  notes: LEAK_FACTOR_NOTES,
  columns: [{ title: 'Members who share contacts', format: 'percent' }, ...leakFactorColumns()],
  rows: run.result.settings.sharing.map((rate) => [
    { value: rate },
    ...leakFactorCells(factorsAt(run, method, rate)?.leakFactor),
  ]),
});

function classLeakFactorTable(run: AttributeRun, method: Method): Table {
  const rates = run.result.settings.sharing;
  return {
    title: `Privacy leak factors for ${WHOM}, by group`,
    subtitle: 'The slope of each group’s kappa against network size, for each sharing rate, with its 95% interval.',
    after: 'Table 6 of Sarigol, Garcia and Schweitzer (2014)',
    notes: [],
    columns: [GROUP_AXIS, ...rates.flatMap((rate) => leakFactorColumns(` at ${percent(rate)}`))],
    rows: run.groups.map(({ name, label, ink }) => [
      { value: label, ink },
      ...rates.flatMap((rate) => leakFactorCells(ofClass(factorsAt(run, method, rate)?.classLeakFactors, name))),
    ]),
  };
}

export const fullExhibits = (run: AttributeRun): Exhibit[] => [
  classScoresTable(run, 'full', { whom: 'all non-members', when: conditionWords(run.result, 'full') }),
  fullKappaFigure(run),
  ...flagExhibits(run, 'full'),
  classRankingFigure(run, 'full'),
  methodsTable(run, 'full'),
];

export function fullAppendix(run: AttributeRun): (Exhibit | Choice)[] {
  const { full, settings } = run.result;
  const levels = settings.levels.flatMap((size) =>
    settings.sharing.map((sharing) => ({
      label: `${percent(size)} joined, ${percent(sharing)} sharing`,
      when: growthWords({ size, sharing }),
      headline: size === full?.headline.size && sharing === full.headline.sharing,
      scores: (method: Method) => fullAt(full, method, { size, sharing }),
    })),
  );
  const reached = { whom: 'the non-members reached', when: conditionWords(run.result, 'full') };
  return [
    ...[sharingFigure, precisionRecallFigure, leakFactorTable, classLeakFactorTable, coverageFigure].map((make) =>
      byMethod(run, (method) => make(run, method)),
    ),
    classScoresTable(run, 'full', reached, (method) => fullAt(full, method)?.reached),
    accuracyFigure(run),
    confusionChoice(run, WHOM, levels, true),
  ];
}
