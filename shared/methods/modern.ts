import { count } from '../findings/numbers.ts';
import { memoryFactor, type MethodDescriptor } from './descriptor.ts';

export const FOLDS = 5;
/** One pass over the links serves so many lanes, each of which is a class with one fold hidden, or with none. */
export const LANES = 6;
/** The combiner has few weights, so a sample of about this many people, shared evenly among the classes, settles them. */
export const EXAMPLES = 12_000;
const FEWEST_HELD_OUT_OF_A_CLASS = 60;

/** The numbers that the method keeps on each member, in each edition: three, and five for each class but the last. */
export const DOSSIER = { head: 3, perClass: 5 };
export const dossierLength = (classes: number): number => DOSSIER.head + DOSSIER.perClass * (classes - 1);

/** One edition with a fold hidden and one without are always needed. Further ones are made while they fit in `usual`. */
export const DOSSIER_BYTES = { usual: 2 ** 30, most: 2.5e9 };

export const countPasses = (folds: number, classes: number): number => Math.ceil(((folds + 1) * (classes - 1)) / LANES);

/** As many folds as give the combiner its examples, and any more that need no further pass, as far as memory allows. */
export function countFolds(trainedByClass: number[], members: number): number {
  const classes = trainedByClass.length;
  const trained = trainedByClass.reduce((total, size) => total + size);
  const wanted = FOLDS * Math.max(EXAMPLES / trained, FEWEST_HELD_OUT_OF_A_CLASS / Math.min(...trainedByClass));
  let folds = Math.min(FOLDS, Math.ceil(wanted));
  while (folds < FOLDS && countPasses(folds + 1, classes) === countPasses(folds, classes)) folds++;
  return Math.max(1, Math.min(folds, Math.floor(DOSSIER_BYTES.usual / (4 * members * dossierLength(classes))) - 1));
}

export const modern: MethodDescriptor = {
  name: 'Modern method',
  inASentence: 'the modern method',
  description:
    'What an operator would use today. It learns from who the friends are and from how values spread along links, and gives each class a probability, so that people can be ranked.',
  settings: [],

  cost({ experiment, sharing, repeats, isControl }, workload) {
    const { people, links, labelled, friendFields, ownFields } = workload;
    const classes = workload.classes.length;
    const weights = classes * (13 + Math.min(16, classes) + friendFields - classes + ownFields);
    // With nothing to learn, the regression stops after a few steps.
    const fit = (isControl ? 11 : 55) * (weights + 10 * classes);
    const trial = (level: number): number => {
      const size = experiment === 'full' ? level : 1;
      const ends = 2 * links * size ** 2;
      const folds = countFolds(
        workload.classes.map((inClass) => inClass * level),
        size * people,
      );
      const trainedShare = (level * labelled) / (size * people);
      // Links are followed to anywhere in memory, and people mostly taken in order.
      const pass =
        ends * (18 + 25 * trainedShare) * memoryFactor(workload) +
        size * people * (250 + 1100 * trainedShare) * Math.sqrt(memoryFactor(workload));
      const read = (((2 * links * size) / people) * (20 + 2 * classes) + 90 * classes) * memoryFactor(workload);
      const combine = Math.min(EXAMPLES, (level * labelled * folds) / FOLDS) * (read + fit);
      const guess = (1 - level) * labelled * (read + weights);
      return (
        (countPasses(folds, classes) * pass) / (experiment === 'full' ? sharing.length * repeats : 1) +
        combine / (experiment === 'full' ? repeats : 1) +
        guess
      );
    };
    return { shared: 0, trial };
  },

  refusal({ attribute, people, classes: { length: classes } }) {
    const most = Math.floor(DOSSIER_BYTES.most / (2 * 4 * dossierLength(classes)));
    return people > most
      ? `With the ${classes} classes of "${attribute}", the modern method takes up to ${count(most)} people, and this network has ${count(people)}. Merge classes, or run the forest alone.`
      : null;
  },
};
