import { indices, times } from '../arrays.ts';
import { type Counted, Ring } from './census.ts';
import { type Sheet, Tally } from './tally.ts';
import type { Terrain } from './walk.ts';

/** A subset is a bit of one integer. */
export const MOST_SUBSETS = 32;

/** Beside a step along a link: what grouping a person by their record costs, and counting one record in all subsets. */
const STEPS_PER_PERSON = 3;
const STEPS_PER_RECORD = 200;

/**
 * Counts to distance 2 around a non-member, through several subsets of their friends at once. One walk carries a bit for
 * each subset, and the people met are then added up record by record. All members must be visible.
 */
export class SubsetCensus implements Counted {
  readonly rings: Ring[];
  readonly friends: Int32Array;
  readonly common: Int32Array;
  readonly #terrain: Terrain;
  readonly #sheet: Sheet;
  /** By member, and all zero between calls: the subsets that they are in, and those through which they are met. */
  readonly #isIn: Int32Array;
  readonly #isMet: Int32Array;
  readonly #metInSubsets: Tally;
  readonly #met: Int32Array;
  readonly #byRecord: Int32Array;
  /** By record, and all zero between calls. */
  readonly #placeOfRecord: Int32Array;
  readonly #seconds: Ring[];
  /** For each link between two of the friends: the place of the first, and the subsets that hold both. */
  readonly #links: number[] = [];

  constructor(terrain: Terrain, sheet: Sheet) {
    const perMember = (): Int32Array => new Int32Array(terrain.members + 1);
    this.#terrain = terrain;
    this.#sheet = sheet;
    [this.friends, this.common, this.#isIn, this.#isMet, this.#met, this.#byRecord] = times(6, perMember);
    this.#placeOfRecord = new Int32Array(sheet.records.length / sheet.stride);
    const rows = { records: this.#isMet, recordOf: indices(terrain.members), stride: 1, words: 1, numerics: 0 };
    this.#metInSubsets = new Tally({ ...rows, bits: MOST_SUBSETS, levels: 1, shown: null });
    this.#seconds = times(MOST_SUBSETS, () => new Ring([sheet]));
    this.rings = [new Ring([sheet]), this.#seconds[0]];
  }

  /** Whether this takes fewer steps than a walk through each subset, which holds about half of the friends. */
  static isQuicker(
    { graph: { start }, hubFriends }: Terrain,
    sheet: Sheet,
    friends: Int32Array,
    subsets: number,
  ): boolean {
    let steps = 0;
    for (const friend of friends) {
      if (start[friend + 1] - start[friend] >= hubFriends) return false;
      steps += start[friend + 1] - start[friend];
    }
    const records = Math.min(steps, sheet.records.length / sheet.stride);
    return steps * (1 + STEPS_PER_PERSON) + records * STEPS_PER_RECORD < steps * subsets;
  }

  /** Gives each subset's number while this census holds its counts. `isIn` has the subsets of each friend. */
  *take(friends: Int32Array, isIn: Int32Array, subsets: number): Generator<number> {
    this.#tallySeconds(this.#walk(friends, isIn), subsets);
    for (let subset = 0; subset < subsets; subset++) {
      this.#select(friends, isIn, subset);
      yield subset;
    }
  }

  /** Gives how many people it met. */
  #walk(friends: Int32Array, isIn: Int32Array): number {
    const { start, friends: lists } = this.#terrain.graph;
    const members = this.#terrain.members | 0;
    const isFriendIn = this.#isIn;
    const isMet = this.#isMet;
    const met = this.#met;
    let size = 0;
    this.#links.length = 0;
    for (let at = 0; at < friends.length; at++) isFriendIn[friends[at]] = isIn[at];
    for (let at = 0; at < friends.length; at++) {
      const subsets = isIn[at];
      if (subsets === 0) continue;
      for (let link = start[friends[at]], end = start[friends[at] + 1]; link < end && lists[link] < members; link++) {
        const other = lists[link];
        const before = isMet[other];
        isMet[other] = before | subsets;
        met[size] = other;
        size = (size + (Math.clz32(before) >> 5)) | 0;
        if ((isFriendIn[other] & subsets) !== 0) this.#links.push(at, isFriendIn[other] & subsets);
      }
    }
    for (const friend of friends) {
      isMet[friend] &= ~isFriendIn[friend];
      isFriendIn[friend] = 0;
    }
    return size;
  }

  #tallySeconds(size: number, subsets: number): void {
    const { recordOf } = this.#sheet;
    const met = this.#met;
    const placeOf = this.#placeOfRecord;
    const records: number[] = [];
    for (let at = 0; at < size; at++) if (placeOf[recordOf[met[at]]]++ === 0) records.push(recordOf[met[at]]);
    for (let at = 0, end = 0; at < records.length; at++) placeOf[records[at]] = end += placeOf[records[at]];
    for (let at = 0; at < size; at++) this.#byRecord[--placeOf[recordOf[met[at]]]] = met[at];

    const { counts } = this.#metInSubsets;
    for (let subset = 0; subset < subsets; subset++) this.#seconds[subset].set(met, 0, 0);
    records.forEach((record, at) => {
      this.#metInSubsets.set(
        this.#byRecord,
        placeOf[record],
        at + 1 < records.length ? placeOf[records[at + 1]] : size,
      );
      placeOf[record] = 0;
      for (let subset = 0; subset < subsets; subset++) {
        this.#seconds[subset].size += counts[subset];
        this.#seconds[subset].tallies[0].addRecord(record, counts[subset]);
      }
    });
    for (let at = 0; at < size; at++) this.#isMet[met[at]] = 0;
  }

  #select(friends: Int32Array, isIn: Int32Array, subset: number): void {
    const links = this.#links;
    let size = 0;
    for (let at = 0, link = 0; at < friends.length; at++) {
      let inCommon = 0;
      for (; link < links.length && links[link] === at; link += 2) inCommon += (links[link + 1] >> subset) & 1;
      this.friends[size] = friends[at];
      this.common[size] = inCommon;
      size += (isIn[at] >> subset) & 1;
    }
    this.rings[0].set(this.friends, 0, size);
    this.rings[1] = this.#seconds[subset];
  }
}
