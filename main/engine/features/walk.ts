import { countBelow } from '../arrays.ts';
import { countPeople, type Graph } from '../network/network.ts';

// One thread walks one graph at a time, and leaves every bit at 0, so its walks can share these. A bit for each person
// stays in the cache where a byte would not.
let threadBits = new Int32Array(0);
let threadFound = new Int32Array(0);

/** Friends whose lists need no walking, and a bit for everyone in those lists. A walk does not report these people. */
export interface Shortcut {
  /** In the order of the person's friends. */
  hubs: number[];
  met: Int32Array;
}

/** Finds the people at exactly distance 1, 2 and 3 from one person at a time, through members only. */
export class Walk {
  /**
   * Distance k is `found[end[k - 1]]` up to `found[end[k]]`. Distances 1 and 2 hold people. Distance 3 holds each
   * person's place in the graph's `friends`: those places lie in runs, so what is kept beside them is quick to read.
   */
  readonly found: Int32Array;
  readonly end = new Int32Array(4);
  /** For each person at distance 1, in the same order: how many others at distance 1 are their friends. */
  readonly common: Int32Array;
  readonly #met: Int32Array;
  readonly #isFriend: Int32Array;
  readonly #start: Int32Array;
  readonly #friends: Int32Array;
  readonly #members: number;

  /** Members are the people numbered under `members`. */
  constructor(graph: Graph, members: number) {
    const people = countPeople(graph);
    const words = Math.ceil(people / 32);
    if (threadFound.length <= 2 * people) {
      threadBits = new Int32Array(2 * words);
      threadFound = new Int32Array(2 * people + 1);
    }
    this.#met = threadBits.subarray(0, words);
    this.#isFriend = threadBits.subarray(words);
    this.found = threadFound.subarray(people);
    this.common = threadFound.subarray(0, people);
    this.#start = graph.start;
    this.#friends = graph.friends;
    this.#members = members;
  }

  /** Where a person's member friends end in the graph's list; they come first because members joined first. */
  endOfMemberFriends(person: number): number {
    const friends = this.#friends;
    const first = this.#start[person];
    let end = this.#start[person + 1];
    while (end > first && friends[end - 1] >= this.#members) end--;
    return end;
  }

  /** Puts a person's member friends at the start of `found`, and gives their number. */
  listFriends(person: number): number {
    const first = this.#start[person];
    const count = this.endOfMemberFriends(person) - first;
    for (let at = 0; at < count; at++) this.found[at] = this.#friends[first + at];
    return count;
  }

  /** Walks from anyone, through the `count` friends at the start of `found`. */
  through(person: number, count: number, depth: number, shortcut: Shortcut | null = null): void {
    const { found, end } = this;
    const met = this.#met;
    if (shortcut) met.set(shortcut.met);
    met[person >> 5] |= 1 << person;
    for (let at = 0; at < count; at++) {
      met[found[at] >> 5] |= 1 << found[at];
      this.#isFriend[found[at] >> 5] |= 1 << found[at];
    }
    end[1] = count;
    end[2] = this.#reachSecond(count, shortcut?.hubs ?? NO_HUBS);
    end[3] = depth === 3 ? this.#reachThird(count, end[2]) : end[2];
    this.#forget(person);
    if (shortcut) met.fill(0);
  }

  #reachSecond(count: number, hubs: number[]): number {
    const { found, common } = this;
    const met = this.#met;
    const friends = this.#friends;
    const isFriend = this.#isFriend;
    const members = this.#members | 0;
    let size = count | 0;
    for (let at = 0, hub = 0; at < count; at++) {
      if (hub < hubs.length && found[at] === hubs[hub]) {
        common[at] = this.#countKnownBy(hubs[hub++], count);
        continue;
      }
      let inCommon = 0;
      for (let link = this.#start[found[at]], end = this.#start[found[at] + 1]; link < end; link++) {
        const other = friends[link];
        if (other >= members) break;
        const word = met[other >>> 5];
        met[other >>> 5] = word | (1 << other);
        found[size] = other;
        size = (size + ((~word >> other) & 1)) | 0;
        inCommon = (inCommon + ((isFriend[other >>> 5] >> other) & 1)) | 0;
      }
      common[at] = inCommon;
    }
    return size;
  }

  #countKnownBy(hub: number, count: number): number {
    const list = this.#friends.subarray(this.#start[hub], this.#start[hub + 1]);
    return this.found.subarray(0, count).filter((friend) => list[countBelow(list, friend)] === friend).length;
  }

  /** Only the whole graph is walked this far. In a dense one, nobody may be left to find. */
  #reachThird(from: number, to: number): number {
    let size = to;
    for (; from < to && size < this.#members - 1; from += LISTS_AHEAD) {
      const lists = Math.min(LISTS_AHEAD, to - from);
      findLists(this.#start, this.#friends, this.found, from, lists);
      for (let list = 0; list < lists; list++) {
        size = appendUnmet(this.#friends, listStart[list], listEnd[list], this.#met, this.found, size);
      }
    }
    return size;
  }

  #forget(person: number): void {
    const { found } = this;
    const met = this.#met;
    const friends = this.#friends;
    const second = this.end[2];
    const third = this.end[3];
    for (let at = 0; at < this.end[1]; at++) this.#isFriend[found[at] >> 5] = 0;
    if (met.length < WORDS_WIPED_PER_PERSON * third) return void met.fill(0);
    met[person >> 5] = 0;
    for (let at = 0; at < second; at++) met[found[at] >> 5] = 0;
    for (let at = second; at < third; at++) met[friends[found[at]] >> 5] = 0;
  }
}

const NO_HUBS: number[] = [];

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
    found[size] = link;
    size = (size + ((~word >> other) & 1)) | 0;
  }
  return size;
}
