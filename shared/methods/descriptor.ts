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

/** Nanoseconds on one core, fitted to `npm run bench -- estimates`. They are rough, and change no score. */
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
export const memoryFactor = ({ people }: Pick<Workload, 'people'>): number => 1 + 0.7 * Math.log2(1 + people / 100_000);

/** Past any of these limits, rows of bits would take too much memory. Each thread has its own rows and totals. */
export const ROWS_OF_BITS: Record<'people' | 'terms' | 'holders', number> = {
  people: 2 ** 21,
  terms: 2 ** 14,
  holders: 2 ** 26,
};

/** What is counted around each person. */
interface Counting {
  /** What a walk reads of each person whom it meets. */
  words: number;
  /** The counts and sums that are kept. */
  terms: number;
  /** How many people show each term, added over all terms. The holder of a float counts as three. */
  holders: number;
}

/** Nanoseconds to find and count the people at distance 3 from one person, each way. The engine takes the quicker. */
export function costOfThirdRing(
  network: Pick<Workload, 'people' | 'links' | 'walkLength'>,
  { words, terms, holders }: Counting,
): { walked: number; inBits: number } {
  const { people, links, walkLength } = network;
  const met = people * (1 - Math.exp((-0.9 * walkLength) / people));
  // A walk's marks are a bit for each person, and these rows 64 bytes, which outgrow the caches far sooner.
  const outOfCache = 1 + people / 500_000;
  const fits = people <= ROWS_OF_BITS.people && terms <= ROWS_OF_BITS.terms && holders <= ROWS_OF_BITS.holders;
  return {
    walked: (1.2 * walkLength + 1.5 * (1 + words) * met) * Math.sqrt(memoryFactor(network)),
    inBits: fits ? 0.042 * links * outOfCache + 0.1 * people + 2 * terms + 0.06 * holders : Infinity,
  };
}

/** Nanoseconds to count to distance 3 around every labelled person. */
export function costOfWalk(workload: Workload, counting: Counting): number {
  const { walked, inBits } = costOfThirdRing(workload, counting);
  const toSecond = stepsToSecond(workload, 1) * (5 + counting.words);
  return workload.labelled * (500 * memoryFactor(workload) + Math.min(walked, inBits + toSecond));
}

/** Among a share of the people. Friends have about twice the friends of an average person. */
export const stepsToSecond = ({ people, links, walkLength }: Workload, size: number): number =>
  Math.min(walkLength, 2 * ((size * 2 * links) / people) ** 2);
