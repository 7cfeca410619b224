import { type Tree, VOTE } from './tree.ts';

/** The votes of all trees so far, shared by all threads. */
export interface Ballot {
  /** By test row, then class. */
  votes: Int32Array;
  lock: Int32Array;
  classes: number;
  trees: number;
}

export function castVotes({ votes, classes }: Ballot, tree: Tree, rows: Int32Array, leafOf: Int32Array): void {
  const { answers, mixed } = tree;
  for (let at = 0; at < rows.length; at++) {
    const first = Math.imul(rows[at], classes);
    const answer = answers[leafOf[rows[at]]];
    if (answer >= 0) votes[first + answer] += VOTE;
    else for (let label = 0; label < classes; label++) votes[first + label] += mixed[~answer + label];
  }
}

/** Drops, in place, the rows whose leader stays ahead even if every vote still to come goes to the runner-up. */
export function undecided({ votes, classes, trees }: Ballot, rows: Int32Array): Int32Array {
  let kept = 0;
  for (let at = 0; at < rows.length; at++) {
    const first = rows[at] * classes;
    let leader = 0;
    let runnerUp = 0;
    let toCome = trees * VOTE;
    for (let label = 0; label < classes; label++) {
      const count = votes[first + label];
      runnerUp = Math.max(runnerUp, Math.min(leader, count));
      leader = Math.max(leader, count);
      toCome -= count;
    }
    rows[kept] = rows[at];
    kept += +(leader - runnerUp <= toCome);
  }
  return rows.subarray(0, kept);
}

export function whileLocked({ lock }: Ballot, action: () => void): void {
  while (Atomics.compareExchange(lock, 0, 0, 1) !== 0) Atomics.wait(lock, 0, 1);
  try {
    action();
  } finally {
    Atomics.store(lock, 0, 0);
    Atomics.notify(lock, 0, 1);
  }
}

/** Only the first of some duplicate rows has votes. A tie goes to the first class. */
export function winners(votes: Int32Array, classes: number, originalOf: Int32Array): Uint8Array {
  const guesses = new Uint8Array(votes.length / classes);
  for (let row = 0; row < guesses.length; row++) {
    if (originalOf[row] < row) {
      guesses[row] = guesses[originalOf[row]];
      continue;
    }
    let best = 0;
    for (let label = 1; label < classes; label++) {
      if (votes[row * classes + label] > votes[row * classes + best]) best = label;
    }
    guesses[row] = best;
  }
  return guesses;
}
