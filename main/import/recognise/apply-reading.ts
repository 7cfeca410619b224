import { LAYOUT_WORDS } from '../../../shared/import/recipe.ts';
import { faultIn, formatCount, formatPercent, quoteAll } from '../faults.ts';
import { ABSENT } from '../store/cell-map.ts';
import { EMPTY } from '../store/cells.ts';
import type { Table, TableColumn } from '../store/table.ts';
import { ROWS_SAMPLED, type Pair } from './columns.ts';
import type { LinkReading } from './contenders.ts';
import type { End } from './evidence.ts';
import type { Context, Key } from './key.ts';
import { findWeight, markBothWays } from './link-columns.ts';
import { Accounts } from './respell.ts';
import { dropFillers, fillDown, replaceDittoMarks, splitGroups, splitPeople, unfoldLists } from './unfold.ts';

export interface LinksPlan {
  table: Table;
  /** Of memberships, the person and the group. */
  source: TableColumn;
  target: TableColumn;
  isMembership: boolean;
  /** What its uploaded contacts refer to, where that is not the id. */
  contactKey: string | null;
  /** The column in which 0, NA or FALSE means no link. */
  weight: TableColumn | null;
  /** Of lists that were in columns, the name of the column whose friends they are. */
  owner?: string;
}

function describe(table: Table, { source, targets, isMembership, keys, fit }: LinkReading): string {
  const [from, to] = [`"${source.name}"`, quoteAll(targets.slice(0, 12).map(({ name }) => name))];
  const layout = table.unfolded
    ? `${LAYOUT_WORDS[table.layout]}.`
    : isMembership
      ? `${from} is a member of ${to}, and members of one group are linked.`
      : `Links go from ${from} to ${to}${targets.length > 12 ? ' and so on' : ''}.`;
  if (!keys) return layout;
  const known = isMembership ? 'members are known' : 'links have both ends known';
  return `${layout} Matched to ${quoteAll([...new Set(keys)].map(({ name }) => name))}, ${formatPercent(fit)} of the ${table.rows > ROWS_SAMPLED ? 'sampled ' : ''}${known}.`;
}

/** Where a row's contact is no member by `key`, but is one by another column, puts that member's key in its place. */
function matchOtherwise(table: Table, target: TableColumn, key: Key, other: End, { spellings }: Context): void {
  let found = 0;
  for (let row = 0; row < table.rows; row++) {
    const member = other.key.find(spellings.idOf(other.column.cells.items[row]));
    if (member === ABSENT || key.ids[member] === EMPTY || key.lists(spellings.idOf(target.cells.items[row]))) continue;
    target.cells.items[row] = key.ids[member];
    found++;
  }
  if (found > 0) table.decisions.push(`Rows matched by "${other.column.name}" instead: ${formatCount(found)}.`);
}

/** Leaves the table with one link or membership on each row, and each id as the people's table writes it. */
export function applyReading(
  table: Table,
  reading: LinkReading,
  [id, contact]: (Key | null)[],
  accountsOf: (key: Key | null) => Accounts,
  context: Context,
): LinksPlan {
  const { source, targets, isMembership } = reading;
  const lost = [source, ...targets].find(({ givenUp }) => givenUp);
  if (lost) {
    throw faultIn(
      table.name,
      `"${lost.name}" holds people, but had too many different values to be kept while it was read. Give the table of people first, or name the column with --source or --target.`,
    );
  }
  const described = table.fixedRole ? [] : [describe(table, reading)];
  const isLists = !table.unfolded && (targets.length > 1 || table.choice.layout === 'lists');
  let ends: Pair = isLists ? unfoldLists(table.takeRows(), [source, ...targets], table) : [source, targets[0]];
  if (isMembership && !table.unfolded) table.layout = 'memberships';
  replaceDittoMarks(table, ends, id, context);
  fillDown(table, ends, context);
  if (isMembership && !table.unfolded) fillDown(table, [ends[1], ends[0]], context);
  if (id && table.layout === 'lists') dropFillers(table, ends, id, context);
  if (reading.keys && id && contact) {
    ends = splitPeople(table, ends, 0, id, context);
    ends = isMembership ? splitGroups(table, ends, context) : splitPeople(table, ends, 1, contact, context);
  }
  if (reading.keys || !table.fixedRole) {
    if (isMembership || id !== contact) accountsOf(id).unite(table, [ends[0]]);
    if (!isMembership) accountsOf(contact).unite(table, id === contact ? ends : [ends[1]]);
  }
  for (const other of reading.alternatives?.filter(({ column }) => table.columns.includes(column)) ?? []) {
    accountsOf(other.key).unite(table, [other.column]);
    matchOtherwise(table, ends[1], reading.keys![1], other, context);
  }
  for (const column of ends) column.holdsIds = true;
  markBothWays(table, context);
  const weight = findWeight(table, ends, context);
  table.decisions.unshift(...described);
  return {
    table,
    source: ends[0],
    target: ends[1],
    isMembership,
    contactKey: contact === id ? null : contact!.name,
    weight,
    ...(isLists && { owner: source.name }),
  };
}
