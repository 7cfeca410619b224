import { Census, type Counted } from '../../../neighbourhood/census.ts';
import { Tally } from '../../../neighbourhood/tally.ts';
import { countOwnFields, floatsOf, readOwnFields } from '../../../network/profiles.ts';
import { featuresPerDistance, type PlacedScene, type View } from './view.ts';

const NO_MEAN = -1;

/** Turns a walk into the features of 2014's Table 3, for all trials at once. */
export class FeatureReader {
  readonly census: Census;
  /** By trial, then feature: each distance in turn, x_w, and the person's own fields. */
  readonly values: Float32Array;
  readonly #view: View;
  /** Shuffles move people between records, so all scenes have the same ones. */
  readonly #floats: Float32Array;
  /** For each sheet: the friends, weighted by the friends in common with them. */
  readonly #inCommon: Tally[];

  constructor(view: View) {
    this.#view = view;
    this.census = new Census(view);
    this.#floats = floatsOf(view.scenes[0].profiles.records);
    this.#inCommon = view.sheets.map((sheet) => new Tally(sheet));
    this.values = new Float32Array(view.trials * view.features);
  }

  readMember(person: number): void {
    this.readThrough(person, this.census.walk.listFriends(person));
  }

  /** Reads anyone, through the `count` friends at the start of the walk's `found`. */
  readThrough(person: number, count: number): void {
    this.census.take(person, count);
    this.read(person, this.census);
  }

  read(person: number, { rings, friends, common }: Counted): void {
    const { scenes, features } = this.#view;
    const width = featuresPerDistance(scenes[0].profiles);
    for (const tally of this.#inCommon) tally.setWeighted(friends, common, rings[0].size);
    for (let at = 0, first = 0; at < scenes.length; first += scenes[at++].levels * features) {
      const scene = scenes[at];
      for (let ring = 0; ring < rings.length; ring++) {
        this.#readTally(scene, rings[ring].tallies[scene.sheet], rings[ring].size, first + ring * width);
      }
      // The attribute's groups are the first counters.
      this.#readCounts(scene, this.#inCommon[scene.sheet], scene.profiles.groupCount, first + rings.length * width);
      if (countOwnFields(scene.profiles) > 0) this.#readOwnFields(scene, person, first);
    }
  }

  #readTally(scene: PlacedScene, tally: Tally, people: number, first: number): void {
    const { levels, firstCounter, counterStep, firstNumeric } = scene;
    const { counters, numerics } = scene.profiles;
    const { counts, sums } = tally;
    const { values } = this;
    const { features } = this.#view;
    for (let level = 0; level < levels; level++) values[level * features + first] = people;
    this.#readCounts(scene, tally, counters, first + 1);
    for (let numeric = 0; numeric < numerics; numeric++) {
      for (let level = 0, sum = 0, count = 0; level < levels; level++) {
        sum += sums[firstNumeric + level * numerics + numeric];
        count += counts[firstCounter + level * counterStep + counters + numeric];
        values[level * features + first + 1 + counters + numeric] = count > 0 ? sum / count : NO_MEAN;
      }
    }
  }

  /** Whoever is visible at one level is visible at all later ones, so each feature is a running total. */
  #readCounts(
    { levels, firstCounter, counterStep }: PlacedScene,
    { counts }: Tally,
    counters: number,
    first: number,
  ): void {
    const { values } = this;
    const { features } = this.#view;
    for (let counter = 0; counter < counters; counter++) {
      for (let level = 0, total = 0; level < levels; level++) {
        total += counts[firstCounter + level * counterStep + counter];
        values[level * features + first + counter] = total;
      }
    }
  }

  #readOwnFields({ levels, profiles }: PlacedScene, person: number, first: number): void {
    const { values } = this;
    for (let level = 1; level <= levels; level++) {
      const end = first + level * this.#view.features;
      readOwnFields(profiles, this.#floats, person, values, end - countOwnFields(profiles));
      for (let at = end - profiles.ownNumerics.length; at < end; at++)
        if (Number.isNaN(values[at])) values[at] = NO_MEAN;
    }
  }
}
