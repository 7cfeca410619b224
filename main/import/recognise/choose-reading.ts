// Takes the reading that is clearly best, and asks where there is none.
import type { Answer } from '../../../shared/import/inspection.ts';
import { faultIn, formatPercent, quoteAll } from '../faults.ts';
import type { Table, TableColumn } from '../store/table.ts';
import {
  countsUp,
  dataColumns,
  holdsOnlyFlags,
  isGridOfFlags,
  settledEnds,
  tellsRowsApart,
  usualEnds,
} from './columns.ts';
import { contenders, endsOf, isUsual, POOR, type LinkReading } from './contenders.ts';
import { agree, judgeEnds, shareKnown, stemOf, type Candidate, type End, type Evidence } from './evidence.ts';
import type { Context } from './key.ts';
import { means, namedEnds } from './names.ts';
import { answerFor, examplesOf, masked, OpenReading } from './question.ts';
import { askIfGroups, ifIdIsClear, looksLikeGroups, memberships } from './groups.ts';
import { refuseStrangers, touches } from './mismatch.ts';

const MOST_ANSWERS = 6;

const readingOf = ({ source, targets, fit }: Candidate): LinkReading => ({
  source: source.column,
  targets: targets.map(({ column }) => column),
  isMembership: false,
  keys: [source.key, targets[0].key],
  fit,
});

/** An address book knows some people by their number and others by their address. */
function withAlternatives(candidate: Candidate, { ends }: Evidence, { recipe }: Context): LinkReading {
  const {
    source,
    targets: [target],
  } = candidate;
  const isAlternative = (end: End): boolean =>
    end.column !== source.column &&
    end.column !== target.column &&
    end.key !== target.key &&
    means(end.key.name, 'contactKey') &&
    end.key.parts.every(({ table }, at) => table === target.key.parts[at]?.table) &&
    end.known > 0 &&
    !end.key.isDense &&
    agree(end, target) &&
    !agree(end, source);
  const isContacts = source.key !== target.key && !recipe.exactIds;
  return { ...readingOf(candidate), alternatives: isContacts ? ends.filter(isAlternative) : [] };
}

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

/** Pairs would drop the people in "cc", in "target 2" or past the header, and a list that goes on in further columns. */
function askIfMoreEnds(table: Table, candidate: Candidate, context: Context): void {
  const ends = endsOf(candidate);
  const [source, target] = ends.map(({ column }) => column);
  const mayGoOn = (column: TableColumn): boolean =>
    means(column.name, 'copy') ||
    (table.header && (column.unnamed || [source, target].some((end) => stemOf(end) === stemOf(column))));
  const others = dataColumns(table).filter((column) => column !== source && column !== target && mayGoOn(column));
  if (ends.length > 2 || others.length === 0) return;
  const more = judgeEnds([source, target, ...others], [ends[1].key], context)
    .slice(2)
    .filter((end) => !end.byChance && shareKnown(end) >= POOR && !ends.some((own) => agree(own, end)))
    .map(({ column }) => column);
  if (more.length === 0) return;
  const asPairs = answerOf(table, candidate, [], context);
  if ([source, target].every(({ name }) => table.find(`${name} (2)`))) {
    const text = 'it has two lists of links side by side. Put one under the other, or choose the first.';
    throw new OpenReading(table, text, [asPairs]);
  }
  const examples = examplesOf([source, target, ...more], context.cells);
  throw new OpenReading(table, `there are people in ${quoteAll(more.map(({ name }) => name))} too. Are they linked?`, [
    answerFor(table, `Yes: to "${source.name}"`, { layout: 'lists', source: source.name }, examples),
    asPairs,
  ]);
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
  if (tied) return withAlternatives(tied, evidence, context);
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
  if (!target && holdsOnlyFlags(table, context.cells)) {
    throw faultIn(
      table.name,
      'this grid has no ids down its side, and not one filled row for each column. Add the ids along the top and down the side.',
    );
  }
  if (!layout && !target && isGridOfFlags(table, context.cells)) {
    const top = table.columns.slice(1, 4).map(({ name }) => name);
    const side = Array.from(table.columns[0].cells.view().subarray(0, 3), (cell) => context.cells.text(cell));
    const examples = [`Top: ${top.map(masked).join(', ')}`, `Side: ${side.map(masked).join(', ')}`];
    throw new OpenReading(
      table,
      'this is a grid whose top and side have different labels. Is one of them groups or events?',
      [
        answerFor(
          table,
          'Yes: link the members of each group',
          { role: 'links', layout: 'membership-matrix' },
          examples,
        ),
        answerFor(table, 'No: both are people', { role: 'links', layout: 'matrix' }, examples),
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
  if (isOpen) askIfMoreEnds(table, left[0], context);
  return withAlternatives(left[0], evidence, context);
}
