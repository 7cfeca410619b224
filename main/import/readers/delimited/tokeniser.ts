import { LIMITS } from '../../../../shared/import/limits.ts';
import { faultAt, pastLimit } from '../../faults.ts';
import { CR, LF, LINE_END } from '../../files/text.ts';
import { EMPTY, type Cell, type Cells } from '../../store/cells.ts';
import { splitLine, type Dialect } from './dialect.ts';

const TAB = 0x09;
const SPACE = 0x20;
const QUOTE = 0x22;
const HASH = 0x23;
const PERCENT = 0x25;
const ZERO = 0x30;
const BACKSLASH = 0x5c;
const BACKTICK = 0x60;

const NOT_QUOTED = -1;
const UNFINISHED = -2;

export interface RowSink {
  /** `cells` is reused for the next row. */
  add(cells: Cell[], count: number, line: number): void;
  comment(line: number): void;
  wantsText(column: number): boolean;
}

/**
 * Splits delimited text into cells. The CSV libraries make a string of each cell, which alone takes longer than this
 * whole pass from bytes to stored integers, and the fast ones do not say on which line a row starts.
 */
export class Tokeniser {
  readonly #name: string;
  readonly #cells: Cells;
  readonly #sink: RowSink;
  readonly #dialect: Dialect;
  readonly #separator: number;
  /** 1 for the bytes that end a cell. */
  readonly #endsCell = new Uint8Array(256);
  readonly #row: Cell[] = [];
  #line = 1;
  /** The cells of the row before. */
  #width = 0;
  #rowStart = 0;
  /** The line ends inside the quoted cells of the current row. */
  #linesInQuotes = 0;
  /** The start of a row whose quoted cell goes on in the next block. */
  #unfinished: Buffer | null = null;

  constructor(name: string, dialect: Dialect, cells: Cells, sink: RowSink) {
    this.#name = name;
    this.#cells = cells;
    this.#sink = sink;
    this.#dialect = dialect;
    this.#separator = dialect.separator.charCodeAt(0);
    for (const byte of [LF, CR, this.#separator]) this.#endsCell[byte] = 1;
    if (this.#separator === SPACE) this.#endsCell[TAB] = 1;
  }

  /** The block must end with a line end, which is what stops every scan below. */
  write(block: Buffer): void {
    const bytes = this.#unfinished ? Buffer.concat([this.#unfinished, block]) : block;
    const preambleLines = this.#dialect.preamble.length;
    this.#unfinished = null;
    for (let at = 0; at < bytes.length;) {
      // Files that were joined end to end each bring their byte order mark.
      if (bytes[at] === 0xef && bytes[at + 1] === 0xbb && bytes[at + 2] === 0xbf) at += 3;
      this.#linesInQuotes = 0;
      this.#rowStart = at;
      const isPreamble = this.#line <= preambleLines;
      const end = isPreamble || this.#isComment(bytes, at) ? endOfLine(bytes, at) : this.#readRow(bytes, at);
      if (end === UNFINISHED) {
        if (bytes.length - at > LIMITS.rowBytes) throw this.#openQuote();
        this.#unfinished = bytes.subarray(at);
        return;
      }
      at = end + (bytes[end] === CR && end + 1 < bytes.length && bytes[end + 1] === LF ? 2 : 1);
      this.#line += 1 + this.#linesInQuotes;
    }
  }

  end(): void {
    if (this.#unfinished) throw this.#openQuote();
  }

  /** Below the top of a file, only a mark that stands alone starts a comment: "#tag" is an id. */
  #isComment(bytes: Buffer, at: number): boolean {
    const first = bytes[at];
    const isMark = (first === HASH || first === PERCENT) && bytes[at + 1] <= SPACE;
    if (!isMark && !(first === BACKTICK && bytes[at + 1] === BACKTICK)) return false;
    this.#sink.comment(this.#line);
    return true;
  }

  /** Returns the position of the row's line end. */
  #readRow(bytes: Buffer, at: number): number {
    const row = this.#row;
    const endsCell = this.#endsCell;
    const separator = this.#separator;
    let count = 0;
    for (; ; at++) {
      let byte = bytes[at];
      while (byte === SPACE || (byte === TAB && separator !== TAB)) byte = bytes[++at];
      if (separator === SPACE && (byte === LF || byte === CR)) break;

      const from = at;
      let value = 0;
      for (; (byte - ZERO) >>> 0 <= 9; byte = bytes[++at]) value = (10 * value + byte - ZERO) | 0;
      if (endsCell[byte] === 1 && at - from <= 9 && (bytes[from] !== ZERO || at - from === 1)) {
        row[count] = at === from ? EMPTY : value;
      } else {
        at = this.#readText(bytes, from, count);
        if (at === UNFINISHED) return at;
      }
      if (++count > LIMITS.rowCells)
        throw faultAt(this.#name, this.#line, pastLimit(LIMITS.rowCells, 'cells in one row'));
      if (bytes[at] === LF || bytes[at] === CR) break;
    }
    while (count > LIMITS.columns && row[count - 1] === EMPTY) count--;
    this.#width = count;
    this.#sink.add(row, count, this.#line);
    return at;
  }

  /** Stores the cell, and returns the position of the byte that ends it. */
  #readText(bytes: Buffer, from: number, column: number): number {
    if (bytes[from] === QUOTE && this.#dialect.quotes) {
      const end = this.#readQuoted(bytes, from + 1, column);
      if (end !== NOT_QUOTED) return end;
    }
    const endsCell = this.#endsCell;
    let to = from;
    while (endsCell[bytes[to]] === 0) to++;
    this.#store(bytes, from, to, column);
    return to;
  }

  #readQuoted(bytes: Buffer, from: number, column: number): number {
    const { backslashes } = this.#dialect;
    let to = from;
    let lines = 0;
    let hasEscapes = false;
    for (; to < bytes.length; to++) {
      if (bytes[to] === QUOTE) {
        if (bytes[to + 1] !== QUOTE) break;
        hasEscapes = true;
        to++;
      } else if (backslashes && bytes[to] === BACKSLASH && (bytes[to + 1] === QUOTE || bytes[to + 1] === BACKSLASH)) {
        hasEscapes = true;
        to++;
      } else if (bytes[to] === CR || (bytes[to] === LF && bytes[to - 1] !== CR)) lines++;
    }
    if (lines > 0 && to - from > LIMITS.cellBytes) throw this.#openQuote();
    if (to === bytes.length) return UNFINISHED;

    if (lines > 0 && this.#swallowsRows(bytes, to)) {
      if (this.#separator === TAB) return NOT_QUOTED;
      throw this.#openQuote();
    }

    let end = to + 1;
    while (this.#endsCell[bytes[end]] === 0 && bytes[end] <= SPACE) end++;
    if (this.#endsCell[bytes[end]] === 0) {
      // On one line, this is text that starts with a quotation, like: "Big" Joe.
      if (lines === 0) return NOT_QUOTED;
      throw this.#openQuote();
    }
    this.#linesInQuotes += lines;
    if (hasEscapes) {
      const plain = Buffer.from(
        bytes.toString('utf8', from, to).replaceAll(backslashes ? /"(")|\\(["\\])/g : /"(")()/g, '$1$2'),
      );
      this.#store(plain, 0, plain.length, column);
    } else this.#store(bytes, from, to, column);
    return end;
  }

  /** Whether the lines up to a closing quote are rows in their own right, so that both quotes are stray. */
  #swallowsRows(bytes: Buffer, to: number): boolean {
    const { separator } = this.#dialect;
    const lines = bytes.toString('utf8', this.#rowStart, endOfLine(bytes, to)).split(LINE_END);
    const rows = lines.map((line) => splitLine(line, separator));
    if (this.#width < 2 || rows.some((cells) => cells.length !== this.#width)) return false;
    // Prose has no tabs, but it may have the right number of commas by chance.
    return separator === '\t' || rows.every(([first]) => /^\S*\d\S*$/.test(first)) || rows.length > 3;
  }

  #store(bytes: Buffer, from: number, to: number, column: number): void {
    if (to - from > LIMITS.cellBytes) {
      throw faultAt(this.#name, this.#line, pastLimit(LIMITS.cellBytes, 'bytes in one cell'));
    }
    this.#row[column] = this.#sink.wantsText(column) ? this.#cells.ofBytes(bytes, from, to) : EMPTY;
  }

  #openQuote(): Error {
    const cause = 'a quotation mark opens a cell and never closes it. Remove the mark, or add the closing quote.';
    return faultAt(this.#name, this.#line + this.#linesInQuotes, cause);
  }
}

function endOfLine(bytes: Buffer, at: number): number {
  while (bytes[at] !== LF && bytes[at] !== CR) at++;
  return at;
}
