// A reader who tries to work out withheld counts, and who knows exactly how they are withheld and rounded.
import { scoreTrials } from '../../main/engine/experiments/shadow-profiles/scoring.ts';

export const SMALLEST = 10;
export const isSmall = (count: number) => count > 0 && count < SMALLEST;

/** Whether two outputs agree in every number, and in what they withhold. */
export const agree = (a, b): boolean =>
  a === null || b === null || b === undefined || typeof a === 'boolean'
    ? a === b
    : typeof a === 'object'
      ? Object.keys(a).every((key) => agree(a[key], b[key]))
      : Math.abs(a - b) < 1e-7;

/** What the engine makes of one repeat with this confusion matrix. */
export function measure(table: number[][], classNames: string[], isFull: boolean) {
  const score = (rows: number[][]) =>
    scoreTrials([{ counts: rows.flat(), newcomers: rows.flat() }], { classNames, smallestGroup: SMALLEST });
  const all = score(table);
  if (!isFull) return all;
  const reached = score(table.map((row) => row.with(-1, 0)));
  return { ...all, reached, coverage: reached.scored > 0 ? reached.scored / all.scored : null };
}

/**
 * The small counts that `output` gives away. A count is safe only if moving up to three people or links gives other
 * counts, with another value in that place, and the very same output. Finding none, the solver counts it as recovered.
 */
export function recoverable(counts: number[], output: (counts: number[]) => unknown, canMove: (a, b) => boolean) {
  const seen = output(counts);
  const used = [...counts.keys()].filter((at) => counts[at] > 0);
  const moves = used.flatMap((from) => used.filter((to) => to !== from && canMove(from, to)).map((to) => [from, to]));
  const moved = (before: number[], [from, to]: number[]) =>
    before.with(from, before[from] - 1).with(to, before[to] + 1);

  function hasTwin(at: number, other: number[], depth: number): boolean {
    if (depth === 0) return other[at] !== counts[at] && Math.min(...other) >= 0 && agree(output(other), seen);
    const next = other === counts ? moves.filter((move) => move.includes(at)) : moves;
    return next.some((move) => hasTwin(at, moved(other, move), depth - 1));
  }
  const small = used.filter((at) => isSmall(counts[at]));
  const lost = small.filter((at) => ![1, 2, 3].some((depth) => hasTwin(at, counts, depth)));
  return {
    small: small.length,
    found: lost.length,
  };
}
