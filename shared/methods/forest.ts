import { countDraws } from '../batches.ts';
import { count } from '../findings/numbers.ts';
import {
  costOfWalk,
  LARGEST_BUFFER,
  memoryFactor,
  type MethodDescriptor,
  stepsToSecond,
  type Workload,
} from './descriptor.ts';

/** Rows are made in batches: the `most` for one draw's levels, and less where several draws share a walk. */
export const FOREST_BYTES = { most: 2 ** 30, shared: 2 ** 29 };

/** A network is sparse if its labelled people have fewer friends than this, on average. Its features get fewer bins. */
export const SPARSE_FRIENDS = 10;

/** Nanoseconds that a forest takes however few its rows. */
const FOREST_START = 1.3e7;
const MOST_FEATURES = 4096;
/** Leaves room under the 2^24 rows of a table for the luck of a draw. */
const MOST_ON_ONE_SIDE = 16_000_000;

const countFeatures = ({ friendFields, ownFields, classes }: Workload, depth = 3): number =>
  depth * (1 + friendFields) + classes.length + ownFields;

export const forest: MethodDescriptor = {
  name: 'Random Forest',
  inASentence: 'the forest',
  description:
    'The papers’ method. It counts the visible profiles at each distance from a person, and friends weighted by friends in common, and makes one guess.',
  settings: ['trees', 'bins', 'engine'],

  cost(batch, workload, { trees, engine }) {
    const { people, links, labelled, friendFields, classes } = workload;
    const { experiment, levels, sharing, repeats } = batch;
    const features = countFeatures(workload, experiment === 'partial' ? 3 : 2);
    const friends = (2 * links) / people;
    // The outline has only everyone's friends, which stand in for the labelled people's.
    const perFeature = (friends < SPARSE_FRIENDS ? 1 : 2.5) * (1 + classes.length / 16);
    const grow = (rows: number): number =>
      engine === 'builtin'
        ? FOREST_START + trees * rows * Math.log2(rows + 2) * (2 + perFeature * Math.sqrt(features))
        : trees * 30 * rows ** 2 * features;
    const guess = (rows: number): number => trees * rows * 1.4 * Math.log2(labelled + 2);
    const write = (rows: number): number => rows * (4 * features + 2 * friends);

    if (experiment === 'partial') {
      const draws = countDraws(batch);
      const walks = Math.min(draws, Math.ceil((draws * levels.length * labelled * features) / FOREST_BYTES.shared));
      const terms = (draws / walks) * levels.length * friendFields;
      // Narrow profiles lie side by side. A person shows about one in five of the other columns' values.
      const words = Math.min((3 * draws) / walks, terms / 16);
      const shown = labelled + (people * (friendFields - classes.length)) / 5;
      const holders = (draws / walks) * levels.at(-1)! * shown;
      const binning = draws * levels.length * (200_000 * features + write(labelled));
      return {
        shared: walks * costOfWalk(workload, { words, terms, holders }) + binning,
        trial: (level) => grow(level * labelled) + guess((1 - level) * labelled),
      };
    }
    const atSize = (size: number): number => {
      const rows = (1 - size) * labelled * Math.min(sharing.length * repeats, 1 + (size * friends) ** 1.5);
      const walks =
        size * labelled + Math.min(rows / 2, friendFields > classes.length ? rows : 2 * labelled * (1 - size));
      const reading = walks * (2000 + 3 * stepsToSecond(workload, size)) * memoryFactor(workload);
      return reading + write(size * labelled + rows) + grow(size * labelled) + guess(rows);
    };
    return { shared: 0, trial: (size) => atSize(size) / (sharing.length * repeats) };
  },

  refusal(workload, { levels }) {
    const { attribute, labelled } = workload;
    const features = countFeatures(workload);
    if (features > MOST_FEATURES) {
      return `These columns make ${count(features)} features, and the limit is ${count(MOST_FEATURES)}. Choose fewer.`;
    }
    // Rows are padded, and groups that are never scored have a feature too.
    const most = Math.floor(LARGEST_BUFFER / (features + 5));
    if (labelled > most) {
      return `With ${features} features, a forest takes up to ${count(most)} labelled people, and "${attribute}" has ${count(labelled)}. Choose fewer feature columns, or merge classes.`;
    }
    return labelled * Math.max(levels.at(-1)!, 1 - levels[0]) > MOST_ON_ONE_SIDE
      ? `A forest trains on, or scores, up to ${count(MOST_ON_ONE_SIDE)} people, and "${attribute}" has ${count(labelled)} labelled. Choose levels nearer to 0.5.`
      : null;
  },
};
