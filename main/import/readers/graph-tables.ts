import type { Format } from '../../../shared/import/inspection.ts';
import { LIMITS } from '../../../shared/import/limits.ts';
import type { TableRole } from '../../../shared/import/recipe.ts';
import { faultAt, pastLimit } from '../faults.ts';
import { EMPTY, type Cell, type Cells } from '../store/cells.ts';
import type { Table } from '../store/table.ts';
import type { Input, Reading } from './reading.ts';

/** A node or an edge that is being read. */
export interface GraphRecord {
  cells: Cell[];
  line: number;
  /** Whether the file marks this edge as undirected or mutual. */
  bothWays: boolean;
}

/** Fills a table from records that name their fields as they go. */
export class Records {
  readonly table: Table;
  readonly #cells: Cells;
  readonly #positions = new Map<string, number>();
  readonly #defaults: Cell[] = [];

  constructor(table: Table, cells: Cells, role: TableRole | null, keys: string[]) {
    this.table = table;
    this.#cells = cells;
    table.fixedRole = role;
    table.namedByFormat = true;
    for (const key of keys) this.field(key);
  }

  /** The position of a field. `key` is how the file refers to it, where that is not by its name. */
  field(key: string, name = key): number {
    let position = this.#positions.get(key);
    if (position === undefined) {
      position = this.#defaults.push(EMPTY) - 1;
      this.#positions.set(key, position);
      this.table.addColumn(name.trim().slice(0, 200));
    }
    return position;
  }

  setDefault(position: number, text: string): void {
    this.#defaults[position] = this.#cells.of(text);
  }

  open(line: number): GraphRecord {
    return { cells: this.#defaults.slice(), line, bothWays: false };
  }

  set(record: GraphRecord, position: number, text = ''): void {
    if (text.length > LIMITS.cellBytes)
      throw faultAt(this.table.name, record.line, pastLimit(LIMITS.cellBytes, 'bytes in one value'));
    this.put(record, position, this.#cells.of(text));
  }

  put({ cells }: GraphRecord, position: number, cell: Cell): void {
    while (cells.length < position) cells.push(EMPTY);
    cells[position] = cell;
  }

  close({ cells, line, bothWays }: GraphRecord): void {
    if (bothWays) this.table.bothWays.push(this.table.rows);
    this.table.add(cells, cells.length, line);
  }
}

export interface GraphTables {
  node: Records;
  edge: Records;
}

/** The two tables of a file that holds a whole network. */
export const addGraphTables = (input: Input, reading: Reading, format: Format): GraphTables => ({
  node: new Records(reading.addTable(input, format, 'people'), reading.cells, 'people', ['id']),
  edge: new Records(reading.addTable(input, format, 'links'), reading.cells, 'links', ['source', 'target']),
});

/** For a format that holds links alone. The rows of a matrix that is not square are people, and its columns groups. */
export function addLinks(input: Input, reading: Reading, format: Format, isTwoMode = false): Table {
  const table = reading.addTable(input, format);
  table.namedByFormat = true;
  if (isTwoMode) table.choice.role ??= 'links';
  else table.fixedRole = 'links';
  for (const name of isTwoMode ? ['person', 'group'] : ['source', 'target']) table.addColumn(name);
  return table;
}

/** Once every edge has been read, with `bothWays` set on each that has no direction. */
export function settleDirection(links: Table): void {
  links.undirected = links.rows > 0 && links.bothWays.length === links.rows;
  links.directed = links.bothWays.length < links.rows;
  if (links.undirected) links.bothWays.length = 0;
}

export const laterGraphsNote = (input: Input): string =>
  `${input.name} holds several networks. Only the first was read.`;
