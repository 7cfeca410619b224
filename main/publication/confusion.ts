// A confusion matrix with its small cells withheld, and the rounded totals from which its rates may be worked out.
// The exact totals would give the cells away. Rounding each rate would not do either, since together they narrow a count
// down again, so the counts are rounded once and every rate comes from the same rounded table.
import type { ClassScores, Scores } from '../../shared/results/scores.ts';
import { isSmall, roundCount, smallestAt, total, withNoneAlone } from './rounding.ts';

/** Taking up a difference can make the largest count a small one, which is then rounded in its turn. */
const PASSES = 3;

/** Without the error of having been worked out from a rate. */
const tidy = (count: number): number => Number(count.toFixed(9));

/** In people of one repeat, on average. The classes that are withheld whole have null. */
export interface RoundedTable {
  confusion: Scores['confusion'];
  actual: (number | null)[];
  hits: (number | null)[];
  guessed: (number | null)[];
  unreached: (number | null)[];
  allUnreached: number;
  allHits: number;
  /** The coarsest unit in which a count was rounded. */
  unit: number;
  /** The rows in which counts may have moved. */
  roundedRows: number;
}

interface Row {
  /** Null for a class that is withheld whole. */
  people: number | null;
  /** Null while the totals do not give a cell's value. */
  cells: (number | null)[];
  /** Whether each cell is one that the engine left out, or a small one. */
  withheld: boolean[];
  /** What is rounded as one: a person, or one person's one repeat in a cell where enough different people took turns. */
  units: number[];
}

export interface Measured {
  scores: Scores;
  /** The same guesses without the people who got none, in the full experiment. */
  reached?: Scores;
  /** What one person adds to a mean over the repeats: less than 1 if they are scored in only some. */
  person: number;
  classNames: string[];
  smallestGroup: number;
}

const roundIn = (unit: number, count: number, smallestGroup: number): number =>
  unit * roundCount(tidy(count / unit), smallestGroup / unit);

const peopleOf = ({ baseRate }: ClassScores, { scored }: Scores): number | null =>
  baseRate === null ? null : tidy(baseRate * scored);

function readRows({ scores, reached, person, classNames, smallestGroup }: Measured): Row[] {
  return classNames.map((name, label): Row => {
    const cells = withNoneAlone(scores.confusion[label]);
    const people = peopleOf(scores.classes[name], scores);
    const withheld = cells.map((cell) => isSmall(cell, smallestGroup));
    const units = cells.map((cell) => (cell === null ? person : 1 / scores.repeats));
    // Where everyone gets a guess, none is without.
    const peopleReached = reached ? peopleOf(reached.classes[name], reached) : people;
    if (!reached) cells[classNames.length] = 0;
    if (people === null) return { people, cells, withheld, units };
    cells[label] ??= scores.classes[name].recall! * people;
    if (peopleReached !== null) cells[classNames.length] ??= people - peopleReached;
    return { people, cells, withheld, units };
  });
}

/** How many were guessed to be of a class, as its precision or its kappa tells. */
export function guessesOf({ precision, kappa }: ClassScores, hits: number, actual: number, people: number): number {
  if (precision) return hits / precision;
  return kappa === null ? hits : (people * (2 * hits - kappa * actual)) / (kappa * (people - 2 * actual) + 2 * actual);
}

/** Does what a reader could do with exact totals: fills in each cell that is the last unknown of its row or column. */
function fillIn(rows: Row[], columnTotals: (number | null)[]): void {
  const solve = (cells: (number | null)[], sum: number | null): [at: number, value: number] | null => {
    const at = cells.indexOf(null);
    return sum === null || at < 0 || at !== cells.lastIndexOf(null) ? null : [at, Math.max(0, sum - total(cells))];
  };
  for (let found = true; found;) {
    found = false;
    for (const { cells, people } of rows) {
      const solved = solve(cells, people);
      if (solved) cells[solved[0]] = solved[1];
    }
    for (const [column, sum] of columnTotals.entries()) {
      const solved = solve(columnOf(rows, column), sum);
      if (!solved || rows[solved[0]].people === null) continue;
      rows[solved[0]].cells[column] = solved[1];
      found = true;
    }
  }
}

const columnOf = (rows: Row[], column: number): (number | null)[] => rows.map(({ cells }) => cells[column]);

/**
 * Rounds a row's small counts, and lets the largest take up the difference. Rounding again changes nothing, so the row
 * that is published is one of several that give it.
 */
function roundCounts(counts: number[], units: number[], smallestGroup: number): number[] {
  const people = total(counts);
  for (let pass = 0; pass < PASSES; pass++) {
    // The first is a sum of small counts, so it is rounded however large it is.
    const rounded = counts.map((count, at) =>
      count < smallestGroup || at === 0 ? roundIn(units[at], count, smallestGroup) : count,
    );
    // The other method's table has the same number with no prediction, so the difference could be read off there.
    const candidates = total(counts.slice(0, -1)) >= smallestGroup ? rounded.slice(0, -1) : rounded;
    const largest = candidates.indexOf(Math.max(...candidates));
    let left = people;
    for (let at = rounded.length - 1; at >= 0; at--) {
      rounded[at] = at === largest ? 0 : Math.min(left, rounded[at]);
      left -= rounded[at];
    }
    counts = rounded.with(largest, left).map(tidy);
  }
  return counts;
}

/** The cells that the totals do not give are rounded as one. */
function roundRow(row: Row, { person, smallestGroup }: Measured): void {
  if (row.people === null || !row.withheld.includes(true)) return;
  const unknown = row.cells.includes(null) ? Math.max(0, row.people - total(row.cells)) : 0;
  const counts = [unknown, ...row.cells.map((cell) => cell ?? 0)].map(tidy);
  const rounded = roundCounts(counts, [person, ...row.units], smallestGroup).slice(1);
  row.cells = row.cells.map((cell, at) => (cell === null ? null : tidy(rounded[at])));
}

/**
 * The people of the classes that are withheld whole are everyone less the others. If they are few, their number is
 * rounded, and the largest class takes up the difference.
 */
function roundWithheldClasses(rows: Row[], { scores, person, smallestGroup }: Measured): void {
  const sizes = rows.map((row) => row.people ?? 0);
  const rest = tidy(scores.scored - total(sizes));
  const row = rows[sizes.indexOf(Math.max(...sizes))];
  if (rest < 1e-6 || rest >= smallestGroup || row.people === null) return;
  const difference = rest - roundIn(person, rest, smallestGroup);
  const cells = row.cells.slice(0, -1).map((cell) => cell ?? 0);
  const largest = Math.max(...cells) >= smallestGroup ? cells.indexOf(Math.max(...cells)) : -1;
  const at = largest >= 0 ? largest : row.cells.indexOf(Math.max(...row.cells.map((cell) => cell ?? 0)));
  row.cells[at] = Math.max(0, row.cells[at]! + difference);
  row.people += difference;
  row.withheld[at] = true;
}

/**
 * Decided on the rounded counts, or the gaps would tell of the exact ones. The zeros go too, or a reader would know that
 * each withheld cell holds someone. Nor is what is withheld ever few.
 */
function shownCells({ people, cells, withheld }: Row, everyoneIsGuessed: boolean, smallestGroup: number): Row['cells'] {
  if (people === null) return cells.map(() => null);
  if (!withheld.includes(true)) return cells;
  const shown = cells.map((cell) => (cell === null || cell < smallestGroup ? null : cell));
  if (people - total(shown) < smallestGroup && smallestAt(shown) >= 0) shown[smallestAt(shown)] = null;
  return everyoneIsGuessed ? shown.with(-1, 0) : shown;
}

/** Null if nothing needs withholding. */
export function roundTable(measured: Measured): RoundedTable | null {
  const { scores, reached, person, classNames, smallestGroup } = measured;
  const rows = readRows(measured);
  const unitsUsed = rows.map(({ withheld, units }) => Math.max(0, ...units.filter((_, at) => withheld[at])));
  const unit = Math.max(...unitsUsed);
  if (unit === 0) return null;
  const noPrediction = classNames.length;
  const hitsOf = (): (number | null)[] => rows.map(({ cells }, label) => cells[label]);
  const otherHits = scores.accuracy! * scores.scored - total(hitsOf());
  const columnTotals = [
    ...rows.map(({ people, cells }, label) =>
      people === null ? null : guessesOf(scores.classes[classNames[label]], cells[label]!, people, scores.scored),
    ),
    scores.scored - (reached ?? scores).scored,
  ];
  fillIn(rows, columnTotals);
  const unknown = columnTotals.map((sum, at) => {
    const column = columnOf(rows, at);
    return sum !== null && column.includes(null) ? roundIn(person, sum - total(column), smallestGroup) : 0;
  });
  roundWithheldClasses(rows, measured);
  for (const row of rows) roundRow(row, measured);

  const actual = rows.map(({ people }) => people);
  const rest = Math.max(0, scores.scored - total(actual));
  const roundedColumn = (at: number): number => total(columnOf(rows, at)) + unknown[at];
  return {
    confusion: rows.map((row) => shownCells(row, !reached, smallestGroup)),
    actual,
    hits: hitsOf(),
    guessed: actual.map((people, label) => (people === null ? null : roundedColumn(label))),
    unreached: actual.map((people, label) => (people === null ? null : rows[label].cells[noPrediction])),
    allUnreached: roundedColumn(noPrediction),
    allHits: total(hitsOf()) + Math.min(rest, roundIn(person, otherHits, smallestGroup)),
    unit,
    roundedRows: tidy(total(unitsUsed.map((used) => (used / unit) ** 2))),
  };
}
