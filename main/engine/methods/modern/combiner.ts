// Turns signals into probabilities, and those into one guess. All of it is learnt from folds that were held out.
import { EXAMPLES } from '../../../../shared/methods/modern.ts';
import { NEAR_CERTAIN, SMALLEST_GROUP } from '../../../../shared/settings.ts';
import { indicesWhere, times } from '../../arrays.ts';
import { defineKernel } from '../../parallel/pool.ts';
import type { Workspace } from '../../parallel/shared-memory.ts';
import { shuffle } from '../../random.ts';
import { kappa } from '../../statistics/kappa.ts';
import { foldOf } from './dossiers.ts';
import { countWeights, type Examples, fitRegression, placesOf, predict, rowLength, type Shape } from './regression.ts';
import { evenOutPropagation, propagatedMass, shapeOf, type Sight, SignalReader } from './signals.ts';

const FEWEST_OF_A_CLASS = 200;
const PENALTY = 1;
const TOLERANCE = 2e-5;
/** A guess is the class with the highest probability over its share to one of these powers. */
const LEANS = [0, 0.25, 0.5, 0.75, 1];

/** In shared memory, where one thread trains it and all read it. */
export interface Combiner {
  weights: Float64Array;
  typicalMass: Float64Array;
  /** These three are by class. */
  shares: Float64Array;
  leanings: Float64Array;
  certainFrom: Float64Array;
}

export function allocateCombiner(shape: Shape, name: string, workspace: Workspace): Combiner {
  const array = (part: string, length: number): Float64Array =>
    workspace.array(`${name} ${part}`, Float64Array, length);
  const [shares, leanings, certainFrom] = ['shares', 'leanings', 'certain'].map((part) => array(part, shape.classes));
  return {
    weights: array('weights', countWeights(shape)),
    typicalMass: array('mass', 1),
    shares,
    leanings,
    certainFrom,
  };
}

export const trainCombiners = defineKernel('trainCombiners', (all: { sight: Sight; combiner: Combiner }[], queue) => {
  for (const at of queue.each(all.length)) train(all[at].sight, all[at].combiner);
});

function train(sight: Sight, combiner: Combiner): void {
  const examples = heldOutExamples(sight);
  const { shape, inputs, labels, standsFor } = examples;
  const { classes } = shape;
  const length = rowLength(shape);
  let mass = 0;
  labels.forEach((_, row) => (mass += propagatedMass(shape, inputs, row * length) / labels.length));
  labels.forEach((_, row) => evenOutPropagation(shape, mass, inputs, row * length));
  combiner.typicalMass[0] = mass;
  combiner.weights.set(fitRegression({ ...examples, inputs: inputs.slice() }, PENALTY, TOLERANCE));

  const exact = new Float64Array(labels.length * classes);
  predict({ shape, places: placesOf(shape), weights: combiner.weights }, inputs, exact);
  const probabilities = new Float32Array(exact);
  const actual = times(classes, () => 0);
  for (const label of labels) actual[label] += standsFor[label];
  const people = actual.reduce((total, size) => total + size);
  combiner.shares.set(actual.map((size) => size / Math.max(1, people)));

  let best = -Infinity;
  for (const lean of LEANS) {
    const leanings = combiner.shares.map((share) => (share > 0 ? share ** -lean : 0));
    const [hits, guessed] = times(2, () => times(classes, () => 0));
    labels.forEach((label, row) => {
      const guess = likeliest(probabilities, row * classes, leanings);
      guessed[guess] += standsFor[label];
      if (guess === label) hits[label] += standsFor[label];
    });
    const score = kappa({ people, hits, actual, guessed }) ?? 0;
    if (score > best) combiner.leanings.set(leanings);
    best = Math.max(best, score);
  }
  combiner.certainFrom.set(times(classes, (label) => certainFrom(examples, probabilities, label)));
}

/** People of the folds that were hidden in turn, each read from the edition that hides them. */
function heldOutExamples(sight: Sight): Examples {
  const { known, classes, folds, foldStream } = sight.knowledge;
  const shape = shapeOf(sight.profiles, classes);
  const heldOut = indicesWhere(known.length, (member) => known[member] >= 0 && foldOf(foldStream, member) < folds);
  const most = Math.max(FEWEST_OF_A_CLASS, Math.ceil(EXAMPLES / classes));
  const capacity = Math.min(heldOut.length, most * classes);
  const [inputs, labels] = [new Float32Array(capacity * rowLength(shape)), new Uint8Array(capacity)];
  const [all, tried, taken] = times(3, () => times(classes, () => 0));

  const reader = new SignalReader(sight);
  let rows = 0;
  for (const person of shuffle(heldOut, ~foldStream)) {
    const label = known[person];
    all[label]++;
    if (taken[label] === most) continue;
    tried[label]++;
    if (!reader.read(person, foldOf(foldStream, person), inputs, rows * rowLength(shape))) continue;
    taken[label]++;
    labels[rows++] = label;
  }
  const standsFor = all.map((count, label) => count / Math.max(1, tried[label]));
  return { shape, inputs: inputs.subarray(0, rows * rowLength(shape)), labels: labels.subarray(0, rows), standsFor };
}

function likeliest(probabilities: Float32Array, first: number, leanings: Float64Array): number {
  let best = 0;
  for (let label = 1; label < leanings.length; label++) {
    if (probabilities[first + label] * leanings[label] > probabilities[first + best] * leanings[best]) best = label;
  }
  return best;
}

/** The lowest probability above which the examples are of the class with near-certain precision, and not just a few. */
function certainFrom(
  { shape: { classes }, labels, standsFor }: Examples,
  probabilities: Float32Array,
  label: number,
): number {
  const of = (row: number): number => probabilities[row * classes + label];
  // Those who are less likely than not would only water the flags down.
  const rows = indicesWhere(labels.length, (row) => of(row) > 0.5).sort((a, b) => of(b) - of(a));
  let [hits, flagged, lowest] = [0, 0, Infinity];
  rows.forEach((row, at) => {
    flagged += standsFor[labels[row]];
    if (labels[row] === label) hits += standsFor[label];
    const endsTie = at + 1 === rows.length || of(rows[at + 1]) < of(row);
    if (endsTie && at + 1 >= SMALLEST_GROUP && hits >= NEAR_CERTAIN * flagged) lowest = of(row);
  });
  return lowest;
}

interface GuessTask {
  sight: Sight;
  combiner: Combiner;
  people: Int32Array;
  guesses: Uint8Array;
  /** By class, then person. */
  probabilities: Float32Array;
}

const PEOPLE_AT_A_TIME = 64;

/** Someone with too short a row gets no guess, and ranks as an average person. */
export const guessPeople = defineKernel('guessPeople', (task: GuessTask, queue) => {
  const { sight, combiner, people, guesses, probabilities } = task;
  const { classes, folds } = sight.knowledge;
  const shape = shapeOf(sight.profiles, classes);
  const reader = new SignalReader(sight);
  const model = { shape, places: placesOf(shape), weights: combiner.weights };
  const length = rowLength(shape);
  const inputs = new Float32Array(PEOPLE_AT_A_TIME * length);
  const [exact, rounded] = [new Float64Array(PEOPLE_AT_A_TIME * classes), new Float32Array(classes)];
  for (const [from, to] of queue.ranges(people.length, PEOPLE_AT_A_TIME)) {
    let rows = 0;
    for (let at = from; at < to; at++) {
      const isSeen = reader.read(people[at], folds, inputs, rows * length);
      if (isSeen) evenOutPropagation(shape, combiner.typicalMass[0], inputs, rows++ * length);
      guesses[at] = isSeen ? 0 : classes;
    }
    predict(model, inputs.subarray(0, rows * length), exact);
    for (let at = from, next = 0; at < to; at++) {
      const isSeen = guesses[at] !== classes;
      for (let label = 0; label < classes; label++) {
        probabilities[label * people.length + at] = rounded[label] = isSeen ? exact[next++] : combiner.shares[label];
      }
      if (isSeen) guesses[at] = likeliest(rounded, 0, combiner.leanings);
    }
  }
});
