import { DEFAULT_MISSING } from '../../../shared/import/column-choices.ts';
import type { Recipe } from '../../../shared/import/recipe.ts';
import { ABSENT, CellMap } from '../store/cell-map.ts';
import { EMPTY, type Cell, type Cells } from '../store/cells.ts';
import { IntList } from '../store/int-list.ts';
import type { Table } from '../store/table.ts';

const SCIENTIFIC = /^(\d(?:[.,]\d+)?)([eE])\+(\d+)$/;
const GROUPED = /^[1-9]\d{0,2}([,. '])\d{3}(?:\1\d{3})*$/;
const ONE_OR_A_THOUSAND = /^[1-9]\d{0,2}\.000$/;
const NO_IDS = ['-', 'n/a', 'NULL', '#DIV/0!', '#REF!', '#VALUE!', '#NAME?'];

const FLAWS = [
  'an id is in scientific notation (like 1.23457E+18): a spreadsheet has rounded its digits away. ' +
    'Export the data again without opening it in a spreadsheet, or with the ids formatted as text.',
  'an id is written like 1.000, which could be one or a thousand. Export the ids as plain digits.',
];
const [ROUNDED, AMBIGUOUS] = FLAWS.keys();

const isDigit = (byte: number): boolean => byte >= 0x30 && byte <= 0x39;
const NUMBER_MARKS = new Set(Buffer.from("+,. '"));

/** Only such texts can have another spelling, so no string need be made of the rest. */
const isUnusual = (byte: number, first: number): boolean =>
  byte > 0x7f || (byte < 0x30 && isDigit(first) && NUMBER_MARKS.has(byte));

/** The digits of an id written with an exponent, or null if some of them may be lost. */
function exactDigits([text, mantissa, letter, exponent]: RegExpExecArray): string | null {
  const digits = mantissa.replace(/[.,]/, '').length;
  const value = Number(text.replace(',', '.'));
  // NumPy writes every digit. R writes 1e+05 for 100000, and only where that is exact.
  const isExact = digits > Number(exponent) || (letter === 'e' && digits <= 3 && value < 1e10);
  return isExact && Number.isSafeInteger(value) ? String(value) : null;
}

/** An id without what formatting as a number, or another system's accents, did to it. */
function plainId(text: string): string {
  const compatible = text.normalize('NFKC').trim();
  if (GROUPED.test(compatible)) return compatible.replaceAll(/\D/g, '');
  return /^(\d+)(?:\.0+|,0)?$/.exec(compatible)?.[1] ?? text.normalize('NFC').trim();
}

/** The few cells that stand for another id than their own text, or for none. */
export class IdSpellings {
  readonly #positions = new CellMap();
  readonly #replacements = new IntList();
  readonly #flaws = new CellMap();
  readonly #cells: Cells;

  constructor(cells: Cells, recipe: Recipe) {
    this.#cells = cells;
    // Only in this very case, since Nan is somebody's name.
    for (const marker of [...NO_IDS, ...(recipe.missing ?? DEFAULT_MISSING)]) this.#replace(cells.of(marker), EMPTY);
    for (const cell of cells.textsWith(isUnusual)) this.#learn(cell, cells.text(cell));
  }

  /** For a text that was no cell of its own, such as one of a list. */
  idOfText(text: string): Cell {
    const cell = this.#cells.of(text);
    if (cell < EMPTY && this.idOf(cell) === cell) this.#learn(cell, text);
    return this.idOf(cell);
  }

  #learn(cell: Cell, text: string): void {
    const scientific = SCIENTIFIC.exec(text);
    const id = scientific ? exactDigits(scientific) : plainId(text);
    if (id === null) this.#flaws.set(cell, ROUNDED);
    else if (ONE_OR_A_THOUSAND.test(text)) this.#flaws.set(cell, AMBIGUOUS);
    else if (id !== text) this.#replace(cell, this.#cells.of(id));
  }

  idOf(cell: Cell): Cell {
    if (cell >= 0) return cell;
    const position = this.#positions.get(cell);
    return position === ABSENT ? cell : this.#replacements.items[position];
  }

  /** Refuses an id that can no longer be told from others. `table` and `row` are where it was found. */
  check(id: Cell, table: Table, row: number): void {
    if (id < 0 && this.#flaws.get(id) !== ABSENT) throw table.faultAt(row, FLAWS[this.#flaws.get(id)]);
  }

  #replace(cell: Cell, id: Cell): void {
    this.#positions.set(cell, this.#replacements.length);
    this.#replacements.push(id);
  }
}
