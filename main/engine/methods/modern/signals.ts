import { dossierLength } from '../../../../shared/methods/modern.ts';
import { lowestBit } from '../../arrays.ts';
import type { Graph } from '../../network/network.ts';
import { bitOf, countOwnFields, floatsOf, type Profiles, readOwnFields } from '../../network/profiles.ts';
import { type Stream, uniformAt } from '../../random.ts';
import { HEAD, HIDDEN, type Knowledge, LABEL, LOG_DEGREE, PER_CLASS, SMOOTHING, SQUARED_WEIGHT } from './dossiers.ts';
import type { Shape } from './regression.ts';

/** Through whom the operator sees each person: their row. */
export interface Sight {
  knowledge: Knowledge;
  profiles: Profiles;
  uploads: Graph;
  /** A member is in a row if their draw from the stream is under the rate. */
  sharing: { stream: Stream; rate: number };
  /** Someone with a shorter row gets no prediction. */
  fewestUploaders: number;
}

/**
 * Of each class: its share in the row, the mean of the row's own shares, the propagated label and the regressions. Then
 * the first two again, times the root of the people behind them, since many friends say more than few.
 */
const OF_A_CLASS = 1 + PER_CLASS + 2;
const PROPAGATED = 2;
/** A constant, the row's length in two forms, its people's numbers of friends, and how many of them are visible. */
const OF_A_ROW = 5;
/** Every class also reads the shares of the first so many, which are the largest, since opposites may attract. */
const MOST_COMPARED = 16;

const countCompared = (classes: number): number => (classes > 2 ? Math.min(classes, MOST_COMPARED) : 0);

export function shapeOf(profiles: Profiles, classes: number): Shape {
  const ofFriends = profiles.counters - classes + 2 * profiles.numerics;
  const own = countOwnFields(profiles) + profiles.ownNumerics.length;
  return { classes, common: OF_A_ROW + countCompared(classes) + ofFriends + own, ofClass: OF_A_CLASS };
}

/** Sums the dossiers of a person's row into the combiner's inputs. */
export class SignalReader {
  readonly #sight: Sight;
  readonly #shape: Shape;
  readonly #floats: Float32Array;
  /** Laid out like a dossier. */
  readonly #sums: Float64Array;
  /** The row's people of each class, after the HIDDEN and those with NO_CLASS. */
  readonly #labels: Int32Array;
  #row = new Int32Array(0);

  constructor(sight: Sight) {
    const { classes } = sight.knowledge;
    this.#sight = sight;
    this.#shape = shapeOf(sight.profiles, classes);
    this.#floats = floatsOf(sight.profiles.records);
    this.#sums = new Float64Array(dossierLength(classes));
    this.#labels = new Int32Array(classes - HIDDEN);
  }

  /** Writes from `inputs[first]` on, by one edition of the dossiers. False if the person's row is too short. */
  read(person: number, edition: number, inputs: Float32Array, first: number): boolean {
    const { knowledge, profiles, fewestUploaders } = this.#sight;
    const { classes, common } = this.#shape;
    const size = this.#listRow(person);
    if (size < fewestUploaders) return false;
    this.#sumDossiers(knowledge.dossiers[edition], size);
    this.#writeClasses(knowledge.shares[edition], size, inputs, first + common);

    let at = first;
    const logSize = Math.log1p(size);
    inputs[at++] = 1;
    inputs[at++] = logSize;
    inputs[at++] = logSize * logSize;
    inputs[at++] = this.#sums[LOG_DEGREE] / (size + 1);
    const visibleAt = at++;
    for (let label = 0; label < countCompared(classes); label++)
      inputs[at++] = inputs[first + common + label * OF_A_CLASS];
    const visible = profiles.counters + profiles.numerics > classes ? this.#writeOtherColumns(size, inputs, at) : 0;
    inputs[visibleAt] = visible / (visible + 1);
    if (countOwnFields(profiles) > 0) this.#writeOwnFields(person, inputs, first + common);
    return true;
  }

  #listRow(person: number): number {
    const { uploads, knowledge, sharing } = this.#sight;
    const { start, friends } = uploads;
    const { stream, rate } = sharing;
    const members = knowledge.known.length;
    const end = start[person + 1];
    if (this.#row.length <= end - start[person]) this.#row = new Int32Array(2 * (end - start[person]) + 1);
    const row = this.#row;
    let size = 0;
    for (let link = start[person]; link < end && friends[link] < members; link++) {
      row[size] = friends[link];
      size += +(rate === 1 || uniformAt(stream, friends[link]) < rate);
    }
    return size;
  }

  #sumDossiers(dossiers: Float32Array, size: number): void {
    const row = this.#row;
    const sums = this.#sums;
    const labels = this.#labels;
    const { length } = sums;
    let logDegrees = 0;
    let squaredWeights = 0;
    for (let at = 0; at < labels.length; at++) labels[at] = 0;
    for (let at = 0; at < size; at++) {
      const dossier = Math.imul(row[at], length);
      labels[(dossiers[dossier + LABEL] | 0) - HIDDEN]++;
      logDegrees += dossiers[dossier + LOG_DEGREE];
      squaredWeights += dossiers[dossier + SQUARED_WEIGHT];
    }
    sums[LOG_DEGREE] = logDegrees;
    sums[SQUARED_WEIGHT] = squaredWeights;
    for (let place = HEAD; place < length; place += PER_CLASS) {
      let sum0 = 0;
      let sum1 = 0;
      let sum2 = 0;
      let sum3 = 0;
      let sum4 = 0;
      for (let at = 0; at < size; at++) {
        const from = (Math.imul(row[at], length) + place) | 0;
        sum0 += dossiers[from];
        sum1 += dossiers[from + 1];
        sum2 += dossiers[from + 2];
        sum3 += dossiers[from + 3];
        sum4 += dossiers[from + 4];
      }
      sums[place] = sum0;
      sums[place + 1] = sum1;
      sums[place + 2] = sum2;
      sums[place + 3] = sum3;
      sums[place + 4] = sum4;
    }
  }

  #writeClasses(shares: number[], size: number, inputs: Float32Array, first: number): void {
    const sums = this.#sums;
    const labels = this.#labels;
    const { classes } = this.#shape;
    const known = size - labels[0] - labels[1];
    for (let label = 0; label < classes; label++) {
      inputs[first + label * OF_A_CLASS] = (labels[label - HIDDEN] - known * shares[label]) / (known + SMOOTHING);
    }
    const perPerson = 1 / (size + 1);
    const perLength = size > 0 ? 1 / Math.sqrt(sums[SQUARED_WEIGHT]) : 0;
    for (let place = 0; place < PER_CLASS; place++) {
      const scale = place < PROPAGATED ? perPerson : perLength;
      let last = 0;
      for (let label = 0; label < classes - 1; label++) {
        last -= inputs[first + label * OF_A_CLASS + 1 + place] = scale * sums[HEAD + label * PER_CLASS + place];
      }
      inputs[first + (classes - 1) * OF_A_CLASS + 1 + place] = last;
    }
    for (let at = first; at < first + classes * OF_A_CLASS; at += OF_A_CLASS) {
      inputs[at + 1 + PER_CLASS] = inputs[at] * Math.sqrt(known + SMOOTHING);
      inputs[at + 2 + PER_CLASS] = inputs[at + 1] * Math.sqrt(size + 1);
    }
  }

  /** Each other value's share, and each number's mean, among the row's visible people. Gives how many those are. */
  #writeOtherColumns(size: number, inputs: Float32Array, first: number): number {
    const { known, classes } = this.#sight.knowledge;
    const { records, recordOf, stride, words, counters, numerics } = this.#sight.profiles;
    const firstNumber = first + counters - classes;
    for (let at = first; at < firstNumber + 2 * numerics; at++) inputs[at] = 0;
    let visible = 0;
    for (let at = 0; at < size; at++) {
      if (known[this.#row[at]] === HIDDEN) continue;
      visible++;
      const record = recordOf[this.#row[at]] * stride;
      for (let word = classes >> 5; 32 * word < counters; word++) {
        for (let bits = records[record + word]; bits !== 0; bits &= bits - 1) {
          const counter = 32 * word + lowestBit(bits);
          if (counter >= classes && counter < counters) inputs[first + counter - classes]++;
        }
      }
      for (let numeric = 0; numeric < numerics; numeric++) {
        inputs[firstNumber + 2 * numeric] += this.#floats[record + words + numeric];
        inputs[firstNumber + 2 * numeric + 1] += bitOf(records, record, counters + numeric);
      }
    }
    for (let at = first; at < firstNumber; at++) inputs[at] /= visible + 1;
    for (let at = firstNumber; at < firstNumber + 2 * numerics; at += 2) {
      inputs[at] /= Math.max(1, inputs[at + 1]);
      inputs[at + 1] = +(inputs[at + 1] > 0);
    }
    return visible;
  }

  /** They end at `end`, with a mark for each number that says whether it is missing. */
  #writeOwnFields(person: number, inputs: Float32Array, end: number): void {
    const { profiles } = this.#sight;
    const numbers = profiles.ownNumerics.length;
    readOwnFields(profiles, this.#floats, person, inputs, end - numbers - countOwnFields(profiles));
    for (let at = end - 2 * numbers; at < end - numbers; at++) {
      inputs[at + numbers] = +Number.isNaN(inputs[at]);
      if (Number.isNaN(inputs[at])) inputs[at] = 0;
    }
  }
}

/** How much of the labels propagation brought to a person, over all classes. */
export function propagatedMass({ classes, common }: Shape, inputs: Float32Array, first: number): number {
  let mass = 0;
  for (let label = 0; label < classes; label++)
    mass += Math.abs(inputs[first + common + label * OF_A_CLASS + PROPAGATED]);
  return mass;
}

/** Far from any label little arrives, yet its direction still tells. This evens it out, with the typical mass as a floor. */
export function evenOutPropagation(shape: Shape, typicalMass: number, inputs: Float32Array, first: number): void {
  const scale = 1 / (propagatedMass(shape, inputs, first) + typicalMass + 1e-30);
  for (let label = 0; label < shape.classes; label++)
    inputs[first + shape.common + label * OF_A_CLASS + PROPAGATED] *= scale;
}
