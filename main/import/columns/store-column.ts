import { MISSING, type Column } from '../../engine/network/network.ts';
import type { ProfileColumn } from './profile-column.ts';
import { spread } from './quantities.ts';

/** The column as the engine takes it, or null if it is left out. People who are only in the links have no value. */
export function storeColumn(
  { preview, dictionary, prepared, derivedFrom }: ProfileColumn,
  people: number,
): Column | null {
  if (!prepared) return null;
  const name = preview.storedAs;
  const { classes, numbers } = prepared;
  if (!classes) {
    return {
      kind: 'numeric',
      name,
      numbers: spread(dictionary.codes, numbers ?? [], new Float32Array(people).fill(NaN)),
    };
  }
  const values = classes.classes.map(({ value }) => value);
  if (preview.kind !== 'multi-valued') {
    const byEntry = Int32Array.from(classes.byEntry, ([position = MISSING]) => position);
    const codes = spread(dictionary.codes, byEntry, new Int16Array(people).fill(MISSING));
    return { kind: 'categorical', name, values, codes, derivedFrom };
  }
  const sets: number[][] = [];
  const positions = new Map<string, number>([['', MISSING]]);
  const byEntry = Int32Array.from(classes.byEntry, (set) =>
    positions.getOrInsertComputed(set.join(), () => sets.push(set) - 1),
  );
  const codes = spread(dictionary.codes, byEntry, new Int32Array(people).fill(MISSING));
  return { kind: 'multi-valued', name, values, sets, codes };
}
