import { LIMITS } from '../../../shared/import/limits.ts';
import { pastLimit } from '../faults.ts';
import type { IdSpellings } from '../recognise/id-spellings.ts';
import { CellMap } from '../store/cell-map.ts';
import type { Cell } from '../store/cells.ts';
import { IntList } from '../store/int-list.ts';
import type { Table } from '../store/table.ts';

/** Numbers ids densely, in the order in which they are added. */
export class Register {
  readonly ids = new IntList();
  readonly #numbers: CellMap;
  readonly #spellings: IdSpellings;
  /** How many of the first ids count up from the very first, as most exports' do. They need no lookup. */
  #run = 0;
  #first = 0;

  /** Whole-number ids are seldom much sparser than one in eight. */
  constructor(spellings: IdSpellings, expected: number) {
    this.#spellings = spellings;
    this.#numbers = new CellMap(Math.ceil(8 * expected) + 4096);
  }

  get size(): number {
    return this.ids.length;
  }

  /** ABSENT for an id that has not been added. */
  numberOf(id: Cell): number {
    const inRun = id - this.#first;
    return inRun >= 0 && inRun < this.#run ? inRun : this.#numbers.get(id);
  }

  /** `table` and `row` are where the id was found. */
  add(id: Cell, table: Table, row: number): number {
    this.#spellings.check(id, table, row);
    if (this.size === LIMITS.people) throw table.faultAt(row, pastLimit(LIMITS.people, 'people'));
    if (this.size === 0) this.#first = id;
    if (this.#run === this.size && id === this.#first + this.#run) this.#run++;
    else this.#numbers.set(id, this.size);
    this.ids.push(id);
    return this.size - 1;
  }
}
