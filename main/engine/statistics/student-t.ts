import cdf from '@stdlib/stats-base-dists-t-cdf';
import quantile from '@stdlib/stats-base-dists-t-quantile';

const quantiles = new Map<string, number>();

/** Remembered, since a run asks for the same few thousands of times. */
export function tQuantile(probability: number, degreesOfFreedom: number): number {
  const key = `${probability} ${degreesOfFreedom}`;
  return quantiles.getOrInsertComputed(key, () => quantile(probability, degreesOfFreedom));
}

export const twoSidedP = (t: number, degreesOfFreedom: number): number => 2 * cdf(-Math.abs(t), degreesOfFreedom);
