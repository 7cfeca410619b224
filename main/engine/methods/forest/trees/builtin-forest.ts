import { InputError } from '../../../../../shared/input-error.ts';
import { indicesWhere } from '../../../arrays.ts';
import { findDuplicates } from '../../../duplicate-rows.ts';
import { defineKernel } from '../../../parallel/pool.ts';
import { bitsAt } from '../../../random.ts';
import type { Classifier } from './classifier.ts';
import { findLeaves } from './find-leaves.ts';
import { layoutByRow, MOST_ROWS, rowStride, type Rows, type Table, transpose, wordsOf } from './table.ts';
import { TreeGrower } from './tree-grower.ts';
import { type Ballot, castVotes, undecided, whileLocked, winners } from './votes.ts';

interface ForestTask {
  train: Table;
  labels: Uint8Array;
  test: Rows;
  stream: number;
  ballot: Ballot;
}

/** Looking for decided rows costs about as much as taking them through a tree. */
const TREES_BETWEEN_CHECKS = 8;

/** Each tree is grown, votes on the rows whose winner could still change, and is dropped. */
const growTrees = defineKernel('growTrees', ({ train, labels, test, stream, ballot }: ForestTask, queue) => {
  const grower = new TreeGrower(train, labels, ballot.classes);
  const testBins = layoutByRow(test);
  const leafOf = new Int32Array(test.rows);
  let open = indicesWhere(test.rows, (row) => test.originalOf[row] === row);
  let nextCheck = ballot.trees / 2;
  for (const number of queue.each(ballot.trees)) {
    if (open.length === 0) return;
    const tree = grower.grow(bitsAt(stream, number));
    findLeaves(tree, testBins, open, leafOf);
    whileLocked(ballot, () => {
      castVotes(ballot, tree, open, leafOf);
      if (number < nextCheck) return;
      open = undecided(ballot, open);
      nextCheck = number + TREES_BETWEEN_CHECKS;
    });
  }
});

export const builtinForest: Classifier = async (problem, { pool, workspace }) => {
  const { features, classes, labels, trees, stream } = problem;
  const rowsOf = (name: string, byRow: Uint8Array): Rows => {
    const rows = byRow.length / rowStride(features);
    if (rows > MOST_ROWS)
      throw new InputError(`A forest takes up to ${MOST_ROWS.toLocaleString('en')} rows. Choose lower levels.`);
    return { rows, features, byRow, originalOf: workspace.array(`${name} originals`, Int32Array, rows) };
  };
  const byColumn = workspace.array('columns', Uint8Array, labels.length * features);
  const lastBins = workspace.array('last bins', Int32Array, features).fill(0);
  const train = { ...rowsOf('train', problem.trainRows), byColumn, lastBins };
  const test = rowsOf('test', problem.testRows);
  const votes = workspace.array('votes', Int32Array, test.rows * classes).fill(0);
  const lock = workspace.array('votes lock', Int32Array, 1).fill(0);

  await pool.run(transpose, train);
  findDuplicates(wordsOf(train), rowStride(features) / 4, train.originalOf, labels);
  findDuplicates(wordsOf(test), rowStride(features) / 4, test.originalOf);
  await pool.run(growTrees, { train, test, labels, stream, ballot: { votes, lock, classes, trees } });
  return winners(votes, classes, test.originalOf);
};
