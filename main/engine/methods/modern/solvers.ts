import { LANES } from '../../../../shared/methods/modern.ts';
import type { Workspace } from '../../parallel/shared-memory.ts';
import { combine, dot, type Rows, spreadFromRows, sumOverRows } from './lanes.ts';

/** The share of a person's value that comes from their friends, not from their own label. */
export const FROM_FRIENDS = 0.9;

/**
 * Label propagation (Zhou et al. 2004): steps of x = 0.9 · S · x + 0.1 · y from x = y, where S is the graph divided on
 * both sides by the roots of the degrees. Gives x over those roots, which is what a person passes on to a friend.
 */
export function propagate(
  graph: Rows,
  inverseRoots: Float32Array,
  labels: Float32Array,
  steps: number,
  scratch: Workspace,
): Float32Array {
  const passed = scratch.array('result', Float32Array, labels.length);
  const sums = scratch.array('sums', Float32Array, labels.length);
  for (let person = 0, at = 0; person < inverseRoots.length; person++) {
    for (const end = at + LANES; at < end; at++) passed[at] = labels[at] * inverseRoots[person];
  }
  for (let step = 0; step < steps; step++) {
    sumOverRows(graph, passed, sums);
    for (let person = 0, at = 0; person < inverseRoots.length; person++) {
      const ofSum = FROM_FRIENDS * inverseRoots[person] * inverseRoots[person];
      const ofLabel = (1 - FROM_FRIENDS) * inverseRoots[person];
      for (const end = at + LANES; at < end; at++) passed[at] = ofSum * sums[at] + ofLabel * labels[at];
    }
  }
  return passed;
}

export interface RidgeProblem {
  rows: Rows;
  /** For each person: the square of what they count for in a row. Each row is then scaled to length 1. */
  squaredWeights: Float32Array;
  /** By row, then lane. Both are 0 where a lane leaves the row out. */
  targets: Float32Array;
  isUsed: Float32Array;
  penalty: number;
}

/**
 * Ridge regression with one weight for each friend (LINK: Zheleva and Getoor 2009), by conjugate gradients on the dual
 * problem. After each of the ascending `steps` it gives what each person adds to a row, before the row is scaled.
 */
export function* ridge(problem: RidgeProblem, steps: readonly number[], scratch: Workspace): Generator<Float32Array> {
  const { rows, squaredWeights, targets } = problem;
  const [dual, residual, direction, image] = ['dual', 'residual', 'direction', 'image'].map((name) =>
    scratch.array(name, Float32Array, targets.length),
  );
  const ofPeople = scratch.array('result', Float32Array, LANES * squaredWeights.length);
  const weights = { ofRow: inverseLengths(rows, squaredWeights, scratch), ofPerson: squaredWeights };
  dual.fill(0);
  residual.set(targets);
  direction.set(targets);

  let size = dot(residual, residual);
  for (let step = 1; step <= steps.at(-1)!; step++) {
    spreadFromRows(rows, weights, direction, ofPeople);
    sumOverRows(rows, ofPeople, image);
    finishImage(image, problem, weights.ofRow, direction);
    const lengths = over(size, dot(direction, image));
    combine(dual, dual, lengths, direction);
    combine(
      residual,
      residual,
      lengths.map((length) => -length),
      image,
    );
    const before = size;
    size = dot(residual, residual);
    combine(direction, residual, over(size, before), direction);
    if (!steps.includes(step)) continue;
    spreadFromRows(rows, weights, dual, ofPeople);
    yield ofPeople;
  }
}

/** A function of its own, since V8 optimises a generator's loops poorly. */
function finishImage(
  image: Float32Array,
  { isUsed, penalty }: RidgeProblem,
  ofRow: Float32Array,
  direction: Float32Array,
): void {
  for (let row = 0, at = 0; row < ofRow.length; row++) {
    const weight = ofRow[row];
    for (const end = at + LANES; at < end; at++) image[at] = isUsed[at] * weight * image[at] + penalty * direction[at];
  }
}

function inverseLengths({ friends, from, to }: Rows, squaredWeights: Float32Array, scratch: Workspace): Float32Array {
  const inverses = scratch.array('inverse lengths', Float32Array, to.length);
  for (let row = 0; row < to.length; row++) {
    let squares = 0;
    for (let link = from[row]; link < to[row]; link++) squares += squaredWeights[friends[link]];
    inverses[row] = squares > 0 ? 1 / Math.sqrt(squares) : 0;
  }
  return inverses;
}

/** A lane that is solved, or empty, stays as it is. */
const over = (parts: Float64Array, wholes: Float64Array): Float64Array =>
  parts.map((part, lane) => (wholes[lane] > 1e-20 ? part / wholes[lane] : 0));
