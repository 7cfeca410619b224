import { ABSENT } from '../store/cell-map.ts';
import { EMPTY, type Cell } from '../store/cells.ts';
import { holdsTexts } from '../store/dictionary.ts';
import { isPhone, isPlainHandle } from './accounts.ts';
import type { Context, Key } from './key.ts';

/** Earlier ones win a tie. */
const SEPARATORS = ['|', ';', '\n', ',', ' / ', ' and ', ' & ', ' '];
const ANY_SEPARATOR = /[|;,\n/&]|(?:^|\s)(?:and|und|et|y|e|en)\s/;
const CELLS_JUDGED = 2000;

/** The people in a cell such as "Ann, Bob" or "['Ann', 'Bob']". */
export function splitCell(cell: Cell, separator: string | RegExp, { cells, spellings }: Context): Cell[] {
  const parts = cells
    .text(cell)
    .replace(/^[[{]([^]*)[\]}]$/, '$1')
    .split(separator)
    .map((part) => part.trim().replace(/^(['"])([^]*)\1$/, '$2'));
  // A display name may itself hold the separator: "Marsh, Ada" <ada@example.org>.
  const addresses = parts.filter((part) => /@.*>$/.test(part.slice(-300)));
  const people = addresses.length > 0 ? parts.filter((part) => part.includes('@')) : parts;
  return people.map((part) => spellings.idOfText(part)).filter((id) => id !== EMPTY);
}

/** Lists typed by hand mix their separators, so a part that is nobody is split again if that leaves only people. */
export function peopleIn(cell: Cell, separator: string, key: Key, context: Context): Cell[] {
  const isKnown = (part: Cell): boolean => key.rowOf(part) !== ABSENT;
  const again = (part: Cell): Cell[] | null => {
    const people = splitCell(part, ANY_SEPARATOR, context);
    return people.length > 0 && people.every(isKnown) ? people : null;
  };
  return splitCell(cell, separator, context).flatMap((part) => (isKnown(part) ? part : (again(part) ?? part)));
}

/** The separator that finds the most people in cells which are nobody as they stand, or null if none does. */
export function findSeparator(column: Int32Array, key: Key, context: Context): string | null {
  const { cells, spellings, recipe } = context;
  if (recipe.exactIds || !holdsTexts(column)) return null;
  const seen = new Uint8Array(cells.size);
  const strangers = new Set<Cell>();
  for (let row = 0; row < column.length; row++) {
    const cell = column[row];
    if (cell >= EMPTY || seen[~cell] === 1) continue;
    seen[~cell] = 1;
    if (key.lists(cell) || isPlainHandle(cell, cells) || spellings.idOf(cell) >= EMPTY) continue;
    const text = cells.text(cell);
    const isNumber = /^[+(0]/.test(text) && isPhone(text);
    if (/[|;,\s[]/.test(text) && !isNumber && key.rowOf(cell) === ABSENT) strangers.add(cell);
    if (strangers.size === CELLS_JUDGED) break;
  }
  const found = SEPARATORS.map((separator) => {
    const parts = [...strangers].flatMap((cell) => {
      const people = splitCell(cell, separator, context);
      return people.length === 1 && people[0] === cell ? [] : people;
    });
    const known = parts.filter((part) => key.rowOf(part) !== ABSENT).length;
    // Spaces and commas also occur inside names, so their parts must be people more often.
    const needed = separator === ' ' ? 0.7 : separator === ',' || separator.length > 1 ? 0.1 : 0;
    return known > needed * parts.length ? known : 0;
  });
  const most = Math.max(...found);
  return most > 0 ? SEPARATORS[found.indexOf(most)] : null;
}
