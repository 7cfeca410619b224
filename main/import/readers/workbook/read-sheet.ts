import { Tokenizer } from 'htmlparser2';
import { LIMITS } from '../../../../shared/import/limits.ts';
import { faultIn, pastLimit } from '../../faults.ts';
import { damaged } from '../../files/decompress.ts';
import type { Input } from '../reading.ts';
import { localName } from '../xml.ts';
import { Sheet } from './sheet.ts';
import type { Values } from './values.ts';

const LAST_COLUMN = 16_383;
const LETTER_A = 0x41;

const ignore = (): void => {};

/** Sheets are the bulk of a workbook and need no line numbers, so they get htmlparser2's tokeniser, the fastest at hand. */
export async function readSheet({ name, bytes }: Input, values: Values): Promise<Sheet> {
  const reader = new SheetReader(name, values);
  /** The text from the newest start tag on. The tokeniser's positions count from the start of the sheet. */
  let held = '';
  let heldFrom = 0;
  let tagAt = 0;
  let [tag, attribute, value] = ['', '', ''];
  let attributes: Attributes = {};
  const slice = (from: number, to: number): string => held.slice(from - heldFrom, to - heldFrom);
  const tokeniser = new Tokenizer(
    { xmlMode: true },
    {
      onopentagname(from, to) {
        tagAt = from;
        tag = localName(slice(from, to));
        attributes = { r: undefined, t: undefined, s: undefined };
      },
      onattribname(from, to) {
        attribute = slice(from, to);
        value = '';
      },
      onattribdata: (from, to) => void (value += slice(from, to)),
      onattribentity: (code) => void (value += String.fromCodePoint(code)),
      onattribend() {
        if (attribute === 'r') attributes.r = value;
        else if (attribute === 't') attributes.t = value;
        else if (attribute === 's') attributes.s = value;
      },
      onopentagend: () => reader.open(tag, attributes),
      onselfclosingtag() {
        reader.open(tag, attributes);
        reader.close(tag);
      },
      onclosetag: (from, to) => reader.close(localName(slice(from, to))),
      ontext: (from, to) => reader.addText(slice(from, to)),
      ontextentity: (code) => reader.addText(String.fromCodePoint(code)),
      oncdata: (from, to, marks) => reader.addText(slice(from, to - marks)),
      oncomment: ignore,
      ondeclaration: ignore,
      onprocessinginstruction: ignore,
      onend: ignore,
    },
  );

  const decoder = new TextDecoder();
  for await (const chunk of bytes) {
    const text = decoder.decode(chunk, { stream: true });
    held = held.slice(tagAt - heldFrom);
    heldFrom = tagAt;
    if (held.length > LIMITS.cellBytes) throw faultIn(name, pastLimit(LIMITS.cellBytes, 'bytes in one cell'));
    held += text;
    tokeniser.write(text);
  }
  if (!reader.isWhole) throw damaged(name);
  return reader.sheet;
}

/** Of a cell: its place, type and style. */
type Attributes = Partial<Record<'r' | 't' | 's', string>>;

class SheetReader {
  readonly sheet = new Sheet();
  isWhole = false;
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

  close(tag: string): void {
    if (this.#path.pop() !== tag) throw damaged(this.#name);
    if (tag === 'c') this.#setCell();
    this.isWhole = this.#path.length === 0;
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
