import { InputError } from '../../../shared/input-error.ts';
import { findTwins } from '../twins.ts';
import type { Classifier } from './classifier.ts';
import { MOST_ROWS, rowStride, type Rows, wordsOf } from './table.ts';
import { winners } from './votes.ts';

export const builtinForest: Classifier = async (problem, { pool, workspace }) => {
  const { features, classes, labels, trees, stream } = problem;
  const rowsOf = (name: string, byRow: Uint8Array): Rows => {
    const rows = byRow.length / rowStride(features);
    if (rows > MOST_ROWS)
      throw new InputError(`A forest takes up to ${MOST_ROWS.toLocaleString('en')} rows. Choose lower levels.`);
    return { rows, features, byRow, twinOf: workspace.array(`${name} twins`, Int32Array, rows) };
  };
  const byColumn = workspace.array('columns', Uint8Array, labels.length * features);
  const occupied = workspace.array('occupied bins', Int32Array, features).fill(0);
  const train = { ...rowsOf('train', problem.trainRows), byColumn, occupied };
  const test = rowsOf('test', problem.testRows);
  const votes = workspace.array('votes', Int32Array, test.rows * classes).fill(0);
  const lock = workspace.array('votes lock', Int32Array, 1).fill(0);

  await pool.run('transpose', train);
  findTwins(wordsOf(train), rowStride(features) / 4, train.twinOf, labels);
  findTwins(wordsOf(test), rowStride(features) / 4, test.twinOf);
  await pool.run('growTrees', { train, test, labels, stream, ballot: { votes, lock, classes, trees } });
  return winners(votes, classes, test.twinOf);
};
