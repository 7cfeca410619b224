import type { Batch } from '../batches.ts';
import type { RunSettings } from '../settings.ts';

/** The sizes that decide what one attribute's trials cost. */
export interface Workload {
  attribute: string;
  people: number;
  links: number;
  labelled: number;
  /** The people in each class. */
  classes: number[];
  /** The values counted and the numbers averaged among friends, and those read from a person's own profile. */
  friendFields: number;
  ownFields: number;
  /** The steps of one walk to distance 3, on average. */
  walkLength: number;
}

/** Nanoseconds on one core, fitted to `npm run bench -- estimates`. They size the wait, and promise nothing. */
export interface BatchCost {
  /** What serves all of the batch's trials. */
  shared: number;
  /** One trial at a level. */
  trial: (level: number) => number;
}

export interface MethodDescriptor {
  name: string;
  inASentence: string;
  /** For a reader who has only the report. */
  description: string;
  /** Those that no other method reads. */
  settings: (keyof RunSettings)[];
  cost: (batch: Batch, workload: Workload, settings: RunSettings) => BatchCost;
  /** Why it cannot take this attribute, if it cannot. */
  refusal: (workload: Workload, settings: RunSettings) => string | null;
}

/** Electron allows no buffer of 2 GiB. */
export const LARGEST_BUFFER: number = 2 ** 31 - 2 ** 22;

/** How much slower a step is where the network does not fit the processor's caches. */
export const memoryFactor = ({ people }: Workload): number => 1 + 0.7 * Math.log2(1 + people / 100_000);

/** A walk lists those within reach or those out of it, whichever are fewer. */
export const peopleInAWalk = ({ walkLength, people }: Workload): number => Math.min(0.6 * walkLength, 0.35 * people);

/** Nanoseconds to walk to distance 3 from every labelled person. */
export const costOfWalk = (workload: Workload): number =>
  workload.labelled * (500 + 1.6 * workload.walkLength) * memoryFactor(workload);
