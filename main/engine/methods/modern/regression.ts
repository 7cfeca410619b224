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

/** Fills `probabilities` for the row at `inputs[first]`. */
export function predict(
  shape: Shape,
  weights: Float64Array,
  inputs: Float32Array,
  first: number,
  probabilities: Float64Array,
): void {
  const { classes, common, ofClass } = shape;
  let highest = -Infinity;
  for (let label = 0, weight = 0; label < classes; label++) {
    let score = 0;
    for (let at = first, end = first + common; at < end; at++) score += weights[weight++] * inputs[at];
    for (let at = first + common + label * ofClass, end = at + ofClass; at < end; at++)
      score += weights[weight++] * inputs[at];
    probabilities[label] = score;
    if (score > highest) highest = score;
  }
  let total = 0;
  for (let label = 0; label < classes; label++)
    total += probabilities[label] = Math.exp(probabilities[label] - highest);
  for (let label = 0; label < classes; label++) probabilities[label] /= total;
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
  const objective = (weights: Float64Array, gradient: Float64Array): number => {
    let loss = logLoss(examples, weights, gradient);
    for (let at = 0; at < weights.length; at++) {
      loss += (penalty / 2) * (weights[at] - start[at]) ** 2;
      gradient[at] += penalty * (weights[at] - start[at]);
    }
    return loss;
  };
  const curvatures = sizes.map((size) => size * (1 - size / people));
  const weights = minimise(objective, start, preconditioner(examples, curvatures, penalty), tolerance * people);

  for (let label = 0; label < shape.classes; label++) {
    for (let at = 1; at < perClass; at++) {
      const input = inputOf(shape, label, at);
      weights[label * perClass + at] *= scales[input];
      weights[label * perClass] -= weights[label * perClass + at] * means[input];
    }
  }
  return weights;
}

/** Where in a row the input for one of a class's weights is. */
const inputOf = ({ common, ofClass }: Shape, label: number, at: number): number =>
  at < common ? at : at + label * ofClass;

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

function logLoss(
  { shape, inputs, labels, standsFor }: Examples,
  weights: Float64Array,
  gradient: Float64Array,
): number {
  const { classes, common, ofClass } = shape;
  const probabilities = new Float64Array(classes);
  let loss = 0;
  gradient.fill(0);
  for (let row = 0, first = 0; row < labels.length; row++, first += rowLength(shape)) {
    predict(shape, weights, inputs, first, probabilities);
    const people = standsFor[labels[row]];
    loss -= people * Math.log(probabilities[labels[row]] + 1e-300);
    probabilities[labels[row]]--;
    for (let label = 0; label < classes; label++) {
      if (Math.abs(probabilities[label]) < NEGLIGIBLE) continue;
      const error = people * probabilities[label];
      let weight = label * (common + ofClass);
      for (let at = first, end = first + common; at < end; at++) gradient[weight++] += error * inputs[at];
      for (let at = first + common + label * ofClass, end = at + ofClass; at < end; at++)
        gradient[weight++] += error * inputs[at];
    }
  }
  return loss;
}

/** The correlations of at most so many inputs of a class are undone, as seen in so many rows. */
const MOST_CORRELATED = 48;
const ROWS_LOOKED_AT = 400;

/** Signals say much the same, which slows a descent. This multiplies by each class's inverse curvature at the start. */
function preconditioner(
  { shape, inputs, labels }: Examples,
  curvatures: number[],
  penalty: number,
): (vector: Float64Array) => Float64Array {
  const perClass = shape.common + shape.ofClass;
  const places = times(perClass, (at) => at).filter((at) => at >= shape.common || at < MOST_CORRELATED - shape.ofClass);
  const rows = Math.min(ROWS_LOOKED_AT, labels.length);
  const columnOf = (input: number): Float64Array => {
    const column = new Float64Array(rows);
    for (let row = 0; row < rows; row++)
      column[row] = inputs[Math.floor((row * labels.length) / rows) * rowLength(shape) + input];
    return column;
  };
  const common = places.filter((at) => at < shape.common).map(columnOf);
  const amongCommon = common.map((a) => common.map((b) => dot(a, b)));
  const inverses = curvatures.map((curvature, label) => {
    const columns = [...common, ...places.slice(common.length).map((at) => columnOf(inputOf(shape, label, at)))];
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
      for (let row = 0, cell = 0; row < places.length; row++) {
        let sum = 0;
        for (let column = 0; column < places.length; column++) sum += matrix[cell++] * vector[first + places[column]];
        result[first + places[row]] = sum;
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
