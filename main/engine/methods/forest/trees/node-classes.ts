import { MOST_CLASSES } from '../../../../../shared/settings.ts';
import { labelOf, weightOf } from './entries.ts';

/** Splitters read a few places past the last class, and find this label there with no weight. */
const NO_CLASS = MOST_CLASSES;
const SPARE = 5;

/** By label; all zero between calls. */
const counted = new Int32Array(MOST_CLASSES);

/** The classes present in a node, and their weights. */
export class NodeClasses {
  count = 0;
  readonly labels: Int32Array = new Int32Array(MOST_CLASSES + SPARE);
  readonly weights: Float64Array = new Float64Array(MOST_CLASSES + SPARE);
  /** The sums of the weights and of their squares. */
  total = 0;
  squares = 0;

  /** Becomes the root, which holds these entries. */
  fill(entries: Int32Array, to: number, classes: number): void {
    countEntries(entries, 0, to);
    this.#clear();
    for (let label = 0; label < classes; label++) {
      this.#add(label, counted[label]);
      counted[label] = 0;
    }
    this.#pad();
  }

  /** Moves some of this node's entries to `child`, and keeps the rest. */
  splitOff(child: NodeClasses, entries: Int32Array, from: number, to: number): void {
    const { count, labels, weights } = this;
    countEntries(entries, from, to);
    this.#clear();
    child.#clear();
    for (let at = 0; at < count; at++) {
      const label = labels[at];
      child.#add(label, counted[label]);
      this.#add(label, weights[at] - counted[label]);
      counted[label] = 0;
    }
    this.#pad();
    child.#pad();
  }

  #clear(): void {
    this.count = this.total = this.squares = 0;
  }

  #add(label: number, weight: number): void {
    this.labels[this.count] = label;
    this.weights[this.count] = weight;
    this.count += +(weight > 0);
    this.total += weight;
    this.squares += weight * weight;
  }

  #pad(): void {
    for (let at = this.count; at < this.count + SPARE; at++) {
      this.labels[at] = NO_CLASS;
      this.weights[at] = 0;
    }
  }
}

function countEntries(entries: Int32Array, from: number, to: number): void {
  for (let at = from; at < to; at++) counted[labelOf(entries[at])] += weightOf(entries[at]);
}
