import type { ValueCount } from '../../../shared/import/column-preview.ts';
import { MISSING } from '../../engine/network/network.ts';
import { classKey, tidy } from './spelling.ts';

/** The classes of a column, and those that each entry of its dictionary stands for. */
export interface Classes {
  classes: ValueCount[];
  byEntry: number[][];
}

const GROUPED = 'other';

const commonest = (spellings: Map<string, number>): string =>
  [...spellings].reduce((best, spelling) => (spelling[1] > best[1] ? spelling : best))[0];

/**
 * Merges the spellings of each class under its commonest. Classes come largest first, and then as they first appear,
 * so that their order owes nothing to spelling.
 */
export function classify(texts: string[][], counts: Int32Array): Classes {
  const groups = new Map<string, { people: number; spellings: Map<string, number>; position: number }>();
  const groupsByEntry = texts.map((parts, entry) => {
    const spellingsByKey = new Map(parts.map((part) => [classKey(part), tidy(part)]));
    spellingsByKey.delete('');
    return Array.from(spellingsByKey, ([key, spelling]) => {
      const group = groups.getOrInsertComputed(key, () => ({ people: 0, spellings: new Map(), position: MISSING }));
      group.people += counts[entry];
      group.spellings.set(spelling, (group.spellings.get(spelling) ?? 0) + counts[entry]);
      return group;
    });
  });
  const ordered = [...groups.values()].toSorted((a, b) => b.people - a.people);
  for (const [position, group] of ordered.entries()) group.position = position;
  return {
    classes: ordered.map(({ people, spellings }) => ({ value: commonest(spellings), people })),
    byEntry: groupsByEntry.map((own) => own.map(({ position }) => position).toSorted((a, b) => a - b)),
  };
}

/** Gives each class a new name, or none to make it missing. */
export function reclassify(
  { classes, byEntry }: Classes,
  counts: Int32Array,
  newName: (value: string, position: number) => string | null,
): Classes {
  const names = classes.map(({ value }, position) => newName(value, position));
  const texts = byEntry.map((positions) => positions.flatMap((position) => names[position] ?? []));
  return classify(texts, counts);
}

export const groupRarest = (found: Classes, counts: Int32Array, mostClasses: number): Classes =>
  found.classes.length <= mostClasses
    ? found
    : reclassify(found, counts, (value, position) => (position < mostClasses - 1 ? value : GROUPED));

/** Keeps the given order of classes, and drops those that nobody has. `classOf` holds a position or MISSING per entry. */
export function inFixedOrder(names: string[], classOf: number[], counts: Int32Array): Classes {
  const all = names.map((value) => ({ value, people: 0 }));
  for (const [entry, own] of classOf.entries()) if (own !== MISSING) all[own].people += counts[entry];
  const classes = all.filter(({ people }) => people > 0);
  return { classes, byEntry: classOf.map((own) => (all[own]?.people > 0 ? [classes.indexOf(all[own])] : [])) };
}

/** Each band holds its lower edge and not its upper one. */
export function cutIntoBands(numbers: Float64Array, counts: Int32Array, cuts: number[]): Classes {
  const edges = [...new Set(cuts)].toSorted((a, b) => a - b);
  const whole =
    edges.every(Number.isInteger) && numbers.every((value) => Number.isInteger(value) || Number.isNaN(value));
  const between = (from: number, to: number): string => {
    if (!whole) return `${from} to under ${to}`;
    return to - from === 1 ? String(from) : `${from} to ${to - 1}`;
  };
  const names = [
    `under ${edges[0]}`,
    ...edges.slice(1).map((to, at) => between(edges[at], to)),
    `${edges.at(-1)} and over`,
  ];
  const bands = Array.from(numbers, (value) =>
    Number.isNaN(value) ? MISSING : edges.findLastIndex((edge) => edge <= value) + 1,
  );
  return inFixedOrder(names, bands, counts);
}
