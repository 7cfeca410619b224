import { ofClass } from '../../../shared/findings/lookup.ts';
import { percent } from '../../../shared/findings/numbers.ts';
import { GARCIA_2017 } from '../../../shared/papers/garcia-2017.ts';
import { SARIGOL_2014 } from '../../../shared/papers/sarigol-2014.ts';
import type { LeakFactors } from '../../../shared/results/scores.ts';
import type { Exhibit, Figure, Table } from '../../charts/figure.ts';
import { EXPERIMENT_WORDS, PUBLISHED_ROWS } from '../../papers/published.ts';
import type { AttributeRun } from './groups.ts';
import { barLayout, GROUP_AXIS } from './layout.ts';

const DIFFERENT = 'The networks differ, so agreement is no replication and disagreement no error.';

const oursWords = ({ result }: AttributeRun): string =>
  result.network.origin.synthetic ? 'This synthetic network' : 'This network';

function leakFactorFigure(run: AttributeRun, experiment: 'partial' | 'full', ours: LeakFactors | undefined): Figure {
  const points = PUBLISHED_ROWS.map(({ name, label }) => {
    const factor = name === null ? ours?.leakFactor : ofClass(ours?.classLeakFactors, name);
    return { x: label, y: factor?.slope ?? null, interval: factor?.interval };
  });
  const published = PUBLISHED_ROWS.map((row) => ({ x: row.label, y: row[experiment].slope }));
  return {
    title: `Leak factors for ${EXPERIMENT_WORDS[experiment].who}, beside Friendster’s`,
    subtitle: EXPERIMENT_WORDS[experiment].slope,
    notes: [
      `Both are a forest’s. Friendster’s figures are those published by ${SARIGOL_2014.short}. ${DIFFERENT} Whiskers are 95% intervals.`,
    ],
    ...barLayout({
      kind: 'bars',
      x: GROUP_AXIS,
      y: { title: 'Privacy leak factor', format: 'decimal', range: [0, 0.3] },
      series: [
        { name: oursWords(run), mark: 'bar', ink: 'main', points },
        { name: 'Friendster, as published', mark: 'bar', ink: 'contrast', points: published },
      ],
    }),
  };
}

function aucTable(run: AttributeRun, studied: 'orientation' | 'relationship'): Table {
  const test = run.result.hypothesis;
  const { size, sharing } = GARCIA_2017.corner;
  const corner = test?.grid.find((point) => point.size === size && point.sharing === sharing);
  const sameSplit = !test || String(test.positive.toSorted()) === String(run.attribute.defaultPositive.toSorted());
  return {
    title: 'AUC beside Friendster’s',
    subtitle: 'AUC is 0.5 for a coin toss and 1 for a perfect guess.',
    notes: [
      `Friendster’s figures are those published by ${GARCIA_2017.short}; that for non-members is approximate. ${DIFFERENT}`,
      ...(sameSplit
        ? []
        : ['This run splits the attribute differently from the paper, so the two cannot be compared directly.']),
    ],
    columns: [
      { title: 'Setting', format: 'text' },
      { title: oursWords(run), format: 'auc' },
      { title: 'Friendster, as published', format: 'plain' },
    ],
    rows: [
      [
        { value: 'Members, with every profile visible' },
        { value: test?.auc ?? null },
        { value: GARCIA_2017.auc[studied].visible },
      ],
      [
        { value: `Non-members, with ${percent(size)} joined and ${percent(sharing)} sharing` },
        { value: corner?.auc ?? null },
        { value: GARCIA_2017.auc[studied].nonMembers },
      ],
    ],
  };
}

/** Empty unless the papers published figures for this attribute and these experiments. */
export function besidePapers(run: AttributeRun): Exhibit[] {
  const { studied } = run.attribute;
  const { settings, partial, full } = run.result;
  if (studied === null) return [];
  const forests = studied === 'orientation' && settings.methods.includes('forest') ? settings.experiments : [];
  const atSameSharing = full?.leakFactors.find(({ sharing }) => sharing === SARIGOL_2014.sharing);
  return [
    ...(forests.includes('partial') ? [leakFactorFigure(run, 'partial', partial)] : []),
    ...(forests.includes('full') && settings.sharing.includes(SARIGOL_2014.sharing)
      ? [leakFactorFigure(run, 'full', atSameSharing)]
      : []),
    ...(settings.experiments.includes('hypothesis') ? [aucTable(run, studied)] : []),
  ];
}
