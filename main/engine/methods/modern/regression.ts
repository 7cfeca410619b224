// Multinomial logistic regression, in which a class reads the common inputs and its own, but not those of other classes.
import { inverse } from 'ml-matrix';
import { times } from '../../arrays.ts';

/** A row of inputs is the `common` ones, the first of which is 1, and then those of each class. */
export interface Shape {
  classes: number;
  common: number;
  ofClass: number;
}

export const rowLength = ({ classes, common, ofClass }: Shape): number => common + classes * ofClass;

/** Weights are by class: for the common inputs, and then for its own. */
export const countWeights = ({ classes, common, ofClass }: Shape): number => classes * (common + ofClass);

export interface Examples {
  shape: Shape;
  inputs: Float32Array;
  labels: Uint8Array;
  /** For each class: how many people one of its examples stands for. */
  standsFor: number[];
}

/** The hot loops take so many rows side by side, and read each weight once for all. The last row stands in for any beyond it. */
const ABREAST = 4;

/** Where in a row the input for each weight is. */
export function placesOf({ classes, common, ofClass }: Shape): Int32Array {
  const places = times(classes, (label) => times(common + ofClass, (at) => (at < common ? at : at + label * ofClass)));
  return Int32Array.from(places.flat());
}

export interface Model {
  shape: Shape;
  places: Int32Array;
  weights: Float64Array;
}

/** Fills `probabilities`, by row and then class, for all the rows of `inputs`. */
export function predict({ shape, places, weights }: Model, inputs: Float32Array, probabilities: Float64Array): void {
  const { classes } = shape;
  const perClass = shape.common + shape.ofClass;
  const length = rowLength(shape);
  const last = inputs.length / length - 1;
  for (let row = 0; row <= last; row += ABREAST) {
    const row1 = Math.min(row + 1, last);
    const row2 = Math.min(row + 2, last);
    const row3 = Math.min(row + 3, last);
    const first0 = Math.imul(row, length);
    const first1 = Math.imul(row1, length);
    const first2 = Math.imul(row2, length);
    const first3 = Math.imul(row3, length);
    for (let label = 0, at = 0; label < classes; label++) {
      let score0 = 0;
      let score1 = 0;
      let score2 = 0;
      let score3 = 0;
      for (const end = at + perClass; at < end; at++) {
        const weight = weights[at];
        const place = places[at];
        score0 += weight * inputs[(first0 + place) | 0];
        score1 += weight * inputs[(first1 + place) | 0];
        score2 += weight * inputs[(first2 + place) | 0];
        score3 += weight * inputs[(first3 + place) | 0];
      }
      probabilities[row * classes + label] = score0;
      probabilities[row1 * classes + label] = score1;
      probabilities[row2 * classes + label] = score2;
      probabilities[row3 * classes + label] = score3;
    }
  }
  for (let row = 0; row <= last; row++) softmax(probabilities, row * classes, (row + 1) * classes);
}

function softmax(scores: Float64Array, from: number, to: number): void {
  let highest = -Infinity;
  let total = 0;
  for (let at = from; at < to; at++) if (scores[at] > highest) highest = scores[at];
  for (let at = from; at < to; at++) total += scores[at] = Math.exp(scores[at] - highest);
  for (let at = from; at < to; at++) scores[at] /= total;
}

/**
 * The weights with the least log loss plus `penalty` / 2 times their squares. Inputs are standardised for that, in place,
 * and the constants are drawn to the classes' shares, not to 0. It stops once a step gains under `tolerance` a person.
 */
export function fitRegression(examples: Examples, penalty: number, tolerance: number): Float64Array {
  const { shape, labels, standsFor } = examples;
  const perClass = shape.common + shape.ofClass;
  const sizes = standsFor.map(() => 0);
  for (const label of labels) sizes[label] += standsFor[label];
  const people = sizes.reduce((total, size) => total + size);
  const start = new Float64Array(countWeights(shape));
  sizes.forEach((size, label) => (start[label * perClass] = Math.log((size + 1e-6) / (people + 1e-6))));
  if (people === 0) return start;

  const { means, scales } = standardise(examples);
  const places = placesOf(shape);
  const objective = (weights: Float64Array, gradient: Float64Array): number => {
    let loss = logLoss(examples, { shape, places, weights }, gradient);
    for (let at = 0; at < weights.length; at++) {
      loss += (penalty / 2) * (weights[at] - start[at]) ** 2;
      gradient[at] += penalty * (weights[at] - start[at]);
    }
    return loss;
  };
  const curvatures = sizes.map((size) => size * (1 - size / people));
  const weights = minimise(objective, start, preconditioner(examples, places, curvatures, penalty), tolerance * people);

  for (let label = 0; label < shape.classes; label++) {
    for (let at = 1; at < perClass; at++) {
      const input = places[label * perClass + at];
      weights[label * perClass + at] *= scales[input];
      weights[label * perClass] -= weights[label * perClass + at] * means[input];
    }
  }
  return weights;
}

/** An input that varies by less than this share of its mean does so only by rounding. */
const ROUNDING = 1e-5;

function standardise({ shape, inputs, labels }: Examples): { means: Float64Array; scales: Float64Array } {
  const length = rowLength(shape);
  const [means, squares] = times(2, () => new Float64Array(length));
  for (let first = 0; first < inputs.length; first += length) {
    for (let at = 1; at < length; at++) means[at] += inputs[first + at] / labels.length;
  }
  for (let first = 0; first < inputs.length; first += length) {
    for (let at = 1; at < length; at++) squares[at] += (inputs[first + at] - means[at]) ** 2;
  }
  const scales = squares.map((sum, at) => {
    const deviation = Math.sqrt(sum / labels.length);
    return deviation > ROUNDING * (Math.abs(means[at]) + ROUNDING) ? 1 / deviation : 0;
  });
  for (let first = 0; first < inputs.length; first += length) {
    for (let at = 1; at < length; at++) inputs[first + at] = (inputs[first + at] - means[at]) * scales[at];
  }
  return { means, scales };
}

/** A class that is off by less than this adds nothing worth the time to the gradient. */
const NEGLIGIBLE = 1e-5;
/** So many rows stay in the cache between their prediction and their part of the gradient. */
const ROWS_AT_A_TIME = 16 * ABREAST;

function logLoss({ shape, inputs, labels, standsFor }: Examples, model: Model, gradient: Float64Array): number {
  const { classes } = shape;
  const errors = new Float64Array(ROWS_AT_A_TIME * classes);
  let loss = 0;
  gradient.fill(0);
  for (let from = 0; from < labels.length; from += ROWS_AT_A_TIME) {
    const rows = Math.min(ROWS_AT_A_TIME, labels.length - from);
    const some = inputs.subarray(from * rowLength(shape), (from + rows) * rowLength(shape));
    predict(model, some, errors.fill(0, rows * classes));
    for (let row = 0, at = 0; row < rows; row++) {
      const label = labels[from + row];
      const people = standsFor[label];
      loss -= people * Math.log(errors[at + label] + 1e-300);
      errors[at + label]--;
      for (const end = at + classes; at < end; at++) errors[at] *= people * +(Math.abs(errors[at]) >= NEGLIGIBLE);
    }
    addGradient(model, some, errors, gradient);
  }
  return loss;
}

/** `errors` is by row and then class, and 0 past the last row. */
function addGradient(
  { shape, places }: Model,
  inputs: Float32Array,
  errors: Float64Array,
  gradient: Float64Array,
): void {
  const { classes } = shape;
  const perClass = shape.common + shape.ofClass;
  const length = rowLength(shape);
  const last = inputs.length / length - 1;
  for (let row = 0; row <= last; row += ABREAST) {
    const first0 = Math.imul(row, length);
    const first1 = Math.imul(Math.min(row + 1, last), length);
    const first2 = Math.imul(Math.min(row + 2, last), length);
    const first3 = Math.imul(Math.min(row + 3, last), length);
    for (let label = 0; label < classes; label++) {
      const error0 = errors[row * classes + label];
      const error1 = errors[(row + 1) * classes + label];
      const error2 = errors[(row + 2) * classes + label];
      const error3 = errors[(row + 3) * classes + label];
      if (error0 === 0 && error1 === 0 && error2 === 0 && error3 === 0) continue;
      for (let at = label * perClass, end = at + perClass; at < end; at++) {
        const place = places[at];
        gradient[at] =
          gradient[at] +
          error0 * inputs[(first0 + place) | 0] +
          error1 * inputs[(first1 + place) | 0] +
          error2 * inputs[(first2 + place) | 0] +
          error3 * inputs[(first3 + place) | 0];
      }
    }
  }
}

/** The correlations of at most so many inputs of a class are undone, as seen in so many rows. */
const MOST_CORRELATED = 48;
const ROWS_LOOKED_AT = 400;

/** Signals say much the same, which slows a descent. This multiplies by each class's inverse curvature at the start. */
function preconditioner(
  { shape, inputs, labels }: Examples,
  places: Int32Array,
  curvatures: number[],
  penalty: number,
): (vector: Float64Array) => Float64Array {
  const perClass = shape.common + shape.ofClass;
  const correlated = times(perClass, (at) => at).filter(
    (at) => at >= shape.common || at < MOST_CORRELATED - shape.ofClass,
  );
  const rows = Math.min(ROWS_LOOKED_AT, labels.length);
  const columnOf = (input: number): Float64Array => {
    const column = new Float64Array(rows);
    for (let row = 0; row < rows; row++)
      column[row] = inputs[Math.floor((row * labels.length) / rows) * rowLength(shape) + input];
    return column;
  };
  const common = correlated.filter((at) => at < shape.common).map(columnOf);
  const amongCommon = common.map((a) => common.map((b) => dot(a, b)));
  const inverses = curvatures.map((curvature, label) => {
    const columns = [
      ...common,
      ...correlated.slice(common.length).map((at) => columnOf(places[label * perClass + at])),
    ];
    const matrix = columns.map((a, row) =>
      columns.map((b, column) => {
        const mean = (amongCommon[row]?.[column] ?? dot(a, b)) / rows;
        // An input that hardly varies in these rows still does in all of them.
        return row === column ? curvature * Math.max(1, mean) * 1.002 + penalty : curvature * mean;
      }),
    );
    return Float64Array.from(inverse(matrix).to1DArray());
  });
  return (vector) => {
    const result = new Float64Array(vector.length);
    inverses.forEach((matrix, label) => {
      const first = label * perClass;
      for (let at = first; at < first + perClass; at++) result[at] = vector[at] / (curvatures[label] + penalty);
      for (let row = 0, cell = 0; row < correlated.length; row++) {
        let sum = 0;
        for (let column = 0; column < correlated.length; column++)
          sum += matrix[cell++] * vector[first + correlated[column]];
        result[first + correlated[row]] = sum;
      }
    });
    return result;
  };
}

const MOST_STEPS = 60;
const REMEMBERED = 8;
const MOST_HALVINGS = 20;

/** L-BFGS (Nocedal 1980), halving each step until it gains enough. */
function minimise(
  objective: (point: Float64Array, gradient: Float64Array) => number,
  start: Float64Array,
  precondition: (vector: Float64Array) => Float64Array,
  tolerance: number,
): Float64Array {
  let [point, gradient]: Float64Array[] = [start.slice(), new Float64Array(start.length)];
  let loss = objective(point, gradient);
  /** The newest first. */
  const history: { step: Float64Array; change: Float64Array; product: number }[] = [];
  for (let count = 0, scale = 0.5; count < MOST_STEPS; count++) {
    let uphill: Float64Array = gradient.slice();
    const shares = history.map(({ step, change, product }) => {
      const share = dot(step, uphill) / product;
      addTo(uphill, -share, change);
      return share;
    });
    uphill = addTo(new Float64Array(start.length), scale, precondition(uphill));
    for (let at = history.length - 1; at >= 0; at--) {
      const { step, change, product } = history[at];
      addTo(uphill, shares[at] - dot(change, uphill) / product, step);
    }
    const slope = dot(gradient, uphill);
    if (!(slope > tolerance)) break;

    const before = { point, gradient, loss };
    gradient = new Float64Array(start.length);
    for (let halvings = 0, length = 1; halvings < MOST_HALVINGS; halvings++, length /= 2) {
      point = addTo(before.point.slice(), -length, uphill);
      loss = objective(point, gradient);
      if (loss <= before.loss - 1e-4 * length * slope) break;
    }
    const [step, change] = [addTo(point.slice(), -1, before.point), addTo(gradient.slice(), -1, before.gradient)];
    const product = dot(step, change);
    if (!(product > 0)) break;
    history.unshift({ step, change, product });
    history.splice(REMEMBERED);
    scale = product / dot(change, precondition(change));
  }
  return point;
}

function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += a[at] * b[at];
  return sum;
}

function addTo(target: Float64Array, factor: number, other: Float64Array): Float64Array {
  for (let at = 0; at < target.length; at++) target[at] += factor * other[at];
  return target;
}
