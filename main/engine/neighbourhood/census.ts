import { times } from '../arrays.ts';
import type { WorkQueue } from '../parallel/pool.ts';
import type { Holders } from './holders.ts';
import { distanceIn, type Distances, walkFromHubs } from './hubs.ts';
import { type Sheet, Tally } from './tally.ts';
import { BLOCK, ThirdRings } from './third-rings.ts';
import { type Terrain, Walk } from './walk.ts';

/** Some people: how many they are, and their tally on each sheet. */
export class Ring {
  size = 0;
  readonly tallies: Tally[];

  constructor(sheets: readonly Sheet[]) {
    this.tallies = sheets.map((sheet) => new Tally(sheet));
  }

  /** Becomes `people[from]` up to `people[to]`. */
  set(people: Int32Array, from: number, to: number): this {
    this.size = to - from;
    for (let at = 0; at < this.tallies.length; at++) this.tallies[at].set(people, from, to);
    return this;
  }

  /** Adds another ring's people, or takes them away. */
  include(other: Ring, sign: 1 | -1): void {
    this.size += sign * other.size;
    for (let at = 0; at < this.tallies.length; at++) this.tallies[at].include(other.tallies[at], sign);
  }
}

/** What was counted around one person. */
export interface Counted {
  /** The people at exactly distance 1, 2 and, if the walk goes so far, 3. */
  rings: Ring[];
  /** Those at distance 1, and for each of them how many of the others are their friends. */
  friends: Int32Array;
  common: Int32Array;
}

interface HubNeighbourhood {
  distances: Distances;
  /** At distances 2 and 3. */
  rings: Ring[];
}

/** What a thread takes from the queue: so few that some hubs in a row do not leave it working alone. */
export const PEOPLE_AT_A_TIME = 16;
const PEOPLE_PER_PART = 4096;
const MOST_PARTS = 32;

/** A long walk is made in parts, to tell of its progress between them. */
export function partsOfAWalk(people: number): [from: number, to: number][] {
  const size = Math.max(PEOPLE_PER_PART, Math.ceil(people / MOST_PARTS));
  return times(Math.ceil(people / size), (part) => [part * size, Math.min(people, (part + 1) * size)]);
}

const KEPT_BYTES = 2 ** 26;
const MOST_KEPT = 4096;

/** What is to be counted, and where. */
export interface Survey {
  terrain: Terrain;
  sheets: readonly Sheet[];
  /** Given, distance 3 is counted in rows of bits. */
  holders: Holders | null;
}

/** Counts what the people at each distance from a person show. One walk serves every sheet. */
export class Census implements Counted {
  readonly walk: Walk;
  readonly rings: Ring[];
  readonly friends: Int32Array;
  readonly common: Int32Array;
  readonly #terrain: Terrain;
  readonly #sheets: readonly Sheet[];
  readonly #spare: Ring;
  readonly #kept = new Map<string, HubNeighbourhood>();
  /** Where the walk stops at distance 2, and leaves the third to this. */
  readonly #thirdRings: ThirdRings | null;
  #picked = new Int32Array(0);

  constructor({ terrain, sheets, holders }: Survey) {
    this.#terrain = holders ? { ...terrain, depth: 2 } : terrain;
    this.#thirdRings = holders && new ThirdRings(terrain.graph, sheets, holders);
    this.#sheets = sheets;
    this.walk = new Walk(this.#terrain);
    this.friends = this.walk.found;
    this.common = this.walk.common;
    this.rings = times(terrain.depth, () => new Ring(sheets));
    this.#spare = new Ring(sheets);
  }

  /** This thread's share of the people, in runs of up to PEOPLE_AT_A_TIME. With rows of bits, `take` serves only the latest run. */
  *share(people: Int32Array, queue: WorkQueue): Generator<[from: number, to: number]> {
    for (const [first, end] of queue.ranges(people.length, this.#thirdRings ? BLOCK : PEOPLE_AT_A_TIME)) {
      this.#thirdRings?.expect(people.subarray(first, end));
      for (let from = first; from < end; from += PEOPLE_AT_A_TIME) yield [from, Math.min(end, from + PEOPLE_AT_A_TIME)];
    }
  }

  /** Counts around someone, through the `count` friends at the start of the walk's `found`. */
  take(person: number, count: number): void {
    const { walk, rings } = this;
    const { found, end, hubs } = walk;
    walk.through(person, count);
    rings[0].set(found, 0, count);
    if (this.#thirdRings) rings[2].size = this.#thirdRings.read(person, rings[2].tallies);
    if (hubs[0].length + hubs[1].length > 0) return this.#takeWithHubs(person);
    for (let ring = 1; ring < this.#terrain.depth; ring++) rings[ring].set(found, end[ring], end[ring + 1]);
  }

  /** Each person belongs to the shorter of the distances that the walk and the hubs give them. */
  #takeWithHubs(person: number): void {
    const { found, end } = this.walk;
    const { distances, rings } = this.#neighbourhoodOfHubs();
    if (this.#picked.length <= end[3]) this.#picked = new Int32Array(2 * end[3] + 1);
    const picked = this.#picked;
    for (let distance = 2; distance <= this.#terrain.depth; distance++) {
      const ring = this.rings[distance - 1];
      let size = 0;
      for (let at = end[distance - 1]; at < end[distance]; at++) {
        const viaHubs = distanceIn(distances, found[at]);
        if (viaHubs === 0 || viaHubs > distance) picked[size++] = found[at];
      }
      ring.set(picked, 0, size).include(rings[distance - 2], 1);

      picked[0] = person;
      size = +(distanceIn(distances, person) === distance);
      for (let at = 0; at < end[distance - 1]; at++) {
        if (distanceIn(distances, found[at]) === distance) picked[size++] = found[at];
      }
      ring.include(this.#spare.set(picked, 0, size), -1);
    }
  }

  #neighbourhoodOfHubs(): HubNeighbourhood {
    const { hubs } = this.walk;
    hubs[1].sort((a, b) => a - b);
    const key = hubs.join(' ');
    const known = this.#kept.get(key);
    if (known) return known;

    const { distances, rings } = walkFromHubs(this.#terrain, hubs);
    if (this.#kept.size >= Math.min(MOST_KEPT, KEPT_BYTES / distances.byteLength)) this.#kept.clear();
    const neighbourhood = { distances, rings: rings.map((ring) => new Ring(this.#sheets).set(ring, 0, ring.length)) };
    this.#kept.set(key, neighbourhood);
    return neighbourhood;
  }
}
