// Sheets turned inside out: for each thing that is counted or summed, the people who show it.
import { costOfThirdRing } from '../../../shared/methods/descriptor.ts';
import { lowestBit } from '../arrays.ts';
import { countLinks } from '../network/network.ts';
import type { Workspace } from '../parallel/shared-memory.ts';
import { levelOf, type Sheet } from './tally.ts';
import { type Terrain, walkLength } from './walk.ts';

/** A term is one bit or one float of a sheet, at one level. Terms run by sheet, then level, then bits before floats. */
export interface Holders {
  /** Term t is shown by `people[start[t]]` up to `people[start[t + 1]]`, who are ascending. */
  start: Int32Array;
  people: Int32Array;
}

/** Summing a holder's float takes so many times as long as counting their bit. */
const FLOAT_COST = 3;

const countTerms = (sheets: readonly Sheet[]): number =>
  sheets.reduce((total, { levels, bits, numerics }) => total + levels * (bits + numerics), 0);

/** Null where walking to distance 3 is quicker than rows of bits. */
export function holdersIfQuicker(terrain: Terrain, sheets: readonly Sheet[], workspace: Workspace): Holders | null {
  if (terrain.depth < 3) return null;
  const network = { people: terrain.members, links: countLinks(terrain.graph), walkLength: walkLength(terrain) };
  const words = sheets.reduce((total, { shown, words, numerics }) => total + words + numerics + (shown ? 1 : 0), 0);
  const isQuicker = (holders: number): boolean => {
    const { walked, inBits } = costOfThirdRing(network, { words, terms: countTerms(sheets), holders });
    return inBits < walked;
  };
  if (!isQuicker(0)) return null;

  let holders = 0;
  eachHolder(sheets, (_term, _person, isFloat) => void (holders += isFloat ? FLOAT_COST : 1));
  return isQuicker(holders) ? listHolders(sheets, workspace) : null;
}

/** They last until the next call. */
export function listHolders(sheets: readonly Sheet[], workspace: Workspace): Holders {
  const terms = countTerms(sheets);
  const start = workspace.array('start of holders', Int32Array, terms + 1).fill(0);
  eachHolder(sheets, (term) => void start[term + 1]++);
  for (let term = 0; term < terms; term++) start[term + 1] += start[term];
  const people = workspace.array('holders', Int32Array, start[terms]);
  const next = start.slice();
  eachHolder(sheets, (term, person) => void (people[next[term]++] = person));
  return { start, people };
}

function eachHolder(sheets: readonly Sheet[], visit: (term: number, person: number, isFloat: boolean) => void): void {
  let firstOfSheet = 0;
  for (const { records, recordOf, stride, words, bits, numerics, shown, levels } of sheets) {
    for (let person = 0; person < recordOf.length; person++) {
      const level = shown === null ? 0 : levelOf(shown[person]);
      if (level >= levels) continue;
      const first = firstOfSheet + level * (bits + numerics);
      const record = recordOf[person] * stride;
      for (let word = 0; 32 * word < bits; word++) {
        for (let rest = records[record + word]; rest !== 0; rest &= rest - 1) {
          if (32 * word + lowestBit(rest) < bits) visit(first + 32 * word + lowestBit(rest), person, false);
        }
      }
      for (let numeric = 0; numeric < numerics; numeric++) {
        if (records[record + words + numeric] !== 0) visit(first + bits + numeric, person, true);
      }
    }
    firstOfSheet += levels * (bits + numerics);
  }
}
