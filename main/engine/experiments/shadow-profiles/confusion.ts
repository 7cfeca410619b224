import { times } from '../../arrays.ts';
import type { Guesses } from '../../methods/method.ts';
import type { Margins } from '../../statistics/kappa.ts';

/** All that is kept of one repeat's guesses. Cells run by true class, then guess, with "no prediction" last. */
export interface Confusion {
  counts: number[];
  /** Those of `counts` who were guessed at in no earlier repeat. */
  newcomers: number[];
}

export const cellOf = (classes: number, actual: number, guess: number): number => actual * (classes + 1) + guess;

/** `isNew` is asked once about each person with a guess, by their place among the people. */
export function countGuesses(
  { people, guesses }: Guesses,
  groups: Int8Array,
  classes: number,
  isNew: (at: number) => boolean,
): Confusion {
  const [counts, newcomers] = times(2, () => new Int32Array(classes * (classes + 1)));
  for (let at = 0; at < people.length; at++) {
    const cell = cellOf(classes, groups[people[at]], guesses[at]);
    counts[cell]++;
    if (guesses[at] < classes && isNew(at)) newcomers[cell]++;
  }
  return { counts: [...counts], newcomers: [...newcomers] };
}

const sumCells = (counts: readonly number[], cells: readonly number[]): number =>
  cells.reduce((total, cell) => total + counts[cell], 0);

export const rowCells = (classes: number, actual: number): number[] =>
  times(classes + 1, (guess) => cellOf(classes, actual, guess));

export const columnCells = (classes: number, guess: number): number[] =>
  times(classes, (actual) => cellOf(classes, actual, guess));

export function marginsOf({ counts }: Pick<Confusion, 'counts'>, classes: number): Margins {
  const actual = times(classes, (label) => sumCells(counts, rowCells(classes, label)));
  return {
    people: actual.reduce((total, count) => total + count, 0),
    hits: times(classes, (label) => counts[cellOf(classes, label, label)]),
    actual,
    guessed: times(classes, (label) => sumCells(counts, columnCells(classes, label))),
  };
}

/** How many distinct people some cells describe over all repeats, at the least. Nobody's guesses are kept to tell. */
export function distinctPeople(repeats: readonly Confusion[], cells: readonly number[]): number {
  const newcomers = repeats.reduce((total, repeat) => total + sumCells(repeat.newcomers, cells), 0);
  return Math.max(newcomers, ...repeats.map(({ counts }) => sumCells(counts, cells)));
}

export const amongReached = ({ counts, newcomers }: Confusion, classes: number): Confusion => ({
  counts: counts.map((count, cell) => (cell % (classes + 1) === classes ? 0 : count)),
  newcomers,
});
