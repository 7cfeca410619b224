import { asIndex } from '../../../arrays.ts';
import { type Layout, layoutByRow, rowStride, type Rows, wordsOf } from './table.ts';

/** About what a core's own caches hold. */
const NEARBY_BYTES = 2 ** 21;
/** Tables under this many times that size gain less than the copy costs. */
const WORTH_COPYING = 4;
const ROWS_AHEAD = 128;
/** Only keeps reads from being optimised away. */
const fetched = new Int32Array(1);

/**
 * A subtree's rows, copied side by side. In a large table they lie far apart, and every level of the subtree would wait
 * for memory again.
 */
export class NearbyRows {
  /** The most rows that it takes; 0 if the table is small enough as it is. */
  readonly capacity: number;
  readonly #table: Layout;
  readonly #copy: Layout;
  readonly #source: Int32Array;
  readonly #target: Int32Array;

  constructor(train: Rows) {
    const stride = rowStride(train.features);
    const isWorthIt = train.byRow.length > WORTH_COPYING * NEARBY_BYTES;
    this.capacity = isWorthIt ? Math.floor(NEARBY_BYTES / stride) : 0;
    this.#table = layoutByRow(train);
    this.#source = wordsOf(train);
    this.#target = new Int32Array((this.capacity * stride) / 4);
    this.#copy = layoutByRow({ ...train, byRow: new Uint8Array(this.#target.buffer) });
  }

  /** Copies the rows of `count` entries, and points the entries at the copy. */
  take(entries: Int32Array, from: number, count: number): Layout {
    const taken = entries.subarray(from, from + count);
    const width = this.#copy.rowStep >> 2;
    for (let row = 0; row < count; row += ROWS_AHEAD) {
      const end = Math.min(count, row + ROWS_AHEAD);
      fetchRows(this.#table, taken, row, end);
      copyRows(this.#source, this.#target, width, taken, row, end);
    }
    return this.#copy;
  }
}

/** Reads both ends and the middle of these entries' rows, in a loop so short that its cache misses overlap. */
export function fetchRows({ bins, rowStep }: Layout, entries: Int32Array, from: number, to: number): void {
  const last = asIndex(rowStep - 1);
  let sum = 0;
  for (let at = from; at < to; at++) {
    const row = asIndex(Math.imul(entries[at] >>> 8, rowStep));
    sum ^= bins.getUint8(row) ^ bins.getUint8(row + (last >> 1)) ^ bins.getUint8(row + last);
  }
  fetched[0] = sum;
}

function copyRows(
  source: Int32Array,
  target: Int32Array,
  width: number,
  entries: Int32Array,
  from: number,
  to: number,
): void {
  for (let row = from, at = from * width; row < to; row++) {
    for (let word = Math.imul(entries[row] >>> 8, width), end = word + width; word < end; word++)
      target[at++] = source[word];
    entries[row] = (row << 8) | (entries[row] & 255);
  }
}
