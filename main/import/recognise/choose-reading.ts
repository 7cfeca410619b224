// Takes the reading that is clearly best, and asks where there is none.
import type { Answer } from '../../../shared/import/inspection.ts';
import { faultIn, formatPercent, quoteAll } from '../faults.ts';
import { ABSENT } from '../store/cell-map.ts';
import { EMPTY } from '../store/cells.ts';
import { sampleOf, shareFound } from '../store/dictionary.ts';
import type { Table, TableColumn } from '../store/table.ts';
import {
  countsUp,
  dataColumns,
  isGridOfFlags,
  ROWS_SAMPLED,
  sampledCells,
  settledEnds,
  tellsRowsApart,
  usualEnds,
} from './columns.ts';
import { contenders, endsOf, isUsual, POOR } from './contenders.ts';
import { agree, shareKnown, type Candidate, type End, type Evidence } from './evidence.ts';
import type { Context, Key } from './key.ts';
import { means, namedEnds, sameName } from './names.ts';
import { answerFor, examplesOf, misfit, OpenReading } from './question.ts';

/** Under this share of matches, a column is not about these people. */
export const ALMOST_NONE = 0.1;
const MOST_ANSWERS = 6;

export interface LinkReading {
  source: TableColumn;
  /** Several for lists of friends. Of memberships, the group. */
  targets: TableColumn[];
  isMembership: boolean;
  /** What the two ends refer to. Null with no table of people. */
  keys: [source: Key, target: Key] | null;
  fit: number;
}

const readingOf = ({ source, targets, fit }: Candidate): LinkReading => ({
  source: source.column,
  targets: targets.map(({ column }) => column),
  isMembership: false,
  keys: [source.key, targets[0].key],
  fit,
});

function answerOf(table: Table, { source, targets, fit }: Candidate, all: Candidate[], { cells }: Context): Answer {
  const [from, to] = [source.column.name, targets[0].column.name];
  const examples = examplesOf([source.column, ...targets.map(({ column }) => column)], cells);
  const known = `(${formatPercent(fit)} of links have both ends known)`;
  const [id, contactKey] = [source.key.name, targets[0].key.name];
  const keysDiffer = all.some((other) => other.source.key !== source.key || other.targets[0].key !== targets[0].key);
  const keys = keysDiffer ? `, matched to ${quoteAll([...new Set([id, contactKey])])}` : '';
  const answer =
    targets.length > 1
      ? answerFor(
          table,
          `"${from}" is a person, and ${targets.length} other columns are their friends${keys} ${known}`,
          { layout: 'lists', source: from },
          examples,
        )
      : answerFor(
          table,
          `From "${from}" to "${to}"${keys} ${known}`,
          table.fixedRole || table.unfolded ? {} : { source: from, target: to },
          examples,
        );
  if (keysDiffer) Object.assign(answer.choices, { id }, id !== contactKey && { contactKey });
  return answer;
}

function askWhich(table: Table, candidates: Candidate[], context: Context, why: string): OpenReading {
  const answers = candidates.slice(0, MOST_ANSWERS).map((candidate) => answerOf(table, candidate, candidates, context));
  return new OpenReading(table, `${why} Which columns are the two ends of a link?`, answers);
}

/** A few labelled people in a large network are fine, and so are a few links among many people. Both at once are not. */
export function touches({ column, key, ...counts }: End, { spellings }: Context): boolean {
  if (shareKnown(counts) >= ALMOST_NONE) return true;
  return (
    shareFound(sampleOf(key.ids, ROWS_SAMPLED), [column.cells.view()], (cell) => spellings.idOf(cell)) >= ALMOST_NONE
  );
}

interface Memberships extends LinkReading {
  /** Other columns of the people that its members match as well. */
  rivalKeys: Key[];
}

function memberships(table: Table, { ends }: Evidence, { recipe }: Context): Memberships | null {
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

function ifIdIsClear(table: Table, groups: Memberships): LinkReading {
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

function askIfGroups(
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
function looksLikeGroups({ source, targets, support }: Candidate): boolean {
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

/** Names with spaces, in a file whose cells are separated by spaces. */
function isCutAtSpaces(table: Table, key: Key, { cells }: Context): boolean {
  const rows = Array.from({ length: Math.min(20, table.rows) }, (_, row) =>
    table.row(row).map((cell) => cells.text(cell)),
  );
  const isPerson = (words: string[]): boolean =>
    [2, 3].some((count) => key.rowOf(cells.of(words.slice(0, count).join(' '))) !== ABSENT);
  return rows.filter(isPerson).length > rows.length / 2;
}

function refuseStrangers(table: Table, { ends }: Evidence, usual: TableColumn[], context: Context): Error {
  const { recipe, spellings } = context;
  const keys = [...new Set(ends.map(({ key }) => key))];
  const shareOf = (key: Key): number => {
    const own = ends.filter((end) => end.key === key && usual.includes(end.column));
    return own.reduce((sum, end) => sum + shareKnown(end), 0) / Math.max(1, own.length);
  };
  const [best] = keys.toSorted((a, b) => shareOf(b) - shareOf(a));
  const id = keys.find(({ name }) => sameName(recipe.id, name)) ?? best;
  // Ruined ids are the likelier cause.
  for (const { table: owner, column } of [...usual.map((own) => ({ table, column: own })), ...id.parts]) {
    for (let row = 0; row < Math.min(owner.rows, ROWS_SAMPLED); row++)
      spellings.check(column.cells.items[row], owner, row);
  }
  if (keys.some((key) => isCutAtSpaces(table, key, context))) {
    return faultIn(
      table.name,
      'the ids have spaces in them, and spaces also separate the cells. Export it with commas or tabs between the cells.',
    );
  }
  const cause = `in ${id.parts[0].table.name}, "${id.name}" matches ${formatPercent(shareOf(id))} of the ids in this table's ${quoteAll(usual.map(({ name }) => name))}.`;
  if (best !== id && shareOf(best) >= ALMOST_NONE) {
    return new OpenReading(table, `${cause} The column "${best.name}" matches ${formatPercent(shareOf(best))}.`, [
      { label: `Use "${best.name}" as the id`, examples: [], choices: { id: best.name } },
    ]);
  }
  const unjudged = id.parts[0].table.columns.filter(({ givenUp }) => givenUp).map(({ name }) => name);
  if (unjudged.length > 0) {
    return faultIn(
      table.name,
      `${cause} Too varied to be tried: ${quoteAll(unjudged)}. If that is the id, choose it in the wizard or with --id.`,
    );
  }
  const remedy = 'Check that the files belong together and write their ids alike.';
  return misfit(table, context.tables, `${cause} No other columns match either. ${remedy}`);
}

/** With no reading that fits well, the usual one stands if each of its ends has to do with the people. */
function fallBack(table: Table, evidence: Evidence, left: Candidate[], context: Context): LinkReading {
  const { linkMeaning } = context.recipe;
  const usual = usualEnds(table, context.recipe)!;
  const isTied = (candidate: Candidate): boolean => {
    const { source, targets, fit } = candidate;
    const isContact =
      linkMeaning === 'contact' || means(source.column.name, 'uploader') || source.key !== targets[0].key;
    return (
      touches(source, context) &&
      ((isContact && (fit > 0 || isUsual(table, candidate, context))) ||
        targets.some((end) => end.filled === 0 || touches(end, context)))
    );
  };
  const known = (candidate: Candidate): number =>
    endsOf(candidate).reduce((sum, end) => sum + shareKnown(end), means(candidate.source.key.name, 'id') ? 0.1 : 0);
  const usuals = evidence.candidates
    .filter((candidate) => isUsual(table, candidate, context))
    .toSorted((a, b) => known(b) - known(a));
  const tied = [...left.filter(({ support }) => support > 0), ...usuals].find(isTied);
  if (tied) return readingOf(tied);
  if (table.choice.asWritten && usuals.length > 0) return readingOf(usuals[0]);
  const others = left.filter(isTied);
  if (others.length > 0) throw askWhich(table, others, context, 'few of its links have both ends among the people.');

  // A wrong id is the likelier cause, if another matches both ends.
  const matchesBoth = ({ key }: End): boolean =>
    usual.every((column) =>
      evidence.ends.some((end) => end.key === key && end.column === column && shareKnown(end) >= 0.5),
    );
  const groups = evidence.ends.some(matchesBoth) ? null : memberships(table, evidence, context);
  if (groups && groups.fit >= 0.5 && !table.fixedRole && !tellsRowsApart(table, groups.targets[0])) {
    throw askIfGroups(table, groups, 'its other end matches none of them', context);
  }
  if (groups && groups.fit >= 0.5 && usuals.length > 0) {
    throw new OpenReading(
      table,
      `"${groups.source.name}" holds people, but "${groups.targets[0].name}" matches none of them. Check that both are written like the people's ids.`,
      [answerFor(table, 'They are people with no profile', { asWritten: true }, examplesOf(usual, context.cells))],
    );
  }
  throw refuseStrangers(table, evidence, usual, context);
}

export function chooseReading(table: Table, evidence: Evidence, context: Context): LinkReading {
  const { layout, asWritten } = table.choice;
  const [source, target] = settledEnds(table, context.recipe);
  if (!layout && !target && isGridOfFlags(table, context.cells)) {
    throw new OpenReading(
      table,
      'this is a grid whose top and side have different labels. Is one of them groups or events?',
      [
        answerFor(table, 'Yes: link the members of each group', { role: 'links', layout: 'membership-matrix' }),
        answerFor(table, 'No: both are people', { role: 'links', layout: 'matrix' }),
      ],
    );
  }
  const left = contenders(table, evidence, context);
  const isPoor = left.every(({ fit }) => fit < POOR);
  const groups = memberships(table, evidence, context);
  if (layout?.startsWith('membership')) {
    if (groups) return ifIdIsClear(table, groups);
    throw refuseStrangers(table, evidence, usualEnds(table, context.recipe)!, context);
  }
  const hasNamedGroup = groups && means(groups.targets[0].name, 'group') && !namedEnds(table.columns)?.certain;
  const isOpen = !layout && !asWritten && !(source && target);
  if (
    isOpen &&
    hasNamedGroup &&
    left.every(({ support, ...candidate }) => support === 0 && (isPoor || countsUp(candidate.source.column)))
  ) {
    // With a row for each person, it may as well be a table of their traits.
    if (tellsRowsApart(table, groups.source)) throw askIfGroups(table, groups, 'no other column does', context);
    return ifIdIsClear(table, groups);
  }
  if (isPoor) return fallBack(table, evidence, left, context);
  if (left.length > 1) throw askWhich(table, left, context, 'several readings fit the people about equally well.');
  if (isOpen && groups && looksLikeGroups(left[0]))
    throw askIfGroups(table, groups, 'the numbers at its other end may match them by chance', context);
  return readingOf(left[0]);
}
