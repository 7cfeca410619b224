import { lowestBit } from '../../../arrays.ts';
import { addends, PACKED, SLOT_CELLS, take, touched, WORDS } from './histograms.ts';
import type { Split } from './split.ts';
import type { NodeClasses } from './node-classes.ts';

// Most nodes are small. There, the weights of up to six classes fit one integer, five bits each, so that one addition
// moves all classes across a cut and two look-ups give a side's part of the score.

const LANE_BITS = 5;
const LANE_MAX = 2 ** LANE_BITS - 1;
const LANES = 6;
const HALF_BITS = 3 * LANE_BITS;
const HALF_MASK = 2 ** HALF_BITS - 1;

/** For three lanes: the sum of their squares, shifted by a byte, plus their sum. */
const sumsOfHalf = Int32Array.from({ length: 2 ** HALF_BITS }, (_, half) =>
  [0, 1, 2].map((lane) => (half >> (lane * LANE_BITS)) & LANE_MAX).reduce((sums, n) => sums + ((n * n) << 8) + n, 0),
);
const reciprocals = Float64Array.from({ length: 256 }, (_, weight) => 1 / weight);

const unpacked = new Float64Array(LANES);

const sumsOf = (packed: number): number =>
  (sumsOfHalf[packed & HALF_MASK] + sumsOfHalf[(packed >> HALF_BITS) & HALF_MASK]) | 0;

export const packedWeight = (packed: number): number => sumsOf(packed) & 255;

export const firstLane = (packed: number): number => (lowestBit(packed) / LANE_BITS) | 0;

export function isPure(packed: number): boolean {
  const sums = sumsOf(packed);
  return sums >> 8 === (sums & 255) * (sums & 255);
}

/** Gives each class of a node a lane, for its whole subtree, and packs their weights. 0 if they do not fit. */
export function pack({ count, labels, weights }: NodeClasses): number {
  if (count > LANES) return 0;
  let packed = 0;
  for (let lane = 0; lane < count; lane++) {
    if (weights[lane] > LANE_MAX) return 0;
    packed |= weights[lane] << (lane * LANE_BITS);
  }
  for (let lane = 0; lane < count; lane++) {
    for (let weight = 0; weight < 3; weight++) {
      addends[PACKED | (labels[lane] << 2) | weight] = (weight + 1) << (lane * LANE_BITS);
    }
  }
  return packed;
}

export function unpack(packed: number): Float64Array {
  for (let lane = 0; lane < LANES; lane++) unpacked[lane] = (packed >> (lane * LANE_BITS)) & LANE_MAX;
  return unpacked;
}

/** Tries every cut of one slot's histogram, and empties it. A negative feature is only emptied. */
export function scanPacked(slot: number, feature: number, total: number, best: Split): void {
  for (let word = 0, rest = touched[slot * WORDS], left = 0; ;) {
    while (rest === 0) rest = touched[slot * WORDS + ++word];
    const bin = (word << 5) | lowestBit(rest);
    left = (left + (take((slot * SLOT_CELLS + bin) | 0) | 0)) | 0;
    rest &= rest - 1;
    if (rest === 0 && left === total) return;
    const leftSums = sumsOf(left);
    const rightSums = sumsOf((total - left) | 0);
    const score = (leftSums >> 8) * reciprocals[leftSums & 255] + (rightSums >> 8) * reciprocals[rightSums & 255];
    if (score > best.toBeat && feature >= 0) {
      while (rest === 0) rest = touched[slot * WORDS + ++word];
      best.accept(score, feature, bin);
      best.firstRight = (word << 5) | lowestBit(rest);
      best.packedLeft = left;
    }
  }
}
