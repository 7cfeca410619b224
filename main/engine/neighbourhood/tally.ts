import { MOST_LEVELS } from '../../../shared/settings.ts';
import { lowestBit, scratchIntegers } from '../arrays.ts';
import { floatsOf, type Records } from '../network/profiles.ts';

const LEVEL_BITS = 5;

/** What a person shows, in one integer: their record, and the first level at which it is visible. */
export const shownFrom = (record: number, level: number): number => (record << LEVEL_BITS) | level;
export const levelOf = (shown: number): number => shown & ((1 << LEVEL_BITS) - 1);

/** Records to sum, and who shows which. */
export interface Sheet extends Records {
  /** Only so many of a record's bits are read. */
  bits: number;
  levels: number;
  /** By person, from `shownFrom`; a first level of `levels` means never. Null if all are visible, at the one level. */
  shown: Int32Array | null;
}

/** People are taken this many at a time. Not a power of two, which would put all levels in one cache set. */
const CHUNK = 2000;
/** Fewer where a record has more words than a cache line, so that theirs stay in the cache from one word to the next. */
const CHUNK_OF_LONG_RECORDS = 496;
const WORDS_PER_LINE = 16;
/** Under this many people, visiting each set bit is cheaper than unpacking 32 lanes. */
const FEW = 6;
/** From this many people on, it pays to add their bits eight people at a time. */
const MANY = 96;
const LOW_BIT_OF_EACH_NIBBLE = 0x11111111;
const LOW_NIBBLES = 0x0f0f0f0f;

// Fixed scratch space, which the compiler can address directly.
/** Where records start: a chunk for each level and for "never", then one to sort from. */
const UNSORTED = (MOST_LEVELS + 1) * CHUNK;
const byLevel = new Int32Array(UNSORTED + CHUNK);
const levelEnd = new Int32Array(MOST_LEVELS + 1);
/** Never more than a lane of one byte can count. */
const gathered = new Int32Array(255);
const byteLanes = scratchIntegers(8);

/** Sums the records of a set of people, apart for each level at which they become visible. */
export class Tally {
  /** By level, then bit of the record. */
  readonly counts: Int32Array;
  /** By level, then number of the record. */
  readonly sums: Float64Array;
  readonly #sheet: Sheet;
  readonly #floats: Float32Array;

  constructor(sheet: Sheet) {
    const { levels, words, numerics } = sheet;
    this.#sheet = sheet;
    this.#floats = floatsOf(sheet.records);
    this.counts = new Int32Array(levels * words * 32);
    this.sums = new Float64Array(levels * numerics);
  }

  /** Replaces the sums with those of `people[from]` up to `people[to]`. */
  set(people: Int32Array, from: number, to: number): void {
    const { counts, sums } = this;
    const { shown, recordOf, levels, stride } = this.#sheet;
    for (let at = 0; at < counts.length; at++) counts[at] = 0;
    for (let at = 0; at < sums.length; at++) sums[at] = 0;
    const chunk = stride > WORDS_PER_LINE ? CHUNK_OF_LONG_RECORDS : CHUNK;
    for (; from < to; from += chunk) {
      const count = Math.min(chunk, to - from);
      if (shown === null) {
        lookUp(recordOf, people, from, count, stride);
        if (stride > WORDS_PER_LINE) fetchRecords(this.#sheet, count);
        this.#addAtLevel(0, UNSORTED, UNSORTED + count);
        continue;
      }
      lookUp(shown, people, from, count, 1);
      sortByLevel(count, levels, stride);
      for (let level = 0; level < levels; level++) this.#addAtLevel(level, level * CHUNK, levelEnd[level]);
    }
  }

  /** Adds another tally's people, or takes them away. */
  include(other: Tally, sign: 1 | -1): void {
    const { counts, sums } = this;
    for (let at = 0; at < counts.length; at++) counts[at] += sign * other.counts[at];
    for (let at = 0; at < sums.length; at++) sums[at] += sign * other.sums[at];
  }

  /** Replaces the counts with those of the first `size` people, each of whom counts as often as their weight. */
  setWeighted(people: Int32Array, weights: Int32Array, size: number): void {
    const { counts } = this;
    const { shown, recordOf, levels } = this.#sheet;
    for (let at = 0; at < counts.length; at++) counts[at] = 0;
    for (let at = 0; at < size; at++) {
      if (weights[at] === 0) continue;
      const level = shown === null ? 0 : levelOf(shown[people[at]]);
      if (level < levels) this.#addBits(level, recordOf[people[at]], weights[at]);
    }
  }

  #addBits(level: number, record: number, weight: number): void {
    const { counts } = this;
    const { records, stride, words } = this.#sheet;
    for (let word = 0, first = level * words * 32; word < words; word++, first += 32) {
      for (let bits = records[record * stride + word]; bits !== 0; bits &= bits - 1)
        counts[first + lowestBit(bits)] += weight;
    }
  }

  /** Adds so many people who show one record, at the first level. */
  addRecord(record: number, people: number): void {
    const { stride, words, numerics } = this.#sheet;
    this.#addBits(0, record, people);
    for (let numeric = 0; numeric < numerics; numeric++) {
      this.sums[numeric] += people * this.#floats[record * stride + words + numeric];
    }
  }

  #addAtLevel(level: number, from: number, to: number): void {
    if (from === to) return;
    const { records, words, numerics } = this.#sheet;
    const inEights = to - from < MANY ? 0 : (to - from) & ~7;
    const rest = to - from - inEights;
    for (let word = 0; word < words; word++) {
      const first = (level * words + word) * 32;
      if (inEights > 0) countBitsInEights(this.counts, first, records, word, from, from + inEights);
      gather(records, word, from + inEights, rest);
      if (rest < FEW) countBitsOneByOne(this.counts, first, rest);
      else countBitsInLanes(this.counts, first, rest, 1);
    }
    for (let numeric = 0; numeric < numerics; numeric++) {
      this.sums[level * numerics + numeric] += sumFloats(this.#floats, words + numeric, from, to);
    }
  }
}

function sumFloats(floats: Float32Array, word: number, from: number, to: number): number {
  let sum = 0;
  for (let at = from | 0; at < to; at++) sum += floats[(byLevel[at] + word) | 0];
  return sum;
}

function lookUp(table: Int32Array, people: Int32Array, from: number, count: number, factor: number): void {
  for (let at = 0; at < count; at++) byLevel[UNSORTED + at] = Math.imul(table[people[(from + at) | 0]], factor);
}

/** Reads each cache line of the records that were looked up, in a loop so short that its misses overlap. */
function fetchRecords({ records, stride }: Sheet, count: number): void {
  let fetched = 0;
  for (let at = UNSORTED; at < UNSORTED + count; at++) {
    for (let word = byLevel[at], end = word + stride; word < end; word += WORDS_PER_LINE) fetched ^= records[word];
  }
  gathered[0] = fetched;
}

function sortByLevel(count: number, levels: number, stride: number): void {
  for (let level = 0; level <= levels; level++) levelEnd[level] = level * CHUNK;
  for (let at = 0; at < count; at++) {
    const shown = byLevel[UNSORTED + at];
    byLevel[levelEnd[levelOf(shown)]++] = Math.imul(shown >>> LEVEL_BITS, stride);
  }
}

function gather(records: Int32Array, word: number, from: number, count: number): void {
  for (let at = 0; at < count; at++) gathered[at] = records[(byLevel[(from + at) | 0] + word) | 0];
}

/** Harley and Seal's adder: the ones, twos and fours of all 32 counts are a word each, and only the eights are kept. */
function countBitsInEights(
  counts: Int32Array,
  first: number,
  records: Int32Array,
  word: number,
  from: number,
  to: number,
): void {
  let ones = 0;
  let twos = 0;
  let fours = 0;
  gathered.fill(0);
  for (let at = from | 0; at < to; at += 4) {
    const a = records[(byLevel[at] + word) | 0];
    const b = records[(byLevel[at + 1] + word) | 0];
    const c = records[(byLevel[at + 2] + word) | 0];
    const d = records[(byLevel[at + 3] + word) | 0];
    const twosOfAB = (a & b) | ((a ^ b) & ones);
    ones ^= a ^ b;
    const twosOfCD = (c & d) | ((c ^ d) & ones);
    ones ^= c ^ d;
    const carried = (twosOfAB & twosOfCD) | ((twosOfAB ^ twosOfCD) & twos);
    twos ^= twosOfAB ^ twosOfCD;
    // Of two fours in a row, at most one carries, so they can share a word.
    gathered[(at - from) >> 3] |= fours & carried;
    fours ^= carried;
  }
  countBitsInLanes(counts, first, (to - from) >> 3, 8);
  for (let bit = 0; bit < 32; bit++) {
    counts[first + bit] += ((ones >> bit) & 1) + 2 * ((twos >> bit) & 1) + 4 * ((fours >> bit) & 1);
  }
}

function countBitsOneByOne(counts: Int32Array, first: number, count: number): void {
  for (let at = 0; at < count; at++) {
    for (let bits = gathered[at]; bits !== 0; bits &= bits - 1) counts[first + lowestBit(bits)]++;
  }
}

/** Four additions count all 32 bits of a word, in lanes of four bits. Before those overflow, they spill into bytes. */
function countBitsInLanes(counts: Int32Array, first: number, count: number, each: number): void {
  for (let at = 0; at < count;) {
    let lanes0 = 0;
    let lanes1 = 0;
    let lanes2 = 0;
    let lanes3 = 0;
    for (const end = Math.min(count, at + 15); at < end; at++) {
      const bits = gathered[at];
      lanes0 = (lanes0 + (bits & LOW_BIT_OF_EACH_NIBBLE)) | 0;
      lanes1 = (lanes1 + ((bits >> 1) & LOW_BIT_OF_EACH_NIBBLE)) | 0;
      lanes2 = (lanes2 + ((bits >> 2) & LOW_BIT_OF_EACH_NIBBLE)) | 0;
      lanes3 = (lanes3 + ((bits >> 3) & LOW_BIT_OF_EACH_NIBBLE)) | 0;
    }
    spill(0, lanes0);
    spill(1, lanes1);
    spill(2, lanes2);
    spill(3, lanes3);
  }
  for (let bit = 0; bit < 32; bit++) counts[first + bit] += each * ((byteLanes[bit & 7] >> (bit & 24)) & 255);
  for (let lane = 0; lane < 8; lane++) byteLanes[lane] = 0;
}

function spill(lane: number, nibbles: number): void {
  byteLanes[lane] += nibbles & LOW_NIBBLES;
  byteLanes[lane + 4] += (nibbles >> 4) & LOW_NIBBLES;
}
