// Reads a table as people and the groups that they belong to.
import { EMPTY } from '../store/cells.ts';
import type { Table } from '../store/table.ts';
import { countsUp, dataColumns, sampledCells, settledEnds } from './columns.ts';
import { agree, shareKnown, type Candidate, type End, type Evidence } from './evidence.ts';
import type { Context, Key } from './key.ts';
import { means, sameName } from './names.ts';
import { answerFor, examplesOf, OpenReading } from './question.ts';
import type { LinkReading } from './contenders.ts';
import { ALMOST_NONE } from './mismatch.ts';

interface Memberships extends LinkReading {
  /** Other columns of the people that its members match as well. */
  rivalKeys: Key[];
}

export function memberships(table: Table, { ends }: Evidence, { recipe }: Context): Memberships | null {
  const [person, group] = settledEnds(table, recipe);
  const merit = (end: End): number =>
    shareKnown(end) * (end.byChance ? 0.5 : 1) * (countsUp(end.column) && ends.length > 2 ? 0.9 : 1) +
    (means(end.key.name, 'id') ? 0.01 : 0);
  const mayBePerson = ({ column, key }: End): boolean =>
    (person ? column === person : column !== group && !means(column.name, 'group', 'weight', 'age', 'measure')) &&
    (ends.every((end) => !sameName(recipe.id, end.key.name)) || sameName(recipe.id, key.name));
  const [member, ...rivals] = ends.filter(mayBePerson).toSorted((a, b) => merit(b) - merit(a));
  const others = (table.unfolded ? table.columns.slice(0, 2) : dataColumns(table)).filter(
    (column) => column !== member?.column,
  );
  const target =
    group ?? others.find(({ name }) => means(name, 'group')) ?? others.find((column) => !countsUp(column)) ?? others[0];
  if (!member || !target || shareKnown(member) < ALMOST_NONE) return null;
  const isRival = (end: End): boolean =>
    end.column === member.column && shareKnown(end) >= 0.8 * shareKnown(member) && !agree(end, member);
  const rivalKeys = rivals.filter(isRival).map(({ key }) => key);
  if (means(member.key.name, 'id') && !rivalKeys.some(({ name }) => means(name, 'id'))) rivalKeys.length = 0;
  return {
    source: member.column,
    targets: [target],
    isMembership: true,
    keys: [member.key, member.key],
    fit: shareKnown(member),
    rivalKeys,
  };
}

export function ifIdIsClear(table: Table, groups: Memberships): LinkReading {
  if (groups.rivalKeys.length === 0) return groups;
  const answers = [groups.keys![0], ...groups.rivalKeys].map(({ name }) => ({
    label: `"${name}"`,
    examples: [],
    choices: { id: name },
  }));
  throw new OpenReading(
    table,
    `"${groups.source.name}" matches several columns of the people. Which is their id?`,
    answers,
  );
}

export function askIfGroups(
  table: Table,
  { source, targets: [target] }: LinkReading,
  why: string,
  { cells }: Context,
): OpenReading {
  const ends = { source: source.name, target: target.name };
  const examples = examplesOf([source, target], cells);
  return new OpenReading(
    table,
    `"${source.name}" holds people, but ${why}. Is "${target.name}" a group that they belong to?`,
    [
      answerFor(table, 'Yes: link the members of each group', { layout: 'memberships', ...ends }, examples),
      answerFor(table, 'No: it holds people too', { asWritten: true, ...ends }, examples),
    ],
  );
}

/** Groups numbered from 1 are always somebody, where people are too. They have a thing's name, or fill a short range. */
export function looksLikeGroups({ source, targets, support }: Candidate): boolean {
  if (support > 0 || targets.length > 1 || source.filled < 20) return false;
  const names = [source, ...targets].map(({ column }) => column.name);
  const isThing = (name: string): boolean =>
    /^\p{L}{3,}[ _]?id$/iu.test(name) &&
    !/^other/i.test(name) &&
    !means(name, 'id', 'source', 'target', 'friend', 'friends', 'relation');
  if (source.key.isDense && names.some((name) => means(name, 'id')) && names.some(isThing)) return true;
  return [source, ...targets].some(({ column, byChance }) => {
    const values = sampledCells(column).filter((cell) => cell !== EMPTY);
    return byChance && Math.max(...values) <= 1.5 * new Set(values).size;
  });
}
