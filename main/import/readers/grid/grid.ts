import type { Recipe } from '../../../../shared/import/recipe.ts';
import { faultAt, faultIn } from '../../faults.ts';
import { isHeaderWord, means, namedEnds, sameName } from '../../recognise/names.ts';
import { EMPTY, type Cell } from '../../store/cells.ts';
import type { Table } from '../../store/table.ts';
import type { RowSink } from '../delimited/tokeniser.ts';
import type { Reading } from '../reading.ts';
import { findStart, type GridRow } from './header.ts';
import { isBareMatrix, listsInto, matrixInto, recogniseLayout, type AddRow } from './layout.ts';

const HEAD_ROWS = 1000;
const TOTALS = /^(?:(?:grand )?totals?|sum|summe|gesamt):?$|^\(\d+ rows?\)$/i;

/** Turns the rows of a text file or a sheet into a table. It holds back the first rows until their shape is clear. */
export class Grid implements RowSink {
  readonly #table: Table;
  readonly #reading: Reading;
  readonly #commentNames: string[];
  readonly #head: GridRow[] = [];
  #header: Cell[] = [];
  #addRow: AddRow | null = null;

  constructor(table: Table, reading: Reading, commentNames: string[] = []) {
    this.#table = table;
    this.#reading = reading;
    this.#commentNames = commentNames.map((name) => name.trim());
  }

  /** For a format whose columns are known, and which has no header. */
  startWithNames(names: string[]): void {
    this.#table.header = false;
    this.#startPairs(names, 1);
  }

  add(cells: Cell[], count: number, line: number): void {
    let first = 0;
    while (first < count && cells[first] === EMPTY) first++;
    if (first === count || line < (this.#table.choice.startRow ?? 0)) return;
    if (this.#addRow) this.#addRow(cells, count, line);
    else if (this.#head.push({ cells: cells.slice(0, count), line }) === HEAD_ROWS) this.#start();
  }

  comment(line: number): void {
    this.#table.skip('comment', line);
  }

  wantsText(column: number): boolean {
    const { columns } = this.#table;
    return column >= columns.length || !columns[column].givenUp;
  }

  end(): void {
    const table = this.#table;
    if (!this.#addRow && this.#head.length > 0) this.#start();
    const last = table.rows > 1 ? table.row(table.rows - 1).find((cell) => cell !== EMPTY) : undefined;
    const isOnlyOne = (cell: Cell): boolean =>
      table.columns.every(({ cells }) => !cells.items.subarray(0, table.rows - 1).includes(cell));
    if (last !== undefined && TOTALS.test(this.#reading.cells.text(last)) && isOnlyOne(last))
      table.skipLastRow('totals');
    table.columns = table.columns.filter(
      ({ unnamed, cells }) => !unnamed || cells.view().some((cell) => cell !== EMPTY),
    );
  }

  #start(): void {
    const table = this.#table;
    const found = findStart(this.#head, this.#reading.cells);
    const start = table.choice.startRow ? { ...found, row: 0 } : found;
    const rows = this.#head.slice(start.row);
    const isWhole = this.#head.length < HEAD_ROWS;
    const hasHeader = table.choice.header ?? start.header === 'yes';
    const mayBeLinks = table.choice.role !== 'people';
    table.layout =
      table.choice.layout ?? (mayBeLinks ? recogniseLayout(rows, this.#reading.cells, hasHeader, isWhole) : 'pairs');
    table.header =
      table.layout === 'matrix' ||
      (table.choice.header ?? (table.layout === 'lists' ? hasHeader : start.header !== 'no'));

    // In lists, a short first row is a person with no friends.
    const first = table.layout === 'lists' && !table.header ? 0 : start.row;
    table.startRow = this.#head[first].line;
    if (first > 0)
      this.#reading.notes.push(`${table.name}: the lines above line ${rows[0].line} were taken as a title.`);
    const body = this.#head.slice(first + (table.header ? 1 : 0));

    if (table.layout === 'matrix') this.#addRow = matrixInto(table, rows[0].cells, this.#reading.cells);
    else if (table.layout === 'lists') this.#addRow = listsInto(table);
    else if (table.header) {
      if (start.header === 'doubtful' && table.choice.header === undefined) table.doubtfulHeader = rows[0];
      this.#startPairs(this.#readHeader(rows[0], body), rows[0].line);
    } else {
      if (isBareMatrix(body))
        throw faultIn(table.name, 'this matrix has no ids. Add them along the top and down the side.');
      const width = Math.max(...body.map(({ cells }) => cells.length));
      const named = this.#commentNames.length === width && this.#commentNames.some(isHeaderWord);
      this.#startPairs(named ? this.#commentNames : Array<string>(width).fill(''), rows[0].line);
    }
    for (const { cells, line } of body) this.add(cells, cells.length, line);
  }

  #readHeader({ cells }: GridRow, body: GridRow[]): string[] {
    this.#header = cells;
    const names = cells.map((cell) => this.#reading.cells.text(cell).replaceAll(/\s+/g, ' ').trim().slice(0, 200));
    // R's write.table gives the row numbers no place in the header.
    const hasRowNumbers = (row: GridRow, at: number): boolean =>
      row.cells.length === cells.length + 1 && row.cells[0] > at;
    const isShifted = body.length > 1 && body.every(hasRowNumbers) && body.some((row) => row.cells.at(-1) !== EMPTY);
    return isShifted ? ['', ...names] : names.map((name) => name.replace(/^(?:#|Unnamed: \d+)$/, ''));
  }

  #startPairs(names: string[], headerLine: number): void {
    const table = this.#table;
    for (const name of names) table.addColumn(name, headerLine).unnamed = name === '';
    markDispensable(table, this.#reading.recipe);
    const header = this.#header;
    const isHeader = (cells: Cell[]): boolean => header.every((cell, at) => cell === cells[at]);
    const firstName = header[0] ?? NaN;
    this.#addRow = (cells, count, line) => {
      if (count > table.columns.length) this.#widen(cells, count, line);
      if (cells[0] === firstName && isHeader(cells)) table.skip('repeated-header', line);
      else table.add(cells, count, line);
    };
  }

  #widen(cells: Cell[], count: number, line: number): void {
    const table = this.#table;
    while (count > table.columns.length && cells[count - 1] === EMPTY) count--;
    if (count > table.columns.length && table.header) {
      const cause = `this row has ${count} cells, but the header has ${table.columns.length}.`;
      throw faultAt(
        table.name,
        line,
        `${cause} Put quotes around values that contain the separator, or name every column.`,
      );
    }
    while (count > table.columns.length) Object.assign(table.addColumn('', line), { unnamed: true, dispensable: true });
  }
}

/** Ids, keys, dates and whatever the recipe names are worth their memory however many values they have. */
function markDispensable(table: Table, recipe: Recipe): void {
  const { id, source, target, contactKey, joinOrder, attribute, weight, keep = [], columns = [] } = recipe;
  const chosen = [
    id,
    source,
    target,
    contactKey,
    joinOrder,
    attribute,
    weight?.column,
    ...keep,
    ...columns.map(({ name }) => name),
  ];
  const named = namedEnds(table.columns);
  for (const [at, column] of table.columns.entries()) {
    const isUseful = named?.certain
      ? named.ends.includes(column) || means(column.name, 'weight')
      : at < 2 || means(column.name, 'id', 'friend', 'handle', 'contactKey', 'joined', 'birth');
    column.dispensable = !isUseful && !chosen.some((name) => sameName(name, column.name));
  }
}
