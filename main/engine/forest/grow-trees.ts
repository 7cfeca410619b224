import { indicesWhere } from '../arrays.ts';
import type { Claims } from '../parallel/claims.ts';
import { bitsAt } from '../random.ts';
import { findLeaves } from './find-leaves.ts';
import type { Rows, Table } from './table.ts';
import { TreeGrower } from './tree-grower.ts';
import { type Ballot, castVotes, undecided, whileLocked } from './votes.ts';

export interface ForestTask {
  train: Table;
  labels: Uint8Array;
  test: Rows;
  stream: number;
  ballot: Ballot;
}

/** Looking for decided rows costs about as much as taking them through a tree. */
const TREES_BETWEEN_CHECKS = 8;

/** Each tree is grown, votes on the rows whose winner could still change, and is dropped. */
export function growTrees({ train, labels, test, stream, ballot }: ForestTask, claims: Claims): void {
  const grower = new TreeGrower(train, labels, ballot.classes);
  const leafOf = new Int32Array(test.rows);
  let open = indicesWhere(test.rows, (row) => test.twinOf[row] === row);
  let nextCheck = ballot.trees / 2;
  for (const number of claims.each(ballot.trees)) {
    if (open.length === 0) return;
    const tree = grower.grow(bitsAt(stream, number));
    findLeaves(tree, test, open, leafOf);
    whileLocked(ballot, () => {
      castVotes(ballot, tree, open, leafOf);
      if (number < nextCheck) return;
      open = undecided(ballot, open);
      nextCheck = number + TREES_BETWEEN_CHECKS;
    });
  }
}
