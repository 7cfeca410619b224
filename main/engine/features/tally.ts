import { MOST_LEVELS } from '../../../shared/settings.ts';
import { lowestBit, scratchIntegers } from '../arrays.ts';
import { floatsOf, type Profiles } from './profiles.ts';
import { levelOf, recordIn } from './visibility.ts';

/** People are sorted by level this many at a time. Not a power of two, which would put all levels in one cache set. */
const CHUNK = 2000;
/** The most people whose bits can be added up in lanes of one byte. */
const BATCH = 255;
/** Under this many people, visiting each set bit is cheaper than unpacking 32 lanes. */
const FEW = 6;
const LOW_BIT_OF_EACH_NIBBLE = 0x11111111;
const LOW_NIBBLES = 0x0f0f0f0f;

// Fixed scratch space, which the compiler can address directly.
/** A chunk of records for each level and for "never", then one to sort from. */
const UNSORTED = (MOST_LEVELS + 1) * CHUNK;
const byLevel = new Int32Array(UNSORTED + CHUNK);
const levelEnd = new Int32Array(MOST_LEVELS + 1);
const gathered = new Int32Array(BATCH);
const gatheredFloats = floatsOf(gathered);
const byteLanes = scratchIntegers(8);

/** Sums the profiles of a set of people, apart for each level at which they become visible. */
export class Tally {
  /** By level, then counter. */
  readonly counts: Int32Array;
  /** By level, then numeric column: the sum, and how many people had a value. */
  readonly sums: Float64Array;
  readonly valued: Int32Array;
  readonly #profiles: Profiles;
  readonly #levels: number;

  constructor(profiles: Profiles, levels: number) {
    this.#profiles = profiles;
    this.#levels = levels;
    this.counts = new Int32Array(levels * profiles.words * 32);
    this.sums = new Float64Array(levels * profiles.numerics);
    this.valued = new Int32Array(levels * profiles.numerics);
  }

  /** Replaces the sums with those of `shown[people[from]]` and on. With no `shown`, all are visible at level 0. */
  add(people: Int32Array, from: number, to: number, shown: Int32Array | null): void {
    const { counts, sums, valued } = this;
    for (let at = 0; at < counts.length; at++) counts[at] = 0;
    for (let at = 0; at < sums.length; at++) sums[at] = valued[at] = 0;
    for (; from < to; from += CHUNK) {
      const count = Math.min(CHUNK, to - from);
      lookUp(shown ?? this.#profiles.recordOf, people, from, count);
      if (shown === null) {
        this.#addAtLevel(0, UNSORTED, UNSORTED + count);
        continue;
      }
      sortByLevel(count, this.#levels);
      for (let level = 0; level < this.#levels; level++) this.#addAtLevel(level, level * CHUNK, levelEnd[level]);
    }
  }

  /** Adds another tally's people, or takes them away. */
  include(other: Tally, sign: 1 | -1): void {
    const { counts, sums, valued } = this;
    for (let at = 0; at < counts.length; at++) counts[at] += sign * other.counts[at];
    for (let at = 0; at < sums.length; at++) {
      sums[at] += sign * other.sums[at];
      valued[at] += sign * other.valued[at];
    }
  }

  #addAtLevel(level: number, from: number, to: number): void {
    const { records, words, numerics } = this.#profiles;
    for (; from < to; from += BATCH) {
      const count = Math.min(BATCH, to - from);
      for (let word = 0; word < words + numerics; word++) {
        gather(records, words + numerics, word, from, count);
        if (word >= words) this.#sumGathered(level * numerics + word - words, count);
        else if (count < FEW) countBitsOneByOne(this.counts, (level * words + word) * 32, count);
        else countBitsInLanes(this.counts, (level * words + word) * 32, count);
      }
    }
  }

  #sumGathered(cell: number, count: number): void {
    let sum = 0;
    let valued = count;
    for (let at = 0; at < count; at++) {
      const value = gatheredFloats[at];
      if (Number.isNaN(value)) valued--;
      else sum += value;
    }
    this.sums[cell] += sum;
    this.valued[cell] += valued;
  }
}

/** The first pass takes big steps, so that the processor waits for many cache misses at once. */
function lookUp(shown: Int32Array, people: Int32Array, from: number, count: number): void {
  for (let at = 0; at < count; at += 8) byLevel[UNSORTED + at] = shown[people[(from + at) | 0]];
  for (let at = 0; at < count; at++) byLevel[UNSORTED + at] = shown[people[(from + at) | 0]];
}

function sortByLevel(count: number, levels: number): void {
  for (let level = 0; level <= levels; level++) levelEnd[level] = level * CHUNK;
  for (let at = 0; at < count; at++) {
    const shown = byLevel[UNSORTED + at];
    byLevel[levelEnd[levelOf(shown)]++] = recordIn(shown);
  }
}

function gather(records: Int32Array, stride: number, word: number, from: number, count: number): void {
  for (let at = 0; at < count; at++) gathered[at] = records[(Math.imul(byLevel[(from + at) | 0], stride) + word) | 0];
}

function countBitsOneByOne(counts: Int32Array, first: number, count: number): void {
  for (let at = 0; at < count; at++) {
    for (let bits = gathered[at]; bits !== 0; bits &= bits - 1) counts[first + lowestBit(bits)]++;
  }
}

/** Four additions count all 32 bits of a word, in lanes of four bits. Before those overflow, they spill into bytes. */
function countBitsInLanes(counts: Int32Array, first: number, count: number): void {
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
  for (let bit = 0; bit < 32; bit++) counts[first + bit] += (byteLanes[bit & 7] >> (bit & 24)) & 255;
  for (let lane = 0; lane < 8; lane++) byteLanes[lane] = 0;
}

function spill(lane: number, nibbles: number): void {
  byteLanes[lane] += nibbles & LOW_NIBBLES;
  byteLanes[lane + 4] += (nibbles >> 4) & LOW_NIBBLES;
}
