import { Parser } from 'htmlparser2';
import { LIMITS } from '../../../../shared/import/limits.ts';
import { faultIn, pastLimit } from '../../faults.ts';
import { damaged } from '../../files/decompress.ts';
import { wholeLines } from '../../files/text.ts';
import type { Input } from '../reading.ts';
import { localName } from '../xml.ts';
import { Sheet } from './sheet.ts';
import type { Values } from './values.ts';

const LAST_COLUMN = 16_383;
const LETTER_A = 0x41;

/** Sheets are the bulk of a workbook and need no line numbers, so they get htmlparser2, which is faster than saxes. */
export async function readSheet({ name, bytes }: Input, values: Values): Promise<Sheet> {
  const reader = new SheetReader(name, values);
  let bytesSinceTag = 0;
  let isWhole = false;
  /** Where the newest start tag ends. An element that ends there without an end tag closes itself. */
  let openedAt = -1;
  const parser: Parser = new Parser(
    {
      onopentag(tag, attributes) {
        bytesSinceTag = 0;
        openedAt = parser.endIndex;
        reader.open(localName(tag), attributes);
      },
      onclosetag(_, isImplied) {
        if (isImplied && parser.endIndex !== openedAt) throw damaged(name);
        isWhole = reader.close() === 0;
      },
      ontext: (text) => reader.addText(text),
    },
    { xmlMode: true },
  );

  // With no half tag left over to join to the next block, the parser reads plain strings, which is quicker.
  for await (const block of wholeLines(name, bytes, (chunk) => chunk.lastIndexOf('>'))) {
    if (bytesSinceTag > LIMITS.cellBytes) throw faultIn(name, pastLimit(LIMITS.cellBytes, 'bytes in one cell'));
    bytesSinceTag += block.length;
    parser.write(block.toString());
  }
  if (!isWhole) throw damaged(name);
  return reader.sheet;
}

type Attributes = Partial<Record<string, string>>;

class SheetReader {
  readonly sheet = new Sheet();
  readonly #name: string;
  readonly #values: Values;
  readonly #path: string[] = [];
  #row = 0;
  #column = -1;
  #cell: Attributes = {};
  #written = '';

  constructor(name: string, values: Values) {
    this.#name = name;
    this.#values = values;
  }

  /** A cell that does not say where it is follows the one before. */
  open(tag: string, attributes: Attributes): void {
    if (this.#path.push(tag) > LIMITS.nesting) throw this.#pastLimit(LIMITS.nesting, 'levels of nesting');
    if (tag === 'c') {
      this.#cell = attributes;
      this.#written = '';
      if (this.#cell.r === undefined) this.#column++;
      else this.#goTo(this.#cell.r);
    } else if (tag === 'row') {
      this.#row++;
      this.#column = -1;
    }
  }

  /** A value is in `v`, or in runs of `t`. Those in `rPh` only tell how to pronounce it. */
  addText(text: string): void {
    const path = this.#path;
    const tag = path[path.length - 1];
    if (tag === 'v' || (tag === 't' && path[path.length - 2] !== 'rPh')) this.#written += text;
    if (this.#written.length > LIMITS.cellBytes) throw this.#pastLimit(LIMITS.cellBytes, 'bytes in one cell');
  }

  /** Returns how many elements stay open. */
  close(): number {
    if (this.#path.pop() === 'c') this.#setCell();
    return this.#path.length;
  }

  #setCell(): void {
    const cell = this.#values.cellOf(this.#written, this.#cell.t, this.#cell.s);
    if (cell === undefined || this.#column < 0 || this.#column > LAST_COLUMN) throw damaged(this.#name);
    if (this.sheet.size === LIMITS.sheetCells) throw this.#pastLimit(LIMITS.sheetCells, 'cells in one sheet');
    this.sheet.set(this.#row, this.#column, cell);
  }

  /** "AB7" is column 27 of row 7. */
  #goTo(reference: string): void {
    let letters = 0;
    let digits = 0;
    for (let at = 0; at < reference.length; at++) {
      const code = reference.charCodeAt(at);
      if (code >= LETTER_A) letters = 26 * letters + (code & 31);
      else digits = 10 * digits + (code & 15);
    }
    this.#column = letters - 1;
    this.#row = digits || this.#row;
  }

  #pastLimit(limit: number, what: string): Error {
    return faultIn(this.#name, pastLimit(limit, what));
  }
}
