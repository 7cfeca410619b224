import { BINS, rowStride, type Rows } from './table.ts';
import { BIN_BITS, ROOT, type Tree } from './tree.ts';

/** So many rows descend together, and stay in the nearest cache while they do. */
const BLOCK = 256;
/** Levels between looks at which rows have arrived. */
const STEPS = 6;
/** Past its last row it holds copies of that row, to make up a four. */
const descending = new Int32Array(BLOCK + 3);

/** Sets `leafOf` for each of the `chosen` rows. */
export function findLeaves(tree: Tree, test: Rows, chosen: Int32Array, leafOf: Int32Array): void {
  for (let from = 0; from < chosen.length; from += BLOCK) {
    let count = Math.min(BLOCK, chosen.length - from);
    for (let at = 0; at < count; at++) {
      descending[at] = chosen[from + at];
      leafOf[descending[at]] = ROOT;
    }
    while (count > 0) {
      descending[count] = descending[count + 1] = descending[count + 2] = descending[count - 1];
      descend(tree, test, leafOf, count);
      count = dropArrived(tree, leafOf, count);
    }
  }
}

/** Each step waits for the one before, so four rows take theirs side by side. */
function descend({ features, steps }: Tree, test: Rows, nodeOf: Int32Array, count: number): void {
  const bins = test.byRow;
  const stride = rowStride(test.features);
  for (let at = 0; at < count; at += 4) {
    const first0 = Math.imul(descending[at], stride);
    const first1 = Math.imul(descending[at + 1], stride);
    const first2 = Math.imul(descending[at + 2], stride);
    const first3 = Math.imul(descending[at + 3], stride);
    let node0 = nodeOf[descending[at]];
    let node1 = nodeOf[descending[at + 1]];
    let node2 = nodeOf[descending[at + 2]];
    let node3 = nodeOf[descending[at + 3]];
    for (let step = 0; step < STEPS; step++) {
      node0 = (steps[node0] + bins[(first0 + features[node0]) | 0]) >> BIN_BITS;
      node1 = (steps[node1] + bins[(first1 + features[node1]) | 0]) >> BIN_BITS;
      node2 = (steps[node2] + bins[(first2 + features[node2]) | 0]) >> BIN_BITS;
      node3 = (steps[node3] + bins[(first3 + features[node3]) | 0]) >> BIN_BITS;
    }
    nodeOf[descending[at]] = node0;
    nodeOf[descending[at + 1]] = node1;
    nodeOf[descending[at + 2]] = node2;
    nodeOf[descending[at + 3]] = node3;
  }
}

/** Gives how many rows are not yet in a leaf. A branch here could not be predicted. */
function dropArrived({ steps }: Tree, nodeOf: Int32Array, count: number): number {
  let kept = 0;
  for (let at = 0; at < count; at++) {
    const row = descending[at];
    descending[kept] = row;
    kept += -(steps[nodeOf[row]] & (BINS - 1)) >>> 31;
  }
  return kept;
}
