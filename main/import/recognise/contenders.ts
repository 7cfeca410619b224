// Narrows the readings of a table to those that the evidence cannot tell apart.
import type { Table, TableColumn } from '../store/table.ts';
import { countsUp, dataColumns, settledEnds, usualEnds } from './columns.ts';
import { agree, shareKnown, type Candidate, type End, type Evidence } from './evidence.ts';
import type { Context, Key } from './key.ts';
import { means } from './names.ts';

/** A reading stays in the running if its fit is this share of the best one's. */
const CLOSE = { any: 0.8, usualOrLists: 0.4, named: 0.1 };
/** Under this fit, a reading proves nothing. */
export const POOR = 0.2;

export interface LinkReading {
  source: TableColumn;
  /** Several for lists of friends. Of memberships, the group. */
  targets: TableColumn[];
  isMembership: boolean;
  /** What the two ends refer to. Null with no table of people. */
  keys: [source: Key, target: Key] | null;
  fit: number;
  /** Other ways to reach the same contacts, such as an address beside a phone number. */
  alternatives?: End[];
}

export const endsOf = ({ source, targets }: Candidate): End[] => [source, ...targets];
const isLists = ({ targets }: Candidate): boolean => targets.length > 1;
const bestFit = (candidates: Candidate[]): number => Math.max(...candidates.map(({ fit }) => fit));

function prefer<T>(items: T[], test: (item: T) => boolean): T[] {
  return items.some(test) ? items.filter(test) : items;
}

export function isUsual(table: Table, candidate: Candidate, { recipe }: Context): boolean {
  const usual = usualEnds(table, recipe);
  return !isLists(candidate) && endsOf(candidate).every(({ column }) => usual?.includes(column));
}

/** Row numbers, group numbers and weights are ids by chance. Names overrule that, and so in part does the usual place. */
function isPlausible(table: Table, candidate: Candidate, context: Context): boolean {
  const ends = isLists(candidate) ? [candidate.source] : endsOf(candidate);
  const settled = settledEnds(table, context.recipe);
  // A "t" after the first column may stand for target.
  const isOther = ({ name }: TableColumn, at: number): boolean =>
    means(name, 'group') || (at === 0 && means(name, 'measure'));
  const isNobody = ({ column, key }: End): boolean =>
    key.isDense && !settled.includes(column) && isOther(column, table.columns.indexOf(column));
  if (candidate.fit === 0 || ends.some(isNobody)) return false;
  if (candidate.support >= 2) return true;
  const runsPastPeople = (end: End): boolean =>
    !settled.includes(end.column) && countsUp(end.column) && shareKnown(end) < 0.9;
  if (dataColumns(table).length > 2 && ends.some(runsPastPeople)) return false;
  return isUsual(table, candidate, context) || !ends.some(({ byChance }) => byChance);
}

/** Names and numbers of the same people are one reading. So are the ids of two tables that each list some of them. */
function isSameReading(a: Candidate, b: Candidate): boolean {
  const areApart = (own: End, other: End): boolean =>
    own.key.parts.every(({ table }) => other.key.parts.every((part) => part.table !== table));
  const isSameEnd = (own: End, other: End): boolean =>
    agree(own, other) || (own.column === other.column && areApart(own, other));
  const orders = a.targets.length === b.targets.length ? [endsOf(b), endsOf(b).toReversed()] : [];
  return orders.some((ends) => endsOf(a).every((end, at) => isSameEnd(end, ends[at])));
}

/** How many of the sampled links it finds. Among equals, an id or a contact key beats a name. */
function merit({ source, targets, fit }: Candidate): number {
  const isProper = source.key === targets[0].key || means(targets[0].key.name, 'contactKey');
  return fit * targets.reduce((sum, { filled }) => sum + filled, 0) * (isProper ? 1 : 0.99);
}

/** Best first. One alone is clearly the best. */
export function contenders(table: Table, { candidates }: Evidence, context: Context): Candidate[] {
  const plausible = candidates.filter((candidate) => isPlausible(table, candidate, context));
  const named = plausible.filter(({ fit, support }) => support > 0 && fit >= CLOSE.named * bestFit(plausible));
  const running = named.length > 0 ? named : plausible;
  const isFavoured = (candidate: Candidate): boolean =>
    isLists(candidate) || (named.length === 0 && isUsual(table, candidate, context));
  const best = bestFit(running);
  let left = running.filter(
    (candidate) => candidate.fit >= best * (isFavoured(candidate) ? CLOSE.usualOrLists : CLOSE.any),
  );

  const support = Math.max(...left.map((candidate) => candidate.support));
  left = left.filter((candidate) => candidate.support === support);
  const isRowId = ({ column }: End): boolean => /^(?:edge|link|row)?[ _]?id$/i.test(column.name) && countsUp(column);
  if (support > 0) left = prefer(left, (candidate) => isLists(candidate) || !endsOf(candidate).some(isRowId));
  const enough = bestFit(left) - 0.1;
  left = prefer(left, ({ source, fit }) => means(source.key.name, 'id') && fit >= enough);
  return left
    .toSorted((a, b) => merit(b) - merit(a))
    .filter((candidate, at, sorted) => !sorted.slice(0, at).some((other) => isSameReading(other, candidate)));
}
