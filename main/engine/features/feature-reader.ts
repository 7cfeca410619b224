import { type Graph, MISSING } from '../network/network.ts';
import { HubCircles } from './hub-circles.ts';
import { floatsOf, type Profiles } from './profiles.ts';
import { Tally } from './tally.ts';
import { levelOf, type Visibility } from './visibility.ts';
import { Walk } from './walk.ts';

/** What the operator can see in one trial. */
export interface View {
  graph: Graph;
  profiles: Profiles;
  /** People numbered from here on have not joined. */
  members: number;
  depth: 2 | 3;
  levels: number;
  /** Null if all are visible, which only a depth of 2 allows. */
  visibility: Visibility | null;
  ownFields: boolean;
}

const NO_MEAN = -1;

/** At each distance: how many people, then each counter, then each mean. */
export const featuresPerDistance = ({ counters, numerics }: Profiles): number => 1 + counters + numerics;

export function countFeatures({ profiles, depth, ownFields }: Pick<View, 'profiles' | 'depth' | 'ownFields'>): number {
  const own = ownFields ? profiles.ownCounters.length + profiles.ownNumerics.length : 0;
  return depth * featuresPerDistance(profiles) + profiles.groupCount + own;
}

/** Turns a walk into the features of 2014's Table 3, for all levels at once. */
export class FeatureReader {
  readonly walk: Walk;
  readonly features: number;
  /** By level, then feature: each distance in turn, x_w, and the person's own fields. */
  readonly values: Float32Array;
  readonly #view: View;
  readonly #tally: Tally;
  readonly #hubs: HubCircles | null;
  readonly #floats: Float32Array;

  constructor(view: View) {
    this.#view = view;
    this.#tally = new Tally(view.profiles, view.levels);
    this.#floats = floatsOf(view.profiles.records);
    this.walk = new Walk(view.graph, view.members);
    this.#hubs = view.visibility ? null : new HubCircles(view.graph, view.profiles, this.walk);
    this.features = countFeatures(view);
    this.values = new Float32Array(view.levels * this.features);
  }

  readMember(person: number): void {
    this.readThrough(person, this.walk.listFriends(person));
    if (this.#view.ownFields) this.#readOwnFields(person);
  }

  /** Reads anyone, through the `count` friends at the start of the walk's `found`. */
  readThrough(person: number, count: number): void {
    const { depth, profiles, visibility } = this.#view;
    const { walk } = this;
    const width = featuresPerDistance(profiles);
    const circle = this.#hubs?.around(count);
    walk.through(person, count, depth, circle);
    for (let distance = 1; distance <= depth; distance++) {
      const shown = visibility && (distance === 3 ? visibility.ofLink : visibility.ofPerson);
      this.#tally.add(walk.found, walk.end[distance - 1], walk.end[distance], shown);
      const viaHubs = circle && distance === 2 ? this.#hubs!.addSecond(circle, person, this.#tally) : 0;
      this.#readTally(walk.end[distance] - walk.end[distance - 1] + viaHubs, (distance - 1) * width);
    }
    this.#readFriendsInCommon(depth * width);
  }

  #readTally(people: number, first: number): void {
    const { levels, profiles } = this.#view;
    const { counters, numerics, words } = profiles;
    const { values, features } = this;
    const { counts, sums, valued } = this.#tally;
    for (let level = 0; level < levels; level++) values[level * features + first] = people;
    // Whoever is visible at one level is visible at all later ones, so each feature is a running total.
    for (let counter = 0; counter < counters; counter++) {
      for (let level = 0, total = 0; level < levels; level++) {
        total += counts[level * words * 32 + counter];
        values[level * features + first + 1 + counter] = total;
      }
    }
    for (let numeric = 0; numeric < numerics; numeric++) {
      for (let level = 0, sum = 0, count = 0; level < levels; level++) {
        sum += sums[level * numerics + numeric];
        count += valued[level * numerics + numeric];
        values[level * features + first + 1 + counters + numeric] = count > 0 ? sum / count : NO_MEAN;
      }
    }
  }

  #readFriendsInCommon(first: number): void {
    const { levels, visibility, profiles } = this.#view;
    const { values, features, walk } = this;
    for (let level = 0; level < levels; level++) {
      for (let group = 0; group < profiles.groupCount; group++) values[level * features + first + group] = 0;
    }
    for (let at = 0; at < walk.end[1]; at++) {
      const friend = walk.found[at];
      if (walk.common[at] === 0 || profiles.groups[friend] === MISSING) continue;
      for (let level = visibility === null ? 0 : levelOf(visibility.ofPerson[friend]); level < levels; level++) {
        values[level * features + first + profiles.groups[friend]] += walk.common[at];
      }
    }
  }

  #readOwnFields(person: number): void {
    const { records, recordOf, words, numerics, ownCounters, ownNumerics } = this.#view.profiles;
    const record = recordOf[person] * (words + numerics);
    for (let level = 0; level < this.#view.levels; level++) {
      let at = (level + 1) * this.features - ownCounters.length - ownNumerics.length;
      for (const counter of ownCounters) this.values[at++] = (records[record + (counter >> 5)] >> counter) & 1;
      for (const numeric of ownNumerics) {
        const value = this.#floats[record + words + numeric];
        this.values[at++] = Number.isNaN(value) ? NO_MEAN : value;
      }
    }
  }
}
