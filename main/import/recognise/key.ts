import type { Recipe } from '../../../shared/import/recipe.ts';
import { ABSENT, CellMap } from '../store/cell-map.ts';
import { EMPTY, type Cell, type Cells } from '../store/cells.ts';
import type { Table, TableColumn } from '../store/table.ts';
import { isPlainHandle, roughAccountOf, SMALLEST_PHONE } from './accounts.ts';
import { keyColumns } from './columns.ts';
import type { IdSpellings } from './id-spellings.ts';
import { nameKey } from './names.ts';

/** What every judgement of the tables needs. */
export interface Context {
  recipe: Recipe;
  tables: Table[];
  cells: Cells;
  spellings: IdSpellings;
}

export interface KeyColumn {
  table: Table;
  column: TableColumn;
}

/** A column of the people that links may refer to, taken over all the tables that have it. */
export class Key {
  readonly parts: KeyColumn[];
  readonly name: string;
  /** Each row's id, table after table. */
  readonly ids: Int32Array;
  /** How many different ids it has. */
  readonly size: number = 0;
  readonly hasTexts: boolean = false;
  /** Of its whole numbers. */
  readonly least: number = Infinity;
  readonly most: number = -Infinity;
  readonly #context: Context;
  readonly #rows: CellMap;
  #roughRows: CellMap | null = null;

  constructor(parts: KeyColumn[], context: Context) {
    this.parts = parts;
    this.name = parts[0].column.name;
    this.#context = context;
    this.ids = new Int32Array(parts.reduce((rows, { table }) => rows + table.rows, 0));
    this.#rows = new CellMap(8 * this.ids.length + 4096);
    let row = 0;
    for (const { table, column } of parts) {
      for (let at = 0; at < table.rows; at++, row++) {
        const id = (this.ids[row] = context.spellings.idOf(column.cells.items[at]));
        if (id === EMPTY || this.#rows.get(id) !== ABSENT) continue;
        this.#rows.set(id, row);
        this.size++;
        if (id < 0) this.hasTexts = true;
        else if (id > this.most) this.most = id;
        if (id >= 0 && id < this.least) this.least = id;
      }
    }
  }

  /** Whether any small number, such as a weight or an age, is likely to be an id as well. */
  get isDense(): boolean {
    return this.least < 100 && this.most < 20 * this.size;
  }

  /** The row that lists exactly this id, or ABSENT. */
  find(id: Cell): number {
    return this.#rows.get(id);
  }

  lists(id: Cell): boolean {
    return this.#rows.get(id) !== ABSENT;
  }

  /** Whether some other spelling of the cell could be listed. */
  mayRespell(id: Cell): boolean {
    return id < EMPTY || (this.hasTexts && id >= SMALLEST_PHONE);
  }

  /** The row of the person whom the cell seems to mean, however it is spelt, or ABSENT. */
  rowOf(cell: Cell): number {
    const id = this.#context.spellings.idOf(cell);
    const row = this.#rows.get(id);
    if (row !== ABSENT || this.#context.recipe.exactIds || !this.mayRespell(id)) return row;
    const rough = this.#rough(id);
    return rough >= 0 && this.lists(rough) ? this.#rows.get(rough) : this.#indexRoughly().get(rough);
  }

  #rough(id: Cell): Cell {
    const { cells } = this.#context;
    return isPlainHandle(id, cells) ? id : cells.of(roughAccountOf(cells.text(id)));
  }

  #indexRoughly(): CellMap {
    if (this.#roughRows) return this.#roughRows;
    const rows = (this.#roughRows = new CellMap(2 * this.#context.cells.size));
    const mayBePhones = this.hasTexts || this.least >= 10 * SMALLEST_PHONE;
    for (let row = mayBePhones ? this.ids.length - 1 : -1; row >= 0; row--) {
      if (this.ids[row] < EMPTY || this.ids[row] >= SMALLEST_PHONE) rows.set(this.#rough(this.ids[row]), row);
    }
    return rows;
  }
}

export interface LazyKey {
  name: string;
  get: () => Key;
}

/** Makes each key once, and only when it is asked for, since it indexes a whole column. */
export class Keys {
  readonly #context: Context;
  readonly #made: Key[] = [];
  readonly #columns = new Map<Table, TableColumn[]>();

  constructor(context: Context) {
    this.#context = context;
  }

  /** The keys of these tables of people. Columns of one name are one key. */
  of(people: Table[]): LazyKey[] {
    const parts = people.flatMap((table) => this.columnsOf(table).map((column) => ({ table, column })));
    return Array.from(Map.groupBy(parts, ({ column }) => nameKey(column.name)).values(), (same) => ({
      name: same[0].column.name,
      get: () => this.over(same),
    }));
  }

  columnsOf(table: Table): TableColumn[] {
    return this.#columns.getOrInsertComputed(table, () => keyColumns(table, this.#context.recipe));
  }

  over(parts: KeyColumn[]): Key {
    const isSame = (key: Key): boolean =>
      key.parts.length === parts.length && key.parts.every(({ column }, at) => column === parts[at].column);
    if (!this.#made.some(isSame)) this.#made.push(new Key(parts, this.#context));
    return this.#made.find(isSame)!;
  }
}
