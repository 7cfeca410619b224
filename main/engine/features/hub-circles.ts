import { countPeople, type Graph } from '../network/network.ts';
import type { Profiles } from './profiles.ts';
import { Tally } from './tally.ts';
import type { Shortcut, Walk } from './walk.ts';

const FEWEST_FRIENDS_OF_A_HUB = 1024;
/** Copying the marks of so many people takes about as long as following a few links. */
const PEOPLE_PER_LINK = 128;
/** A hub has at least so many times the person's own friends, each of whom is looked up in its list. */
const TIMES_OWN_FRIENDS = 32;
const KEPT_BYTES = 2 ** 24;
const MOST_KEPT = 256;

/** Some hubs and their member friends. */
export interface Circle extends Shortcut {
  size: number;
  tally: Tally;
}

/**
 * Everyone who knows a hub has all its friends at distance 2, so walking to them each time takes the square of their
 * number. This walks and sums them once. It suits only views in which every member is visible.
 */
export class HubCircles {
  readonly #start: Int32Array;
  readonly #people: number;
  readonly #profiles: Profiles;
  readonly #walk: Walk;
  readonly #kept = new Map<string, Circle>();
  readonly #overlap: Tally;

  constructor(graph: Graph, profiles: Profiles, walk: Walk) {
    this.#start = graph.start;
    this.#people = countPeople(graph);
    this.#profiles = profiles;
    this.#walk = walk;
    this.#overlap = new Tally(profiles, 1);
  }

  /** The circle of the hubs among the `count` friends at the start of the walk's `found`, if there are any. */
  around(count: number): Circle | null {
    const { found } = this.#walk;
    const fewest = Math.max(FEWEST_FRIENDS_OF_A_HUB, this.#people / PEOPLE_PER_LINK, TIMES_OWN_FRIENDS * count);
    const hubs: number[] = [];
    for (let at = 0; at < count; at++) {
      if (this.#start[found[at] + 1] - this.#start[found[at]] >= fewest) hubs.push(found[at]);
    }
    if (hubs.length === 0) return null;
    const friends = found.slice(0, count);
    const circle = this.#kept.get(hubs.join()) ?? this.#walkFrom(hubs);
    found.set(friends);
    return circle;
  }

  /** Adds the circle, without the person and their friends, to `tally`. Gives how many people that is. */
  addSecond(circle: Circle, person: number, tally: Tally): number {
    const { found, end } = this.#walk;
    const nearer = Int32Array.from([person, ...found.subarray(0, end[1])]);
    const overlap = nearer.filter((other) => (circle.met[other >> 5] >> other) & 1);
    this.#overlap.add(overlap, 0, overlap.length, null);
    tally.include(circle.tally, 1);
    tally.include(this.#overlap, -1);
    return circle.size - overlap.length;
  }

  #walkFrom(hubs: number[]): Circle {
    const walk = this.#walk;
    walk.found.set(hubs);
    walk.through(hubs[0], hubs.length, 2);
    const size = walk.end[2];
    const met = new Int32Array(Math.ceil(this.#people / 32));
    for (const person of walk.found.subarray(0, size)) met[person >> 5] |= 1 << person;
    const tally = new Tally(this.#profiles, 1);
    tally.add(walk.found, 0, size, null);

    if (this.#kept.size >= Math.min(MOST_KEPT, KEPT_BYTES / met.byteLength)) this.#kept.clear();
    const circle = { hubs, met, size, tally };
    this.#kept.set(hubs.join(), circle);
    return circle;
  }
}
