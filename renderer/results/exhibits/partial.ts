import { ofClass, partialAt, partialSeries } from '../../../shared/findings/lookup.ts';
import { count, percent } from '../../../shared/findings/numbers.ts';
import {
  attributeWords,
  conditionWords,
  disclosureWords,
  EXPOSED_WORDS,
  methodWords,
} from '../../../shared/findings/words.ts';
import type { Method } from '../../../shared/settings.ts';
import type { Axis, Choice, Exhibit, Figure, Table } from '../../charts/figure.ts';
import { flagExhibits } from './flags.ts';
import type { AttributeRun } from './groups.ts';
import { DISCLOSURE, GROUP_AXIS, KAPPA, levelAxis, SHARE, single, smallMultiples } from './layout.ts';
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
  methodsOf,
  PRECISION_AND_RECALL,
  type Level,
} from './scores.ts';
import { classRankingFigure, methodsTable } from './verdicts.ts';

const WHOM = EXPOSED_WORDS.partial;

const disclosureAxis = ({ result }: AttributeRun): Axis => levelAxis(DISCLOSURE, result.settings.levels);

const levelsOf = ({ result }: AttributeRun, method: Method): Level[] =>
  result.settings.levels.map((x) => ({ x, scores: partialAt(result.partial, method, x) }));

export const partialKappaFigure = (run: AttributeRun): Figure => ({
  title: `How well ${run.result.settings.ownFields ? 'friends and other fields' : 'friends'} reveal the ${attributeWords(run.attribute)} of ${WHOM}`,
  subtitle: 'Kappa as disclosure grows: 0 is chance and 1 is every guess right.',
  notes: [...bandNotes(run, 'partial'), controlNote(run, 'partial')],
  ...single({
    kind: 'lines',
    x: disclosureAxis(run),
    y: KAPPA,
    series: [...kappaByMethod(run, (method) => levelsOf(run, method)), ...controlSeries(run, 'partial')],
  }),
});

function bothKappasFigure(run: AttributeRun, method: Method): Figure {
  const levels = levelsOf(run, method);
  const classMeans = levels.map(({ x, scores }) => ({ x, y: scores?.meanClassKappa ?? null }));
  return {
    title: `Overall and average kappa for ${WHOM}`,
    subtitle: 'Kappa as disclosure grows: 0 is chance and 1 is every guess right.',
    after: 'Figure 3 of Sarigol, Garcia and Schweitzer (2014)',
    notes: [...bandNotes(run, 'partial', method), controlNote(run, 'partial', method)],
    ...single({
      kind: 'lines',
      x: disclosureAxis(run),
      y: KAPPA,
      series: [
        { name: 'All groups at once', mark: 'line', ink: 'main', points: kappaPoints(levels) },
        { name: 'Average of the groups’ kappas', mark: 'dashed', ink: 'contrast', points: classMeans },
        ...controlSeries(run, 'partial', method),
      ],
    }),
  };
}

function precisionRecallFigure(run: AttributeRun, method: Method): Figure {
  const levels = levelsOf(run, method);
  return {
    title: `Recall and precision for ${WHOM}`,
    subtitle: PRECISION_AND_RECALL,
    after: 'Figure 2 of Sarigol, Garcia and Schweitzer (2014)',
    notes: bandNotes(run, 'partial', method),
    ...smallMultiples(
      run.groups.map((group) => ({
        kind: 'lines',
        title: group.label,
        x: disclosureAxis(run),
        y: { title: 'Share', format: 'percent', range: SHARE, bare: true },
        series: [
          { name: 'Recall', mark: 'line', ink: group.ink, points: classPoints(levels, group, 'recall') },
          { name: 'Precision', mark: 'dashed', ink: group.ink, points: classPoints(levels, group, 'precision') },
          baseRateSeries(levels, group),
        ],
      })),
    ),
  };
}

function leakFactorTable({ result, attribute, groups }: AttributeRun, method: Method): Table {
  const series = partialSeries(result.partial, method);
  return {
    title: `Privacy leak factors for ${WHOM}`,
    subtitle: 'The leak factor is the slope of kappa against disclosure, here with its 95% interval.',
    after: 'Table 4 of Sarigol, Garcia and Schweitzer (2014)',
    notes: LEAK_FACTOR_NOTES,
    columns: [GROUP_AXIS, { title: 'Share of labelled people', format: 'percent' }, ...leakFactorColumns()],
    rows: [
      ...groups.map(({ name, label, ink }, index) => [
        { value: label, ink },
        { value: attribute.classes[index].share },
        ...leakFactorCells(ofClass(series?.classLeakFactors, name)),
      ]),
      [{ value: 'All groups at once' }, { value: 1 }, ...leakFactorCells(series?.leakFactor)],
    ],
  };
}

const accuracyFigure = (run: AttributeRun): Figure => ({
  title: `Accuracy for ${WHOM}`,
  subtitle: 'Accuracy beside that of always guessing the largest group.',
  notes: ['Where one group is much the largest, small groups can be exposed even though accuracy hardly moves.'],
  ...single({
    kind: 'lines',
    x: disclosureAxis(run),
    y: ACCURACY,
    series: accuracySeries(run, (method) => levelsOf(run, method)),
  }),
});

function blanksTable(run: AttributeRun): Table[] {
  const { partial } = run.result;
  if (!partial?.blanks) return [];
  const { people, medianFriends, scoredMedianFriends, kappa } = partial.blanks;
  const methods = methodsOf(run).toReversed();
  return [
    {
      title: 'Those who really left it blank',
      subtitle: `Nothing is guessed about these ${count(people)} people. Their kappa is that of the people scored, weighted to have as many friends as they do.`,
      notes: ['They may also differ in ways that the data does not show.'],
      columns: [
        { title: 'People', format: 'text' },
        { title: 'Friends, median', format: 'count' },
        ...methods.map((method) => ({ title: `Kappa of ${methodWords(method)}`, format: 'decimal' }) as const),
      ],
      rows: [
        [
          { value: 'Those scored' },
          { value: scoredMedianFriends },
          ...methods.map((method) => ({ value: partialAt(partial, method)?.kappa ?? null })),
        ],
        [
          { value: 'Those who left it blank' },
          { value: medianFriends },
          ...methods.map((method) => ({ value: kappa[method] ?? null })),
        ],
      ],
    },
  ];
}

export const partialExhibits = (run: AttributeRun): Exhibit[] => [
  classScoresTable(run, 'partial', { whom: WHOM, when: conditionWords(run.result, 'partial') }),
  partialKappaFigure(run),
  ...flagExhibits(run, 'partial'),
  classRankingFigure(run, 'partial'),
  methodsTable(run, 'partial'),
  ...blanksTable(run),
];

export function partialAppendix(run: AttributeRun): (Exhibit | Choice)[] {
  const { partial, settings } = run.result;
  const levels = settings.levels.map((disclosure) => ({
    label: `${percent(disclosure)} disclose`,
    when: disclosureWords(disclosure),
    headline: disclosure === partial?.headline.disclosure,
    scores: (method: Method) => partialAt(partial, method, disclosure),
  }));
  return [
    byMethod(run, (method) => bothKappasFigure(run, method)),
    byMethod(run, (method) => precisionRecallFigure(run, method)),
    byMethod(run, (method) => leakFactorTable(run, method)),
    accuracyFigure(run),
    confusionChoice(run, WHOM, levels, false),
  ];
}
