// Six vectors at a time, side by side, so that one pass over the links serves six folds or classes. The loops are
// unrolled because six sums in registers cost little more than one.
import { LANES } from '../../../../shared/methods/modern.ts';

/** Row r holds the people `friends[from[r]]` up to `friends[to[r]]`. */
export interface Rows {
  friends: Int32Array;
  from: Int32Array;
  to: Int32Array;
}

/** Sets each row of `sums` to the sum of its people's `values`. */
export function sumOverRows({ friends, from, to }: Rows, values: Float32Array, sums: Float32Array): void {
  for (let row = 0; row < to.length; row++) {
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
export function spreadFromRows(
  { friends, from, to }: Rows,
  weights: { ofRow: Float32Array; ofPerson: Float32Array },
  values: Float32Array,
  sums: Float32Array,
): void {
  const { ofRow, ofPerson } = weights;
  sums.fill(0);
  for (let row = 0; row < to.length; row++) {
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

/** The mask changes no place, but tells V8 that adding a lane to it cannot overflow. */
const placeOf = (row: number): number => Math.imul(row, LANES) & 0x1fff_ffff;
