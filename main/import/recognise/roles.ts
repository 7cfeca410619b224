import type { Recipe, TableRole } from '../../../shared/import/recipe.ts';
import { SAMPLE_MARK } from '../../sample/mark.ts';
import { EMPTY } from '../store/cells.ts';
import { buildDictionary, sampleOf, shareFound } from '../store/dictionary.ts';
import type { Table, TableColumn } from '../store/table.ts';
import { means, namedEnds } from './names.ts';

const ROWS_JUDGED = 5000;

const headOf = (column: TableColumn): Int32Array => column.cells.view().subarray(0, ROWS_JUDGED);

function uniqueness(column: TableColumn): number {
  const { entries, filled } = buildDictionary(headOf(column));
  return entries.length / Math.max(1, filled);
}

/** An unnamed first column under a header is R's or pandas' row number. */
export const dataColumns = ({ header, columns }: Table): TableColumn[] =>
  (columns[0]?.unnamed && (header || columns.some(({ unnamed }) => !unnamed)) ? columns.slice(1) : columns).filter(
    ({ name }) => name !== SAMPLE_MARK,
  );

function chosenEnds(table: Table, { source, target }: Recipe): [TableColumn, TableColumn] | null {
  const ends = [table.find(source), table.find(target)];
  return ends[0] && ends[1] ? [ends[0], ends[1]] : null;
}

/** The columns for the two ends of a link, or null if there are not two. */
export function linkEnds(table: Table, recipe: Recipe): [TableColumn, TableColumn] | null {
  const { columns } = table;
  if (table.fixedRole || table.layout !== 'pairs') return columns.length < 2 ? null : [columns[0], columns[1]];
  const data = dataColumns(table);
  const isOwnId = data.length > 2 && /^(?:edge|link)?[ _]?id$/i.test(data[0].name);
  const recognised = namedEnds(columns)?.ends ?? data.slice(isOwnId ? 1 : 0);
  const source = table.find(recipe.source) ?? recognised[0];
  const target = table.find(recipe.target) ?? recognised[1];
  return source && target ? [source, target] : null;
}

/** The file's or sheet's own name, where it points one way only. */
function roleByName({ name }: Table): TableRole | null {
  const own = name.slice(name.search(/[^/›]*$/));
  const links = /edge|links?(?![a-z])|relationships|friendships/i.test(own);
  const people = /node|vertices|people|members|profiles|users|attributes|labels/i.test(own);
  return links === people ? null : links ? 'links' : 'people';
}

/** People have one row each. The two ends of a link repeat, and draw on the same ids. */
function roleByContent(table: Table): TableRole {
  const [first, second] = dataColumns(table);
  if (!second || table.rows === 0) return 'people';
  if (table.columns.some(({ name }) => means(name, 'gender', 'age', 'birth'))) return 'people';
  const sharesIds = shareFound(sampleOf(second.cells.view(), ROWS_JUDGED), [first.cells.view()]) > 0;
  if (uniqueness(first) > 0.9) return sharesIds && uniqueness(second) > 0.5 ? 'links' : 'people';
  const isId = (column: TableColumn): boolean =>
    means(column.name, 'id') ? !sharesIds || uniqueness(column) > 0.9 : !sharesIds && uniqueness(column) === 1;
  return dataColumns(table).some(isId) ? 'people' : 'links';
}

function roleByHeader(table: Table, recipe: Recipe): TableRole | null {
  if (table.layout !== 'pairs') return 'links';
  if (table.header && chosenEnds(table, recipe)) return 'links';
  const named = namedEnds(table.columns);
  return named && (named.certain || uniqueness(named.ends[0]) < 0.9) ? 'links' : null;
}

const certainRole = (table: Table, recipe: Recipe): TableRole | null =>
  table.choice.role === 'ignored' ? 'ignored' : (table.fixedRole ?? table.choice.role ?? roleByHeader(table, recipe));

/** The role of a table taken by itself. */
export const guessRole = (table: Table, recipe: Recipe): TableRole =>
  certainRole(table, recipe) ?? roleByName(table) ?? roleByContent(table);

/** A doubtful header whose first name is an id in another table was a row of data. */
function settleHeader(table: Table, tables: Table[]): void {
  const row = table.doubtfulHeader;
  const holdsIt = ({ cells }: TableColumn): boolean =>
    row?.cells[0] !== EMPTY && cells.view().includes(row?.cells[0] ?? EMPTY);
  if (!row || row.cells.length !== table.columns.length) return;
  if (!tables.some(({ columns }) => columns.slice(0, 2).some(holdsIt))) return;
  table.header = false;
  for (const [at, column] of table.columns.entries()) column.name = `column ${at + 1}`;
  table.add(row.cells, row.cells.length, row.line);
}

/** Among several tables, one is of links and one likely of people, whatever each looked like by itself. */
function completePair(tables: Table[], guessed: Table[], recipe: Recipe): void {
  const used = tables.filter(({ role }) => role !== 'ignored');
  if (used.length < 2 || used.some(({ role }) => role !== used[0].role)) return;
  const candidates = used.flatMap((table) => {
    const ends = guessed.includes(table) ? linkEnds(table, recipe) : null;
    return ends ? [{ table, first: ends[0], second: ends[1] }] : [];
  });
  if (used[0].role === 'links') {
    const labels = candidates.find(({ first, second }) => uniqueness(first) === 1 && uniqueness(second) < 0.75);
    if (labels) labels.table.role = 'people';
    return;
  }
  // The far ends of links are ids that the other tables know.
  const merits = candidates.map(({ table, second }) => {
    const elsewhere = used
      .filter((other) => other !== table)
      .flatMap(({ columns }) => columns.map(({ cells }) => cells.view()));
    return table.rows === 0
      ? Infinity
      : (0.01 + shareFound(sampleOf(second.cells.view(), ROWS_JUDGED), elsewhere)) * table.rows;
  });
  if (candidates.length > 0) candidates[merits.indexOf(Math.max(...merits))].table.role = 'links';
}

export function assignRoles(tables: Table[], recipe: Recipe): void {
  for (const table of tables) settleHeader(table, tables);
  for (const table of tables) table.role = guessRole(table, recipe);
  const guessed = tables.filter((table) => !certainRole(table, recipe) && !roleByName(table));
  const having = (role: TableRole): Table[] => tables.filter((table) => table.role === role);

  // Notes and summaries travel along in workbooks and archives.
  const hasKnownLinks = having('links').some((table) => !guessed.includes(table));
  for (const table of guessed.filter(({ bundled }) => bundled)) {
    if (dataColumns(table).length < 2 || table.rows === 0) table.role = 'ignored';
    else if (table.role === 'links' && hasKnownLinks && table.header) table.role = 'ignored';
  }

  completePair(tables, guessed, recipe);

  // Beside real profiles, a friend list does not make a profile public.
  if (recipe.publicOnly && having('people').some(({ format }) => format !== 'friendster-lists')) {
    for (const table of having('people')) if (table.format === 'friendster-lists') table.role = 'ignored';
  }
}
