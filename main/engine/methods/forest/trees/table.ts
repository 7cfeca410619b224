import { defineKernel } from '../../../parallel/pool.ts';

/** An entry of a node keeps its row in 24 bits. */
export const MOST_ROWS = 2 ** 24;

/** Rows are padded to whole 32-bit words. */
export const rowStride = (features: number): number => (features + 3) & ~3;

/** Binned features. */
export interface Rows {
  rows: number;
  features: number;
  /** Feature f of row r is at r · rowStride + f. */
  byRow: Uint8Array;
  /** For each row, the first row identical to it. A tree handles only those. */
  originalOf: Int32Array;
}

/** Training rows are held twice: large nodes read whole columns, small ones whole rows. */
export interface Table extends Rows {
  /** Feature f of row r is at f · rows + r. */
  byColumn: Uint8Array;
  /** For each feature: the last bin that holds a row. */
  lastBins: Int32Array;
}

export const wordsOf = ({ byRow }: Rows): Int32Array =>
  new Int32Array(byRow.buffer, byRow.byteOffset, byRow.length / 4);

/** A way to read bins: feature f of row r is at r · rowStep + f · columnStep. V8 reads a DataView in fewer steps. */
export interface Layout {
  bins: DataView;
  rowStep: number;
  columnStep: number;
}

export const layoutOf = (bins: Uint8Array, rowStep: number, columnStep: number): Layout => ({
  bins: new DataView(bins.buffer, bins.byteOffset, bins.length),
  rowStep,
  columnStep,
});

export const layoutByRow = ({ byRow, features }: Rows): Layout => layoutOf(byRow, rowStride(features), 1);

const ROWS_PER_BLOCK = 256;

/** Fills `byColumn` and `lastBins`, which starts at 0, from `byRow`, in blocks that stay in the cache. */
export const transpose = defineKernel('transpose', (table: Table, queue) => {
  for (const [from, to] of queue.ranges(table.rows, ROWS_PER_BLOCK)) transposeBlock(table, from, to);
});

function transposeBlock({ rows, features, byRow, byColumn, lastBins }: Table, from: number, to: number): void {
  const stride = rowStride(features);
  for (let feature = 0; feature < features; feature++) {
    let last = 0;
    for (let row = from, source = from * stride + feature, target = feature * rows + from; row < to; row++) {
      last = Math.max(last, (byColumn[target++] = byRow[source]));
      source += stride;
    }
    for (let known; (known = lastBins[feature]) < last;) Atomics.compareExchange(lastBins, feature, known, last);
  }
}
