import { MOST_BINS } from '../../../../../shared/settings.ts';
import { lowestBit } from '../../../arrays.ts';
import { weightOf } from './entries.ts';
import { addends, CLASS_CELLS, SLOT_CELLS, take, touched, WIDE, WORDS } from './histograms.ts';
import type { NodeClasses } from './node-classes.ts';
import type { Split } from './split.ts';

// The splitter for any node: each class has a histogram of its own.
for (let entry = 0; entry < 256; entry++) {
  addends[WIDE + entry] = weightOf(entry);
}

/** Classes that are scanned in one pass, in registers. */
const LANES = 6;
/** By bin: the sums over the classes of earlier passes. */
const carried = new Float64Array(3 * MOST_BINS);

/** Tries every cut of one slot's histogram, and empties it. A negative feature is only emptied. */
export function scanWide(slot: number, lastBin: number, feature: number, node: NodeClasses, best: Split): void {
  const { labels, weights, total } = node;
  for (let first = 0; first < node.count; first += LANES) {
    const lanes = node.count - first;
    const cells0 = labels[first] * CLASS_CELLS + slot * SLOT_CELLS;
    const cells1 = labels[first + 1] * CLASS_CELLS + slot * SLOT_CELLS;
    const cells2 = labels[first + 2] * CLASS_CELLS + slot * SLOT_CELLS;
    const cells3 = labels[first + 3] * CLASS_CELLS + slot * SLOT_CELLS;
    const cells4 = labels[first + 4] * CLASS_CELLS + slot * SLOT_CELLS;
    const cells5 = labels[first + 5] * CLASS_CELLS + slot * SLOT_CELLS;
    const all0 = weights[first];
    const all1 = weights[first + 1];
    const all2 = weights[first + 2];
    const all3 = weights[first + 3];
    const all4 = weights[first + 4];
    const all5 = weights[first + 5];
    let left0 = 0;
    let left1 = 0;
    let left2 = 0;
    let left3 = 0;
    let left4 = 0;
    let left5 = 0;
    let bestWeight = -1;

    for (let word = 0; word <= lastBin >> 5; word++) {
      for (let rest = touched[slot * WORDS + word]; rest !== 0; rest &= rest - 1) {
        const bin = (word << 5) | lowestBit(rest);
        left0 += take((cells0 + bin) | 0);
        left1 += take((cells1 + bin) | 0);
        let weight = left0 + left1;
        let squares = left0 * left0 + left1 * left1;
        let product = left0 * all0 + left1 * all1;
        if (lanes > 2) {
          left2 += take((cells2 + bin) | 0);
          left3 += take((cells3 + bin) | 0);
          weight += left2 + left3;
          squares += left2 * left2 + left3 * left3;
          product += left2 * all2 + left3 * all3;
        }
        if (lanes > 4) {
          left4 += take((cells4 + bin) | 0);
          left5 += take((cells5 + bin) | 0);
          weight += left4 + left5;
          squares += left4 * left4 + left5 * left5;
          product += left4 * all4 + left5 * all5;
        }
        if (first > 0) {
          weight += carried[3 * bin];
          squares += carried[3 * bin + 1];
          product += carried[3 * bin + 2];
        }
        if (lanes > LANES) {
          carried[3 * bin] = weight;
          carried[3 * bin + 1] = squares;
          carried[3 * bin + 2] = product;
          continue;
        }
        // The right side of the best cut starts at the next bin that holds anyone.
        if (bestWeight >= 0 && weight > bestWeight) {
          best.firstRight = bin;
          bestWeight = -1;
        }
        // With an empty side this is 0 / 0, which beats nothing.
        const rightSquares = node.squares - 2 * product + squares;
        const score = (squares * (total - weight) + rightSquares * weight) / (weight * (total - weight));
        if (score > best.toBeat && feature >= 0) {
          best.accept(score, feature, bin);
          bestWeight = weight;
        }
      }
    }
  }
}
