// Turns a table, as it was decided to read it, into a row for each link.
import { formatCount } from '../faults.ts';
import { listsInto } from '../readers/grid/lists.ts';
import { ABSENT } from '../store/cell-map.ts';
import { EMPTY, type Cell } from '../store/cells.ts';
import type { Table, TableColumn } from '../store/table.ts';
import { findSeparator, peopleIn, splitCell } from './cell-lists.ts';
import { ROWS_SAMPLED, type Pair } from './columns.ts';
import type { Context, Key } from './key.ts';
import { answerFor, masked, OpenReading } from './question.ts';

/** Adds a row to `into` for each friend in the columns of `from`. */
export function unfoldLists(from: Table, [owner, ...friends]: TableColumn[], into: Table): Pair {
  const add = listsInto(into);
  for (let row = 0; row < from.rows; row++) {
    const cells = [owner, ...friends].map((column) => column.cells.items[row]);
    add(cells, cells.length, from.lineOf(row));
  }
  return [into.columns[0], into.columns[1]];
}

const FILLER_CODES = /^(?:0|-1|-?9+)$/;

/** Surveys fill the places of friends who were not named with a code or a word that is nobody's id. */
export function dropFillers(table: Table, [owner, friend]: Pair, key: Key, { cells, recipe }: Context): void {
  if (recipe.exactIds) return;
  const friends = friend.cells.view();
  const repeats = new Map<Cell, number>();
  for (let row = 1; row < friends.length; row++) {
    const cell = friends[row];
    if (cell !== friends[row - 1] || cell === EMPTY || table.lineOf(row) !== table.lineOf(row - 1)) continue;
    repeats.set(cell, 1 + (repeats.get(cell) ?? 0));
  }
  // A stranger may be named twice by mistake, but not by many.
  const fewest = Math.max(3, 0.01 * friends.length);
  const isFiller = (cell: Cell): boolean =>
    (repeats.get(cell)! >= fewest || FILLER_CODES.test(cells.text(cell))) &&
    key.rowOf(cell) === ABSENT &&
    !owner.cells.view().includes(cell);
  for (const filler of [...repeats.keys()].filter(isFiller)) {
    const what = FILLER_CODES.test(cells.text(filler)) ? cells.text(filler) : masked(cells.text(filler));
    for (let row = 0; row < friends.length; row++) if (friends[row] === filler) friends[row] = EMPTY;
    table.decisions.push(`${what} stands for no friend, since it is nobody's id and repeats within a row.`);
  }
}

const DITTO_MARKS = ['"', "''", '〃', '„', '”', '-"-', 'ditto', 'dito', 'idem'];

/** People who type a table write a ditto mark for the person above. One that is somebody's id is left as it is. */
export function replaceDittoMarks(table: Table, ends: Pair, key: Key | null, { cells }: Context): void {
  if (table.choice.asWritten || table.fixedRole) return;
  const marks = new Set([...cells.ofWords(...DITTO_MARKS)].filter((mark) => (key?.rowOf(mark) ?? ABSENT) === ABSENT));
  let replaced = 0;
  for (const values of ends.map((column) => column.cells.view())) {
    for (let row = 1; row < values.length; row++) {
      if (values[row] >= EMPTY || !marks.has(values[row])) continue;
      values[row] = values[row - 1];
      replaced++;
    }
  }
  if (replaced > 0) table.decisions.push(`Ditto marks taken as the value above: ${formatCount(replaced)}.`);
}

/** Merged cells and pivot tables write a person or a group once, beside the first of its rows. */
export function fillDown(table: Table, [column, other]: Pair, { cells }: Context): void {
  const { fillDown: isChosen, asWritten } = table.choice;
  const values = column.cells.view();
  const isGap = (row: number): boolean => values[row] === EMPTY && other.cells.items[row] !== EMPTY;
  if (isChosen) {
    let filled = 0;
    for (let row = 1; row < values.length; row++) {
      if (!isGap(row)) continue;
      values[row] = values[row - 1];
      filled++;
    }
    if (filled > 0)
      table.decisions.push(`Blanks in "${column.name}" taken as the value above: ${formatCount(filled)}.`);
    return;
  }
  if (isChosen === false || asWritten || table.fixedRole || values[0] === EMPTY) return;
  const head = values.subarray(0, ROWS_SAMPLED);
  const gaps = head.filter((_, row) => isGap(row)).length;
  const written = head.filter((cell) => cell !== EMPTY);
  if (gaps < Math.max(3, 0.2 * head.length) || new Set(written).size < 0.9 * written.length) return;
  const row = head.findIndex((_, at) => isGap(at));
  const [above, beside] = [values[row - 1], other.cells.items[row]].map((cell) => masked(cells.text(cell)));
  throw new OpenReading(
    table,
    `"${column.name}" is often blank, as on line ${table.lineOf(row)}. What does that mean?`,
    [
      answerFor(table, 'The same as in the row above', { fillDown: true }, [`${above} → ${beside}`]),
      answerFor(table, 'Nothing: skip those rows', { fillDown: false }),
    ],
  );
}

/** Gives each value of a cell a row of its own. Returns the ends, whose columns are then new. */
function splitRows(table: Table, ends: Pair, end: number, partsOf: (cell: Cell) => Cell[]): Pair {
  const from = table.takeRows();
  const at = from.columns.indexOf(ends[end]);
  for (const { name, unnamed, holdsIds } of from.columns) Object.assign(table.addColumn(name), { unnamed, holdsIds });
  const renewed = (column: TableColumn): TableColumn => table.columns[from.columns.indexOf(column)];
  table.ownerColumn &&= renewed(table.ownerColumn);
  const bothWays = new Set(table.bothWays.view());
  table.bothWays.length = 0;
  for (let row = 0; row < from.rows; row++) {
    const cells = from.row(row);
    const parts = partsOf(cells[at]);
    for (const part of parts.length > 0 ? parts : [EMPTY]) {
      if (bothWays.has(row)) table.bothWays.push(table.rows);
      table.add(cells.with(at, part), cells.length, from.lineOf(row));
    }
  }
  table.decisions.push(
    `Cells of "${ends[end].name}" hold several values, so ${formatCount(from.rows)} rows became ${formatCount(table.rows)}.`,
  );
  return [renewed(ends[0]), renewed(ends[1])];
}

export function splitPeople(table: Table, ends: Pair, end: number, key: Key, context: Context): Pair {
  const separator = findSeparator(ends[end].cells.view(), key, context);
  if (separator === null) return ends;
  // In a list, "1,200" is two people, whatever it would be by itself.
  const isOnePerson = (cell: Cell): boolean =>
    cell >= EMPTY || key.lists(cell) || (context.spellings.idOf(cell) < 0 && key.rowOf(cell) !== ABSENT);
  const [own, other] = [ends[end], ends[1 - end]].map(({ cells }) => cells.view());
  const isWholeRow = (cell: Cell, row: number): boolean =>
    other[row] === EMPTY && !isOnePerson(cell) && peopleIn(cell, separator, key, context).length > 1;
  const unsplit = end === 0 ? own.findIndex(isWholeRow) : -1;
  if (unsplit !== -1)
    throw table.faultAt(unsplit, 'both ends of this link are in one cell. Use one separator throughout the file.');
  return splitRows(table, ends, end, (cell) => (isOnePerson(cell) ? [cell] : peopleIn(cell, separator, key, context)));
}

/** A comma may be part of a group's name, so only bars and semicolons separate groups. */
export function splitGroups(table: Table, ends: Pair, context: Context): Pair {
  const groups = [...new Set(ends[1].cells.view())].map((cell) => context.cells.text(cell));
  const separator = ['|', ';'].find((mark) => groups.some((text) => text.includes(mark)));
  return separator ? splitRows(table, ends, 1, (cell) => splitCell(cell, separator, context)) : ends;
}
