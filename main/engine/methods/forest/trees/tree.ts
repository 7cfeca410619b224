import { InputError } from '../../../../../shared/input-error.ts';
import { MOST_BINS } from '../../../../../shared/settings.ts';

/** What one tree gives each test row, in all. Whole numbers add up the same in any order of trees. */
export const VOTE = 2 ** 20;
export const ROOT = 0;
export const BIN_BITS: number = Math.log2(MOST_BINS);
export const MOST_NODES: number = 2 ** (32 - BIN_BITS);

/** One tree, as parallel arrays by node. A right child follows its left one. The next tree overwrites it. */
export class Tree {
  /**
   * For each node: a step, then a feature. A row's bin plus the step, without its low BIN_BITS, is the row's next node:
   * bins past the threshold carry into the right child. In a leaf the low bits are 0, and the next node is the leaf itself.
   */
  readonly nodes: Int32Array;
  /** For a leaf: its class if it is pure, else the complement (~) of a position in `mixed`. */
  readonly answers: Int32Array;
  /** For each mixed leaf, its part of a VOTE for every class. */
  readonly mixed: number[] = [];
  readonly #classes: number;
  #size = 1;

  constructor(trainRows: number, classes: number) {
    this.nodes = new Int32Array(4 * trainRows);
    this.answers = new Int32Array(2 * trainRows);
    this.#classes = classes;
  }

  clear(): void {
    this.#size = 1;
    this.mixed.length = 0;
  }

  /** Gives the left child, which takes the bins up to `threshold`. */
  setSplit(node: number, feature: number, threshold: number): number {
    const left = this.#size;
    this.#size += 2;
    if (this.#size > MOST_NODES) throw new InputError('A tree of this forest grew too large. Choose lower levels.');
    this.nodes[2 * node + 1] = feature;
    this.nodes[2 * node] = (left << BIN_BITS) + (MOST_BINS - 1 - threshold);
    return left;
  }

  setPure(node: number, label: number): void {
    this.nodes[2 * node + 1] = 0;
    this.nodes[2 * node] = node << BIN_BITS;
    this.answers[node] = label;
  }

  /** For a node whose rows no feature tells apart. */
  setMixed(node: number, labels: Int32Array, weights: Float64Array): void {
    const first = this.mixed.length;
    const total = weights.reduce((sum, weight) => sum + weight);
    for (let label = 0; label < this.#classes; label++) this.mixed.push(0);
    weights.forEach((weight, at) => {
      if (weight > 0) this.mixed[first + labels[at]] = Math.floor((weight / total) * VOTE);
    });
    this.setPure(node, ~first);
  }
}
