/** A rounded count stands for this many counts. */
const BASE = 3;

/**
 * 1, 2 and 3 give 2; 4, 5 and 6 give 5; and so on. If a reader knows the count to be under `limit`, the last count
 * below that joins the one before it, or it could be alone in its range.
 */
export function roundCount(count: number, limit = Infinity): number {
  if (count < 1) return 0;
  const within = count < limit ? Math.max(1, Math.min(count, limit - 2)) : count;
  return BASE * Math.floor((within - 0.5) / BASE) + 2;
}

/** To the nearest multiple of the first of 1, 2, 5, 10 and so on, times any power of ten, that is at least `width`. */
export function roundToWidth(value: number, width: number): number {
  const power = 10 ** Math.floor(Math.log10(width));
  const step = power * [1, 2, 5, 10].find((multiple) => multiple * power >= width * (1 - 1e-9))!;
  return Number((Math.round(value / step) * step).toFixed(12));
}

export const total = (counts: readonly (number | null)[]): number =>
  counts.reduce((sum: number, count) => sum + (count ?? 0), 0);

/** The position of the smallest count that is above zero, or -1. */
export function smallestAt(counts: readonly (number | null)[]): number {
  const least = counts.reduce((found: number, count) => (count ? Math.min(found, count) : found), Infinity);
  return counts.indexOf(least);
}

/** The engine leaves out a count that describes too few different people. */
export const isSmall = (count: number | null, smallestGroup: number): boolean =>
  count === null || (count > 0 && count < smallestGroup);

/** A row's total would give a lone withheld value away, so the smallest of the others goes too. */
export function withNoneAlone(row: readonly (number | null)[]): (number | null)[] {
  const next = row.filter((value) => value === null).length === 1 ? smallestAt(row) : -1;
  return row.map((value, at) => (at === next ? null : value));
}
