import type { Control, Interval, Judgement } from '../../../shared/results/scores.ts';
import { FALSE_ALARMS, MODERATE, SLIGHT, WIDEST_CONTROL } from '../../../shared/settings.ts';
import { defined, meanOf, sdOf } from './mean.ts';
import { tQuantile } from './student-t.ts';

/** The statistic on each shuffle, or why there are none. */
export type Shuffles = readonly (number | null)[] | 'control-off' | 'pending';

export interface Evidence {
  statistic: number | null;
  interval: Interval | null;
  /** Whether enough people were scored for any verdict. */
  hasEnough: boolean;
  shuffles: Shuffles;
  /** How many tests share the one chance of a false alarm. */
  candidates?: number;
  /** The bound lies at least this far above the control's mean. */
  leastReach?: number;
  /** The statistic is a distance from 0, and the shuffles still have their signs. */
  eitherWay?: boolean;
}

const ROUNDING = 1e-9;

/** The one-sided 99% prediction bound, with Bonferroni's correction. For 10 shuffles: mean + 2.821 · sd · sqrt(1.1). */
export function controlOf(shuffles: Shuffles, candidates = 1): Control | null {
  const values = typeof shuffles === 'string' ? [] : defined(shuffles);
  if (values.length < 2) return null;
  const mean = meanOf(values)!;
  const reach = tQuantile(1 - FALSE_ALARMS / candidates, values.length - 1) * Math.sqrt(1 + 1 / values.length);
  return { mean, bound: mean + reach * sdOf(values)! };
}

/**
 * The control of a distance from 0. Distances are skewed, so their own mean and sd give a bound that chance passes
 * three times in a hundred. This one is the farther end of the signed values' two-sided 99% prediction interval.
 */
function controlEitherWay(shuffles: Shuffles, candidates: number): Control | null {
  const signed = controlOf(shuffles, 2 * candidates);
  if (signed === null || typeof shuffles === 'string') return null;
  return { mean: meanOf(defined(shuffles).map(Math.abs))!, bound: Math.abs(signed.mean) + signed.bound - signed.mean };
}

export const exceeds = (statistic: number, control: Control): boolean => statistic > control.bound + ROUNDING;

export const sizeAbove = (statistic: number | null, control: Control | null): number | null =>
  statistic === null || control === null || control.mean >= 1 ? null : (statistic - control.mean) / (1 - control.mean);

export const strengthOf = (size: number): Judgement['strength'] =>
  size < SLIGHT ? 'slight' : size < MODERATE ? 'moderate' : 'strong';

export function judge(evidence: Evidence): Judgement {
  const { statistic, interval, hasEnough, shuffles, candidates = 1, leastReach = 0, eitherWay } = evidence;
  const observed = eitherWay ? controlEitherWay(shuffles, candidates) : controlOf(shuffles, candidates);
  const control = observed && { ...observed, bound: Math.max(observed.bound, observed.mean + leastReach) };
  const size = sizeAbove(statistic, control);
  const unclear = (reason: Judgement['reason']): Judgement => {
    const smallestDetectable = sizeAbove(control?.bound ?? null, control);
    return { verdict: 'unclear', statistic, interval, control, size, strength: null, smallestDetectable, reason };
  };
  if (shuffles === 'pending') return unclear(shuffles);
  if (statistic === null || !hasEnough) return unclear('too-few-people');
  if (shuffles === 'control-off') return unclear(shuffles);
  if (control === null) return unclear('too-few-people');
  if (exceeds(statistic, control)) return { ...unclear(null), verdict: 'leak', strength: strengthOf(size!) };
  const reach = control.bound - control.mean;
  if (statistic < control.mean - reach - ROUNDING) return unclear('below-control');
  if (observed!.bound - control.mean < ROUNDING) return unclear('cannot-vary');
  return reach <= WIDEST_CONTROL ? { ...unclear(null), verdict: 'none' } : unclear('wide-control');
}

/**
 * The candidate that leaks most, if its interval lies above that of every other, with or without a verdict. It must do so
 * both above the controls and as it stands, since that is what a chart shows. One with no score could be anywhere.
 */
export function clearLeader(candidates: readonly (Judgement & { name: string })[]): string | null {
  const ends = ({ statistic, interval, control }: Judgement, end: 0 | 1): (number | null)[] => {
    const value = interval?.[end] ?? statistic;
    return [value, sizeAbove(value, control)];
  };
  const isAbove = (leader: Judgement, other: Judgement): boolean => {
    const highs = ends(other, 1);
    return ends(leader, 0).every((low, at) => low !== null && highs[at] !== null && low > highs[at] + ROUNDING);
  };
  const leader = candidates.find(
    (one) => one.verdict === 'leak' && candidates.every((other) => other === one || isAbove(one, other)),
  );
  return leader?.name ?? null;
}
