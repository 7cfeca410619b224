import type { Question } from '../../../shared/import/column-preview.ts';
import { DATE_ORDERS, DECIMAL_MARKS, type ColumnChoice } from '../../../shared/import/column-choices.ts';
import type { Recipe } from '../../../shared/import/recipe.ts';
import { InputError } from '../../../shared/input-error.ts';
import { MISSING } from '../../engine/network/network.ts';
import type { Reading } from '../readers/reading.ts';
import { sameName } from '../recognise/names.ts';
import { EMPTY, type Cell } from '../store/cells.ts';
import { buildDictionary, type Dictionary } from '../store/dictionary.ts';
import type { Table } from '../store/table.ts';
import { dateOfNumber, parseDate } from './dates.ts';
import { parseNumber } from './numbers.ts';

export interface NamedCells {
  name: string;
  cells: Int32Array;
  table: Table;
}

/** Stops an import, but only marks a question in a preview. */
export class OpenQuestion extends InputError {
  readonly question: Question;

  constructor({ table, name }: NamedCells, kind: Question['kind'], text: string, remedy: string) {
    super(`${table.name}: ${text} ${remedy}`);
    this.question = { kind, column: name, text };
  }
}

export const choiceFor = (recipe: Recipe, name: string): ColumnChoice =>
  recipe.columns?.find((choice) => sameName(choice.name, name)) ?? { name };

/** The numbers and dates that the user marked as missing, such as 99 or 1900-01-01. */
export const markedMissing = (name: string, { recipe, cells }: Reading): Set<Cell> =>
  new Set([...(choiceFor(recipe, name).missing ?? []), ...(recipe.missing ?? [])].map((text) => cells.of(text)));

const countRead = (values: Float64Array): number =>
  values.reduce((read, value) => read + (Number.isNaN(value) ? 0 : 1), 0);

/** Of the ways to read a column, the one that understands the most values. Null if two do, and they disagree. */
function bestReading<Way>(ways: readonly Way[], read: (way: Way) => Float64Array): Float64Array | null {
  const [first, second] = ways.map(read);
  if (!second) return first;
  const lead = countRead(first) - countRead(second);
  if (lead !== 0) return lead > 0 ? first : second;
  return first.every((value, at) => Object.is(value, second[at])) ? first : null;
}

function mapEntries({ entries }: Dictionary, read: (cell: Cell) => number): Float64Array {
  const values = new Float64Array(entries.length);
  for (let at = 0; at < entries.length; at++) values[at] = read(entries[at]);
  return values;
}

/** A number or NaN for each entry of the dictionary. */
export function parseNumbers(column: NamedCells, dictionary: Dictionary, { cells, recipe }: Reading): Float64Array {
  const chosen = choiceFor(recipe, column.name).decimalMark;
  const mayUseCommas =
    column.table.semicolons || dictionary.entries.some((cell) => cell < 0 && cells.text(cell).includes(','));
  const marks = chosen ? [chosen] : DECIMAL_MARKS.slice(0, mayUseCommas ? 2 : 1);
  const numbers = bestReading(marks, (mark) =>
    mapEntries(dictionary, (cell) => (cell >= 0 ? cell : parseNumber(cells.text(cell), mark))),
  );
  if (numbers) return numbers;
  const text = `In "${column.name}", a number like 1.234 or 1,234 could be just over one or over a thousand. Which is the decimal mark?`;
  throw new OpenQuestion(column, 'decimal-mark', text, 'Choose in the wizard, or with decimalMark in a recipe.');
}

/** Milliseconds since 1970 or NaN for each entry of the dictionary. */
export function parseDates(
  column: NamedCells,
  dictionary: Dictionary,
  { cells, recipe, today }: Reading,
): Float64Array {
  const chosen = choiceFor(recipe, column.name).dateOrder ?? recipe.dateOrder;
  const orderMatters = dictionary.entries.some((cell) => /^\d\d?[-/.]/.test(cells.text(cell)));
  const times = bestReading(chosen ? [chosen] : DATE_ORDERS.slice(0, orderMatters ? 2 : 1), (order) =>
    mapEntries(dictionary, (cell) => (cell >= 0 ? dateOfNumber(cell) : parseDate(cells.text(cell), order, today))),
  );
  if (times) return times;
  const text = `In "${column.name}", a date like 01/02/2024 could be 1 February or 2 January. Does the day or the month come first?`;
  throw new OpenQuestion(
    column,
    'date-order',
    text,
    'Choose in the wizard, or with --date-order day-first or month-first.',
  );
}

/** Gives each row the value of its entry. */
export function spread<Values extends Float64Array | Float32Array | Int32Array | Int16Array>(
  codes: Int32Array,
  byEntry: ArrayLike<number>,
  into: Values,
): Values {
  for (let row = 0; row < codes.length; row++) if (codes[row] !== MISSING) into[row] = byEntry[codes[row]];
  return into;
}

/** A number or NaN for each row. */
export function readNumbers(column: NamedCells, reading: Reading, parse = parseNumbers): Float64Array {
  const { cells } = column;
  const numbers = new Float64Array(cells.length).fill(NaN);
  let row = 0;
  for (; row < cells.length && cells[row] >= EMPTY; row++) if (cells[row] !== EMPTY) numbers[row] = cells[row];
  if (row === cells.length) return numbers;
  const dictionary = buildDictionary(cells);
  return spread(dictionary.codes, parse(column, dictionary, reading), numbers);
}

export function rangeOf(values: Float64Array): { least: number; most: number } | null {
  let least = Infinity;
  let most = -Infinity;
  for (let at = 0; at < values.length; at++) {
    if (values[at] < least) least = values[at];
    if (values[at] > most) most = values[at];
  }
  return least <= most ? { least, most } : null;
}
