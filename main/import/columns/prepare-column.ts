import type { ValueCount } from '../../../shared/import/column-preview.ts';
import { LIMITS } from '../../../shared/import/limits.ts';
import type { ColumnChoice, ColumnKind } from '../../../shared/import/column-choices.ts';
import { faultIn, formatCount } from '../faults.ts';
import type { Reading } from '../readers/reading.ts';
import { means } from '../recognise/names.ts';
import type { Dictionary } from '../store/dictionary.ts';
import { classify, cutIntoBands, groupRarest, reclassify, type Classes } from './classes.ts';
import { ageOn } from './dates.ts';
import { findSeparator, splitCell } from './kind.ts';
import { markedMissing, parseDates, parseNumbers, type NamedCells } from './quantities.ts';
import { classKey, missingTest } from './spelling.ts';
import type { Variety } from './variety.ts';

interface Preparation {
  field: NamedCells;
  dictionary: Dictionary;
  variety: Variety;
  kind: ColumnKind;
  choice: ColumnChoice;
}

/** What the entries of a column's dictionary stand for. */
export interface Prepared {
  /** The values as found. Empty for a number with many. */
  found: ValueCount[];
  /** Null for a number with no bands. */
  classes: Classes | null;
  numbers: Float64Array | null;
}

/** Before they are grouped, values are held as strings. */
const MOST_VALUES = 1_000_000;
const MOST_NUMBERS_LISTED = 1000;

function tooManyClasses({ table, name }: NamedCells, limit: number): Error {
  const cause = `"${name}" has more than ${formatCount(limit)} different values, which is the limit.`;
  return faultIn(table.name, `${cause} Leave it out, or group its rarest classes.`);
}

function noteMissing({ field }: Preparation, people: number, why: string, reading: Reading): void {
  if (people > 0) reading.notes.push(`"${field.name}": ${formatCount(people)} taken as missing, ${why}.`);
}

function findValues(preparation: Preparation, reading: Reading): Classes {
  const { field, dictionary, variety, kind, choice } = preparation;
  if (dictionary.entries.length > MOST_VALUES) throw tooManyClasses(field, MOST_VALUES);
  const separator = kind === 'multi-valued' && (choice.separator ?? findSeparator(field.name, variety) ?? ',');
  const texts = Array.from(dictionary.entries, (cell) => {
    const text = reading.cells.text(cell);
    return separator ? splitCell(text, separator) : [text];
  });
  return classify(texts, dictionary.counts);
}

/** Renames, merges and drops classes. */
function applyChoices(found: Classes, preparation: Preparation, reading: Reading): Classes {
  const { field, dictionary, choice } = preparation;
  const isMarker = missingTest(reading.recipe);
  const missing = new Set(choice.missing?.map(classKey));
  const newNames = new Map(choice.rename?.map(({ from, to }) => [classKey(from), to]));
  const names = found.classes.map(({ value, people }) => {
    if (missing.has(classKey(value))) return null;
    if (!isMarker(value) || newNames.has(classKey(value))) return newNames.get(classKey(value)) ?? value;
    noteMissing(preparation, people, `written as ${value}`, reading);
    return null;
  });
  const isUntouched = names.every((name, at) => name === found.classes[at].value);
  const renamed = isUntouched ? found : reclassify(found, dictionary.counts, (_, position) => names[position]);
  const grouped = groupRarest(renamed, dictionary.counts, choice.mostClasses ?? Infinity);
  if (grouped.classes.length > LIMITS.classes) throw tooManyClasses(field, LIMITS.classes);
  return grouped;
}

/** A date becomes an age in whole years, from which the day cannot be recovered. */
function readQuantities(preparation: Preparation, reading: Reading): Float64Array {
  const { field, dictionary, kind } = preparation;
  const numbers =
    kind === 'date'
      ? parseDates(field, dictionary, reading).map((time) => ageOn(reading.today, time))
      : parseNumbers(field, dictionary, reading);
  const missing = markedMissing(field.name, reading);
  const isMarker = missingTest(reading.recipe);
  const isAge = means(field.name, 'age', 'birth');
  let unreadable = 0;
  let ageless = 0;
  dictionary.entries.forEach((cell, entry) => {
    const isCodeForNone = isAge && numbers[entry] <= 0;
    if (isCodeForNone) ageless += dictionary.counts[entry];
    if (isCodeForNone || missing.has(cell)) numbers[entry] = NaN;
    else if (Number.isNaN(numbers[entry]) && !isMarker(reading.cells.text(cell)))
      unreadable += dictionary.counts[entry];
  });
  noteMissing(preparation, unreadable, `not being ${kind === 'date' ? 'a date' : 'a number'}`, reading);
  noteMissing(preparation, ageless, 'being an age of 0 or less', reading);
  return numbers;
}

export function prepareColumn(preparation: Preparation, reading: Reading): Prepared {
  const { dictionary, kind, choice } = preparation;
  if (kind === 'categorical' || kind === 'multi-valued') {
    const found = findValues(preparation, reading);
    return { found: found.classes, classes: applyChoices(found, preparation, reading), numbers: null };
  }
  const numbers = readQuantities(preparation, reading);
  const isListed = kind === 'numeric' && dictionary.entries.length <= MOST_NUMBERS_LISTED;
  const bands = choice.bands ? cutIntoBands(numbers, dictionary.counts, choice.bands) : null;
  return {
    found: isListed ? findValues(preparation, reading).classes : [],
    classes: bands && applyChoices(bands, preparation, reading),
    numbers,
  };
}
