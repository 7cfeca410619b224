import { LIMITS } from '../../../shared/import/limits.ts';
import { InputError } from '../../../shared/input-error.ts';
import { pastLimit } from '../faults.ts';
import { IntList } from './int-list.ts';
import { allocateInts, ensureMemory } from './memory.ts';

/**
 * The content of a cell as one 32-bit integer. A plain whole number stands for itself; any other text is the bitwise
 * complement of its position among all the texts of the import. Equal contents give equal cells in every table.
 */
export type Cell = number;

export const EMPTY: Cell = ~0;
export const LARGEST_NUMBER = 0x7fff_ffff;

const SPACE = 0x20;
const POINT = 0x2e;
const ZERO = 0x30;

/** Saves making a buffer for each cell. UTF-8 takes up to 3 bytes for each unit of a string. */
const SHORT_TEXT = Buffer.alloc(1 << 12);

/** Holds each distinct text once, as UTF-8, outside the JavaScript heap. */
export class Cells {
  #bytes: Buffer = Buffer.alloc(1 << 16);
  /** Text t lies between ends[t - 1] and ends[t]. Text 0 is the empty one. */
  #ends = new IntList();
  /** Pairs of hash and text, probed linearly, at most three quarters full. */
  #slots: Int32Array = new Int32Array(1 << 12);

  constructor() {
    this.#ends.push(0);
  }

  /** How many different texts it holds. */
  get size(): number {
    return this.#ends.length;
  }

  /** Trims the bytes, and reads a spreadsheet's 12.0 as 12. 007 stays text. */
  ofBytes(bytes: Uint8Array, from: number, to: number): Cell {
    while (from < to && bytes[from] <= SPACE) from++;
    while (to > from && bytes[to - 1] <= SPACE) to--;
    if (from === to) return EMPTY;

    let at = from;
    let value = 0;
    for (; at < to && (bytes[at] - ZERO) >>> 0 <= 9; at++) value = 10 * value + bytes[at] - ZERO;
    const rest = to - at;
    const pointZero = (rest === 2 || rest === 3) && bytes[at] === POINT && bytes[at + 1] === ZERO;
    if (at > from && pointZero && bytes[to - 1] === ZERO) to = at;
    if (at === to && value <= LARGEST_NUMBER && (bytes[from] !== ZERO || to - from === 1)) return value | 0;
    return ~this.#intern(bytes, from, to);
  }

  of(text: string): Cell {
    const bytes = 3 * text.length <= SHORT_TEXT.length ? SHORT_TEXT : Buffer.alloc(3 * text.length);
    return this.ofBytes(bytes, 0, bytes.write(text));
  }

  /** The cells of some words in the usual letter cases, to look for them without reading any text. */
  ofWords(...words: string[]): Set<Cell> {
    const cases = words.flatMap((word) => [word, word.toUpperCase(), word[0].toUpperCase() + word.slice(1)]);
    return new Set(cases.map((word) => this.of(word)));
  }

  text(cell: Cell): string {
    if (cell >= 0) return String(cell);
    return cell === EMPTY ? '' : this.#bytes.toString('utf8', this.#ends.items[~cell - 1], this.#ends.items[~cell]);
  }

  /** Whether it is a text whose first byte passes one test, and each further byte another. */
  isMadeOf(cell: Cell, first: (byte: number) => boolean, further: (byte: number) => boolean): boolean {
    if (cell >= EMPTY) return false;
    const end = this.#ends.items[~cell];
    let at = this.#ends.items[~cell - 1];
    if (!first(this.#bytes[at++])) return false;
    while (at < end && further(this.#bytes[at])) at++;
    return at === end;
  }

  /** The texts that hold a byte which passes the test, which is also given the text's first byte. */
  textsWith(test: (byte: number, first: number) => boolean): Int32Array {
    const found = new IntList();
    const bytes = this.#bytes;
    const ends = this.#ends.view();
    for (let text = 1; text < ends.length; text++) {
      let at = ends[text - 1];
      const first = bytes[at];
      while (at < ends[text] && !test(bytes[at], first)) at++;
      if (at < ends[text]) found.push(~text);
    }
    return found.view();
  }

  #intern(bytes: Uint8Array, from: number, to: number): number {
    let hash = 0x811c_9dc5 | 0;
    for (let at = from; at < to; at++) hash = Math.imul(hash ^ bytes[at], 0x0100_0193);
    hash ^= hash >>> 15;

    const slots = this.#slots;
    const mask = slots.length - 1;
    let slot = (hash << 1) & mask;
    for (; slots[slot + 1] !== 0; slot = (slot + 2) & mask) {
      if (slots[slot] === hash && this.#equals(slots[slot + 1], bytes, from, to)) return slots[slot + 1];
    }
    const text = this.#append(bytes, from, to);
    slots[slot] = hash;
    slots[slot + 1] = text;
    if (8 * text > 3 * slots.length) this.#rehash();
    return text;
  }

  #equals(text: number, bytes: Uint8Array, from: number, to: number): boolean {
    const held = this.#bytes;
    let at = this.#ends.items[text - 1];
    if (this.#ends.items[text] - at !== to - from) return false;
    while (from < to) if (held[at++] !== bytes[from++]) return false;
    return true;
  }

  #append(bytes: Uint8Array, from: number, to: number): number {
    const text = this.#ends.length;
    if (text > LIMITS.people) throw new InputError(`In all, ${pastLimit(LIMITS.people, 'different ids and values')}`);
    let end = this.#ends.items[text - 1];
    if (end + to - from > this.#bytes.length) this.#makeRoom(end + to - from);
    const held = this.#bytes;
    while (from < to) held[end++] = bytes[from++];
    this.#ends.push(end);
    return text;
  }

  #makeRoom(needed: number): void {
    if (needed > LIMITS.distinctTextBytes) {
      throw new InputError(`In all, ${pastLimit(LIMITS.distinctTextBytes, 'bytes of different ids and values')}`);
    }
    const size = Math.min(2 * needed, LIMITS.distinctTextBytes);
    ensureMemory(size);
    const larger = Buffer.alloc(size);
    larger.set(this.#bytes);
    this.#bytes = larger;
  }

  #rehash(): void {
    const old = this.#slots;
    const slots = allocateInts(2 * old.length);
    const mask = slots.length - 1;
    for (let at = 0; at < old.length; at += 2) {
      if (old[at + 1] === 0) continue;
      let slot = (old[at] << 1) & mask;
      while (slots[slot + 1] !== 0) slot = (slot + 2) & mask;
      slots[slot] = old[at];
      slots[slot + 1] = old[at + 1];
    }
    this.#slots = slots;
  }
}
