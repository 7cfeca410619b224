// Six vectors at a time, side by side, so that one pass over the links serves six folds or classes. The loops are
// unrolled because six sums in registers cost little more than one.
import { LANES } from '../../../../shared/methods/modern.ts';

/** Row r holds the people `friends[from[r]]` up to `friends[to[r]]`. */
export interface Rows {
  friends: Int32Array;
  from: Int32Array;
  to: Int32Array;
}

interface Weights {
  ofRow: Float32Array;
  ofPerson: Float32Array;
}

/** Sets each row of `sums` to the sum of its people's `values`. */
export function sumOverRows(rows: Rows, values: Float32Array, sums: Float32Array): void {
  for (let row = 0, end; row < rows.to.length; row = end) {
    end = fetchAhead(rows, row, values);
    sumBlock(rows, row, end, values, sums);
  }
}

function sumBlock(
  { friends, from, to }: Rows,
  row: number,
  endRow: number,
  values: Float32Array,
  sums: Float32Array,
): void {
  for (; row < endRow; row++) {
    let sum0 = 0;
    let sum1 = 0;
    let sum2 = 0;
    let sum3 = 0;
    let sum4 = 0;
    let sum5 = 0;
    for (let link = from[row], end = to[row]; link < end; link++) {
      const at = placeOf(friends[link]);
      sum0 += values[at];
      sum1 += values[at + 1];
      sum2 += values[at + 2];
      sum3 += values[at + 3];
      sum4 += values[at + 4];
      sum5 += values[at + 5];
    }
    const at = placeOf(row);
    sums[at] = sum0;
    sums[at + 1] = sum1;
    sums[at + 2] = sum2;
    sums[at + 3] = sum3;
    sums[at + 4] = sum4;
    sums[at + 5] = sum5;
  }
}

/** The transpose, with weights: each person's `sums` become those of their rows' `values`, times both weights. */
export function spreadFromRows(rows: Rows, weights: Weights, values: Float32Array, sums: Float32Array): void {
  sums.fill(0);
  for (let row = 0, end; row < rows.to.length; row = end) {
    end = fetchAhead(rows, row, sums, weights.ofPerson);
    spreadBlock(rows, row, end, weights, values, sums);
  }
}

function spreadBlock(
  { friends, from, to }: Rows,
  row: number,
  endRow: number,
  { ofRow, ofPerson }: Weights,
  values: Float32Array,
  sums: Float32Array,
): void {
  for (; row < endRow; row++) {
    const first = placeOf(row);
    const value0 = ofRow[row] * values[first];
    const value1 = ofRow[row] * values[first + 1];
    const value2 = ofRow[row] * values[first + 2];
    const value3 = ofRow[row] * values[first + 3];
    const value4 = ofRow[row] * values[first + 4];
    const value5 = ofRow[row] * values[first + 5];
    for (let link = from[row], end = to[row]; link < end; link++) {
      const weight = ofPerson[friends[link]];
      const at = placeOf(friends[link]);
      sums[at] += weight * value0;
      sums[at + 1] += weight * value1;
      sums[at + 2] += weight * value2;
      sums[at + 3] += weight * value3;
      sums[at + 4] += weight * value4;
      sums[at + 5] += weight * value5;
    }
  }
}

/** For each lane. */
export function dot(a: Float32Array, b: Float32Array): Float64Array {
  let sum0 = 0;
  let sum1 = 0;
  let sum2 = 0;
  let sum3 = 0;
  let sum4 = 0;
  let sum5 = 0;
  for (let row = 0, rows = a.length / LANES; row < rows; row++) {
    const at = placeOf(row);
    sum0 += a[at] * b[at];
    sum1 += a[at + 1] * b[at + 1];
    sum2 += a[at + 2] * b[at + 2];
    sum3 += a[at + 3] * b[at + 3];
    sum4 += a[at + 4] * b[at + 4];
    sum5 += a[at + 5] * b[at + 5];
  }
  return Float64Array.of(sum0, sum1, sum2, sum3, sum4, sum5);
}

/** Sets `result` to a + factor · b, with a factor for each lane. */
export function combine(result: Float32Array, a: Float32Array, factors: Float64Array, b: Float32Array): void {
  const factor0 = factors[0];
  const factor1 = factors[1];
  const factor2 = factors[2];
  const factor3 = factors[3];
  const factor4 = factors[4];
  const factor5 = factors[5];
  for (let row = 0, rows = a.length / LANES; row < rows; row++) {
    const at = placeOf(row);
    result[at] = a[at] + factor0 * b[at];
    result[at + 1] = a[at + 1] + factor1 * b[at + 1];
    result[at + 2] = a[at + 2] + factor2 * b[at + 2];
    result[at + 3] = a[at + 3] + factor3 * b[at + 3];
    result[at + 4] = a[at + 4] + factor4 * b[at + 4];
    result[at + 5] = a[at + 5] + factor5 * b[at + 5];
  }
}

/** Vectors of fewer bytes stay in the processor's caches. */
const CACHED_BYTES = 2 ** 23;
const LINKS_AHEAD = 512;
const ahead = new Int32Array(LINKS_AHEAD);
/** Only keeps the reads from being optimised away. */
const fetched = new Float64Array(1);

/**
 * Reads both ends of the lanes that the next rows need, in a loop so short that its cache misses overlap. On millions of
 * people that saves a third of the wait. Gives the first row that it left out.
 */
function fetchAhead({ friends, from, to }: Rows, row: number, values: Float32Array, weights?: Float32Array): number {
  if (values.byteLength < CACHED_BYTES) return Math.min(to.length, row + LINKS_AHEAD);
  let count = 0;
  for (; row < to.length && count < LINKS_AHEAD / 2; row++) {
    for (let link = from[row], end = to[row]; link < end && count < LINKS_AHEAD; link++) ahead[count++] = friends[link];
  }
  fetched[0] = readEnds(values, count) + (weights ? readWeights(weights, count) : 0);
  return row;
}

function readEnds(values: Float32Array, count: number): number {
  let sum = 0;
  for (let at = 0; at < count; at++) {
    const place = placeOf(ahead[at]);
    sum += values[place] + values[place + 5];
  }
  return sum;
}

function readWeights(weights: Float32Array, count: number): number {
  let sum = 0;
  for (let at = 0; at < count; at++) sum += weights[ahead[at]];
  return sum;
}

/** The mask changes no place, but tells V8 that adding a lane to it cannot overflow. */
const placeOf = (row: number): number => Math.imul(row, LANES) & 0x1fff_ffff;
