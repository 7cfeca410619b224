// What a table's columns look like by themselves, before any other table is asked.
import type { Recipe } from '../../../shared/import/recipe.ts';
import { SAMPLE_MARK } from '../../sample/mark.ts';
import { ABSENT, CellMap } from '../store/cell-map.ts';
import { EMPTY, type Cell, type Cells } from '../store/cells.ts';
import { sampleOf } from '../store/dictionary.ts';
import type { Table, TableColumn } from '../store/table.ts';
import { Weights } from '../store/weights.ts';
import { means, namedEnds } from './names.ts';

export const ROWS_SAMPLED = 2000;
const MOST_KEYS = 8;

export const sampledCells = ({ cells }: TableColumn): Int32Array => sampleOf(cells.view(), ROWS_SAMPLED);

/** An unnamed first column under a header is R's or pandas' row number. Marks and file names describe nobody. */
export function dataColumns({ header, columns, ownerColumn }: Table): TableColumn[] {
  const own = columns.filter((column) => column !== ownerColumn && column.name !== SAMPLE_MARK);
  return own[0]?.unnamed && (header || own.some(({ unnamed }) => !unnamed)) ? own.slice(1) : own;
}

/** Whether each row has the next whole number, as row numbers do, and as ids often do. */
export function countsUp({ cells }: TableColumn): boolean {
  const head = cells.view().subarray(0, ROWS_SAMPLED);
  return head.length > 2 && head[0] >= 0 && head.every((cell, row) => cell === head[0] + row);
}

/** Whether rows with the same value in the column are, nearly always, the same row again. */
export function tellsRowsApart(table: Table, column: TableColumn): boolean {
  const values = column.cells.items;
  const isCopy = (a: number, b: number): boolean =>
    table.columns.every(({ cells }) => cells.items[a] === cells.items[b]);
  // The first values are sought in the whole column: in a shuffled one, they hardly repeat among themselves.
  const firstRows = new CellMap();
  let distinct = 0;
  let clashes = 0;
  for (let row = 0; row < table.rows && 9 * clashes <= ROWS_SAMPLED; row++) {
    if (values[row] === EMPTY) continue;
    const first = firstRows.get(values[row]);
    if (first !== ABSENT) clashes += Number(!isCopy(first, row));
    else if (distinct < ROWS_SAMPLED) {
      firstRows.set(values[row], row);
      distinct++;
    }
  }
  return distinct > 0 && distinct >= 9 * clashes;
}

/** The columns that could be the id of a table of people, those named like one first. */
export function keyColumns(table: Table, { id, contactKey }: Recipe): TableColumn[] {
  const chosen = [table.find(id), table.find(contactKey)].filter((column) => column !== undefined);
  const couldBeId = (column: TableColumn): boolean =>
    !column.givenUp &&
    !means(column.name, 'age') &&
    !(means(column.name, 'friends') && /\d$/.test(column.name)) &&
    (means(column.name, 'id', 'contactKey') || tellsRowsApart(table, column));
  const rank = ({ name }: TableColumn): number => (means(name, 'id') ? 0 : means(name, 'handle', 'contactKey') ? 1 : 2);
  const likely = table.fixedRole ? table.columns.slice(0, 1) : dataColumns(table).filter(couldBeId);
  const found = likely.length > 0 ? likely : table.columns.slice(0, 1).filter(({ unnamed }) => unnamed);
  return [...new Set([...chosen, ...found.toSorted((a, b) => rank(a) - rank(b)).slice(0, MOST_KEYS)])];
}

export type Pair = [source: TableColumn, target: TableColumn];

/** The ends of a link that the format or the user has settled. */
export function settledEnds(table: Table, recipe: Recipe): Partial<Pair> {
  const { columns, choice } = table;
  if (table.fixedRole || table.unfolded) return table.layout === 'membership-matrix' ? [] : [columns[0], columns[1]];
  return [
    table.find(choice.source) ?? table.find(recipe.source),
    table.find(choice.target) ?? table.find(recipe.target),
  ];
}

/** The ends that anyone would take at first sight, by name or else by place. Null if there are not two columns. */
export function usualEnds(table: Table, recipe: Recipe): Pair | null {
  const data = dataColumns(table);
  const isOwnId = data.length > 2 && /^(?:edge|link)?[ _]?id$/i.test(data[0].name);
  const byPlace = table.ownerColumn && data.length < 2 ? [table.ownerColumn, ...data] : data.slice(isOwnId ? 1 : 0);
  const [first, second] = namedEnds(data)?.ends ?? byPlace;
  const settled = settledEnds(table, recipe);
  const source = settled[0] ?? (settled[1] === first ? second : first);
  const target = settled[1] ?? (source === second ? first : second);
  return source && target ? [source, target] : null;
}

/** A first column of labels, then many columns of yes or no: people by events, or people with many traits. */
export function isGridOfFlags({ columns, unfolded }: Table, cells: Cells): boolean {
  if (unfolded || columns.length < 4) return false;
  const weights = new Weights(cells);
  let flags = 0;
  let filled = 0;
  for (const column of columns.slice(1)) {
    // The first row may be a header of numbers.
    const values = sampleOf(column.cells.view().subarray(1), 100).filter((cell) => cell !== EMPTY);
    if (!values.every((cell) => weights.isWeight(cell))) return false;
    const own = values.filter((cell) => weights.isFlag(cell)).length;
    if (own < 0.3 * values.length && column !== columns.at(-1)) return false;
    flags += own;
    filled += values.length;
  }
  return filled > 0 && flags >= 0.7 * filled;
}

/** Yes or no in every column, apart from one label each: nothing says whose a row is. */
export function holdsOnlyFlags({ columns, unfolded, rows }: Table, cells: Cells): boolean {
  const weights = new Weights(cells);
  const isLabel = (cell: Cell): boolean => cell !== EMPTY && !weights.isFlag(cell);
  if (unfolded || columns.length < 4 || rows < 4) return false;
  return columns.every((column) => sampledCells(column).filter(isLabel).length <= 1);
}
