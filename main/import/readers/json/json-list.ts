import { EMPTY, type Cell } from '../../store/cells.ts';
import type { Input, List, Reading } from '../reading.ts';
import { parseJson } from './parse.ts';
import { flatten, isArray, isBranch, type Branch, type Tree } from './tree.ts';

/** The arrays in a value, each with the key that it stands under. */
const arraysIn = (tree: Tree, key = ''): [string, Branch][] =>
  !isBranch(tree)
    ? []
    : isArray(tree)
      ? [[key, tree]]
      : tree.values.flatMap((value, at) => arraysIn(value, tree.keys![at]));

/** One person's friends: JSON Lines, an array, or the one array in an object, as in {"friends": […]}. */
export async function readJsonList(input: Input, { cells }: Reading): Promise<List | null> {
  const tops: Tree[] = [];
  await parseJson(input, { onTop: (value) => tops.push(value) });
  const arrays = arraysIn(tops[0]);
  const named = arrays.filter(([key]) => /friend|following|contact|connection/i.test(key));
  const [only, other] = named.length > 0 ? named : arrays;
  if (tops.length === 1 && other) return null;
  const entries = tops.length > 1 || !only ? tops : only[1].values;

  const names: string[] = [];
  const rows = entries.map((entry) => {
    const row: Cell[] = [];
    flatten(entry, isBranch(entry) ? '' : 'friend', (name, text) => {
      const position = names.includes(name) ? names.indexOf(name) : names.push(name) - 1;
      while (row.length < position) row.push(EMPTY);
      row[position] = cells.of(text);
    });
    return row;
  });
  return { names, rows, kind: names[0] };
}
