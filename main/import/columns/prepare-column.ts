import type { ColumnChoice, ColumnKind } from '../../../shared/import/column-choices.ts';
import type { ValuePreview } from '../../../shared/import/column-preview.ts';
import { LIMITS } from '../../../shared/import/limits.ts';
import { faultIn, formatCount } from '../faults.ts';
import type { Reading } from '../readers/reading.ts';
import type { Dictionary } from '../store/dictionary.ts';
import { classify, cutIntoBands, groupRarest, reclassify, type Classes } from './classes.ts';
import { ageOn } from './dates.ts';
import { findSeparator, isAge, isCalled, splitCell } from './kind.ts';
import { looksLikeNumber, parseSpan, standIn } from './numbers.ts';
import { markedMissing, OpenQuestion, parseDates, parseNumbers, type NamedCells } from './quantities.ts';
import { among, classKey, missingTest } from './spelling.ts';
import type { Variety } from './variety.ts';

interface Preparation {
  field: NamedCells;
  dictionary: Dictionary;
  variety: Variety;
  kind: ColumnKind;
  choice: ColumnChoice;
}

/** The values of a column before any is renamed, merged or dropped, and the class that each then becomes. */
export interface Found extends Classes {
  /** Null for a value that is missing. */
  newNames: (string | null)[];
}

/** What the entries of a column's dictionary stand for. */
export interface Prepared {
  /** To show. Empty for a number with many. */
  values: ValuePreview[];
  /** Both null for a number with no bands. */
  found: Found | null;
  classes: Classes | null;
  numbers: Float64Array | null;
}

/** Before they are grouped, values are held as strings. */
const MOST_VALUES = 1_000_000;
const MOST_NUMBERS_LISTED = 1000;
export const VALUES_SHOWN = 200;

/** Forms write 0, -1 or 999 for an age that was not given. */
const OLDEST = 130;
const isNoAge = (age: number): boolean => age <= 0 || age > OLDEST;
const NO_AGE = `being an age of 0 or less, or over ${OLDEST}`;
/** Under a name such as "age", numbers that go no higher than this are codes for age groups. */
const HIGHEST_AGE_CODE = 15;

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
  const separator = kind === 'multi-valued' && (choice.separator ?? findSeparator(choice, variety) ?? ',');
  const texts = Array.from(dictionary.entries, (cell) => {
    const text = reading.cells.text(cell);
    return separator ? splitCell(text, separator) : [text];
  });
  return classify(texts, dictionary.counts);
}

function nameValues(values: Classes, preparation: Preparation, reading: Reading): Found {
  const { choice, kind } = preparation;
  const isMarker = missingTest(reading.recipe);
  const [isMarked, isWanted] = [among(choice.missing), among(choice.notMissing)];
  const renamed = new Map(choice.rename?.map(({ from, to }) => [classKey(from), to]));
  const holdsAges =
    kind === 'categorical' &&
    isAge(choice) &&
    values.classes.some(({ value }) => Number(value) > HIGHEST_AGE_CODE && Number(value) < 90);
  const newNames = values.classes.map(({ value, people }) => {
    const newName = renamed.get(classKey(value));
    if (isWanted(value)) return newName ?? value;
    if (isMarked(value)) return null;
    if (newName) return newName;
    const why = isMarker(value) ? `written as ${value}` : holdsAges && isNoAge(Number(value)) && NO_AGE;
    if (why) noteMissing(preparation, people, why, reading);
    return why ? null : value;
  });
  return { ...values, newNames };
}

/** Renames, merges and drops classes. */
function applyChoices(found: Found, { field, dictionary, choice }: Preparation): Classes {
  const { classes, newNames } = found;
  const isUntouched = newNames.every((name, at) => name === classes[at].value);
  const renamed = isUntouched ? found : reclassify(found, dictionary.counts, (_, position) => newNames[position]);
  const grouped = groupRarest(renamed, dictionary.counts, choice.mostClasses ?? Infinity);
  if (grouped.classes.length > LIMITS.classes) throw tooManyClasses(field, LIMITS.classes);
  return grouped;
}

/** The number to store for a value such as "65+", or NaN. It must lie within one band. */
function readSpan(text: string, { field, choice }: Preparation): number {
  const span = parseSpan(text);
  if (!span) return NaN;
  const cut = choice.bands?.find((edge) => span.from < edge && edge <= span.to);
  if (cut === undefined) return standIn(span);
  const question = `In "${field.name}", "${text}" could lie on either side of the cut at ${cut}.`;
  throw new OpenQuestion(field, 'across-bands', question, 'Move the cut, or mark that value as missing.');
}

/** A date becomes an age in whole years, from which the day cannot be recovered. */
function readQuantities(preparation: Preparation, reading: Reading): Float64Array {
  const { field, dictionary, kind, choice } = preparation;
  const numbers =
    kind === 'date'
      ? parseDates(field, dictionary, reading).map((time) => ageOn(reading.today, time))
      : parseNumbers(field, dictionary, reading);
  const marked = markedMissing(field.name, reading);
  const isMarker = missingTest(reading.recipe);
  const [isMarked, isWanted] = [among(choice.missing), among(choice.notMissing)];
  // A column called "born" may hold the year.
  const holdsAges = isAge(choice) || (kind === 'date' && isCalled(choice, 'birth'));
  const isYear = !holdsAges && isCalled(choice, 'birth');
  const people = { unreadable: 0, ageless: 0, spans: 0 };
  dictionary.entries.forEach((cell, entry) => {
    const count = dictionary.counts[entry];
    if (Number.isNaN(numbers[entry])) {
      const text = reading.cells.text(cell);
      if (!isWanted(text) && (isMarker(text) || isMarked(text))) return;
      if (kind === 'numeric') numbers[entry] = readSpan(text, preparation);
      people[Number.isNaN(numbers[entry]) ? 'unreadable' : 'spans'] += count;
    }
    const isCodeForNone = holdsAges ? isNoAge(numbers[entry]) : isYear && numbers[entry] <= 0;
    if (!(isCodeForNone || marked.has(cell)) || isWanted(reading.cells.text(cell))) return;
    if (isCodeForNone) people.ageless += count;
    numbers[entry] = NaN;
  });
  noteMissing(preparation, people.unreadable, `not being ${kind === 'date' ? 'a date' : 'a number'}`, reading);
  noteMissing(preparation, people.ageless, NO_AGE, reading);
  if (people.spans > 0 && !choice.bands) {
    const how = 'written as a range or with a unit; a range counts as its middle or its one end';
    reading.notes.push(`"${field.name}": ${formatCount(people.spans)} ${how}.`);
  }
  return numbers;
}

function listNumbers(numbers: Float64Array, preparation: Preparation, reading: Reading): ValuePreview[] {
  if (preparation.kind === 'date' || numbers.length > MOST_NUMBERS_LISTED) return [];
  const { classes, byEntry } = findValues(preparation, reading);
  const read = new Set(byEntry.flatMap((own, entry) => (Number.isNaN(numbers[entry]) ? [] : own)));
  const values = classes.map((found, at) => {
    const missing = !read.has(at);
    return { ...found, missing, unreadable: missing && !looksLikeNumber(found.value) && !parseSpan(found.value) };
  });
  // Among many numbers, the words and codes are what a user looks for.
  const isPlain = ({ missing, value }: ValuePreview): number => Number(!missing && looksLikeNumber(value));
  return values.toSorted((a, b) => isPlain(a) - isPlain(b)).slice(0, VALUES_SHOWN);
}

export function prepareColumn(preparation: Preparation, reading: Reading): Prepared {
  const { dictionary, kind, choice } = preparation;
  if (kind === 'categorical' || kind === 'multi-valued') {
    const found = nameValues(findValues(preparation, reading), preparation, reading);
    const values = found.classes
      .slice(0, VALUES_SHOWN)
      .map((value, at) => ({ ...value, missing: found.newNames[at] === null, unreadable: false }));
    return { values, found, classes: applyChoices(found, preparation), numbers: null };
  }
  const numbers = readQuantities(preparation, reading);
  const bands = choice.bands && cutIntoBands(numbers, dictionary.counts, choice.bands);
  const found = bands ? nameValues(bands, preparation, reading) : null;
  const values = listNumbers(numbers, preparation, reading);
  return { values, found, classes: found && applyChoices(found, preparation), numbers };
}
