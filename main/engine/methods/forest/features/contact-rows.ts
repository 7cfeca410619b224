import { PEOPLE_AT_A_TIME } from '../../../neighbourhood/census.ts';
import { MOST_SUBSETS, SubsetCensus } from '../../../neighbourhood/subset-census.ts';
import { endOfMemberFriends } from '../../../neighbourhood/walk.ts';
import type { Graph } from '../../../network/network.ts';
import { defineKernel } from '../../../parallel/pool.ts';
import { levelAt, type Stream } from '../../../random.ts';
import { rowStride } from '../trees/table.ts';
import { type Binning, writeBins } from './binning.ts';
import { FeatureReader } from './feature-reader.ts';
import { featuresPerDistance, type View } from './view.ts';

/** In `rowOf`: nobody shared this person in this draw. */
export const UNREACHED = -1;
/** In `traits`, for each row: friends, friends of friends, and how many of each share the person's class. */
export const TRAITS = 4;
/** Up to this many member friends, the set that shared a person fits the bits of a small integer. */
const MOST_IN_A_MASK = 30;
/** So few rows are always quickest to walk one by one. */
const FEW_ROWS = 4;

interface ContactRowsTask {
  view: View;
  uploads: Graph;
  nonMembers: Int32Array;
  binning: Binning;
  /** A draw is one repeat at one sharing rate. */
  repeats: Stream[];
  sharing: number[];
  /** Someone whom fewer members shared is unreached. */
  fewestUploaders: number;
  bins: Uint8Array;
  /** The number of rows written. */
  rows: Int32Array;
  /** By non-member, then repeat, then sharing rate. */
  rowOf: Int32Array;
  traits: Int32Array | null;
}

/** The most rows that a non-member with so many member friends can need. */
export const mostRows = (memberFriends: number, draws: number): number => Math.min(2 ** memberFriends - 1, draws);

/** The features of non-members in every draw. Draws in which the same friends shared a person have one row. */
export const writeContactRows = defineKernel('writeContactRows', (task: ContactRowsTask, queue) => {
  const writer = new ContactWriter(task);
  for (const [from, to] of queue.ranges(task.nonMembers.length, PEOPLE_AT_A_TIME)) {
    for (let at = from; at < to; at++) writer.write(at);
  }
});

class ContactWriter {
  readonly #task: ContactRowsTask;
  readonly #reader: FeatureReader;
  #subsetCensus: SubsetCensus | undefined;
  /** For each of the person's member friends: the first sharing rate at which they share in this repeat. */
  #sharesFrom = new Uint8Array(MOST_IN_A_MASK);
  /** The sets of sharing friends seen for this person, and their rows. */
  readonly #masks: Int32Array;
  readonly #maskRows: Int32Array;
  /** The rows still to write, and for each friend a bit for each of those in which they share. */
  readonly #waiting = new Int32Array(MOST_SUBSETS);
  #isIn = new Int32Array(MOST_IN_A_MASK);

  constructor(task: ContactRowsTask) {
    this.#task = task;
    this.#reader = new FeatureReader(task.view);
    this.#masks = new Int32Array(task.repeats.length * task.sharing.length);
    this.#maskRows = new Int32Array(this.#masks.length);
  }

  write(at: number): void {
    const { view, uploads, nonMembers, repeats, sharing, fewestUploaders, rows, rowOf } = this.#task;
    const { start, friends } = uploads;
    const masks = this.#masks;
    const person = nonMembers[at];
    const first = start[person];
    const count = endOfMemberFriends(uploads, view.terrain.members, person) - first;
    if (this.#sharesFrom.length < count)
      [this.#sharesFrom, this.#isIn] = [new Uint8Array(count), new Int32Array(count)];
    const sharesFrom = this.#sharesFrom;
    const isIn = this.#isIn;

    let draw = at * masks.length;
    let known = 0;
    let waiting = 0;
    for (const stream of repeats) {
      for (let friend = 0; friend < count; friend++) {
        sharesFrom[friend] = levelAt(stream, friends[first + friend], sharing);
      }
      for (let level = 0; level < sharing.length; level++, draw++) {
        let uploaders = 0;
        let mask = 0;
        for (let friend = 0; friend < count; friend++) {
          const shares = +(sharesFrom[friend] <= level);
          uploaders += shares;
          mask |= shares << friend;
        }
        if (uploaders < fewestUploaders) {
          rowOf[draw] = UNREACHED;
          continue;
        }
        let match = count > MOST_IN_A_MASK ? known : 0;
        while (match < known && masks[match] !== mask) match++;
        if (match === known) {
          masks[known] = mask;
          for (let friend = 0; friend < count; friend++) isIn[friend] |= +(sharesFrom[friend] <= level) << waiting;
          this.#waiting[waiting++] = this.#maskRows[known++] = Atomics.add(rows, 0, 1);
          if (waiting === MOST_SUBSETS) waiting = this.#writeWaiting(person, count, waiting);
        }
        rowOf[draw] = this.#maskRows[match];
      }
    }
    this.#writeWaiting(person, count, waiting);
  }

  /** Gives 0, as none is left waiting. */
  #writeWaiting(person: number, count: number, waiting: number): number {
    const { view, uploads } = this.#task;
    const { terrain, sheets } = view;
    const reader = this.#reader;
    const isIn = this.#isIn;
    const first = uploads.start[person];
    const friends = waiting > FEW_ROWS ? uploads.friends.subarray(first, first + count) : null;
    if (friends && SubsetCensus.isQuicker(terrain, sheets[0], friends, waiting)) {
      const census = (this.#subsetCensus ??= new SubsetCensus(terrain, sheets[0]));
      for (const subset of census.take(friends, isIn, waiting)) {
        reader.read(person, census);
        this.#writeRow(person, this.#waiting[subset]);
      }
    } else {
      for (let subset = 0; subset < waiting; subset++) {
        let uploaders = 0;
        for (let friend = 0; friend < count; friend++) {
          reader.census.walk.found[uploaders] = uploads.friends[first + friend];
          uploaders += (isIn[friend] >> subset) & 1;
        }
        reader.readThrough(person, uploaders);
        this.#writeRow(person, this.#waiting[subset]);
      }
    }
    for (let friend = 0; friend < count; friend++) isIn[friend] = 0;
    return 0;
  }

  #writeRow(person: number, row: number): void {
    const { view, binning, bins, traits } = this.#task;
    const { values } = this.#reader;
    writeBins(binning, values, 0, view.features, bins, row * rowStride(view.features));
    if (!traits) return;
    const { profiles } = view.scenes[0];
    const second = featuresPerDistance(profiles);
    const ownClass = 1 + profiles.groups[person];
    traits[row * TRAITS] = values[0];
    traits[row * TRAITS + 1] = values[second];
    traits[row * TRAITS + 2] = values[ownClass];
    traits[row * TRAITS + 3] = values[second + ownClass];
  }
}
