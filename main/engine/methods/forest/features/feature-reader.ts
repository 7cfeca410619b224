import { MOST_LEVELS } from '../../../../../shared/settings.ts';
import { Census, type Counted } from '../../../neighbourhood/census.ts';
import { levelOf, type Tally } from '../../../neighbourhood/tally.ts';
import type { Walk } from '../../../neighbourhood/walk.ts';
import { MISSING } from '../../../network/network.ts';
import { countOwnFields, floatsOf, readOwnFields } from '../../../network/profiles.ts';
import { featuresPerDistance, type PlacedScene, type View } from './view.ts';

const NO_MEAN = -1;

/** Turns a walk into the features of 2014's Table 3, for all trials at once. */
export class FeatureReader {
  readonly walk: Walk;
  /** By trial, then feature: each distance in turn, x_w, and the person's own fields. */
  readonly values: Float32Array;
  readonly #view: View;
  readonly #census: Census;
  /** Shuffles move people between records, so all scenes have the same ones. */
  readonly #floats: Float32Array;
  /** By the first level at which a friend is visible, then their group. "Never" and MISSING have places too. */
  readonly #inCommon: Float64Array;

  constructor(view: View) {
    this.#view = view;
    this.#census = new Census(view.terrain, view.sheets);
    this.#floats = floatsOf(view.scenes[0].profiles.records);
    this.#inCommon = new Float64Array((MOST_LEVELS + 1) * (view.scenes[0].profiles.groupCount + 1));
    this.walk = this.#census.walk;
    this.values = new Float32Array(view.trials * view.features);
  }

  readMember(person: number): void {
    this.readThrough(person, this.walk.listFriends(person));
  }

  /** Reads anyone, through the `count` friends at the start of the walk's `found`. */
  readThrough(person: number, count: number): void {
    this.#census.take(person, count);
    this.read(person, this.#census);
  }

  read(person: number, counted: Counted): void {
    const { scenes, features } = this.#view;
    const { rings } = counted;
    const width = featuresPerDistance(scenes[0].profiles);
    for (let at = 0, first = 0; at < scenes.length; first += scenes[at++].levels * features) {
      const scene = scenes[at];
      for (let ring = 0; ring < rings.length; ring++) {
        this.#readTally(scene, rings[ring].tallies[scene.sheet], rings[ring].size, first + ring * width);
      }
      this.#readFriendsInCommon(scene, counted, first + rings.length * width);
      if (countOwnFields(scene.profiles) > 0) this.#readOwnFields(scene, person, first);
    }
  }

  #readTally(scene: PlacedScene, { counts, sums }: Tally, people: number, first: number): void {
    const { levels, firstCounter, counterStep, firstNumeric } = scene;
    const { counters, numerics } = scene.profiles;
    const { values } = this;
    const { features } = this.#view;
    for (let level = 0; level < levels; level++) values[level * features + first] = people;
    // Whoever is visible at one level is visible at all later ones, so each feature is a running total.
    for (let counter = 0; counter < counters; counter++) {
      for (let level = 0, total = 0; level < levels; level++) {
        total += counts[firstCounter + level * counterStep + counter];
        values[level * features + first + 1 + counter] = total;
      }
    }
    for (let numeric = 0; numeric < numerics; numeric++) {
      for (let level = 0, sum = 0, count = 0; level < levels; level++) {
        sum += sums[firstNumeric + level * numerics + numeric];
        count += counts[firstCounter + level * counterStep + counters + numeric];
        values[level * features + first + 1 + counters + numeric] = count > 0 ? sum / count : NO_MEAN;
      }
    }
  }

  #readFriendsInCommon(
    { levels, shown, profiles }: PlacedScene,
    { friends, common, rings }: Counted,
    first: number,
  ): void {
    const { groups, groupCount } = profiles;
    const { values } = this;
    const { features } = this.#view;
    const inCommon = this.#inCommon;
    const width = groupCount + 1;
    for (let at = 0; at < levels * width; at++) inCommon[at] = 0;
    for (let at = 0; at < rings[0].size; at++) {
      const level = shown === null ? 0 : levelOf(shown[friends[at]]);
      inCommon[level * width + groups[friends[at]] - MISSING] += common[at];
    }
    for (let group = 0; group < groupCount; group++) {
      for (let level = 0, total = 0; level < levels; level++) {
        values[level * features + first + group] = total += inCommon[level * width + group - MISSING];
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
