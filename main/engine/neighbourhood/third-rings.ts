// In a dense network a walk to distance 3 follows most links, and meets most people. Here everyone has a row of bits
// instead, one for each person of a block, so that one pass over the links and the holders serves the whole block.
import { ROWS_OF_BITS } from '../../../shared/methods/descriptor.ts';
import { indices } from '../arrays.ts';
import { countPeople, type Graph } from '../network/network.ts';
import { floatsOf } from '../network/profiles.ts';
import type { Holders } from './holders.ts';
import { type Sheet, Tally } from './tally.ts';

/** As many words as the processor can OR in registers. `markThird` is unrolled for just so many. */
const WORDS = 8;
export const BLOCK: number = 32 * WORDS;

/** The most that one thread needs for its rows and totals. */
export const bytesOfRows = (people: number): number =>
  people > ROWS_OF_BITS.people ? 0 : 4 * (2 * WORDS + 1) * people + 8 * BLOCK * ROWS_OF_BITS.terms;

// One thread counts one block at a time, so all its counters can share these.
let threadRows = new Int32Array(0);
let everyone: Int32Array = new Int32Array(0);
/** By byte of a row, then its value: the sum of the floats of those who have it. All zero between calls. */
const sumsByByte = new Float64Array(4 * WORDS * 256);

/** Counts what the people at exactly distance 3 show, for a block of people at a time. */
export class ThirdRings {
  readonly #graph: Graph;
  readonly #sheets: readonly Sheet[];
  readonly #holders: Holders;
  /** By person: a bit for each of the block whom they are within two steps of, and exactly three steps from. */
  readonly #near: Int32Array;
  readonly #third: Int32Array;
  readonly #inRings: Tally;
  /** For each of the block: every term's total, and then the ring's size. */
  readonly #totals: Float64Array;
  #block: Int32Array = new Int32Array(0);
  #isCounted = false;

  constructor(graph: Graph, sheets: readonly Sheet[], holders: Holders) {
    const people = countPeople(graph);
    if (everyone.length < people) [threadRows, everyone] = [new Int32Array(2 * WORDS * people), indices(people)];
    this.#graph = graph;
    this.#sheets = sheets;
    this.#holders = holders;
    this.#near = threadRows.subarray(0, WORDS * people);
    this.#third = threadRows.subarray(WORDS * people, 2 * WORDS * people);
    const rows = { records: this.#third, recordOf: everyone, stride: WORDS, words: WORDS, bits: BLOCK, numerics: 0 };
    this.#inRings = new Tally({ ...rows, levels: 1, shown: null });
    this.#totals = new Float64Array(BLOCK * holders.start.length);
  }

  /** Up to BLOCK people, who are counted together once the first of them is read. */
  expect(block: Int32Array): void {
    this.#block = block;
    this.#isCounted = false;
  }

  #countBlock(): void {
    const { start, people } = this.#holders;
    this.#near.fill(0);
    for (let word = 0; word < WORDS; word++)
      markNear(this.#graph, this.#block.subarray(32 * word, 32 * (word + 1)), word, this.#near);
    markThird(this.#graph, this.#near, this.#third);

    let term = 0;
    for (const sheet of this.#sheets) {
      for (let level = 0; level < sheet.levels; level++) {
        for (let bit = 0; bit < sheet.bits; bit++, term++) this.#count(term, people, start[term], start[term + 1]);
        for (let numeric = 0; numeric < sheet.numerics; numeric++, term++) this.#sum(term, sheet, numeric);
      }
    }
    this.#count(term, everyone, 0, countPeople(this.#graph));
    this.#isCounted = true;
  }

  /** Fills a tally for each sheet with the ring of someone in the block, and gives the ring's size. */
  read(person: number, tallies: Tally[]): number {
    const place = this.#block.indexOf(person);
    if (place < 0) throw new Error('Only those who were expected can be read.');
    if (!this.#isCounted) this.#countBlock();
    const totals = this.#totals;
    let at = place * this.#holders.start.length;
    this.#sheets.forEach(({ levels, words, bits, numerics }, sheet) => {
      const { counts, sums } = tallies[sheet];
      for (let level = 0; level < levels; level++) {
        for (let bit = 0; bit < bits; bit++) counts[level * words * 32 + bit] = totals[at++];
        for (let numeric = 0; numeric < numerics; numeric++) sums[level * numerics + numeric] = totals[at++];
      }
    });
    return totals[at];
  }

  #count(term: number, people: Int32Array, from: number, to: number): void {
    const { counts } = this.#inRings;
    const { length } = this.#holders.start;
    this.#inRings.set(people, from, to);
    for (let place = 0; place < BLOCK; place++) this.#totals[place * length + term] = counts[place];
  }

  /** A holder's float is added once for each byte of their row, and then bytes are split into bits. */
  #sum(term: number, { records, recordOf, stride, words }: Sheet, numeric: number): void {
    const { start, people } = this.#holders;
    const third = this.#third;
    const floats = floatsOf(records);
    for (let at = start[term]; at < start[term + 1]; at++) {
      const value = floats[recordOf[people[at]] * stride + words + numeric];
      for (let word = 0, first = 0; word < WORDS; word++, first += 1024) {
        const bits = third[rowOf(people[at]) + word];
        sumsByByte[first + (bits & 255)] += value;
        sumsByByte[first + 256 + ((bits >> 8) & 255)] += value;
        sumsByByte[first + 512 + ((bits >> 16) & 255)] += value;
        sumsByByte[first + 768 + (bits >>> 24)] += value;
      }
    }
    // The upper half of a byte's values has its highest bit set. Folding them onto the lower half drops that bit.
    for (let place = BLOCK - 1; place >= 0; place--) {
      const half = 1 << (place & 7);
      let sum = 0;
      for (let at = 256 * (place >> 3), end = at + half; at < end; at++) {
        sum += sumsByByte[at + half];
        sumsByByte[at] += sumsByByte[at + half];
      }
      this.#totals[place * start.length + term] = sum;
    }
    sumsByByte.fill(0);
  }
}

/** For the 32 people of one word. A friend's list is followed once for all who know them, or a hub's would be 32 times. */
function markNear({ start, friends }: Graph, people: Int32Array, word: number, near: Int32Array): void {
  const knownBy = new Map<number, number>();
  people.forEach((person, place) => {
    near[rowOf(person) + word] |= 1 << place;
    for (const friend of friends.subarray(start[person], start[person + 1]))
      knownBy.set(friend, (knownBy.get(friend) ?? 0) | (1 << place));
  });
  knownBy.forEach((bits, friend) => {
    near[rowOf(friend) + word] |= bits;
    for (let link = start[friend], end = start[friend + 1]; link < end; link++)
      near[rowOf(friends[link]) + word] |= bits;
  });
}

function markThird({ start, friends }: Graph, near: Int32Array, third: Int32Array): void {
  for (let person = 0; person + 1 < start.length; person++) {
    let word0 = 0;
    let word1 = 0;
    let word2 = 0;
    let word3 = 0;
    let word4 = 0;
    let word5 = 0;
    let word6 = 0;
    let word7 = 0;
    for (let link = start[person], end = start[person + 1]; link < end; link++) {
      const row = rowOf(friends[link]);
      word0 |= near[row];
      word1 |= near[row + 1];
      word2 |= near[row + 2];
      word3 |= near[row + 3];
      word4 |= near[row + 4];
      word5 |= near[row + 5];
      word6 |= near[row + 6];
      word7 |= near[row + 7];
    }
    const row = rowOf(person);
    third[row] = word0 & ~near[row];
    third[row + 1] = word1 & ~near[row + 1];
    third[row + 2] = word2 & ~near[row + 2];
    third[row + 3] = word3 & ~near[row + 3];
    third[row + 4] = word4 & ~near[row + 4];
    third[row + 5] = word5 & ~near[row + 5];
    third[row + 6] = word6 & ~near[row + 6];
    third[row + 7] = word7 & ~near[row + 7];
  }
}

/** The mask changes no place, but tells V8 that adding a word to it cannot overflow. */
const rowOf = (person: number): number => Math.imul(person, WORDS) & 0x3fff_ffff;
