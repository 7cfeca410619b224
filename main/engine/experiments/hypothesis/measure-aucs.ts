import { lowestBit } from '../../arrays.ts';
import type { Graph } from '../../network/network.ts';
import { defineKernel } from '../../parallel/pool.ts';
import { levelAt, type Stream } from '../../random.ts';
import { auc, type ScoreCounts } from '../../statistics/roc.ts';
import { ScoreTally } from './score-tally.ts';

/** The labelled people alone, in joining order, since nobody else counts in the 2017 test. */
export interface TwoSides {
  graph: Graph;
  /** 1 for positive, 0 for negative. */
  sides: Uint8Array;
}

/** Who is scored from whom. With everyone a member, the hidden are scored; otherwise the non-members. */
interface Split {
  members: number;
  scoresHidden: boolean;
}

export interface AucTask extends TwoSides {
  splits: Split[];
  /** The ascending chances that a member is visible. */
  levels: number[];
  samples: Stream[];
  /** Both by split, then level, then sample. NaN where undefined. */
  aucs: Float64Array;
  coverages: Float64Array;
}

export const measureAucs = defineKernel('measureAucs', (task: AucTask, queue) => {
  const { sides, splits, levels, samples, aucs, coverages } = task;
  const scorer = new FriendScorer(task, levels.length);
  for (const sample of queue.each(samples.length)) {
    for (let person = 0; person < sides.length; person++) {
      scorer.shown[person] = 2 * levelAt(samples[sample], person, levels) + sides[person];
    }
    splits.forEach((split, at) => {
      scorer.scoreSplit(split).forEach(({ counts, coverage }, level) => {
        const cell = (at * levels.length + level) * samples.length + sample;
        aucs[cell] = auc(counts);
        coverages[cell] = coverage;
      });
    });
  }
});

export interface Scored {
  counts: ScoreCounts;
  coverage: number;
}

/** Scores people by the share of positives among their visible friends, at all levels in one pass. */
export class FriendScorer {
  /** For each person: twice the first level at which they are visible, plus their side. */
  readonly shown: Uint8Array;
  readonly #graph: Graph;
  readonly #levels: number;
  readonly #tally: ScoreTally;
  /** Indexed like `shown`: the friends of the person at hand. All zero between people. */
  readonly #friendsAt: Int32Array;
  /** Indexed like `shown`: people scored with no visible friend, as the change from the level before. */
  readonly #unreached: Int32Array;

  constructor({ graph, sides }: TwoSides, levels: number) {
    this.shown = sides.slice();
    this.#graph = graph;
    this.#levels = levels;
    this.#tally = new ScoreTally(levels);
    this.#friendsAt = new Int32Array(2 * (levels + 1));
    this.#unreached = new Int32Array(2 * (levels + 1));
  }

  scoreSplit({ members, scoresHidden }: Split): Scored[] {
    const { shown } = this;
    for (let person = scoresHidden ? 0 : members; person < shown.length; person++) {
      this.score(person, members, scoresHidden ? shown[person] >> 1 : this.#levels);
    }
    return this.finish(this.countShown(members));
  }

  /** The members by first level and side. */
  countShown(members: number): Int32Array {
    const counts = new Int32Array(2 * (this.#levels + 1));
    for (let member = 0; member < members; member++) counts[this.shown[member]]++;
    return counts;
  }

  /** Counts a person at the levels under `until`. */
  score(person: number, members: number, until: number): void {
    const { start, friends } = this.#graph;
    const { shown } = this;
    const friendsAt = this.#friendsAt;
    const side = shown[person] & 1;
    let levelsMet = 0;
    for (let link = start[person], end = start[person + 1]; link < end && friends[link] < members; link++) {
      const state = shown[friends[link]];
      friendsAt[state]++;
      levelsMet |= 1 << (state >> 1);
    }
    this.#unreached[side]++;
    this.#unreached[2 * lowestBit(levelsMet | (1 << until)) + side]--;

    for (let seen = 0, hits = 0; levelsMet !== 0;) {
      const level = lowestBit(levelsMet);
      levelsMet &= levelsMet - 1;
      hits += friendsAt[2 * level + 1];
      seen += friendsAt[2 * level] + friendsAt[2 * level + 1];
      friendsAt[2 * level] = friendsAt[2 * level + 1] = 0;
      if (level < until) this.#tally.add(hits, seen, side, level, lowestBit(levelsMet | (1 << until)));
    }
  }

  /** Gives those with no visible friend the share among all visible members, and starts afresh. */
  finish(members: Int32Array): Scored[] {
    const unreachedAt: number[] = [];
    for (let level = 0, visible = 0, hits = 0, negatives = 0, positives = 0; level < this.#levels; level++) {
      visible += members[2 * level] + members[2 * level + 1];
      hits += members[2 * level + 1];
      negatives += this.#unreached[2 * level];
      positives += this.#unreached[2 * level + 1];
      this.#tally.addUnranked(level, hits / Math.max(1, visible), negatives, positives);
      unreachedAt.push(negatives + positives);
    }
    this.#unreached.fill(0);
    return this.#tally.drain().map((counts, level) => {
      const scored = counts.negatives.reduce((total, count, at) => total + count + counts.positives[at], 0);
      return { counts, coverage: 1 - unreachedAt[level] / scored };
    });
  }
}
