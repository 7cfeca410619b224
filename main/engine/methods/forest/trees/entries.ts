import { asIndex } from '../../../arrays.ts';
import { indexAt, type Stream } from '../../../random.ts';
import type { Split } from './split.ts';
import type { Layout } from './table.ts';

// A node is a range of entries. An entry is one integer: the row in 24 bits, the class in 6 and a code for the weight in 2.

/** The codes stand for 1, 2, 3 and this, which suits rows with many duplicates. */
const HEAVY = 64;

export const labelOf = (entry: number): number => (entry >> 2) & 63;
export const weightOf = (entry: number): number => (((HEAVY << 24) | 0x030201) >> (entry << 3)) & 255;

/**
 * Writes a bootstrap sample as entries, in order of rows, and gives their number. All draws of a row and its duplicates add
 * to its weight. `drawn` is scratch space, all zero before and after.
 */
export function drawBootstrap(
  labels: Uint8Array,
  originalOf: Int32Array,
  stream: Stream,
  drawn: Int32Array,
  entries: Int32Array,
): number {
  const rows = labels.length;
  for (let draw = 0; draw < rows; draw++) drawn[originalOf[indexAt(stream, draw, rows)]]++;
  let size = 0;
  for (let row = 0; row < rows; row++) {
    const entry = (row << 8) | (labels[row] << 2);
    let weight = drawn[row];
    drawn[row] = 0;
    for (; weight > 3; weight -= weightOf(entries[size++])) entries[size] = entry | (weight >= HEAVY ? 3 : 2);
    entries[size] = entry | ((weight - 1) & 3);
    size += +(weight > 0);
  }
  return size;
}

/**
 * Copies `count` entries from `source` to `target` in the same array: those that the split sends left to the
 * front, the others to the back. Gives the size of the front. A mask picks the end, since a branch here could not
 * be predicted.
 */
export function partition(
  entries: Int32Array,
  source: number,
  target: number,
  count: number,
  layout: Layout,
  split: Split,
): number {
  const { bins } = layout;
  const rowStep = layout.rowStep | 0;
  const column = Math.imul(split.feature, layout.columnStep);
  const threshold = split.threshold | 0;
  let front = target | 0;
  // The free places always run from `front` to `front + last`.
  for (let last = (count - 1) | 0; last >= 0; last = (last - 1) | 0) {
    const entry = entries[(source + last) | 0];
    const goesBack = (threshold - bins.getUint8(asIndex(Math.imul(entry >>> 8, rowStep) + column))) >> 31;
    entries[(front + (last & goesBack)) | 0] = entry;
    front = (front + ((goesBack + 1) | 0)) | 0;
  }
  return front - target;
}
