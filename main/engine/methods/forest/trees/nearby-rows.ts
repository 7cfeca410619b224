import { type Layout, layoutOf, rowStride, type Rows, wordsOf } from './table.ts';

/** About what a core's own caches hold. */
const NEARBY_BYTES = 2 ** 21;
/** Tables under this many times that size gain less than the copy costs. */
const WORTH_COPYING = 4;
const ROWS_AHEAD = 128;
const fetched = new Int32Array(ROWS_AHEAD);

/**
 * A subtree's rows, copied side by side. In a large table they lie far apart, and every level of the subtree would wait
 * for memory again.
 */
export class NearbyRows {
  /** The most rows that it takes; 0 if the table is small enough as it is. */
  readonly capacity: number;
  readonly #copy: Layout;
  readonly #source: Int32Array;
  readonly #target: Int32Array;

  constructor(train: Rows) {
    const stride = rowStride(train.features);
    const isWorthIt = train.byRow.length > WORTH_COPYING * NEARBY_BYTES;
    this.capacity = isWorthIt ? Math.floor(NEARBY_BYTES / stride) : 0;
    this.#source = wordsOf(train);
    this.#target = new Int32Array((this.capacity * stride) / 4);
    this.#copy = layoutOf(new Uint8Array(this.#target.buffer), stride, 1);
  }

  /** Copies the rows of `count` entries, and points the entries at the copy. */
  take(entries: Int32Array, from: number, count: number): Layout {
    const taken = entries.subarray(from, from + count);
    const width = this.#copy.rowStep >> 2;
    for (let row = 0; row < count; row += ROWS_AHEAD) {
      copyRows(this.#source, this.#target, width, taken, row, Math.min(count, row + ROWS_AHEAD));
    }
    return this.#copy;
  }
}

function copyRows(
  source: Int32Array,
  target: Int32Array,
  width: number,
  entries: Int32Array,
  from: number,
  to: number,
): void {
  // Reading both ends of each row first lets their cache misses overlap.
  for (let row = from; row < to; row++) {
    const start = Math.imul(entries[row] >>> 8, width);
    fetched[row - from] = source[start] ^ source[start + width - 1];
  }
  for (let row = from, at = from * width; row < to; row++) {
    for (let word = Math.imul(entries[row] >>> 8, width), end = word + width; word < end; word++)
      target[at++] = source[word];
    entries[row] = (row << 8) | (entries[row] & 255);
  }
}
