import { MOST_BINS, MOST_CLASSES } from '../../../../../shared/settings.ts';
import { asIndex, scratchIntegers } from '../../../arrays.ts';
import { labelOf } from './entries.ts';
import type { Layout } from './table.ts';

// The forest's hottest loop. It is unrolled, and its arrays are constants that the compiler addresses directly: together
// these halve its instructions. What it reads is made an integer beforehand, or V8 would check that for every entry.

/** Features whose histograms are filled in one pass over a node. */
export const SLOTS = 9;
/** The cells of one slot, and of one class. Spare cache lines keep their first bins from sharing cache sets. */
export const SLOT_CELLS: number = MOST_BINS + 40;
export const CLASS_CELLS: number = SLOTS * SLOT_CELLS + 16;
/** In a node of more entries, looking at every bin is cheaper than noting which are touched. */
export const SPARSE = 384;

/** By class, slot and bin, and all zero between nodes. The extra class stays empty. */
const histograms = new Float64Array((MOST_CLASSES + 1) * CLASS_CELLS);
/** For each slot: where in a row its feature is. The caller sets these. */
export const columns: Int32Array = scratchIntegers(SLOTS);
export const WORDS: number = MOST_BINS / 32;
/** WORDS for each slot, with a bit for every bin that may hold weight. Those past its feature's last bin are stale. */
export const touched: Int32Array = scratchIntegers(SLOTS * WORDS);

/** What an entry adds, by its low byte. The wide splitter owns the first 256 places and the packed splitter the rest. */
export const addends: Float64Array = new Float64Array(512);
export const WIDE = 0;
export const PACKED = 256;

/** Adds entries to the histograms of the first 3, 7 or 9 slots. In a sparse node it marks the bins that it touches. */
export function fillHistograms(
  entries: Int32Array,
  from: number,
  to: number,
  layout: Layout,
  slots: number,
  splitter: number,
): void {
  const { bins } = layout;
  const rowStep = layout.rowStep | 0;
  const owner = splitter & PACKED;
  const classStep = owner === PACKED ? 0 : CLASS_CELLS;
  const end = asIndex(to);
  const isSparse = +(to - from < SPARSE) | 0;
  const filled = slots | 0;
  const column0 = asIndex(columns[0]);
  const column1 = asIndex(columns[1]);
  const column2 = asIndex(columns[2]);
  const column3 = asIndex(columns[3]);
  const column4 = asIndex(columns[4]);
  const column5 = asIndex(columns[5]);
  const column6 = asIndex(columns[6]);
  const column7 = asIndex(columns[7]);
  const column8 = asIndex(columns[8]);
  for (let at = asIndex(from); at < end; at++) {
    const entry = entries[at];
    const row = asIndex(Math.imul(entry >>> 8, rowStep));
    const cell = labelOf(entry) * classStep;
    const weight = addends[owner | (entry & 255)];
    const bin0 = bins.getUint8(row + column0);
    const bin1 = bins.getUint8(row + column1);
    const bin2 = bins.getUint8(row + column2);
    histograms[cell + bin0] += weight;
    histograms[cell + (bin1 + SLOT_CELLS)] += weight;
    histograms[cell + (bin2 + 2 * SLOT_CELLS)] += weight;
    if (isSparse) {
      touched[bin0 >> 5] |= 1 << bin0;
      touched[WORDS + (bin1 >> 5)] |= 1 << bin1;
      touched[2 * WORDS + (bin2 >> 5)] |= 1 << bin2;
    }
    if (filled === 3) continue;
    const bin3 = bins.getUint8(row + column3);
    const bin4 = bins.getUint8(row + column4);
    const bin5 = bins.getUint8(row + column5);
    const bin6 = bins.getUint8(row + column6);
    histograms[cell + (bin3 + 3 * SLOT_CELLS)] += weight;
    histograms[cell + (bin4 + 4 * SLOT_CELLS)] += weight;
    histograms[cell + (bin5 + 5 * SLOT_CELLS)] += weight;
    histograms[cell + (bin6 + 6 * SLOT_CELLS)] += weight;
    if (isSparse) {
      touched[3 * WORDS + (bin3 >> 5)] |= 1 << bin3;
      touched[4 * WORDS + (bin4 >> 5)] |= 1 << bin4;
      touched[5 * WORDS + (bin5 >> 5)] |= 1 << bin5;
      touched[6 * WORDS + (bin6 >> 5)] |= 1 << bin6;
    }
    if (filled === 7) continue;
    const bin7 = bins.getUint8(row + column7);
    const bin8 = bins.getUint8(row + column8);
    histograms[cell + (bin7 + 7 * SLOT_CELLS)] += weight;
    histograms[cell + (bin8 + 8 * SLOT_CELLS)] += weight;
    if (isSparse) {
      touched[7 * WORDS + (bin7 >> 5)] |= 1 << bin7;
      touched[8 * WORDS + (bin8 >> 5)] |= 1 << bin8;
    }
  }
}

/** Reads a cell and empties it. */
export function take(cell: number): number {
  const weight = histograms[cell];
  histograms[cell] = 0;
  return weight;
}

/** Marks all of a slot's bins up to `lastBin`, or none. */
export function resetTouched(slot: number, lastBin: number, isAll: boolean): void {
  const bits = isAll ? -1 : 0;
  for (let word = 0; word < lastBin >> 5; word++) touched[slot * WORDS + word] = bits;
  touched[slot * WORDS + (lastBin >> 5)] = bits >>> (31 - (lastBin & 31));
}
