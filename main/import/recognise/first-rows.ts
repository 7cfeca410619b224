// Whether the rows that were taken as titles and headers are people after all.
import type { Recipe } from '../../../shared/import/recipe.ts';
import { ABSENT, CellMap } from '../store/cell-map.ts';
import { EMPTY, type Cell, type Cells } from '../store/cells.ts';
import { shareFound } from '../store/dictionary.ts';
import type { Row, Table, TableColumn } from '../store/table.ts';
import { sampledCells } from './columns.ts';
import { isHeaderWord } from './names.ts';
import { answerFor, OpenReading } from './question.ts';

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
  const suspects = (row: Row): Cell[] =>
    row.cells.slice(0, COLUMNS_JUDGED).map((cell) => (cell >= 0 || isHeaderWord(texts.text(cell)) ? EMPTY : cell));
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

const shapeOf = (text: string): string =>
  text
    .slice(0, 200)
    .replaceAll(/\p{Lu}+/gu, 'A')
    .replaceAll(/[\p{Ll}\p{Lo}]+/gu, 'a')
    .replaceAll(/\d+/g, '0');

/** A person with no link and rare values looks like a header, and the names of columns reach the report. */
export function confirmHeader(table: Table, id: TableColumn, texts: Cells, recipe: Recipe): void {
  const { headerRow, columns } = table;
  if (!headerRow || table.choice.header !== undefined || table.unfolded) return;
  const chosen = [recipe.id, recipe.attribute, recipe.joinOrder, ...(recipe.keep ?? [])];
  if (chosen.some((name) => table.find(name ?? undefined))) return;
  const isLikeValues = (column: TableColumn): boolean => {
    const shape = shapeOf(column.name);
    return sampledCells(column).some((cell) => shapeOf(texts.text(cell)) === shape);
  };
  if (isHeaderWord(id.name) || !isLikeValues(id)) return;
  if (
    columns.filter(({ name }) => isHeaderWord(name)).length > 1 ||
    (table.headerInDoubt && !columns.some((column) => column !== id && isLikeValues(column)) && columns.length > 3)
  )
    return;
  throw new OpenReading(table, `line ${headerRow.line} could be a header or a person. Which is it?`, [
    answerFor(table, 'It names the columns', { header: true }),
    answerFor(table, 'It is a person', { header: false }),
  ]);
}
