import { PEOPLE_PER_CLAIM } from '../../features/member-rows.ts';
import { Walk } from '../../features/walk.ts';
import { countPeople, type Graph } from '../../network/network.ts';
import type { Claims } from '../../parallel/claims.ts';

export const DISTANCES = 3;
/** Shares are summed as whole parts of this, which add up the same in any order of threads. */
export const WHOLE = 2 ** 28;

export interface SharesTask {
  graph: Graph;
  /** Each person's class, or anything outside 0 up to `classes`. */
  groups: Int8Array;
  classes: number;
  labelled: Int32Array;
  /** By distance, class and neighbours' class: the sum of that class's share, in parts of WHOLE. */
  shares: BigInt64Array;
  /** Indexed alike: the people with any such neighbour. */
  people: BigInt64Array;
  /** By distance and class: the people with any labelled neighbour. */
  withNeighbours: BigInt64Array;
}

export function sumNeighbourShares(task: SharesTask, claims: Claims): void {
  const { graph, groups, classes, labelled } = task;
  const walk = new Walk(graph, countPeople(graph));
  const totals = [task.shares, task.people, task.withNeighbours];
  const [shares, people, withNeighbours] = totals.map(({ length }) => new Float64Array(length));
  const counts = new Int32Array(256);

  for (const [from, to] of claims.ranges(labelled.length, PEOPLE_PER_CLAIM)) {
    for (let at = from; at < to; at++) {
      walk.through(labelled[at], walk.listFriends(labelled[at]), DISTANCES);
      for (let distance = 0; distance < DISTANCES; distance++) {
        const neighbours = countClasses(task, walk, distance + 1, counts);
        if (neighbours === 0) continue;
        const row = distance * classes + groups[labelled[at]];
        withNeighbours[row]++;
        for (let other = 0; other < classes; other++) {
          shares[row * classes + other] += Math.round((counts[other] / neighbours) * WHOLE);
          people[row * classes + other] += +(counts[other] > 0);
        }
      }
    }
  }
  [shares, people, withNeighbours].forEach((own, kind) =>
    own.forEach((value, cell) => Atomics.add(totals[kind], cell, BigInt(value))),
  );
}

/** Fills the first `classes` counts and gives their sum. The other counts soak up the unlabelled without a branch. */
function countClasses(
  { graph: { friends }, groups, classes }: SharesTask,
  { found, end }: Walk,
  distance: number,
  counts: Int32Array,
): number {
  for (let label = 0; label < classes; label++) counts[label] = 0;
  for (let at = end[distance - 1], to = end[distance]; at < to; at++) {
    counts[groups[distance === 3 ? friends[found[at]] : found[at]] & 255]++;
  }
  let sum = 0;
  for (let label = 0; label < classes; label++) sum += counts[label];
  return sum;
}
