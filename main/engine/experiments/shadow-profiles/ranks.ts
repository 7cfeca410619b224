// Scores from ranks. Probabilities become counts here, and go no further.
import type {
  ClassRanks,
  ClassScores,
  PrecisionRecallCurve,
  RankedScores,
  Scores,
} from '../../../../shared/results/scores.ts';
import { SUREST_SHARE } from '../../../../shared/settings.ts';
import { times } from '../../arrays.ts';
import type { Guesses } from '../../methods/method.ts';
import { defineKernel } from '../../parallel/pool.ts';
import { intervalOf, meanOf, ratio } from '../../statistics/mean.ts';
import { auc, countScores, positivesAmongHighest } from '../../statistics/roc.ts';
import type { Context } from '../context.ts';
import { byClass, meanShare, type Scoring } from './scoring.ts';

/** One class in one trial. */
export interface RankCounts {
  auc: number | null;
  /** Among so many people ranked highest, so many are of the class: the near-certain, and then at each of DEPTHS. */
  flagged: number[];
  hits: number[];
}

/** How far down the ranking to flag, in multiples of the class's size. */
const DEPTHS = [SUREST_SHARE, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1, 1.2, 1.4, 1.7, 2, 2.5, 3, 4, 6, 10, 20, 1e9];
const NEAR_CERTAIN = 0;
const SUREST = 1;
const EVERYONE = DEPTHS.length;
const PER_CLASS = 1 + 2 * (EVERYONE + 1);

interface RanksTask {
  probabilities: Float32Array;
  certainFrom: number[];
  actual: Uint8Array;
  smallestGroup: number;
  /** By class: the AUC, the flagged and the hits. */
  counts: Float64Array;
}

const rankClasses = defineKernel('rankClasses', (task: RanksTask, queue) => {
  const { actual, certainFrom, smallestGroup } = task;
  for (const label of queue.each(certainFrom.length)) {
    const probabilities = task.probabilities.subarray(label * actual.length, (label + 1) * actual.length);
    let [size, certain] = [0, 0];
    for (let at = 0; at < actual.length; at++) {
      size += +(actual[at] === label);
      certain += +(probabilities[at] >= certainFrom[label]);
    }
    const scores = countScores(probabilities, (at) => actual[at] === label);
    const atDepths = DEPTHS.map((depth) => Math.min(actual.length, Math.max(smallestGroup, Math.round(depth * size))));
    const flagged = [certain, ...atDepths];
    const hits = flagged.map((count) => positivesAmongHighest(scores, count));
    task.counts.set([auc(scores), ...flagged, ...hits], label * PER_CLASS);
  }
});

export async function countRanks(
  { people, ranking }: Guesses,
  groups: Int8Array,
  context: Context,
): Promise<RankCounts[]> {
  const { workspace, pool, settings } = context;
  const classes = ranking!.certainFrom.length;
  const actual = workspace.array('actual classes', Uint8Array, people.length);
  for (let at = 0; at < people.length; at++) actual[at] = groups[people[at]];
  const counts = workspace.array('rank counts', Float64Array, classes * PER_CLASS);
  await pool.run(rankClasses, { ...ranking!, actual, smallestGroup: settings.smallestGroup, counts });
  return times(classes, (label) => {
    const [area, ...rest] = counts.subarray(label * PER_CLASS, (label + 1) * PER_CLASS);
    return {
      auc: Number.isNaN(area) ? null : area,
      flagged: rest.slice(0, EVERYONE + 1),
      hits: rest.slice(EVERYONE + 1),
    };
  });
}

type Ranked = readonly ({ ranks?: RankCounts[] } | null)[];

const repeatsOf = (trials: Ranked, label: number): RankCounts[] =>
  trials.flatMap((trial) => trial?.ranks?.[label] ?? []);

/** In each repeat: that of one class, or the mean over the classes that have one. */
export const aucsOf = (trials: Ranked, label?: number): (number | null)[] =>
  trials.map((trial) => meanOf(trial?.ranks?.flatMap((one, at) => (at === (label ?? at) ? one.auc : [])) ?? []));

const precisionOfSurest = (repeats: RankCounts[]): ReturnType<typeof meanShare> =>
  meanShare(
    repeats.map(({ hits }) => hits[SUREST]),
    repeats.map(({ flagged }) => flagged[SUREST]),
  );

export const surestOf = (trials: Ranked, label: number): ReturnType<typeof meanShare> =>
  precisionOfSurest(repeatsOf(trials, label));

export function addRanks(scores: Scores, trials: Ranked, { classNames, smallestGroup }: Scoring): RankedScores {
  const aucs = scores.scored > 0 ? aucsOf(trials) : [];
  const classes = byClass(classNames, (label) => {
    const own = scores.classes[classNames[label]];
    return { ...own, ...scoreClass(own.withheld ? [] : repeatsOf(trials, label), own, smallestGroup) };
  });
  return { ...scores, auc: meanOf(aucs), aucInterval: intervalOf(aucs), classes };
}

function scoreClass(repeats: RankCounts[], { baseRate }: ClassScores, smallestGroup: number): ClassRanks {
  const aucs = repeats.map((repeat) => repeat.auc);
  const flaggedAt = (depth: number): number[] => repeats.map(({ flagged }) => flagged[depth]);
  const hitsAt = (depth: number): number[] => repeats.map(({ hits }) => hits[depth]);
  const sum = (counts: number[]): number => counts.reduce((total, count) => total + count, 0);

  const surest = precisionOfSurest(repeats);
  const flagged = meanOf(flaggedAt(SUREST)) ?? 0;
  const certain = meanOf(flaggedAt(NEAR_CERTAIN)) ?? 0;
  const isTooFew = certain > 0 && certain < smallestGroup;
  const nearCertain = {
    found: isTooFew ? null : ratio(sum(hitsAt(NEAR_CERTAIN)), sum(hitsAt(EVERYONE))),
    precision: isTooFew ? null : ratio(sum(hitsAt(NEAR_CERTAIN)), sum(flaggedAt(NEAR_CERTAIN))),
  };
  return {
    auc: meanOf(aucs),
    aucInterval: intervalOf(aucs),
    surest: surest && flagged >= smallestGroup ? { flagged, precision: surest.mean, interval: surest.interval } : null,
    nearCertain: baseRate === null || baseRate > 0.5 ? null : nearCertain,
  };
}

export function curvesOf(
  scores: Scores,
  trials: Ranked,
  { classNames, smallestGroup }: Scoring,
): Record<string, PrecisionRecallCurve> {
  return byClass(classNames, (label) => {
    const repeats = scores.classes[classNames[label]].withheld ? [] : repeatsOf(trials, label);
    const curve: PrecisionRecallCurve = [];
    for (let depth = SUREST; depth <= EVERYONE && repeats.length > 0; depth++) {
      const mean = (of: (repeat: RankCounts) => number | null): number => meanOf(repeats.map(of)) ?? 0;
      const flagged = mean((repeat) => repeat.flagged[depth]);
      const left = mean((repeat) => repeat.flagged[EVERYONE]) - flagged;
      if (flagged - (curve.at(-1)?.flagged ?? 0) < smallestGroup || (left > 0 && left < smallestGroup)) continue;
      const precision = mean((repeat) => ratio(repeat.hits[depth], repeat.flagged[depth]));
      curve.push({ flagged, precision, recall: mean(({ hits }) => ratio(hits[depth], hits[EVERYONE])) });
    }
    return curve;
  });
}
