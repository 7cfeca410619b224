import { scramble } from './random.ts';

/**
 * Fills `originalOf` with the first row identical to each row, where a row is `width` words and, if given, a label.
 * Identical rows are common, and whatever is done for one serves them all.
 */
export function findDuplicates(words: Int32Array, width: number, originalOf: Int32Array, labels?: Uint8Array): void {
  const rows = originalOf.length;
  const hashes = new Int32Array(rows);
  for (let row = 0; row < rows; row++) hashes[row] = hashRow(words, row * width, width, labels ? labels[row] : 0);

  // Open addressing. A slot holds a row plus 1, or 0 while it is free.
  const slots = new Int32Array(2 ** Math.ceil(Math.log2(2 * rows)));
  for (let row = 0; row < rows; row++) {
    let slot = hashes[row] & (slots.length - 1);
    for (; slots[slot] !== 0; slot = (slot + 1) & (slots.length - 1)) {
      const other = slots[slot] - 1;
      if (hashes[other] !== hashes[row] || labels?.[other] !== labels?.[row]) continue;
      if (areEqual(words, other * width, row * width, width)) break;
    }
    if (slots[slot] === 0) slots[slot] = row + 1;
    originalOf[row] = slots[slot] - 1;
  }
}

function hashRow(words: Int32Array, from: number, width: number, label: number): number {
  let hash = scramble(label);
  for (let at = from; at < from + width; at++) hash = Math.imul((hash >>> 15) ^ hash ^ words[at], 0x2c1b3c6d);
  return scramble(hash);
}

function areEqual(words: Int32Array, a: number, b: number, width: number): boolean {
  for (let at = 0; at < width; at++) if (words[a + at] !== words[b + at]) return false;
  return true;
}
