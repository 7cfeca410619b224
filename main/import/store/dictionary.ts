import { MISSING } from '../../engine/network/network.ts';
import { ABSENT, CellMap } from './cell-map.ts';
import { EMPTY, type Cell } from './cells.ts';
import { IntList } from './int-list.ts';
import { allocateInts } from './memory.ts';

/** A column by its distinct contents, so that each is parsed once however many people share it. */
export interface Dictionary {
  /** In order of first appearance, without the empty cell. */
  entries: Int32Array;
  counts: Int32Array;
  /** Each row's position in `entries`, or MISSING. */
  codes: Int32Array;
  filled: number;
}

export function buildDictionary(column: Int32Array): Dictionary {
  const positions = new CellMap(Math.min(column.length, 1 << 16));
  const entries = new IntList();
  const counts = new IntList();
  const codes = allocateInts(column.length).fill(MISSING);
  let filled = 0;
  for (let row = 0; row < column.length; row++) {
    if (column[row] === EMPTY) continue;
    let code = positions.get(column[row]);
    if (code === ABSENT) {
      code = entries.length;
      positions.set(column[row], code);
      entries.push(column[row]);
      counts.push(0);
    }
    codes[row] = code;
    counts.items[code]++;
    filled++;
  }
  return { entries: entries.view(), counts: counts.view(), codes, filled };
}

/** At most `most` cells, evenly spread. */
export function sampleOf(column: Int32Array, most: number): Int32Array {
  if (column.length <= most) return column;
  return Int32Array.from({ length: most }, (_, at) => column[Math.floor((at * column.length) / most)]);
}

/** The share of a sample's filled cells that occurs in any of the columns, each of which is scanned once. */
export function shareFound(sample: Int32Array, columns: Int32Array[], respell = (cell: Cell): Cell => cell): number {
  const { entries, counts, filled } = buildDictionary(sample);
  const waiting = new CellMap(Math.max(...columns.map(({ length }) => length)));
  entries.forEach((cell, at) => waiting.set(cell, counts[at]));
  let found = 0;
  for (const column of columns) {
    for (let row = 0; row < column.length; row++) {
      const cell = respell(column[row]);
      const count = waiting.get(cell);
      if (count === ABSENT || count === 0) continue;
      found += count;
      waiting.set(cell, 0);
    }
  }
  return found / Math.max(1, filled);
}

/** Whether any cell is other than a whole number or empty. Far quicker than a pass that looks at texts. */
export function holdsTexts(column: Int32Array): boolean {
  for (let row = 0; row < column.length; row++) if (column[row] < EMPTY) return true;
  return false;
}
