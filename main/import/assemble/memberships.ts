import { LIMITS } from '../../../shared/import/limits.ts';
import { DEFAULT_LARGEST_GROUP } from '../../../shared/import/recipe.ts';
import { classKey } from '../columns/spelling.ts';
import { faultIn, formatCount, pastLimit } from '../faults.ts';
import type { Reading } from '../readers/reading.ts';
import type { LinksPlan } from '../recognise/apply-reading.ts';
import type { Plan } from '../recognise/plan.ts';
import { ABSENT, CellMap } from '../store/cell-map.ts';
import { EMPTY } from '../store/cells.ts';
import { allocateInts } from '../store/memory.ts';
import { Table } from '../store/table.ts';
import { weightTest, type EndResolver, type LinkEnds } from './link-ends.ts';

/** The rows of each group, the groups in order of first appearance. Like classes, their names may differ in case. */
function rowsByGroup({ table, target }: LinksPlan, persons: Int32Array, { cells }: Reading): Int32Array[] {
  const numbers = new CellMap();
  const sizes: number[] = [];
  const groups = persons.map((person, row) => {
    if (person === ABSENT) return ABSENT;
    const cell = target.cells.items[row];
    const key = cell >= 0 || table.unfolded ? cell : cells.of(classKey(cells.text(cell)));
    if (numbers.get(key) === ABSENT) numbers.set(key, sizes.push(0) - 1);
    sizes[numbers.get(key)]++;
    return numbers.get(key);
  });
  const all = allocateInts(table.rows);
  let start = 0;
  const rows = sizes.map((size) => all.subarray(start, (start += size)));
  sizes.fill(0);
  groups.forEach((group, row) => group !== ABSENT && (rows[group][sizes[group]++] = row));
  return rows;
}

/** Links every two members of a group. The groups themselves are never people. */
export function linkMembers(links: LinksPlan, { spellings }: Plan, resolver: EndResolver, reading: Reading): LinkEnds {
  const { table, source, target } = links;
  const { largestGroup = DEFAULT_LARGEST_GROUP } = reading.recipe;
  const fateByWeight = weightTest(links, reading);
  const persons = allocateInts(table.rows).map((_, row) => {
    const id = spellings.idOf(source.cells.items[row]);
    const person = id === EMPTY ? ABSENT : resolver.source(id, table, row);
    const hasGroup = spellings.idOf(target.cells.items[row]) !== EMPTY;
    const fate =
      id === EMPTY ? 'no-source' : person === ABSENT ? resolver.refusal : hasGroup ? fateByWeight?.(row) : 'no-group';
    if (fate) table.count(fate, row);
    return fate ? ABSENT : person;
  });

  const all = rowsByGroup(links, persons, reading);
  let tooLarge = 0;
  const groups = all.flatMap((rows) => {
    const members = new Set<number>();
    const firstRows = rows.filter((row) => {
      if (members.has(persons[row])) table.count('repeated', row);
      return !members.has(persons[row]) && members.add(persons[row]);
    });
    if (members.size > 1 && members.size <= largestGroup) return [Int32Array.from(members)];
    if (members.size > 1) tooLarge++;
    for (const row of firstRows) table.count(members.size > 1 ? 'large-group' : 'alone-in-group', row);
    return [];
  });
  const leftOut = tooLarge > 0 ? `, of which ${formatCount(tooLarge)} were larger and link nobody` : '';
  table.decisions.push(
    `The largest group allowed has ${formatCount(largestGroup)} members. Groups: ${formatCount(all.length)}${leftOut}.`,
  );
  if (groups.length === 0 && tooLarge > 0) {
    throw faultIn(
      table.name,
      `every group has over ${formatCount(largestGroup)} members, or only one. Raise the largest group, in the wizard or with --largest-group.`,
    );
  }

  const count = groups.reduce((sum, { length }) => sum + (length * (length - 1)) / 2, 0);
  if (count > LIMITS.links) throw faultIn(table.name, pastLimit(LIMITS.links, 'links between members'));
  const ends = allocateInts(2 * count);
  let at = 0;
  for (const members of groups) {
    for (let a = 1; a < members.length; a++) {
      for (let b = 0; b < a; b++) {
        ends[at++] = members[a];
        ends[at++] = members[b];
      }
    }
  }
  // These links are no rows of the file, so their repeats are counted apart from its ledger.
  return {
    table: Object.assign(new Table(table.name, table.format), { undirected: true }),
    ends,
    largeGroups: tooLarge,
  };
}
