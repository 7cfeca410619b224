// Which tables are of people, which are of links, and which only travel along.
import type { Recipe, TableRole } from '../../../shared/import/recipe.ts';
import { shareFound } from '../store/dictionary.ts';
import type { Table, TableColumn } from '../store/table.ts';
import { contenders } from './choose-reading.ts';
import {
  countsUp,
  dataColumns,
  isGridOfFlags,
  keyColumns,
  sampledCells,
  settledEnds,
  tellsRowsApart,
} from './columns.ts';
import { gatherEvidence, judgeEnd, shareKnown, type Candidate } from './evidence.ts';
import type { Context, Keys } from './key.ts';
import { means, namedEnds } from './names.ts';
import { answerFor, OpenReading } from './question.ts';

/** So many tables are tried as the people, each against so many others. */
const MOST_TRIED = 6;
const GOOD_FIT = 0.5;

function settledRole(table: Table, recipe: Recipe): TableRole | null {
  const { role, layout } = table.choice;
  if (role === 'ignored' || table.fixedRole || role) return role === 'ignored' ? role : (table.fixedRole ?? role!);
  const [source, target] = settledEnds(table, recipe);
  return table.unfolded || layout || (table.header && source && target) ? 'links' : null;
}

/** The table's own name, where it points one way only: 1 for people, -1 for links. */
function leaningOfName({ name }: Table): number {
  const own = name.slice(name.search(/[^/›]*$/));
  const links = /edge|links?(?![a-z])|relationships|friend|follows|connections/i.test(own);
  const people = /node|vertices|people|members(?!hip)|profiles|users|attributes|labels/i.test(own);
  return Number(people) - Number(links);
}

/** How much a table looks like people by itself; under 0, it looks like links. This only breaks ties of evidence. */
function leaning(table: Table): number {
  const data = dataColumns(table);
  if (data.length < 2 || table.rows === 0)
    return 2 * leaningOfName(table) + (namedEnds(data) || table.ownerColumn ? -2 : 1);
  const isKey = (column: TableColumn): boolean => tellsRowsApart(table, column);
  const sharesIds = isKey(data[1]) && shareFound(sampledCells(data[1]), [data[0].cells.view()]) > 0.3;
  const signs: [boolean, number][] = [
    [data.some(({ name }) => means(name, 'gender', 'age', 'birth')), 3],
    [data.some((column) => means(column.name, 'id') && isKey(column)), 1],
    [isKey(data[0]), 1],
    [!data.slice(0, 50).some(isKey), -2],
    [sharesIds, -2],
    [namedEnds(data)?.certain ?? false, -3],
  ];
  return signs.reduce((sum, [holds, weight]) => sum + (holds ? weight : 0), 2 * leaningOfName(table));
}

/** For a table that is still being read. */
export const seemsToBePeople = (table: Table, recipe: Recipe): boolean =>
  (settledRole(table, recipe) ?? (leaning(table) > 0 && 'people')) === 'people';

class Casting {
  readonly #tables: Table[];
  readonly #keys: Keys;
  readonly #context: Context;
  readonly #leanings: Map<Table, number>;

  constructor(tables: Table[], keys: Keys, context: Context) {
    this.#tables = tables;
    this.#keys = keys;
    this.#context = context;
    const open = tables.filter((table) => !settledRole(table, context.recipe));
    this.#leanings = new Map(open.map((table) => [table, leaning(table)]));
  }

  assign(): void {
    for (const table of this.#tables) table.role = settledRole(table, this.#context.recipe) ?? 'ignored';
    const open = [...this.#leanings.keys()].filter(
      (table) => !table.bundled || (table.rows > 0 && table.columns.length > 1),
    );
    const anchor = this.#findAnchor(open);
    if (anchor) anchor.role = 'people';
    const people = this.#having('people');
    const others = open.filter((table) => table !== anchor);
    const readings = new Map(others.map((table) => [table, this.#bestReading(table, people)]));
    const unclear = others.filter((table) => !this.#cast(table, readings.get(table), people));

    // Some table must hold the links.
    const merit = (table: Table): number =>
      (isGridOfFlags(table, this.#context.cells) ? GOOD_FIT : (readings.get(table)?.fit ?? 0)) +
      (table.rows === 0 ? 1 : 0) +
      (dataColumns(table).some(({ name }) => means(name, 'group')) ? 0.1 : 0) -
      this.#leanings.get(table)! / 100;
    const hasOwnLinks = people.some((table) => dataColumns(table).some(({ name }) => means(name, 'friends')));
    if (this.#having('links').length === 0 && people.length > 0) {
      const [likeliest] = others.filter((table) => table.columns.length > 1).toSorted((a, b) => merit(b) - merit(a));
      if (
        likeliest &&
        (!hasOwnLinks || merit(likeliest) > 0.3) &&
        (merit(likeliest) > 0 || this.#leanings.get(likeliest)! < 3)
      )
        likeliest.role = 'links';
    }
    const asked = unclear.find(({ role, bundled }) => role === 'people' && !bundled);
    if (asked) {
      throw new OpenReading(asked, 'its rows could be people or links. Which are they?', [
        answerFor(asked, 'Each row is a person', { role: 'people' }),
        answerFor(asked, 'Each row is a link', { role: 'links' }),
      ]);
    }
    this.#setAsideExtras(others, readings, anchor);
  }

  #having(role: TableRole): Table[] {
    return this.#tables.filter((table) => table.role === role);
  }

  #bestReading(table: Table, people: Table[]): Candidate | undefined {
    const keys = this.#keys.of(people);
    if (keys.length === 0 || table.columns.length < 2 || table.rows === 0) return undefined;
    return contenders(table, gatherEvidence(table, keys, this.#context), this.#context)[0];
  }

  /** The table of people to which the other tables' links fit best, unless one is known already. */
  #findAnchor(open: Table[]): Table | undefined {
    if (this.#having('people').some(({ onlyListsIds, rows }) => rows > 0 && !onlyListsIds)) return undefined;
    const lean = (table: Table): number => this.#leanings.get(table)!;
    const byLeaning = open.toSorted((a, b) => lean(b) - lean(a));
    const linked = [...this.#having('links'), ...byLeaning.toReversed()];
    const tried = byLeaning.filter((table) => lean(table) > -3).slice(0, MOST_TRIED);
    if (tried.length === 1 && lean(tried[0]) > 0) return tried[0];
    const merits = tried.map((table) => {
      const fits = linked
        .filter((other) => other !== table)
        .slice(0, MOST_TRIED)
        .map((other) => {
          const reading = this.#bestReading(other, [table]);
          return reading && !reading.targets[0].byChance ? reading.fit : 0;
        });
      const fit = Math.max(0, ...fits);
      const mayBePeople =
        lean(table) > 0 ||
        (fit >= GOOD_FIT &&
          !namedEnds(table.columns)?.certain &&
          lean(table) >= -2 &&
          (linked.length === 2 || lean(table) >= 0) &&
          !this.#isAlike(table, linked));
      return mayBePeople ? fit + 0.2 * lean(table) : -Infinity;
    });
    const best = Math.max(...merits);
    return best > -Infinity ? tried[merits.indexOf(best)] : undefined;
  }

  /** Whether its second column draws on the same people as another table's links, as a further file of links would. */
  #isAlike(table: Table, others: Table[]): boolean {
    const second = dataColumns(table)[1];
    const columns = others
      .filter((other) => other !== table)
      .flatMap((other) => other.columns.slice(0, 2).map(({ cells }) => cells.view()));
    return (
      second !== undefined &&
      !means(dataColumns(table)[0].name, 'id') &&
      shareFound(sampledCells(second), columns) >= GOOD_FIT
    );
  }

  /** Gives the table its likelier role, and says whether that is clear. */
  #cast(table: Table, reading: Candidate | undefined, people: Table[]): boolean {
    const lean = this.#leanings.get(table)!;
    const keys = this.#keys.of(people);
    const id = keyColumns(table, this.#context.recipe).find(
      (column) =>
        tellsRowsApart(table, column) &&
        keys.some(({ get }) => shareKnown(judgeEnd(column, get(), this.#context)) >= GOOD_FIT),
    );
    const fits =
      reading !== undefined && reading.fit >= GOOD_FIT && (reading.support > 0 || !reading.targets[0].byChance);
    if (!fits) table.role = lean > 0 || (id && means(id.name, 'id') && lean > -3) ? 'people' : 'links';
    else if (!id) table.role = lean >= 3 && reading.support === 0 ? 'people' : 'links';
    else {
      const ends = [reading.source, ...reading.targets].map(({ column }) => column);
      const hasTraits = dataColumns(table).some((column) => column !== id && !ends.includes(column));
      const isNamedId = means(id.name, 'id');
      const isLinks = reading.support > 0 || lean < 0 || (!hasTraits && !(isNamedId && reading.source.key.isDense));
      table.role = isLinks ? 'links' : 'people';
      return isLinks || isNamedId || lean >= 3;
    }
    return true;
  }

  /** Notes, posts and summaries travel along in workbooks, archives and databases. */
  #setAsideExtras(guessed: Table[], readings: Map<Table, Candidate | undefined>, anchor: Table | undefined): void {
    const standing = (table: Table): number => {
      const reading = readings.get(table);
      const isNamed = leaningOfName(table) < 0 || namedEnds(table.columns)?.certain || (reading && reading.support > 0);
      return !guessed.includes(table) || isNamed ? 2 : Number(reading !== undefined);
    };
    const best = Math.max(...this.#having('links').map(standing));
    const namesOf = (table: Table): string => table.columns.map(({ name }) => name).join();
    // In a database every table numbers its own rows, and those numbers are not people.
    const numbersItsRows = (table: Table): boolean =>
      anchor !== undefined &&
      table.rows !== anchor.rows &&
      namesOf(table) !== namesOf(anchor) &&
      leaningOfName(table) <= 0 &&
      this.#leanings.get(table)! < 4 &&
      table.columns.some((column) => /^id$/i.test(column.name) && countsUp(column));
    for (const table of guessed.filter(({ bundled }) => bundled)) {
      const isExtra =
        table.role === 'links'
          ? standing(table) < best && (table.header || standing(table) === 0)
          : numbersItsRows(table);
      if (isExtra) table.role = 'ignored';
    }
  }
}

export function assignRoles(tables: Table[], keys: Keys, context: Context): void {
  new Casting(tables, keys, context).assign();
  // Beside real profiles, a friend list does not make a profile public.
  const people = tables.filter(({ role }) => role === 'people');
  if (context.recipe.publicOnly && people.some(({ onlyListsIds }) => !onlyListsIds)) {
    for (const table of people) if (table.onlyListsIds) table.role = 'ignored';
  }
}
