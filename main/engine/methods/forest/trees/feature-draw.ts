import { indices } from '../../../arrays.ts';

/** Draws features without replacement. A node's draws depend on its own stream alone, not on the nodes before it. */
export class FeatureDraw {
  /** The features drawn so far, then all the others. */
  readonly order: Int32Array;
  readonly #swappedWith: Int32Array;
  #drawn = 0;
  #state = 0;

  constructor(features: number) {
    this.order = indices(features);
    this.#swappedWith = new Int32Array(features);
  }

  restart(stream: number): void {
    const { order } = this;
    for (let at = 0; at < this.#drawn; at++) {
      order[at] = at;
      order[this.#swappedWith[at]] = this.#swappedWith[at];
    }
    this.#drawn = 0;
    this.#state = stream;
  }

  /** Draws until there are `count`. A congruential step is random enough in its high bits for so short a run. */
  drawUpTo(count: number): void {
    const { order } = this;
    let state = this.#state;
    for (let at = this.#drawn; at < count; at++) {
      state = (Math.imul(state, 747_796_405) + 1_442_695_041) | 0;
      const other = at + (Math.imul(state >>> 14, order.length - at) >>> 18);
      const feature = order[other];
      order[other] = order[at];
      order[at] = feature;
      this.#swappedWith[at] = other;
    }
    this.#state = state;
    this.#drawn = count;
  }
}
