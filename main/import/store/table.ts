import type { Format } from '../../../shared/import/inspection.ts';
import type { LineKind, SkipReason } from '../../../shared/import/ledger.ts';
import { LIMITS } from '../../../shared/import/limits.ts';
import type { LinkLayout, TableChoice, TableRole } from '../../../shared/import/recipe.ts';
import type { InputError } from '../../../shared/input-error.ts';
import { faultAt, pastLimit } from '../faults.ts';
import { nameKey } from '../recognise/names.ts';
import { EMPTY, type Cell } from './cells.ts';
import { IntList } from './int-list.ts';
import { Tally, type Fate } from './tally.ts';

export interface Row {
  cells: Cell[];
  line: number;
}

/** Takes the first `count` of the cells, whose array may be reused. */
export type AddRow = (cells: Cell[], count: number, line: number) => void;

export class TableColumn {
  name: string;
  readonly cells = new IntList();
  /** Whether the header left it without a name. */
  unnamed = false;
  /** Whether it may be given up to save memory, should it turn out to hold too many texts to be a class. */
  dispensable = false;
  /** The texts that first appeared in this column. */
  newTexts = 0;
  /** Whether its values were found to be people, so that they are never shown or stored. */
  holdsIds = false;

  constructor(name: string) {
    this.name = name;
  }

  get givenUp(): boolean {
    return this.dispensable && this.newTexts > 2 * LIMITS.classes;
  }
}

/** What every reader produces: rows of cells, held by column, each with the line it came from. */
export class Table {
  readonly name: string;
  readonly format: Format;
  /** Set where the format settles it. The first column is then the id, or the first two are the ends of a link. */
  fixedRole: TableRole | null = null;
  /** What the recipe says of it. */
  choice: Partial<TableChoice> = {};
  /** Settled once all tables have been read. */
  role: TableRole = 'ignored';
  /** Whether it is one of several in a workbook or archive, where not every table need belong to the network. */
  bundled = false;
  /** Whether its format names the columns, so that it has no row of headers to find. */
  namedByFormat = false;
  /** The line of its header, or else of its first row. */
  startRow = 1;
  header = true;
  /** The rows that were taken as titles and as the header. The other tables may yet show them to be data. */
  titles: Row[] = [];
  headerRow: Row | null = null;
  /** Whether the first row became the header only for lack of evidence. */
  headerInDoubt = false;
  layout: LinkLayout = 'pairs';
  /** Whether lists or a matrix have been turned into a row for each link, with the ends in the first two columns. */
  unfolded = false;
  /** Of a matrix with no labels, how many rows it has. The ends of its links are places, counted from 0. */
  places = 0;
  /** Whether the file says that its links have a direction. */
  directed = false;
  /** The rows, ascending, that the file marks as going both ways. */
  readonly bothWays = new IntList();
  /** Whether the file says that every link goes both ways. */
  undirected = false;
  /** Where many small files were stacked into this table: the name of each row's file, which may be its owner's id. */
  ownerColumn: TableColumn | null = null;
  /** Whether the ids were given out in the order of joining. */
  idsInJoiningOrder = false;
  /** Whether its people are only those who have a friend list, and not a set of profiles. */
  onlyListsIds = false;
  /** Whether it comes from a place that may write 1.234 for 1234. */
  semicolons = false;
  columns: TableColumn[] = [];
  rows = 0;
  /** Rows that the reader skipped, which are not among `rows`. */
  unstored = 0;
  readonly tally = new Tally();
  readonly otherLines = new Tally<LineKind>();
  /** For the ledger: how it was read, and on what evidence. */
  readonly decisions: string[] = [];

  /** Pairs of row and line, wherever the line is not one more than that of the row before. */
  #jumps = new IntList();
  #nextLine = -1;
  #newestText: Cell = EMPTY;
  readonly #nameKeys = new Set<string>();

  constructor(name: string, format: Format) {
    this.name = name;
    this.format = format;
  }

  /** The columns of a header. A repeated name gets a number that no other column has in the file. */
  addColumns(names: string[], line: number): void {
    const written = new Set(names.map(nameKey));
    for (const name of names) this.addColumn(name, line, written).unnamed = name === '';
  }

  /** A name that is taken gets a number. */
  addColumn(wanted: string, line = 1, reserved?: Set<string>): TableColumn {
    if (this.columns.length === LIMITS.columns) throw faultAt(this.name, line, pastLimit(LIMITS.columns, 'columns'));
    const base = wanted || `column ${this.columns.length + 1}`;
    let name = base;
    const isTaken = (): boolean =>
      this.#nameKeys.has(nameKey(name)) || (name !== wanted && !!reserved?.has(nameKey(name)));
    for (let copy = 2; isTaken(); copy++) name = `${base} (${copy})`;
    this.#nameKeys.add(nameKey(name));
    const column = new TableColumn(name);
    for (let row = 0; row < this.rows; row++) column.cells.push(EMPTY);
    this.columns.push(column);
    return column;
  }

  find(name: string | undefined): TableColumn | undefined {
    return name === undefined ? undefined : this.columns.find((column) => nameKey(column.name) === nameKey(name));
  }

  /** Takes the first `count` of the cells; the remaining columns stay empty. */
  add(cells: readonly Cell[], count: number, line: number): void {
    if (this.rows === LIMITS.links) throw faultAt(this.name, line, pastLimit(LIMITS.links, 'rows'));
    if (line !== this.#nextLine) {
      this.#jumps.push(this.rows);
      this.#jumps.push(line);
    }
    this.#nextLine = line + 1;
    const { columns } = this;
    for (let at = 0; at < columns.length; at++) {
      const cell = at < count ? cells[at] : EMPTY;
      columns[at].cells.push(cell);
      if (cell < this.#newestText) {
        this.#newestText = cell;
        columns[at].newTexts++;
      }
    }
    this.rows++;
  }

  row(row: number): Cell[] {
    return this.columns.map((column) => column.cells.items[row]);
  }

  skip(reason: SkipReason, line: number): void {
    this.unstored++;
    this.tally.count(reason, line);
  }

  /** Counts a stored row as not kept. */
  count(fate: Fate, row: number): void {
    this.tally.count(fate, this.lineOf(row));
  }

  /** Forgets the rows from `rows` on. */
  keepRows(rows: number): void {
    this.rows = rows;
    for (const column of this.columns) column.cells.length = rows;
    while (this.#jumps.length > 0 && this.#jumps.items[this.#jumps.length - 2] >= rows) this.#jumps.length -= 2;
    this.#nextLine = -1;
  }

  /** Moves its columns and rows to another table, so that they can be added again in another layout. */
  takeRows(): Table {
    const taken = new Table(this.name, this.format);
    [taken.columns, this.columns] = [this.columns, []];
    [taken.rows, this.rows] = [this.rows, 0];
    [taken.#jumps, this.#jumps] = [this.#jumps, new IntList()];
    this.#nextLine = -1;
    this.#nameKeys.clear();
    return taken;
  }

  lineOf(row: number): number {
    const jumps = this.#jumps.items;
    let low = 0;
    for (let high = this.#jumps.length / 2; high - low > 1;) {
      const middle = (low + high) >>> 1;
      if (jumps[2 * middle] <= row) low = middle;
      else high = middle;
    }
    return jumps[2 * low + 1] + row - jumps[2 * low];
  }

  faultAt(row: number, cause: string): InputError {
    return faultAt(this.name, this.lineOf(row), cause);
  }
}
