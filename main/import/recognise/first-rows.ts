// Whether the rows that were taken as titles and headers are people after all.
import type { Recipe } from '../../../shared/import/recipe.ts';
import { ABSENT, CellMap } from '../store/cell-map.ts';
import { EMPTY, type Cell, type Cells } from '../store/cells.ts';
import { holdsTexts, shareFound } from '../store/dictionary.ts';
import type { Row, Table, TableColumn } from '../store/table.ts';
import { sampledCells } from './columns.ts';
import type { Key } from './key.ts';
import { chosenTraits, isHeaderWord, shapeOf } from './names.ts';
import { answerFor, examplesOf, masked, OpenReading } from './question.ts';

const COLUMNS_JUDGED = 20;

const firstRows = ({ titles, headerRow, unfolded, choice }: Table): Row[] =>
  unfolded || choice.header ? [] : [...titles, ...(headerRow ? [headerRow] : [])];

/** For each of the cells, a few of the columns that hold it. One pass over the tables serves them all. */
function findHolders(wanted: Cell[], tables: Table[]): (cell: Cell) => TableColumn[] {
  const positions = new CellMap();
  wanted.forEach((cell, at) => positions.set(cell, at));
  const holders = wanted.map((): TableColumn[] => []);
  for (const column of wanted.length > 0 ? tables.flatMap(({ columns }) => columns.slice(0, COLUMNS_JUDGED)) : []) {
    const cells = column.cells.view();
    if (!holdsTexts(cells)) continue;
    for (let row = 0; row < cells.length; row++) {
      const at = cells[row] < EMPTY ? positions.get(cells[row]) : ABSENT;
      if (at !== ABSENT && holders[at].length < 4 && holders[at].at(-1) !== column) holders[at].push(column);
    }
  }
  return (cell) => holders[positions.get(cell)] ?? [];
}

function restore(table: Table, row: Row): void {
  if (row === table.headerRow) {
    Object.assign(table, { header: false, headerRow: null, headerInDoubt: false });
    for (const [at, column] of table.columns.entries())
      Object.assign(column, { name: `column ${at + 1}`, unnamed: true });
  }
  table.titles = table.titles.filter((title) => title !== row);
  table.startRow = Math.min(table.startRow, row.line);
  table.add(row.cells, row.cells.length, row.line);
  table.decisions.push(`Line ${row.line} is data, since another table has its id.`);
}

/** A first row is data if one of its cells is in another table, in a column that shares values with the one below it. */
export function restoreFirstRows(tables: Table[], texts: Cells): void {
  function suspects(row: Row): Cell[] {
    const cells = row.cells.slice(0, COLUMNS_JUDGED);
    const isName = (cell: Cell): boolean => isHeaderWord(texts.text(cell));
    return cells.filter(isName).length > 2 ? [] : cells.map((cell) => (cell >= 0 || isName(cell) ? EMPTY : cell));
  }
  const wanted = tables
    .flatMap(firstRows)
    .flatMap(suspects)
    .filter((cell) => cell !== EMPTY);
  const holdersOf = findHolders(wanted, tables);
  for (const table of tables) {
    const isAlike = (own: TableColumn, other: TableColumn): boolean =>
      !table.columns.includes(other) &&
      (table.headerInDoubt || shareFound(sampledCells(own), [other.cells.view()]) >= 0.3);
    for (const row of firstRows(table).toReversed()) {
      const fits = row.cells.findLastIndex((cell) => cell !== EMPTY) < table.columns.length;
      const isKnown = (cell: Cell, at: number): boolean =>
        holdersOf(cell).some((other) => isAlike(table.columns[at], other));
      if (fits && (row === table.headerRow || !table.header) && suspects(row).some(isKnown)) restore(table, row);
    }
  }
}

/** A person with no link and rare values looks like a header, and the names of columns reach the report. */
export function confirmHeader(table: Table, id: TableColumn, texts: Cells, recipe: Recipe): void {
  const { headerRow, columns } = table;
  if (!headerRow || table.choice.header !== undefined || table.unfolded) return;
  if ([recipe.id, ...chosenTraits(recipe)].some((name) => table.find(name))) return;
  const isLikeValues = (column: TableColumn): boolean => {
    const shape = shapeOf(column.name);
    return sampledCells(column).some((cell) => shapeOf(texts.text(cell)) === shape);
  };
  const knownNames = columns.filter(({ name }) => isHeaderWord(name)).length;
  if (isHeaderWord(id.name) || knownNames > 1 || !(table.headerInDoubt ? columns : [id]).some(isLikeValues)) return;
  const shown = columns
    .slice(0, 5)
    .map(({ name }) => masked(name))
    .join(', ');
  throw new OpenReading(table, `line ${headerRow.line} could be a header or a person. Which is it?`, [
    answerFor(table, 'It names the columns', { header: true }, [`Columns: ${shown}`]),
    answerFor(table, 'It is a person', { header: false }, [`A person: ${shown}`]),
  ]);
}

/**
 * A doubtful header is a link if its cells are people in another spelling. And a header under a title of as many cells
 * passes for a link: the only one between two people whom nobody knows.
 */
export function confirmStart(table: Table, ends: TableColumn[], key: Key, fit: number, texts: Cells): void {
  const { headerRow, columns } = table;
  const isPerson = (end: TableColumn): boolean => key.rowOf(headerRow?.cells[columns.indexOf(end)] ?? EMPTY) !== ABSENT;
  if (table.headerInDoubt && headerRow && !table.choice.asWritten && ends.some(isPerson)) restore(table, headerRow);
  const { startRow, header, asWritten } = table.choice;
  if (startRow || asWritten || table.fixedRole || table.unfolded || table.rows < 10 || fit < 0.9) return;
  const isLoneStranger = ({ cells }: TableColumn): boolean =>
    key.rowOf(cells.items[0]) === ABSENT && !cells.view().includes(cells.items[0], 1);
  const mayBeName = (end: TableColumn): boolean => {
    const [first, ...below] = Array.from(end.cells.view().subarray(0, 100), (cell) => shapeOf(texts.text(cell)));
    return end.cells.items[0] < EMPTY && (table.headerInDoubt || !below.includes(first)) && isLoneStranger(end);
  };
  // pandas numbers the columns that have no name.
  const isNumbered =
    !table.header &&
    header === undefined &&
    table.row(0).every((cell, at) => cell === at) &&
    isLoneStranger(columns[0]);
  if (!isNumbered && !(table.header && ends.every(mayBeName))) return;
  const line = table.lineOf(0);
  const cause = isNumbered ? 'starts with somebody who is' : 'links two people who are';
  const examples = examplesOf(ends, texts);
  throw new OpenReading(table, `line ${line} ${cause} nowhere else. Is it the header?`, [
    answerFor(
      table,
      'Yes: the table starts there',
      { startRow: line, ...(isNumbered && { header: true }) },
      examples.slice(1),
    ),
    answerFor(table, 'No: it is a link', { startRow: table.startRow }, examples),
  ]);
}
