// Rewrites the ends of links as the table of people writes them.
import { faultIn, formatCount } from '../faults.ts';
import { ABSENT, CellMap } from '../store/cell-map.ts';
import { EMPTY, type Cell } from '../store/cells.ts';
import { IntList } from '../store/int-list.ts';
import type { Table, TableColumn } from '../store/table.ts';
import { accountOf, countryJoining, isPhone, isPlainHandle } from './accounts.ts';
import type { Context, Key } from './key.ts';
import { answerFor, masked, OpenReading } from './question.ts';

const NOBODY = /^(?:none|nan|nobody|no one|\[\]|\{\})$/i;
const COUNTRIES = new Intl.DisplayNames('en', { type: 'region' });
/** Each try parses phone numbers, and a few show the country. */
const NUMBERS_TRIED = 200;

function rewrite(columns: TableColumn[], change: (cell: Cell) => Cell): void {
  for (const { cells } of columns)
    for (let row = 0; row < cells.length; row++) cells.items[row] = change(cells.items[row]);
}

/** One spelling for each account: that of the listed person, or else the first that was met. */
export class Accounts {
  readonly #key: Key | null;
  readonly #context: Context;
  readonly #spelt = new IntList();
  /** Positions in `#spelt`, by account and by each other spelling. */
  readonly #byAccount: CellMap;
  readonly #byId: CellMap;
  /** The accounts that two listed people share, and which therefore merge nobody. */
  readonly #shared = new CellMap();
  #isIndexed = false;
  #listed = 0;
  #tellsCapitalsApart = false;
  #numbersTried = 0;

  constructor(key: Key | null, context: Context) {
    this.#key = key;
    this.#context = context;
    this.#byAccount = new CellMap(2 * context.cells.size);
    this.#byId = new CellMap(2 * context.cells.size);
  }

  unite(table: Table, columns: TableColumn[]): void {
    const { spellings, recipe } = this.#context;
    if (recipe.exactIds) return;
    const key = this.#key;
    const hasTexts = key?.hasTexts ?? false;
    // The texts that are known to stay as they are. A long table repeats each many times.
    const stays = new Uint8Array(this.#context.cells.size);
    let changed = 0;
    for (const { cells } of columns) {
      const { items } = cells;
      for (let row = 0; row < cells.length; row++) {
        const cell = items[row];
        if (cell >= 0 ? !hasTexts : stays[~cell] === 1) continue;
        const id = spellings.idOf(cell);
        if (key ? !key.lists(id) && key.mayRespell(id) : id < EMPTY) {
          spellings.check(id, table, row);
          items[row] = this.#spellingOf(id, table);
          if (items[row] !== id && items[row] !== EMPTY) changed++;
        }
        if (cell < 0 && items[row] === cell) stays[~cell] = 1;
      }
    }
    if (changed > 0)
      table.decisions.push(
        `Ids taken as another spelling of one account (capitals, "@", spacing and the like): ${formatCount(changed)}.`,
      );
  }

  #accountOf(id: Cell): Cell {
    const { cells, recipe } = this.#context;
    return isPlainHandle(id, cells) ? id : cells.of(accountOf(cells.text(id), recipe.country));
  }

  #index({ ids }: Key): void {
    const { cells } = this.#context;
    for (const id of ids) {
      if (id === EMPTY) continue;
      const account = id >= 0 && !this.#context.recipe.country ? id : this.#accountOf(id);
      const at = this.#byAccount.get(account);
      if (at === ABSENT) this.#add(account, id);
      else if (this.#spelt.items[at] !== id) {
        this.#shared.set(account, 0);
        const [text, other] = [cells.text(id), cells.text(this.#spelt.items[at])];
        this.#tellsCapitalsApart ||= !text.includes('@') && text.toLowerCase() === other.toLowerCase();
      }
    }
    this.#listed = this.#spelt.length;
    this.#isIndexed = true;
  }

  #add(account: Cell, id: Cell): number {
    if (account !== EMPTY) this.#byAccount.set(account, this.#spelt.length);
    this.#spelt.push(id);
    return this.#spelt.length - 1;
  }

  #spellingOf(id: Cell, table: Table): Cell {
    if (this.#byId.get(id) === ABSENT) this.#byId.set(id, this.#place(id, table));
    return this.#spelt.items[this.#byId.get(id)];
  }

  #place(id: Cell, table: Table): number {
    if (this.#key && !this.#isIndexed) this.#index(this.#key);
    const { cells, recipe } = this.#context;
    const account = this.#accountOf(id);
    const at = this.#byAccount.get(account);
    if (this.#shared.get(account) !== ABSENT) return this.#add(EMPTY, id);
    if (at === ABSENT) {
      this.#askCountry(id, table);
      return NOBODY.test(cells.text(id)) ? this.#add(EMPTY, EMPTY) : this.#add(account, id);
    }
    if (!this.#tellsCapitalsApart || recipe.exactIds === false) return at;
    if (at >= this.#listed) return this.#add(EMPTY, id);
    throw new OpenReading(
      table,
      'some of its ids match a person only if capitals are ignored, yet two listed people differ only in capitals. Do capitals matter?',
      [
        { label: 'Yes: take each id exactly as written', examples: [], choices: { exactIds: true } },
        {
          label: 'Only where they tell two listed people apart',
          examples: [`${masked(cells.text(id))} is ${masked(cells.text(this.#spelt.items[at]))}`],
          choices: { exactIds: false },
        },
      ],
    );
  }

  #askCountry(id: Cell, table: Table): void {
    const { cells, recipe } = this.#context;
    if (!this.#key || recipe.country || this.#numbersTried > NUMBERS_TRIED || isPlainHandle(id, cells)) return;
    const text = cells.text(id);
    if (/[a-z]/i.test(text)) return;
    const row = this.#key.rowOf(id);
    if (row === ABSENT || !isPhone(text)) return;
    this.#numbersTried++;
    const country = countryJoining(text, cells.text(this.#key.ids[row]));
    if (!country) return;
    throw new OpenReading(
      table,
      'some phone numbers have a country code and some have none. Which country are those from?',
      [
        {
          label: COUNTRIES.of(country) ?? country,
          examples: [`${masked(text)} is ${masked(cells.text(this.#key.ids[row]))}`],
          choices: { country },
        },
        { label: 'None: match numbers exactly as written', examples: [], choices: { exactIds: true } },
      ],
    );
  }
}

export function shiftIds(columns: TableColumn[], shift: number, { cells }: Context): void {
  rewrite(columns, (cell) => (cell < 0 ? cell : cell + shift < 0 ? cells.of('-1') : cell + shift));
}

/** Where one file counts from 0 and the other from 1, nearly every id matches, and each is the wrong person. */
export function askIfShifted(table: Table, columns: TableColumn[], key: Key): void {
  if (key.hasTexts || key.least > 1 || key.size < 10 || key.size !== key.most - key.least + 1) return;
  let least = Infinity;
  let most = -Infinity;
  for (const { cells } of columns) {
    for (let row = 0; row < cells.length; row++) {
      const cell = cells.items[row];
      if (cell >= 0 && cell < least) least = cell;
      if (cell > most) most = cell;
      if (key.least === 1 ? most >= key.most : least === 0) return;
    }
  }
  const shift = key.least === 1 ? 1 : -1;
  if (shift === 1 ? least !== 0 : most !== key.most + 1) return;
  const cause = `its ids run from ${least} to ${most}, and the people's from ${key.least} to ${key.most}.`;
  throw new OpenReading(table, `${cause} Does one file start counting at 0 and the other at 1?`, [
    answerFor(table, shift === 1 ? 'Yes: its 0 is person 1' : 'Yes: its 1 is person 0', { shift }, [
      `${least} is ${least + shift}`,
      `${most} is ${most + shift}`,
    ]),
    answerFor(table, 'No: the numbers mean the same', { shift: 0 }, [
      `${shift === 1 ? least : most} is a person with no profile`,
    ]),
  ]);
}

/** A matrix with no labels says who is who only by the order of its rows. */
export function labelPlaces(table: Table, key: Key | undefined): void {
  const { layout, shift } = table.choice;
  const listed = key?.ids.filter((id) => id !== EMPTY);
  if (!key || shift !== undefined) return;
  const isAsLong = listed?.length === table.places;
  const isInOrder = key.least <= 1 && listed?.every((id, place) => id === key.least + place);
  if (isAsLong && (layout === 'matrix' || isInOrder)) {
    rewrite(table.columns.slice(0, 2), (place) => listed[place] ?? EMPTY);
    table.decisions.push('The matrix has no ids, so its rows are the people in the order of their table.');
    return;
  }
  const answers = isAsLong ? [answerFor(table, 'The people, in the order of their table', { layout: 'matrix' })] : [];
  if (!key.hasTexts && key.least <= 1)
    answers.push(answerFor(table, `The ids, counted from ${key.least}`, { shift: key.least }));
  if (answers.length > 0) throw new OpenReading(table, 'this matrix has no ids. Who are its rows?', answers);
  throw faultIn(
    table.name,
    'this matrix has no ids, and not one row for each person. Add the ids along the top and down the side.',
  );
}
