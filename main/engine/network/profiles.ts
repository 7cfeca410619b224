import { MOST_CLASSES } from '../../../shared/settings.ts';
import { countCodes, times } from '../arrays.ts';
import { findDuplicates } from '../duplicate-rows.ts';
import { sharedArray } from '../parallel/shared-memory.ts';
import { groupsOf, poolClasses } from './classes.ts';
import { type CategoricalColumn, type Column, MISSING } from './network.ts';

/** What people show, packed so that one cache line holds a record: words of bits, then floats. */
export interface Records {
  records: Int32Array;
  recordOf: Int32Array;
  stride: number;
  words: number;
  /** The floats that are read from friends. Own fields may follow them. */
  numerics: number;
}

/**
 * A bit for every counted value, the attribute's groups leading, and a float for every numeric column. A missing
 * number is 0, so that sums need not test for it. People with the same profile share a record, so that the few there are
 * stay in the cache.
 */
export interface Profiles extends Records {
  /** The bits that are read from friends. Then comes one for each float, set if it is not missing, and then own fields. */
  counters: number;
  /** Each person's class, or unscored group after the classes, or MISSING. */
  groups: Int8Array;
  groupCount: number;
  /** The bits and floats that may be read from a person's own profile. */
  ownCounters: number[];
  ownNumerics: number[];
}

/** A column as something to count among neighbours: each person's code switches on some of its counters. */
interface Counters {
  count: number;
  ofCode: number[][];
}

function countersOf(column: Exclude<Column, { kind: 'numeric' }>, smallestGroup: number): Counters {
  if (column.kind === 'categorical') {
    const { groupOf, summary } = poolClasses(column, smallestGroup);
    const count = summary.classes.length + summary.unscored.length;
    return { count, ofCode: groupOf.map((group) => (group === MISSING ? [] : [group])) };
  }
  const people = times(column.values.length, () => 0);
  countCodes(column.codes, column.sets.length).forEach((count, set) => {
    for (const value of column.sets[set]) people[value] += count;
  });
  let count = 0;
  const counterOf = people.map((size) => (size >= smallestGroup ? [count++] : []));
  return { count, ofCode: column.sets.map((set) => set.flatMap((value) => counterOf[value])) };
}

/** How many features the column adds at each distance; 0 if it has too many values, or no common one. */
export function featureCount(column: Column, smallestGroup: number): number {
  const count = column.kind === 'numeric' ? 1 : countersOf(column, smallestGroup).count;
  return count > MOST_CLASSES ? 0 : count;
}

export interface ProfileSource {
  attribute: CategoricalColumn;
  features: Column[];
  ownFields: Column[];
  /** Profile i is that of `order[i]`. */
  order: Int32Array;
  smallestGroup: number;
}

export function packProfiles({ attribute, features, ownFields, order, smallestGroup }: ProfileSource): Profiles {
  const ofFriends = new Set([attribute, ...features]);
  const columns = [...ofFriends, ...ownFields.filter((column) => !ofFriends.has(column))];
  const numeric = columns.filter((column) => column.kind === 'numeric');
  const counted = columns.filter((column) => column.kind !== 'numeric');
  const allCounters = counted.map((column) => countersOf(column, smallestGroup));
  const countBits = (some: Counters[]): number => some.reduce((total, { count }) => total + count, 0);
  const counters = countBits(allCounters.filter((_, at) => ofFriends.has(counted[at])));
  const words = Math.ceil((countBits(allCounters) + numeric.length) / 32);
  const stride = words + numeric.length;
  const records = new Int32Array(order.length * stride);
  const ownCounters: number[] = [];

  counted.forEach((column, at) => {
    const { count, ofCode } = allCounters[at];
    const first = countBits(allCounters.slice(0, at)) + (ofFriends.has(column) ? 0 : numeric.length);
    for (let word = first >> 5; word <= (first + count - 1) >> 5; word++) {
      const bitsOf = Int32Array.from(ofCode, (set) => bitsInWord(set, first, word));
      for (let person = 0; person < order.length; person++) {
        const code = column.codes[order[person]];
        if (code !== MISSING) records[person * stride + word] |= bitsOf[code];
      }
    }
    if (ownFields.includes(column)) ownCounters.push(...times(count, (own) => first + own));
  });

  const floats = floatsOf(records);
  numeric.forEach(({ numbers }, at) => {
    for (let person = 0; person < order.length; person++) {
      if (Number.isNaN(numbers[order[person]])) continue;
      floats[person * stride + words + at] = numbers[order[person]];
      records[person * stride + ((counters + at) >> 5)] |= 1 << (counters + at);
    }
  });

  const unordered = groupsOf(
    attribute,
    allCounters[0].ofCode.map(([group = MISSING]) => group),
  );
  const groups = sharedArray(Int8Array, order.length);
  for (let person = 0; person < order.length; person++) groups[person] = unordered[order[person]];
  return {
    ...keepDistinct(records, stride),
    stride,
    words,
    counters,
    numerics: numeric.filter((column) => ofFriends.has(column)).length,
    groups,
    groupCount: allCounters[0].count,
    ownCounters,
    ownNumerics: numeric.flatMap((column, at) => (ownFields.includes(column) ? [at] : [])),
  };
}

export const countOwnFields = ({ ownCounters, ownNumerics }: Profiles): number =>
  ownCounters.length + ownNumerics.length;

/** The profiles as an operator has them of people who never joined: with no fields of their own to read. */
export const withoutOwnFields = (profiles: Profiles): Profiles => ({ ...profiles, ownCounters: [], ownNumerics: [] });

/** Writes a person's own fields from `values[at]` on: 1 or 0 for each counted value, then each number or NaN. */
export function readOwnFields(
  profiles: Profiles,
  floats: Float32Array,
  person: number,
  values: Float32Array,
  at: number,
): void {
  const { records, recordOf, stride, words, counters, ownCounters, ownNumerics } = profiles;
  const record = recordOf[person] * stride;
  for (const counter of ownCounters) values[at++] = bitOf(records, record, counter);
  for (const numeric of ownNumerics)
    values[at++] = bitOf(records, record, counters + numeric) ? floats[record + words + numeric] : NaN;
}

/** One bit of the record that starts at `records[record]`. */
export const bitOf = (records: Int32Array, record: number, bit: number): number =>
  (records[record + (bit >> 5)] >> bit) & 1;

function keepDistinct(all: Int32Array, stride: number): Pick<Profiles, 'records' | 'recordOf'> {
  const recordOf = sharedArray(Int32Array, all.length / stride);
  findDuplicates(all, stride, recordOf);
  let kept = 0;
  for (let person = 0; person < recordOf.length; person++) {
    const isFirst = recordOf[person] === person;
    if (isFirst) all.copyWithin(kept * stride, person * stride, (person + 1) * stride);
    recordOf[person] = isFirst ? kept++ : recordOf[recordOf[person]];
  }
  const records = sharedArray(Int32Array, kept * stride);
  records.set(all.subarray(0, records.length));
  return { records, recordOf };
}

export const floatsOf = (records: Int32Array): Float32Array =>
  new Float32Array(records.buffer, records.byteOffset, records.length);

const bitsInWord = (set: number[], first: number, word: number): number =>
  set.reduce((bits, counter) => ((first + counter) >> 5 === word ? bits | (1 << (first + counter)) : bits), 0);
