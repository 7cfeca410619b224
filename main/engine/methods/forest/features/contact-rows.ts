import { PEOPLE_AT_A_TIME } from '../../../neighbourhood/census.ts';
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
  /** For each of the person's member friends: the first sharing rate at which they share in this repeat. */
  #sharesFrom = new Uint8Array(MOST_IN_A_MASK);
  /** The sets of sharing friends seen for this person, and their rows. */
  readonly #masks: Int32Array;
  readonly #maskRows: Int32Array;

  constructor(task: ContactRowsTask) {
    this.#task = task;
    this.#reader = new FeatureReader(task.view);
    this.#masks = new Int32Array(task.repeats.length * task.sharing.length);
    this.#maskRows = new Int32Array(this.#masks.length);
  }

  write(at: number): void {
    const { view, uploads, nonMembers, repeats, sharing, fewestUploaders, rowOf } = this.#task;
    const { start, friends } = uploads;
    const { walk } = this.#reader;
    const masks = this.#masks;
    const person = nonMembers[at];
    const first = start[person];
    const count = endOfMemberFriends(uploads, view.terrain.members, person) - first;
    if (this.#sharesFrom.length < count) this.#sharesFrom = new Uint8Array(count);
    const sharesFrom = this.#sharesFrom;

    let draw = at * masks.length;
    let known = 0;
    for (const stream of repeats) {
      for (let friend = 0; friend < count; friend++) {
        sharesFrom[friend] = levelAt(stream, friends[first + friend], sharing);
      }
      for (let level = 0; level < sharing.length; level++, draw++) {
        let uploaders = 0;
        let mask = 0;
        for (let friend = 0; friend < count; friend++) {
          const shares = +(sharesFrom[friend] <= level);
          walk.found[uploaders] = friends[first + friend];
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
          this.#maskRows[known++] = this.#writeRow(person, uploaders);
        }
        rowOf[draw] = this.#maskRows[match];
      }
    }
  }

  #writeRow(person: number, uploaders: number): number {
    const { view, binning, bins, rows, traits } = this.#task;
    const reader = this.#reader;
    reader.readThrough(person, uploaders);
    const row = Atomics.add(rows, 0, 1);
    writeBins(binning, reader.values, 0, view.features, bins, row * rowStride(view.features));
    if (traits) {
      const { profiles } = view.scenes[0];
      const second = featuresPerDistance(profiles);
      const ownClass = 1 + profiles.groups[person];
      traits[row * TRAITS] = reader.values[0];
      traits[row * TRAITS + 1] = reader.values[second];
      traits[row * TRAITS + 2] = reader.values[ownClass];
      traits[row * TRAITS + 3] = reader.values[second + ownClass];
    }
    return row;
  }
}
