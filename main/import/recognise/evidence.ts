// The plausible readings of a table of links, each with how well it fits the people.
import { ABSENT } from '../store/cell-map.ts';
import { EMPTY } from '../store/cells.ts';
import type { Table, TableColumn } from '../store/table.ts';
import { findSeparator, peopleIn } from './cell-lists.ts';
import { countsUp, dataColumns, sampledCells, settledEnds, tellsRowsApart, usualEnds } from './columns.ts';
import type { Context, Key, LazyKey } from './key.ts';
import { means, nameKey, sameName } from './names.ts';

const BLANK = -2;
/** Of a wide table, only so many columns are tried as the ends of a pair. */
const MOST_ENDS = 10;

/** A column taken to refer to one key, judged on a sample of rows. */
export interface End {
  column: TableColumn;
  key: Key;
  /** For each sampled row the person's row, ABSENT for a stranger, or BLANK. Of several in a cell, the first known. */
  persons: Int32Array;
  filled: number;
  known: number;
  /** Whether its numbers, by name or by how few and small they are, seem to be ids only by chance. */
  byChance: boolean;
}

export interface Candidate {
  source: End;
  /** Several if each row lists a person's friends. */
  targets: End[];
  /** The share of links with both ends known. */
  fit: number;
  /** How plainly the columns' names, or the shape of the rows, say so: from 0 to 3. */
  support: number;
}

export const shareKnown = ({ known, filled }: Pick<End, 'known' | 'filled'>): number => known / Math.max(1, filled);

export function judgeEnd(column: TableColumn, key: Key, context: Context): End {
  const sample = sampledCells(column);
  const separator = findSeparator(sample, key, context);
  const persons = sample.map((cell) => {
    if (context.spellings.idOf(cell) === EMPTY) return BLANK;
    const row = key.rowOf(cell);
    if (row !== ABSENT || separator === null) return row;
    const rows = peopleIn(cell, separator, key, context).map((part) => key.rowOf(part));
    return rows.length === 0 ? BLANK : (rows.find((other) => other !== ABSENT) ?? ABSENT);
  });
  const filled = persons.filter((row) => row !== BLANK).length;
  return { column, key, persons, filled, known: persons.filter((row) => row >= 0).length, byChance: false };
}

/** Among ids 1 to 72, a weight of 1 to 9 is always somebody. It gives itself away by staying small. */
function markChance(ends: End[]): void {
  const spreads = ends.map(({ persons, key }) => {
    const ids = persons
      .filter((row) => row >= 0)
      .map((row) => key.ids[row])
      .toSorted();
    return { distinct: new Set(ids).size, high: ids[Math.floor(0.9 * ids.length)] ?? 0 };
  });
  const widest = Math.max(...spreads.map(({ distinct }) => distinct));
  for (const [at, end] of ends.entries()) {
    const own = spreads.filter((_, other) => ends[other].key === end.key);
    const isWidestOwn = own.some((spread) => spread.distinct >= 0.5 * widest);
    const highest = isWidestOwn ? Math.max(...own.map((spread) => spread.high)) : end.key.most;
    const { distinct, high } = spreads[at];
    const areFew = distinct <= 0.5 * Math.min(end.known, widest);
    const staysSmall = (areFew && high < 0.6 * highest) || (end.known >= 10 && high < 0.25 * highest);
    end.byChance = end.key.isDense && (staysSmall || means(end.column.name, 'weight', 'age', 'measure', 'group'));
  }
}

export function judgeEnds(columns: TableColumn[], keys: Key[], context: Context): End[] {
  const ends = keys.flatMap((key) => columns.map((column) => judgeEnd(column, key, context)));
  markChance(ends);
  return ends;
}

function fitOf(source: End, targets: End[]): number {
  let links = 0;
  let known = 0;
  for (const { persons } of targets) {
    for (let row = 0; row < persons.length; row++) {
      if (persons[row] === BLANK || source.persons[row] === BLANK) continue;
      links++;
      if (persons[row] >= 0 && source.persons[row] >= 0) known++;
    }
  }
  return known / Math.max(1, links);
}

/** Whether two columns mean the same person wherever both mean somebody, as a name and an address may. */
export const agree = (a: End, b: End): boolean =>
  a.persons.every((row, at) => row < 0 || b.persons[at] < 0 || row === b.persons[at]);

function supportOfPair(table: Table, source: End, target: End): number {
  const [from, to] = [source.column.name, target.column.name];
  if (means(from, 'source') && (means(to, 'target', 'friend') || (means(from, 'uploader') && means(to, 'contactKey'))))
    return 2;
  if (source.column === table.ownerColumn) return source.byChance ? 0 : 1;
  return means(from, 'id', 'source', 'handle') && means(to, 'friend', 'friends', 'contactKey') ? 1 : 0;
}

function pairs(table: Table, ends: End[], context: Context): Candidate[] {
  const { linkMeaning, id, contactKey } = context.recipe;
  const [source, target] = settledEnds(table, context.recipe);
  const usual = usualEnds(table, context.recipe);
  const isUsual = ({ column }: End): boolean => usual?.includes(column) ?? false;
  const merit = (end: End): number => (isUsual(end) ? Infinity : end.known);
  const tried = ends.filter((end) => isUsual(end) || end.known > 0).toSorted((a, b) => merit(b) - merit(a) || 0);
  const columns = new Set([...new Set(tried.map(({ column }) => column))].slice(0, MOST_ENDS));
  const likely = ends.filter((end) => columns.has(end.column) && (isUsual(end) || end.known > 0));

  const isKey = (key: Key, name: string | undefined): boolean => sameName(name, key.name);
  const hasKey = (name: string | undefined): boolean => ends.some(({ key }) => isKey(key, name));
  function keysFit(from: End, to: End): boolean {
    if (hasKey(id) && !isKey(from.key, id)) return false;
    if (linkMeaning !== undefined && linkMeaning !== 'contact') return from.key === to.key;
    if (hasKey(contactKey)) return isKey(to.key, contactKey);
    // Contacts refer to a phone number or an address, and their uploader to the id.
    const isContactKey = to.key.parts[0].table === from.key.parts[0].table && !to.key.isDense && to.known > 0;
    return from.key === to.key || (isContactKey && (!means(to.key.name, 'id') || means(from.key.name, 'id')));
  }
  return likely.flatMap((from) =>
    likely.flatMap((to) => {
      if (from.column === to.column || (source ?? from.column) !== from.column || (target ?? to.column) !== to.column)
        return [];
      if (!keysFit(from, to) || (from.key !== to.key && from.known > 0 && agree(from, to))) return [];
      const [support, reversed] = [supportOfPair(table, from, to), supportOfPair(table, to, from)];
      const isBackwards = table.columns.indexOf(from.column) > table.columns.indexOf(to.column);
      const isMirror = from.key === to.key && (reversed > support || (reversed === support && isBackwards));
      return isMirror && !source && !target ? [] : { source: from, targets: [to], fit: fitOf(from, [to]), support };
    }),
  );
}

/** "Friend 1" and "Friend 2" have one stem. So have all the columns of a table with no header. */
export const stemOf = ({ name }: TableColumn): string => nameKey(name).replaceAll(/[\d()]+/g, '');

/** The columns that hold the friends of `owner`. One with few values may be small by chance, so its kin vouch for it. */
export function friendsAmong(owner: End, ends: End[]): End[] {
  const holdsPeople = (end: End): boolean => !end.byChance && shareKnown(end) >= 0.1;
  // The last places of a survey may hold nothing but its word for no friend.
  const isFiller = ({ column }: End): boolean => !column.unnamed && new Set(sampledCells(column)).size === 1;
  const isOfPeople = (kin: End[]): boolean =>
    kin.filter(holdsPeople).length >= Math.min(2, kin.length) &&
    kin.reduce((sum, end) => sum + (holdsPeople(end) ? end.filled : isFiller(end) ? 0 : -end.filled), 0) > 0;
  const others = ends.filter((end) => end !== owner && end.filled > 0);
  const kinds = [...Map.groupBy(others, ({ column }) => stemOf(column)).values()].filter(isOfPeople);
  const named = kinds.flat().filter(({ column }) => means(column.name, 'friends'));
  // Where any number may be somebody, a lone column beside a numbered series is something else.
  const series = owner.key.isDense ? kinds.filter(({ length }) => length > 2).flat() : [];
  const found = [named, series, kinds.flat()].find(({ length }) => length > 0) ?? [];
  return kinds.flat().filter((end) => found.includes(end) || means(end.column.name, 'target'));
}

/** Whether the rows hold three or more different numbers of friends, with no gap between them. */
function isPadded(friends: End[]): boolean {
  const lengths = new Set<number>();
  for (let row = 0; row < friends[0].persons.length; row++) {
    const length = friends.findLastIndex(({ persons }) => persons[row] !== BLANK) + 1;
    if (friends.slice(0, length).some(({ persons }) => persons[row] === BLANK)) return false;
    lengths.add(length);
  }
  return lengths.size >= 3;
}

function lists(table: Table, ends: End[], context: Context): Candidate[] {
  const [source, target] = settledEnds(table, context.recipe);
  const isChosen = table.choice.layout === 'lists' && !table.unfolded;
  if (target && !isChosen) return [];
  const hasKin = (end: End): boolean =>
    table.header && ends.some((other) => other !== end && stemOf(other.column) === stemOf(end.column));
  const mayOwn = (end: End): boolean =>
    shareKnown(end) >= 0.1 && !hasKin(end) && !means(end.column.name, 'friends', 'age', 'measure');
  const owners = source
    ? ends.filter(({ column }) => column === source)
    : ends.filter(mayOwn).slice(0, table.header ? 2 : 1);
  return owners.flatMap((owner) => {
    const targets = friendsAmong(owner, ends);
    if (targets.length < (isChosen ? 1 : 2)) return [];
    if (!source && targets.length === 2 && owner.byChance && !means(owner.column.name, 'id')) return [];
    if (
      table.columns.indexOf(owner.column) > table.columns.indexOf(targets[0].column) &&
      !means(owner.column.name, 'id', 'handle')
    )
      return [];
    const areKin =
      table.header && targets.length > 2 && new Set(targets.map(({ column }) => stemOf(column))).size === 1;
    const isNamed = areKin || targets.every(({ column }) => means(column.name, 'friends'));
    const isShaped = isPadded(targets) && tellsRowsApart(table, owner.column);
    // Full rows of "id, friend1, friend2" may as well be numbered friendships.
    const mayBePairs =
      targets.length === 2 && countsUp(owner.column) && targets.every(({ filled }) => filled === owner.filled);
    return {
      source: owner,
      targets,
      fit: fitOf(owner, targets),
      support: !isNamed && !isShaped ? 0 : mayBePairs ? 2 : 3,
    };
  });
}

export interface Evidence {
  ends: End[];
  candidates: Candidate[];
}

function weigh(table: Table, columns: TableColumn[], keys: Key[], context: Context): Evidence {
  const ends = judgeEnds(columns, keys, context);
  const byKey = keys.map((key) => ends.filter((end) => end.key === key));
  const { layout } = table.choice;
  const { id } = context.recipe;
  const owned = byKey.filter((_, at) => !keys.some(({ name }) => sameName(id, name)) || sameName(id, keys[at].name));
  const asLists = layout && layout !== 'lists' ? [] : owned.flatMap((same) => lists(table, same, context));
  return {
    ends,
    candidates: layout === 'lists' && asLists.length > 0 ? asLists : [...pairs(table, ends, context), ...asLists],
  };
}

/** Every plausible way to read the table as links between the people. `keys` makes each only when it is needed. */
export function gatherEvidence(table: Table, keys: LazyKey[], context: Context): Evidence {
  const all = table.fixedRole || table.unfolded ? table.columns.slice(0, 2) : dataColumns(table);
  // NetworkX follows a pair with its attributes, such as {'weight': 3}, which fall apart at their spaces.
  const isAttributes = !table.header && all.length > 2 && context.cells.text(all[2].cells.items[0]).startsWith('{');
  const data = isAttributes ? all.slice(0, 2) : all;
  const settled = settledEnds(table, context.recipe).filter((column) => column !== undefined);
  const columns = table.columns.filter(
    (column) => data.includes(column) || settled.includes(column) || column === table.ownerColumn,
  );

  // The usual case needs no index of anything else.
  const ids = keys.filter(({ name }) => means(name, 'id'));
  const named = columns.filter(({ name }) => means(name, 'source', 'target', 'friend', 'friends', 'id'));
  const plain = weigh(
    table,
    named,
    ids.map(({ get }) => get()),
    context,
  );
  const isPlain =
    table.choice.layout !== 'lists' &&
    // "friend1" and "friend2" may be the friends of a column with any name.
    !named.some(({ name }) => means(name, 'source') && means(name, 'friends')) &&
    !context.recipe.contactKey &&
    keys.every(({ name }) => !sameName(context.recipe.id, name) || means(name, 'id'));
  if (isPlain && plain.candidates.some(({ fit, support }) => fit >= 0.9 && support === 2)) return plain;
  return weigh(
    table,
    columns,
    keys.map(({ get }) => get()),
    context,
  );
}
