import { positiveWords } from '../../../shared/findings/hypothesis.ts';
import { decimal, percent, span } from '../../../shared/findings/numbers.ts';
import { attributeWords, verdictWords } from '../../../shared/findings/words.ts';
import type { AucSpread, HypothesisResult, RocCurve } from '../../../shared/results/hypothesis.ts';
import { TENTHS } from '../../../shared/settings.ts';
import type { Axis, Exhibit, Figure, HeatPanel, Point, Series } from '../../charts/figure.ts';
import type { AttributeRun } from './groups.ts';
import { kendallExhibits } from './kendall.ts';
import { DISCLOSURE, JOINED, levelAxis, SHARE, single, smallMultiples } from './layout.ts';

const AUC: Axis = { title: 'AUC', format: 'auc', range: [0.5, 0.6] };
const COVERAGE: Axis = { title: 'People with a friend to count', format: 'percent', range: SHARE };
export const SPREAD = 'one standard deviation over samples';

type GridPoint = HypothesisResult['grid'][number];

const splitNote = ({ attribute, result }: AttributeRun): string =>
  `The split sets ${positiveWords(attribute, result.hypothesis?.positive ?? attribute.defaultPositive)} against the rest.`;

const aucPoint = (x: number, found: AucSpread | undefined): Point => ({
  x,
  y: found?.auc ?? null,
  interval: found && found.auc !== null && found.sd !== null ? [found.auc - found.sd, found.auc + found.sd] : null,
});

const chance = (levels: number[]): Series => ({
  name: 'Chance',
  mark: 'rule',
  ink: 'muted',
  points: levels.map((x) => ({ x, y: 0.5 })),
});

/** The paper's levels, so that the axes stand still while the points arrive. */
const SHARING = [...TENTHS, 1];

const cellAt = ({ result }: AttributeRun, size: number, sharing: number): GridPoint | undefined =>
  result.hypothesis?.grid.find((point) => point.size === size && point.sharing === sharing);

function rocFigure(run: AttributeRun): Figure {
  const test = run.result.hypothesis;
  const curve = (rates: RocCurve = []): Point[] =>
    (test?.roc ?? []).map((_, index, all) => ({ x: index / (all.length - 1), y: rates[index] ?? null }));
  const named = (name: string, auc: number | null | undefined): string =>
    typeof auc === 'number' ? `${name} (AUC ${decimal(auc, 3)})` : name;
  const folds = test?.folds;
  return {
    title: 'Telling the two sides apart with every profile visible',
    subtitle: `The ROC curve of a simple count of friends. ${splitNote(run)}`,
    after: 'Figure 3 of Garcia (2017)',
    spread: 'lowest and highest over folds',
    notes: [
      folds
        ? `The band spans the lowest and highest of ${folds.count} random folds, whose AUC runs from ${span(folds.auc, (auc) => decimal(auc, 3))}.`
        : 'There is no band, since it takes at least two folds of 50 people.',
      ...(test
        ? [
            `Coverage is ${percent(test.coverage)}. Someone with no labelled friend gets the share among everyone as their score.`,
          ]
        : []),
    ],
    ...single(
      {
        kind: 'lines',
        x: { title: 'The rest, wrongly flagged', format: 'percent', range: SHARE },
        y: { title: 'Picked out', format: 'percent', range: SHARE },
        series: [
          {
            name: named('Real profiles', test?.auc),
            mark: 'curve',
            ink: 'main',
            points: curve(test?.roc).map((point, index) => ({
              ...point,
              interval: folds && [folds.low[index], folds.high[index]],
            })),
          },
          {
            name: named('Shuffled profiles', test?.permuted.auc),
            mark: 'curve',
            ink: 'contrast',
            points: curve(test?.permuted.roc),
          },
          { name: 'Chance', mark: 'rule', ink: 'muted', points: curve().map(({ x }) => ({ x, y: Number(x) })) },
        ],
      },
      340,
    ),
  };
}

function disclosureFigure(run: AttributeRun): Figure {
  const found = TENTHS.map((x) => run.result.hypothesis?.disclosure.find(({ disclosure }) => disclosure === x));
  const plot = { kind: 'lines', x: levelAxis(DISCLOSURE, TENTHS) } as const;
  const line = { name: 'Private members', mark: 'line', ink: 'main' } as const;
  return {
    title: 'AUC for private members as more of the others disclose',
    subtitle:
      'AUC is 0.5 for a coin toss and 1 for a perfect guess. Coverage is the share with a visible labelled friend.',
    after: 'Figure 3 of Garcia (2017)',
    spread: SPREAD,
    notes: [`The band is ${SPREAD}.`],
    ...smallMultiples([
      {
        ...plot,
        title: 'AUC',
        y: { ...AUC, bare: true },
        series: [{ ...line, points: TENTHS.map((x, index) => aucPoint(x, found[index])) }, chance(TENTHS)],
      },
      {
        ...plot,
        title: 'Coverage',
        y: { ...COVERAGE, bare: true },
        series: [{ ...line, points: TENTHS.map((x, index) => ({ x, y: found[index]?.coverage ?? null })) }],
      },
    ]),
    panelHeight: 240,
  };
}

export function aucGridFigure(run: AttributeRun): Figure {
  const test = run.result.hypothesis;
  const values = (test?.grid ?? []).map(({ auc }) => auc).filter((auc) => auc !== null);
  // A floor on the range keeps noise around 0.5 from being painted as a pattern.
  const colours: HeatPanel['colours'] = {
    range: [Math.min(0.5, ...values), Math.max(0.6, ...values)],
    centre: 0.5,
    format: 'decimal',
  };
  return {
    title: `How well counting friends reveals the ${attributeWords(run.attribute)} of non-members`,
    subtitle: 'AUC by network size and sharing rate: 0.5 is a coin toss and 1 is perfect.',
    after: 'Figure 4 of Garcia (2017)',
    notes: [
      splitNote(run),
      `Verdict against shuffled profiles: ${test ? verdictWords(test).toLowerCase() : 'not finished'}.`,
    ],
    ...single(
      {
        kind: 'heat',
        rowTitle: 'Members who share contacts',
        x: { title: JOINED, format: 'text' },
        y: AUC,
        colours,
        series: SHARING.toReversed().map((sharing) => ({
          name: percent(sharing),
          mark: 'bar',
          ink: 'main',
          points: TENTHS.map((size) => ({ x: percent(size), y: cellAt(run, size, sharing)?.auc ?? null })),
        })),
      },
      320,
    ),
  };
}

export function gridLinesFigure(run: AttributeRun): Figure {
  const family = (pointOf: (size: number, cell: GridPoint | undefined) => Point): Series[] =>
    SHARING.map((sharing, index) => ({
      name: `${percent(sharing)} sharing`,
      mark: 'line',
      ink: 'main',
      step: { index, of: SHARING.length },
      points: TENTHS.map((size) => pointOf(size, cellAt(run, size, sharing))),
    }));
  const plot = { kind: 'lines', x: levelAxis(JOINED, TENTHS) } as const;
  return {
    title: 'AUC and coverage for non-members as the network grows',
    subtitle: 'One line for each sharing rate. Coverage is the share of non-members with a labelled friend who shared.',
    after: 'Figure 4 of Garcia (2017)',
    spread: SPREAD,
    notes: [
      `Bands are ${SPREAD}. Non-members with no friend to count are scored too, which keeps AUC near 0.5 while coverage is low.`,
    ],
    ...smallMultiples([
      { ...plot, title: 'AUC', y: { ...AUC, bare: true }, series: [...family(aucPoint), chance(TENTHS)] },
      {
        ...plot,
        title: 'Coverage',
        y: { ...COVERAGE, bare: true },
        series: family((x, cell) => ({ x, y: cell?.coverage ?? null })),
      },
    ]),
    panelHeight: 280,
  };
}

export const hypothesisAppendix = (run: AttributeRun): Exhibit[] => [
  aucGridFigure(run),
  gridLinesFigure(run),
  rocFigure(run),
  disclosureFigure(run),
  ...kendallExhibits(run.result.hypothesis),
];
