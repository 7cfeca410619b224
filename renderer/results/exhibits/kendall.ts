import {
  KENDALL_TERMS,
  type Contrast,
  type Histogram,
  type HypothesisResult,
  type KendallTerm,
} from '../../../shared/results/hypothesis.ts';
import type { Cell, Exhibit, Figure, Panel, Table } from '../../charts/figure.ts';

const TERM_WORDS: Record<KendallTerm, string> = {
  size: 'Size',
  sharing: 'Sharing',
  product: 'Size × sharing',
  sizeGivenSharing: 'Size, given sharing',
  sharingGivenSize: 'Sharing, given size',
  productGivenSize: 'Size × sharing, given size',
  productGivenSharing: 'Size × sharing, given sharing',
};

const NO_CONCLUSION =
  'No finding rests on these figures. They cover only the noise of the simulation, so shuffled networks often look significant too, and effects that merely add up also give the product the highest tau.';

export function contrastTable(test: HypothesisResult | undefined): Table {
  const row = (question: string, found: Pick<Contrast, 'statistic' | 'control' | 'holds'> | undefined): Cell[] => [
    { value: question },
    { value: found?.statistic ?? null },
    { value: found?.control?.mean ?? null },
    { value: found?.control?.bound ?? null },
    { value: typeof found?.holds === 'boolean' ? (found.holds ? 'Yes' : 'No') : null },
  ];
  return {
    title: 'The hypothesis against its control',
    subtitle: 'Each claim holds only if its figure lies beyond the bound of the control.',
    notes: [
      'A leak: twice the distance of AUC from 0.5, at the headline level. Supported: AUC in the largest network with the most sharing, less that in the smallest with the least. Multiply: the gain from more sharing in the largest network, less the same gain in the smallest. Where friends reveal the opposite, a growing leak is a falling AUC, and those two bounds lie below.',
    ],
    columns: [
      { title: 'Claim', format: 'text' },
      { title: 'Measured', format: 'auc' },
      { title: 'Control, average', format: 'auc' },
      { title: 'Control, bound', format: 'auc' },
      { title: 'Beyond the bound', format: 'text' },
    ],
    rows: [
      row('There is a leak', test && { ...test, holds: test.verdict === 'unclear' ? null : test.verdict === 'leak' }),
      row('The hypothesis is supported', test?.supported),
      row('Size and sharing multiply', test?.multiplies),
    ],
  };
}

const kendallTable = (kendall: HypothesisResult['kendall'] | undefined): Table => ({
  title: 'Kendall correlations of AUC with size and sharing',
  subtitle: 'Kendall’s tau, with the median and 95% interval of its bootstraps and a p-value from permutations.',
  after: 'Table 1 of Garcia (2017)',
  notes: [NO_CONCLUSION],
  columns: [
    { title: 'AUC against', format: 'text' },
    { title: 'Tau', format: 'auc' },
    { title: 'Bootstrap median', format: 'auc' },
    { title: 'p-value', format: 'p' },
  ],
  rows: KENDALL_TERMS.map((term) => {
    const { tau, resampled } = kendall?.[term] ?? { tau: null, resampled: null };
    return [
      { value: TERM_WORDS[term] },
      { value: tau },
      { value: resampled?.median ?? null, interval: resampled?.interval },
      { value: resampled?.p ?? null },
    ];
  }),
});

function histogramPanel(title: string, { from, to, counts }: Histogram, name: string, ink: 'main' | 'contrast'): Panel {
  const width = (to - from) / counts.length;
  return {
    kind: 'lines',
    title,
    x: { title: 'Tau', format: 'auc', bare: true },
    y: { title: name, format: 'count', range: [0, 1], bare: true },
    series: [{ name, mark: 'area', ink, points: counts.map((y, bin) => ({ x: from + (bin + 0.5) * width, y })) }],
  };
}

function distributionsFigure(kendall: HypothesisResult['kendall'] | undefined): Figure[] {
  const panels = KENDALL_TERMS.flatMap((term) => {
    const resampled = kendall?.[term].resampled;
    return resampled
      ? [
          histogramPanel(`${TERM_WORDS[term]}: permuted`, resampled.permutations, 'Permutations', 'contrast'),
          histogramPanel(`${TERM_WORDS[term]}: bootstrap`, resampled.bootstraps, 'Bootstraps', 'main'),
        ]
      : [];
  });
  if (panels.length === 0) return [];
  return [
    {
      title: 'Bootstrap and permutation distributions',
      subtitle:
        'How often each value of tau came up with AUC permuted (left) and in the bootstraps (right). Each panel has its own axis.',
      after: 'Figures S4 to S7 of Garcia (2017)',
      notes: [NO_CONCLUSION],
      panels,
      across: 2,
      panelHeight: 104,
    },
  ];
}

export const kendallExhibits = (test: HypothesisResult | undefined): Exhibit[] => [
  kendallTable(test?.kendall),
  ...distributionsFigure(test?.kendall),
];
