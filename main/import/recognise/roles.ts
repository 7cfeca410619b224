// Which tables are of people, which are of links, and which only travel along.
import type { Recipe, TableRole } from '../../../shared/import/recipe.ts';
import { EMPTY } from '../store/cells.ts';
import type { Table } from '../store/table.ts';
import { countsUp, dataColumns, isGridOfFlags, sampledCells, settledEnds, tellsRowsApart } from './columns.ts';
import { contenders, endsOf } from './contenders.ts';
import { gatherEvidence, judgeEnd, shareKnown, type Candidate, type End } from './evidence.ts';
import type { Context, Keys } from './key.ts';
import { leaning, leaningOfName, PLAINLY } from './leaning.ts';
import { means, namedEnds } from './names.ts';
import { answerFor, examplesOf, OpenReading } from './question.ts';

/** So many tables are tried as the people, each against so many others. */
const MOST_TRIED = 6;
const GOOD_FIT = 0.5;

/** A table whose role neither its format nor the user has settled. */
interface Open {
  table: Table;
  leaning: number;
  /** Its best reading as links between the people. */
  reading?: Candidate;
}

function settledRole(table: Table, recipe: Recipe): TableRole | null {
  const { role, layout } = table.choice;
  const [source, target] = settledEnds(table, recipe);
  const isLinks = table.unfolded || layout || (table.header && source && target);
  return role === 'ignored' ? role : (table.fixedRole ?? role ?? (isLinks ? 'links' : null));
}

/** For a table that is still being read. */
export function seemsToBePeople(table: Table, recipe: Recipe): boolean {
  const role = settledRole(table, recipe);
  return role ? role === 'people' : leaning(table, recipe) > 0;
}

/** Its best reading, unless that may fit by chance. */
function bestReading(table: Table, people: Table[], keys: Keys, context: Context): Candidate | undefined {
  const own = keys.of(people);
  if (own.length === 0 || table.columns.length < 2 || table.rows === 0) return undefined;
  const left = contenders(table, gatherEvidence(table, own, context), context);
  // Beside other columns, two that never repeat are an id and a rank.
  const isRank = ({ column, key }: End): boolean =>
    key.isDense && sampledCells(column).every((cell) => cell >= EMPTY) && tellsRowsApart(table, column);
  const mayBeChance = (ends: End[]): boolean =>
    ends.slice(0, 2).some(({ byChance }) => byChance) ||
    (table.header && table.columns.length > 2 && ends.every(isRank));
  return left.find((candidate) => candidate.support > 0 || !mayBeChance(endsOf(candidate)));
}

/** Most uploaded contacts are no members, which says nothing against them. An id that repeats says less for its table. */
function weightOf(reading: Candidate | undefined): number {
  if (!reading) return 0;
  const { source, targets, fit } = reading;
  const isUnique = source.key.size >= 0.9 * source.key.ids.length;
  return (source.key === targets[0].key ? fit : shareKnown(source)) * (isUnique ? 1 : 0.6);
}

/** The table of people to which the links of another fit best. */
function findPeople(open: Open[], links: Table[], keys: Keys, context: Context): Open | undefined {
  const byLeaning = open.toSorted((a, b) => b.leaning - a.leaning);
  const tried = byLeaning.filter((own) => own.leaning > -PLAINLY).slice(0, MOST_TRIED);
  if (tried.length === 1 && tried[0].leaning > 0) return tried[0];
  const linking = [...links, ...byLeaning.toReversed().map(({ table }) => table)];
  const merits = tried.map((own) => {
    const others = linking.filter((table) => table !== own.table).slice(0, MOST_TRIED);
    const fit = Math.max(0, ...others.map((table) => weightOf(bestReading(table, [own.table], keys, context))));
    const hasId = own.table.columns.some(({ name }) => means(name, 'id')) && !namedEnds(own.table.columns);
    if (own.leaning <= 0 && !(hasId && fit >= GOOD_FIT)) return -Infinity;
    const mayBeMemberships =
      isGridOfFlags(own.table, context.cells) ||
      (own.table.columns.length === 2 && means(own.table.columns[1].name, 'group'));
    return fit + 0.2 * own.leaning - (mayBeMemberships ? 0.3 : 0);
  });
  const best = Math.max(...merits);
  return best > -Infinity ? tried[merits.indexOf(best)] : undefined;
}

/** The likelier role of a further table, and whether the other would do as well. */
function roleBeside(own: Open, people: Table[], keys: Keys, context: Context): { role: TableRole; isClear: boolean } {
  const { table, reading } = own;
  const id = keys
    .columnsOf(table)
    .filter((column) => tellsRowsApart(table, column))
    .find((column) => keys.of(people).some(({ get }) => shareKnown(judgeEnd(column, get(), context)) >= GOOD_FIT));
  const isNamedId = id !== undefined && means(id.name, 'id');
  if (!reading || weightOf(reading) < GOOD_FIT) {
    return { role: own.leaning > 0 || (isNamedId && own.leaning > -PLAINLY) ? 'people' : 'links', isClear: true };
  }
  if (reading.support > 0 || own.leaning < 0) return { role: 'links', isClear: true };
  if (own.leaning > PLAINLY) return { role: 'people', isClear: true };
  if (!id) return { role: 'links', isClear: true };

  // It has a row for each person, and two columns of people.
  const ends = endsOf(reading).map(({ column }) => column);
  const hasTraits = dataColumns(table).some((column) => column !== id && !ends.includes(column));
  const isLinks = !hasTraits && !(isNamedId && reading.source.key.isDense);
  return { role: isLinks ? 'links' : 'people', isClear: isLinks || isNamedId };
}

/** Where every table seemed to be of people, one may hold the links after all. */
function findLinks(others: Open[], people: Table[], { cells }: Context): Open | undefined {
  const names = (table: Table, meaning: 'group' | 'friends'): boolean =>
    dataColumns(table).some(({ name }) => means(name, meaning));
  const fitOf = ({ table, reading }: Open): number =>
    table.rows === 0 || isGridOfFlags(table, cells) ? 1 : (reading?.fit ?? (names(table, 'group') ? 0.1 : 0));
  const [best] = others
    .filter(({ table }) => table.columns.length > 1)
    .toSorted((a, b) => fitOf(b) - fitOf(a) || a.leaning - b.leaning);
  if (!best || fitOf(best) >= GOOD_FIT) return best;
  return best.leaning <= PLAINLY && !people.some((table) => names(table, 'friends')) ? best : undefined;
}

/** Notes, posts and summaries travel along in workbooks, archives and databases. */
function setAsideExtras(others: Open[], tables: Table[], [first]: Table[]): void {
  const standing = (table: Table): number => {
    const own = others.find((other) => other.table === table);
    const isNamed = !own || leaningOfName(table) < 0 || namedEnds(table.columns)?.certain || own.reading?.support;
    return isNamed ? 2 : Number(own.reading !== undefined);
  };
  const best = Math.max(...tables.filter(({ role }) => role === 'links').map(standing));
  const namesOf = ({ columns }: Table): string => columns.map(({ name }) => name).join();
  // In a database every table numbers its own rows, and those numbers are not people.
  const numbersItsRows = ({ table, leaning: own }: Open): boolean =>
    first !== undefined &&
    own <= PLAINLY &&
    table.rows !== first.rows &&
    namesOf(table) !== namesOf(first) &&
    table.columns.some((column) => /^id$/i.test(column.name) && countsUp(column));
  for (const own of others.filter(({ table }) => table.bundled)) {
    const { table } = own;
    const isLesser = standing(table) < best && (table.header || standing(table) === 0);
    if (table.role === 'links' ? isLesser : numbersItsRows(own)) table.role = 'ignored';
  }
}

export function assignRoles(tables: Table[], keys: Keys, context: Context): void {
  const { recipe } = context;
  const having = (role: TableRole): Table[] => tables.filter((table) => table.role === role);
  for (const table of tables) table.role = settledRole(table, recipe) ?? 'ignored';
  const open = tables
    .filter((table) => !settledRole(table, recipe) && (!table.bundled || (table.rows > 0 && table.columns.length > 1)))
    .map((table): Open => ({ table, leaning: leaning(table, recipe) }));

  const hasProfiles = (): boolean => having('people').some(({ onlyListsIds, rows }) => rows > 0 && !onlyListsIds);
  const main = hasProfiles() ? undefined : findPeople(open, having('links'), keys, context);
  if (main) main.table.role = 'people';
  const people = having('people');
  const others = open.filter((own) => own !== main);
  const unclear = others.filter((own) => {
    own.reading = bestReading(own.table, people, keys, context);
    const { role, isClear } = roleBeside(own, people, keys, context);
    own.table.role = role;
    return !isClear;
  });
  const links = having('links').length === 0 ? findLinks(others, people, context) : undefined;
  if (links) links.table.role = 'links';
  setAsideExtras(others, tables, people);

  const asked = unclear.find(({ table }) => table.role === 'people');
  if (asked) {
    const ends = endsOf(asked.reading!).map(({ column }) => column);
    throw new OpenReading(asked.table, 'its rows could be people or links. Which are they?', [
      answerFor(asked.table, 'Each row is a person', { role: 'people' }),
      answerFor(asked.table, 'Each row is a link', { role: 'links' }, examplesOf(ends, context.cells)),
    ]);
  }
  // Beside real profiles, a friend list does not make a profile public.
  if (recipe.publicOnly && hasProfiles()) for (const table of people) if (table.onlyListsIds) table.role = 'ignored';
}
