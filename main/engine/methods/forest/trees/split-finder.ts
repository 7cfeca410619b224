import type { Stream } from '../../../random.ts';
import { featuresPerSplit } from './classifier.ts';
import { FeatureDraw } from './feature-draw.ts';
import { columns, fillHistograms, PACKED, SLOTS, SPARSE, resetTouched, WIDE } from './histograms.ts';
import type { NodeClasses } from './node-classes.ts';
import { packedWeight, scanPacked } from './packed-splitter.ts';
import { Split } from './split.ts';
import type { Layout } from './table.ts';
import { scanWide } from './wide-splitter.ts';

/** A node of so few entries tries its features three at a time. */
const TINY = 3;

/** Draws a node's features and finds the best cut among them. */
export class SplitFinder {
  /** What the last call found. */
  readonly best: Split = new Split();
  readonly #entries: Int32Array;
  readonly #lastBins: Int32Array;
  readonly #features: number;
  readonly #perSplit: number;
  readonly #draw: FeatureDraw;

  constructor(entries: Int32Array, lastBins: Int32Array) {
    const features = lastBins.length;
    this.#lastBins = lastBins;
    this.#entries = entries;
    this.#features = features;
    this.#perSplit = featuresPerSplit(features);
    this.#draw = new FeatureDraw(features);
  }

  /** With `packed` weights the packed splitter is used, and with 0 the wide one. False if no feature can split. */
  find(layout: Layout, node: NodeClasses, packed: number, from: number, count: number, stream: Stream): boolean {
    const { best } = this;
    const draw = this.#draw;
    const features = this.#features;
    // Two pure sides score the node's weight, and nothing beats that. Tiny nodes mostly get there with a few features.
    const perfect = packed === 0 ? node.total : packedWeight(packed);
    const isSparse = count < SPARSE;
    const mostSlots = count <= TINY ? 3 : SLOTS;

    best.reset();
    draw.restart(stream);
    for (let first = 0, slots = 0; this.#wants(first) && best.toBeat < perfect; first += slots) {
      const wanted = this.#perSplit - first;
      slots = Math.min(mostSlots, wanted > 7 ? 9 : wanted > 3 ? 7 : 3);
      draw.drawUpTo(Math.min(first + slots, features));
      for (let slot = 0; slot < slots; slot++) {
        const feature = draw.order[Math.min(first + slot, features - 1)];
        columns[slot] = Math.imul(feature, layout.columnStep);
        resetTouched(slot, this.#lastBins[feature], !isSparse);
      }
      fillHistograms(this.#entries, from, from + count, layout, slots, packed === 0 ? WIDE : PACKED);
      for (let slot = 0; slot < slots; slot++) {
        const feature = this.#wants(first + slot) ? draw.order[first + slot] : -1;
        if (packed === 0)
          scanWide(slot, this.#lastBins[draw.order[Math.min(first + slot, features - 1)]], feature, node, best);
        else scanPacked(slot, feature, packed, best);
      }
    }
    return best.feature >= 0;
  }

  /** Whether a node wants the feature drawn in this place: one of its share, or a later one while none can split. */
  #wants(place: number): boolean {
    return place < this.#perSplit || (this.best.feature < 0 && place < this.#features);
  }
}
