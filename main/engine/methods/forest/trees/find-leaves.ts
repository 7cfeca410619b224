import { MOST_BINS } from '../../../../../shared/settings.ts';
import { asIndex } from '../../../arrays.ts';
import type { Layout } from './table.ts';
import { BIN_BITS, MOST_NODES, ROOT, type Tree } from './tree.ts';

/** So many rows descend together, and stay in the nearest cache while they do. */
const BLOCK = 240;
/** Each step waits for the one before, so this many rows take theirs side by side. */
const ABREAST = 6;
/** Levels between looks at which rows have arrived. */
const STEPS = 6;
/** The rows on their way, and the node that each has reached. */
const descending = new Int32Array(BLOCK + ABREAST);
const reached = new Int32Array(BLOCK + ABREAST);

/** Sets `leafOf` for each of the `chosen` rows. */
export function findLeaves(tree: Tree, test: Layout, chosen: Int32Array, leafOf: Int32Array): void {
  for (let from = 0; from < chosen.length; from += BLOCK) {
    let count = Math.min(BLOCK, chosen.length - from);
    for (let at = 0; at < count; at++) {
      descending[at] = chosen[from + at];
      reached[at] = ROOT;
    }
    while (count > 0) {
      // Row 0 pads the last group of six.
      for (let at = count; at < count + ABREAST; at++) descending[at] = reached[at] = 0;
      descend(tree, test, count);
      count = dropArrived(tree, leafOf, count);
    }
  }
}

/** The masks change nothing, but save V8 its checks for overflow. */
function descend({ nodes }: Tree, { bins, rowStep }: Layout, count: number): void {
  for (let at = 0; at < count; at += ABREAST) {
    const row0 = asIndex(Math.imul(descending[at], rowStep));
    const row1 = asIndex(Math.imul(descending[at + 1], rowStep));
    const row2 = asIndex(Math.imul(descending[at + 2], rowStep));
    const row3 = asIndex(Math.imul(descending[at + 3], rowStep));
    const row4 = asIndex(Math.imul(descending[at + 4], rowStep));
    const row5 = asIndex(Math.imul(descending[at + 5], rowStep));
    let node0 = reached[at] & (MOST_NODES - 1);
    let node1 = reached[at + 1] & (MOST_NODES - 1);
    let node2 = reached[at + 2] & (MOST_NODES - 1);
    let node3 = reached[at + 3] & (MOST_NODES - 1);
    let node4 = reached[at + 4] & (MOST_NODES - 1);
    let node5 = reached[at + 5] & (MOST_NODES - 1);
    for (let step = 0; step < STEPS; step++) {
      node0 = (nodes[2 * node0] + bins.getUint8(row0 + (nodes[2 * node0 + 1] & 0xffff))) >>> BIN_BITS;
      node1 = (nodes[2 * node1] + bins.getUint8(row1 + (nodes[2 * node1 + 1] & 0xffff))) >>> BIN_BITS;
      node2 = (nodes[2 * node2] + bins.getUint8(row2 + (nodes[2 * node2 + 1] & 0xffff))) >>> BIN_BITS;
      node3 = (nodes[2 * node3] + bins.getUint8(row3 + (nodes[2 * node3 + 1] & 0xffff))) >>> BIN_BITS;
      node4 = (nodes[2 * node4] + bins.getUint8(row4 + (nodes[2 * node4 + 1] & 0xffff))) >>> BIN_BITS;
      node5 = (nodes[2 * node5] + bins.getUint8(row5 + (nodes[2 * node5 + 1] & 0xffff))) >>> BIN_BITS;
    }
    reached[at] = node0;
    reached[at + 1] = node1;
    reached[at + 2] = node2;
    reached[at + 3] = node3;
    reached[at + 4] = node4;
    reached[at + 5] = node5;
  }
}

/** Gives how many rows are not yet in a leaf. A branch here could not be predicted. */
function dropArrived({ nodes }: Tree, leafOf: Int32Array, count: number): number {
  let kept = 0;
  for (let at = 0; at < count; at++) {
    const row = descending[at];
    const node = reached[at];
    descending[kept] = row;
    leafOf[row] = reached[kept] = node;
    kept += -(nodes[node << 1] & (MOST_BINS - 1)) >>> 31;
  }
  return kept;
}
