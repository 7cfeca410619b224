import { countBelow } from '../arrays.ts';
import { countPeople, type Graph } from '../network/network.ts';
import { indexAt } from '../random.ts';

// One thread walks one graph at a time, and leaves every bit at 0, so its walks can share these. A bit for each person
// stays in the cache where a byte would not.
let threadBits = new Int32Array(0);
let threadFound = new Int32Array(0);

/** What a walk may cross. */
export interface Terrain {
  graph: Graph;
  /** People numbered from here on have not joined, and no walk passes through them. */
  members: number;
  /** Only the whole graph is walked to distance 3. */
  depth: 2 | 3;
  /** Someone with so many friends is a hub, whose list a walk notes and does not follow. */
  hubFriends: number;
}

/** Finds the people at exactly distance 1, 2 and 3 from one person at a time, by the paths that pass no hub. */
export class Walk {
  /** Distance k is `found[end[k - 1]]` up to `found[end[k]]`. */
  readonly found: Int32Array;
  readonly end = new Int32Array(4);
  /** The hubs met at distances 1 and 2. */
  readonly hubs: [number[], number[]] = [[], []];
  /** For each person at distance 1, in the same order: how many others at distance 1 are their friends. */
  readonly common: Int32Array;
  /** How many links all walks so far have followed. */
  steps = 0;
  readonly #met: Int32Array;
  readonly #isFriend: Int32Array;
  readonly #start: Int32Array;
  readonly #friends: Int32Array;
  readonly #terrain: Terrain;

  constructor(terrain: Terrain) {
    const people = countPeople(terrain.graph);
    const words = Math.ceil(people / 32);
    if (threadFound.length <= 2 * people) {
      threadBits = new Int32Array(2 * words);
      threadFound = new Int32Array(2 * people + 1);
    }
    this.#met = threadBits.subarray(0, words);
    this.#isFriend = threadBits.subarray(words);
    this.found = threadFound.subarray(people);
    this.common = threadFound.subarray(0, people);
    this.#start = terrain.graph.start;
    this.#friends = terrain.graph.friends;
    this.#terrain = terrain;
  }

  /** Puts a person's member friends at the start of `found`, and gives their number. */
  listFriends(person: number): number {
    const { graph, members } = this.#terrain;
    const first = this.#start[person];
    const count = endOfMemberFriends(graph, members, person) - first;
    for (let at = 0; at < count; at++) this.found[at] = this.#friends[first + at];
    return count;
  }

  /** Walks from anyone, through the `count` friends at the start of `found`. */
  through(person: number, count: number): void {
    const { found, end, hubs } = this;
    const met = this.#met;
    if (hubs[0].length + hubs[1].length > 0) hubs[0].length = hubs[1].length = 0;
    met[person >> 5] |= 1 << person;
    for (let at = 0; at < count; at++) {
      met[found[at] >> 5] |= 1 << found[at];
      this.#isFriend[found[at] >> 5] |= 1 << found[at];
    }
    end[1] = count;
    end[2] = this.#reachSecond(count);
    end[3] = this.#terrain.depth === 3 ? this.#reachThird(count, end[2]) : end[2];
    this.#forget(person);
  }

  #reachSecond(count: number): number {
    const { found, common } = this;
    const met = this.#met;
    const friends = this.#friends;
    const isFriend = this.#isFriend;
    const members = this.#terrain.members | 0;
    let size = count | 0;
    for (let at = 0; at < count; at++) {
      const first = this.#start[found[at]];
      const end = this.#start[found[at] + 1];
      if (end - first >= this.#terrain.hubFriends) {
        this.hubs[0].push(found[at]);
        common[at] = countAmong(found, count, friends.subarray(first, end));
        continue;
      }
      let inCommon = 0;
      for (let link = first; link < end; link++) {
        const other = friends[link];
        if (other >= members) break;
        const word = met[other >>> 5];
        met[other >>> 5] = word | (1 << other);
        found[size] = other;
        size = (size + ((~word >> other) & 1)) | 0;
        inCommon = (inCommon + ((isFriend[other >>> 5] >> other) & 1)) | 0;
      }
      common[at] = inCommon;
      this.steps += end - first;
    }
    return size;
  }

  #reachThird(from: number, to: number): number {
    const { found } = this;
    const { graph, hubFriends } = this.#terrain;
    let size = to;
    let steps = 0;
    for (; from < to; from += LISTS_AHEAD) {
      const lists = Math.min(LISTS_AHEAD, to - from);
      findLists(graph.start, graph.friends, found, from, lists);
      for (let list = 0; list < lists; list++) {
        if (listEnd[list] - listStart[list] >= hubFriends) {
          this.hubs[1].push(found[from + list]);
          continue;
        }
        size = appendUnmet(graph.friends, listStart[list], listEnd[list], this.#met, found, size);
        steps += listEnd[list] - listStart[list];
      }
    }
    this.steps += steps;
    return size;
  }

  #forget(person: number): void {
    const { found } = this;
    const met = this.#met;
    const all = this.end[3];
    for (let at = 0; at < this.end[1]; at++) this.#isFriend[found[at] >> 5] = 0;
    if (met.length < WORDS_WIPED_PER_PERSON * all) return void met.fill(0);
    met[person >> 5] = 0;
    for (let at = 0; at < all; at++) met[found[at] >> 5] = 0;
  }
}

const WALKS_TRIED = 256;
const MOST_STEPS_TRIED = 2e7;

/** The steps of an average walk. Measured on a few people, since hubs, communities and density each change it a hundredfold. */
export function walkLength(terrain: Terrain): number {
  const walk = new Walk(terrain);
  let walks = 0;
  for (; walks < Math.min(WALKS_TRIED, terrain.members) && walk.steps < MOST_STEPS_TRIED; walks++) {
    const person = indexAt(0, walks, terrain.members);
    walk.through(person, walk.listFriends(person));
  }
  return Math.round(walk.steps / Math.max(1, walks));
}

/** Where a person's member friends end in the graph's list; they come first because members joined first. */
export function endOfMemberFriends({ start, friends }: Graph, members: number, person: number): number {
  const first = start[person];
  let end = start[person + 1];
  while (end > first && friends[end - 1] >= members) end--;
  return end;
}

/** How many of the first `count` people are in the ascending list. */
function countAmong(people: Int32Array, count: number, list: Int32Array): number {
  let among = 0;
  for (let at = 0; at < count; at++) among += +(list[countBelow(list, people[at])] === people[at]);
  return among;
}

/** Wiping so many words at once takes about as long as looking up one person's. */
const WORDS_WIPED_PER_PERSON = 16;

const LISTS_AHEAD = 256;
const listStart = new Int32Array(LISTS_AHEAD);
const listEnd = new Int32Array(LISTS_AHEAD);
const fetched = new Int32Array(LISTS_AHEAD);

/** Also reads both ends of each list, none of which is empty, so that their cache misses overlap. */
function findLists(start: Int32Array, friends: Int32Array, people: Int32Array, from: number, lists: number): void {
  for (let list = 0; list < lists; list++) {
    listStart[list] = start[people[from + list]];
    listEnd[list] = start[people[from + list] + 1];
  }
  for (let list = 0; list < lists; list++) fetched[list] = friends[listStart[list]] ^ friends[listEnd[list] - 1];
}

/** The loop has no branch to mispredict: someone already met is written too, and then overwritten. */
function appendUnmet(
  friends: Int32Array,
  from: number,
  to: number,
  met: Int32Array,
  found: Int32Array,
  size: number,
): number {
  for (let link = from | 0; link < to; link++) {
    const other = friends[link];
    const word = met[other >> 5];
    met[other >> 5] = word | (1 << other);
    found[size] = other;
    size = (size + ((~word >> other) & 1)) | 0;
  }
  return size;
}
