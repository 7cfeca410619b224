import type { LinkMeaning } from '../../../shared/import/recipe.ts';
import { InputError } from '../../../shared/input-error.ts';
import { faultIn, formatPercent, quoteAll } from '../faults.ts';
import type { Reading } from '../readers/reading.ts';
import { EMPTY } from '../store/cells.ts';
import { sampleOf } from '../store/dictionary.ts';
import type { Table, TableColumn } from '../store/table.ts';
import { isCountry } from './accounts.ts';
import { applyReading, type LinksPlan } from './apply-reading.ts';
import { chooseReading } from './choose-reading.ts';
import { dataColumns, ROWS_SAMPLED, settledEnds, usualEnds } from './columns.ts';
import { POOR, type LinkReading } from './contenders.ts';
import { gatherEvidence, shareKnown } from './evidence.ts';
import { confirmHeader, confirmStart, restoreFirstRows } from './first-rows.ts';
import { chooseIds, markColumnsOfIds, type PeoplePlan } from './id-column.ts';
import { IdSpellings } from './id-spellings.ts';
import { Keys, type Context, type Key } from './key.ts';
import { linksWithin, unfoldIfMatrix } from './links-within.ts';
import { means, sameName } from './names.ts';
import { answerFor, examplesOf, leaveOut, misfit, OpenReading } from './question.ts';
import { Accounts, askIfShifted, labelPlaces, shiftIds } from './respell.ts';
import { assignRoles } from './roles.ts';

/** Which columns tie the tables together. */
export interface Plan {
  people: PeoplePlan[];
  links: LinksPlan[];
  meaning: LinkMeaning;
  /** A sample of the ids at the ends of the links. */
  endSample: Int32Array;
  spellings: IdSpellings;
}

/** Refuses a choice that names a column which none of the tables has. */
export function requireColumn(name: string | null | undefined, tables: Table[], purpose: string): void {
  if (!name || tables.some((table) => table.find(name))) return;
  if (tables.length === 0)
    throw new InputError(`There is no table of people, so no column "${name}" ${purpose}. Add the table.`);
  const names = quoteAll(
    [...new Set(tables.flatMap(({ columns }) => columns.map((column) => column.name)))].slice(0, 30),
  );
  const files = tables.map((table) => table.name).join(', ');
  throw faultIn(files, `there is no column "${name}" ${purpose}. Choose one of ${names}.`);
}

/** The people that a graph file declares itself. */
const declaredPeople = (links: Table, people: Table[]): Table | undefined =>
  people.find(
    ({ fixedRole, rows, name }) =>
      links.fixedRole && fixedRole && rows > 0 && name.replace(/›[^›]*$/, '') === links.name.replace(/›[^›]*$/, ''),
  );

function readLinks(table: Table, people: Table[], keys: Keys, context: Context): LinkReading {
  const candidates = keys.of(people.filter(({ rows }) => rows > 0));
  const mayBeMatrix =
    !table.fixedRole && !table.choice.layout && table.columns.length > 4 && !settledEnds(table, context.recipe)[1];
  if (mayBeMatrix)
    unfoldIfMatrix(
      table,
      candidates.map(({ get }) => get()),
      context,
    );
  const usual = usualEnds(table, context.recipe);
  if (!usual)
    throw misfit(
      table,
      context.tables,
      'a table of links needs two columns, such as "source,target". Add the missing column.',
    );
  if (usual[0] === usual[1]) throw faultIn(table.name, 'both ends of a link are set to one column. Choose two.');
  if (candidates.length > 0 && table.rows > 0 && !declaredPeople(table, people)) {
    const evidence = gatherEvidence(table, candidates, context);
    for (const end of evidence.ends) end.column.holdsIds ||= !end.byChance && shareKnown(end) >= POOR;
    const reading = chooseReading(table, evidence, context);
    if (!reading.isMembership)
      confirmStart(table, [reading.source, ...reading.targets], reading.keys![0], reading.fit, context.cells);
    return reading;
  }
  const { layout } = table.choice;
  const targets =
    layout === 'lists' && !table.unfolded ? dataColumns(table).filter((column) => column !== usual[0]) : [usual[1]];
  return { source: usual[0], targets, isMembership: layout?.startsWith('membership') ?? false, keys: null, fit: 1 };
}

/** Each file is judged by itself, and the first that finds the id holds the others to it. */
function readAllLinks(links: Table[], people: Table[], keys: Keys, context: Context): LinkReading[] {
  let { recipe } = context;
  const readings = links.map((table) => {
    const reading = readLinks(table, people, keys, { ...context, recipe });
    if (reading.keys && reading.fit >= POOR) recipe = { ...recipe, id: reading.keys[0].name };
    return reading;
  });
  const best = Math.max(...readings.map(({ fit }) => fit));
  for (const [at, { source, targets, fit, isMembership, keys: own }] of readings.entries()) {
    const table = links[at];
    const examples = examplesOf([source, ...targets], context.cells);
    if (isMembership && !table.choice.layout && readings.some((other) => !other.isMembership)) {
      throw new OpenReading(
        table,
        'it lists the members of groups, and other tables list links. Should members of a group count as linked too?',
        [answerFor(table, 'Yes: link the members of each group', { layout: 'memberships' }, examples), leaveOut(table)],
      );
    }
    if (fit >= POOR * best || table.choice.asWritten || own?.[0] !== own?.[1]) continue;
    const cause = `only ${formatPercent(fit)} of its links match two people, against ${formatPercent(best)} in another table.`;
    throw new OpenReading(table, `${cause} Does it belong to this network?`, [
      answerFor(table, 'Yes: its strangers are people with no profile', { asWritten: true }, examples),
      leaveOut(table),
    ]);
  }
  return readings;
}

function proposeMeaning({ source, targets: [target], keys }: LinkReading): LinkMeaning {
  const endsInKey = keys ? keys[0] !== keys[1] : means(target.name, 'contactKey') && !means(source.name, 'contactKey');
  if (means(source.name, 'uploader') || endsInKey) return 'contact';
  return means(source.name, 'follow') || means(target.name, 'follow') ? 'following' : 'friendship';
}

function sampleEnds(columns: TableColumn[], spellings: IdSpellings): Int32Array {
  const each = Math.ceil((2 * ROWS_SAMPLED) / columns.length);
  const cells = columns.flatMap((column) => [...sampleOf(column.cells.view(), each)]);
  return Int32Array.from(cells, (cell) => spellings.idOf(cell)).filter((id) => id !== EMPTY);
}

function findTables({ tables, recipe }: Reading, keys: Keys, context: Context): { people: Table[]; links: Table[] } {
  restoreFirstRows(tables, context.cells);
  assignRoles(tables, keys, context);
  const people = tables.filter(({ role }) => role === 'people');
  if (!tables.some(({ role }) => role === 'links'))
    tables.push(...people.flatMap((table) => linksWithin(table, keys, context)));
  const links = tables.filter(({ role }) => role === 'links');
  if (links.length === 0) {
    const files = tables.map(({ name }) => name).join(', ') || 'These files';
    throw faultIn(files, 'no table of links was found. Add one, with two people on each row, such as "source,target".');
  }
  requireColumn(recipe.id, people, 'for the id');
  if (recipe.linkMeaning === 'contact' || people.length > 0)
    requireColumn(recipe.contactKey, people, 'for contacts to refer to');
  if (links.some(({ choice }) => choice.layout !== 'lists')) {
    requireColumn(recipe.source, links, 'for the start of a link');
    requireColumn(recipe.target, links, 'for the end of a link');
  }
  requireColumn(recipe.weight?.column, links, 'for the weight');
  for (const table of links.filter(({ unfolded }) => !unfolded)) {
    const { source, target, weight } = table.choice;
    for (const name of [source, target, weight]) requireColumn(name, [table], 'to read links from');
  }
  return { people, links };
}

/** Puts right the links that count from 0 where the people count from 1, or the other way round. */
function alignNumbers(
  { table, source, target, isMembership, contactKey }: LinksPlan,
  people: PeoplePlan[],
  keys: Keys,
  context: Context,
  isWhole: boolean,
): void {
  const { shift, asWritten } = table.choice;
  const columns = contactKey || isMembership ? [source] : [source, target];
  const declared = declaredPeople(
    table,
    people.map((own) => own.table),
  );
  const listed = people.filter((own) => own.table !== declared && (!declared || !own.table.fixedRole));
  if (shift) {
    shiftIds([...columns, ...(declared?.columns.slice(0, 1) ?? [])], shift, context);
    table.decisions.push(`Each id was ${shift > 0 ? 'raised' : 'lowered'} by 1.`);
  } else if (shift === undefined && !asWritten && listed.length > 0 && isWhole)
    askIfShifted(table, columns, keyOf(listed, keys));
}

const keyOf = (people: PeoplePlan[], keys: Keys): Key =>
  keys.over(people.map(({ table, id }) => ({ table, column: id })));

/** Decides how to read each table, by how well each reading fits the people. Asks where the evidence is not clear. */
export function planImport(reading: Reading): Plan {
  const { cells, recipe } = reading;
  const spellings = new IdSpellings(cells, recipe);
  const context: Context = { cells, spellings, recipe, tables: reading.tables };
  if (recipe.country && !isCountry(recipe.country))
    throw new InputError(`"${recipe.country}" is no country that we know. Give two letters, such as GB.`);
  const keys = new Keys(context);
  const tables = findTables(reading, keys, context);
  const keyNamed = (name: string | undefined): Key | undefined =>
    keys
      .of(tables.people)
      .find((key) => name === undefined || sameName(name, key.name))
      ?.get();
  for (const table of tables.links) if (table.places > 0) labelPlaces(table, keyNamed(recipe.id));

  const readings = readAllLinks(tables.links, tables.people, keys, context);
  const meaning =
    recipe.linkMeaning ?? proposeMeaning(readings.find((own) => own.keys?.[0] !== own.keys?.[1]) ?? readings[0]);
  const idEnds = (source: TableColumn, targets: TableColumn[], isMembership: boolean): TableColumn[] =>
    meaning === 'contact' || isMembership ? [source] : [source, ...targets];
  const referring = {
    ends: readings.flatMap(({ source, targets, isMembership }) => idEnds(source, targets, isMembership)),
    sourceKey: readings.toSorted((a, b) => b.fit - a.fit).find((own) => own.keys)?.keys?.[0],
    hasDeclaredPeople: readings.some((own) => !own.keys),
  };
  const people = chooseIds(tables.people, referring, keys, context);
  for (const { table, id } of people) confirmHeader(table, id, cells, recipe);

  const id = people.length > 0 ? keyOf(people, keys) : null;
  const accounts = new Map<Key | null, Accounts>();
  const accountsOf = (key: Key | null): Accounts => accounts.getOrInsertComputed(key, () => new Accounts(key, context));
  const links = readings.map((own, at) => {
    const referred = own.keys ? own.keys[1] : recipe.contactKey ? keyNamed(recipe.contactKey) : undefined;
    const isOtherKey =
      meaning === 'contact' && referred && !people.some((listed) => listed.id === referred.parts[0].column);
    return applyReading(tables.links[at], own, [id, isOtherKey ? referred : id], accountsOf, context);
  });
  for (const own of links) alignNumbers(own, people, keys, context, reading.complete);
  for (const { table, id: column } of people) markColumnsOfIds(table, column, id!, context);
  const endSample = sampleEnds(
    links.flatMap(({ source, target, isMembership }) => idEnds(source, [target], isMembership)),
    spellings,
  );
  return { people, links, meaning, endSample, spellings };
}
