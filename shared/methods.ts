import type { Batch } from './batches.ts';
import { type Method, type RunSettings, SHUFFLES } from './settings.ts';

/** The sizes that decide what one attribute's trials cost. */
export interface Workload {
  attribute: string;
  people: number;
  links: number;
  labelled: number;
  classes: number;
  /** The values counted and the numbers averaged among friends, and those read from a person's own profile. */
  friendFields: number;
  ownFields: number;
  /** The steps of one walk to distance 3, on average. */
  walkLength: number;
}

/** Seconds on one core. */
export interface BatchCost {
  /** What serves all of the batch's trials. */
  shared: number;
  /** One trial at a level. */
  trial: (level: number) => number;
}

interface MethodDescriptor {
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

const inWords = (count: number): string => count.toLocaleString('en');

const countTrials = ({ levels, sharing, repeats, isControl }: Batch): number =>
  levels.length * sharing.length * repeats * (isControl ? SHUFFLES : 1);

/** The forest's rows are made in batches: the `most` for one draw's levels, and less where several draws share a walk. */
export const FOREST_BYTES = { most: 2 ** 30, shared: 2 ** 29 };

const MOST_FEATURES = 4096;
/** Leaves room under the 2^24 rows of a forest's table for the luck of a draw. */
const MOST_ON_ONE_SIDE = 16_000_000;

const forestFeatures = ({ friendFields, ownFields, classes }: Workload): number =>
  3 * (1 + friendFields) + classes + ownFields;

const forest: MethodDescriptor = {
  name: 'Random Forest',
  inASentence: 'the Random Forest',
  description:
    'The papers’ method. It counts the visible profiles at each distance from a person, and friends weighted by friends in common, and makes one guess.',
  settings: ['trees', 'engine'],

  cost(batch, workload, { trees, engine }) {
    const { labelled, walkLength } = workload;
    const features = forestFeatures(workload);
    const grow = (share: number): number =>
      engine === 'builtin'
        ? trees * 2e-9 * Math.log2(share * labelled + 2) * labelled * (share * Math.sqrt(features) + 1)
        : trees * 3e-8 * (share * labelled) ** 2 * features;
    const trial = (level: number): number =>
      batch.experiment === 'partial' ? grow(level) : (1.3 * grow(level)) / (batch.sharing.length * batch.repeats);
    return { shared: batch.experiment === 'partial' ? labelled * 1.2e-8 * walkLength : 0, trial };
  },

  refusal(workload, { levels }) {
    const { attribute, labelled } = workload;
    const features = forestFeatures(workload);
    if (features > MOST_FEATURES) {
      return `These columns make ${inWords(features)} features, and the limit is ${inWords(MOST_FEATURES)}. Choose fewer.`;
    }
    // Rows are padded, and groups that are never scored have a feature too.
    const most = Math.floor(LARGEST_BUFFER / (features + 5));
    if (labelled > most) {
      return `With ${features} features, a forest takes up to ${inWords(most)} labelled people, and "${attribute}" has ${inWords(labelled)}. Choose fewer feature columns, or merge classes.`;
    }
    return labelled * Math.max(levels.at(-1)!, 1 - levels[0]) > MOST_ON_ONE_SIDE
      ? `A forest trains on, or scores, up to ${inWords(MOST_ON_ONE_SIDE)} people, and "${attribute}" has ${inWords(labelled)} labelled. Choose levels nearer to 0.5.`
      : null;
  },
};

/** What it learns of each person takes 32 bytes a class. */
const MOST_PEOPLE_TIMES_CLASSES = 100_000_000;

const modern: MethodDescriptor = {
  name: 'Modern method',
  inASentence: 'the modern method',
  description:
    'What an operator would use today. It learns from who the friends are and from how values spread along links, and gives each class a probability, so that people can be ranked.',
  settings: [],

  cost(batch, { people, links, classes }) {
    const learn = 2e-8 * (people + links) * classes;
    const trial = (): number =>
      batch.experiment === 'partial' ? learn : learn / (batch.sharing.length * batch.repeats);
    return { shared: 0, trial };
  },

  refusal({ attribute, people, classes }) {
    const most = Math.floor(MOST_PEOPLE_TIMES_CLASSES / (classes - 1));
    return people > most
      ? `With the ${classes} classes of "${attribute}", the modern method takes up to ${inWords(most)} people, and this network has ${inWords(people)}. Merge classes, or run the forest alone.`
      : null;
  },
};

export const METHOD_DESCRIPTORS: Record<Method, MethodDescriptor> = { forest, modern };

/** Seconds on one core. */
export function costOfBatch(batch: Batch, workload: Workload, settings: RunSettings): number {
  const { shared, trial } = METHOD_DESCRIPTORS[batch.method].cost(batch, workload, settings);
  const each = countTrials(batch) / batch.levels.length;
  return batch.levels.reduce((total, level) => total + each * trial(level), shared);
}
