import type { ColumnChoice } from '../../../shared/import/column-choices.ts';
import type { ColumnPreview, Identifying, Question } from '../../../shared/import/column-preview.ts';
import type { Recipe } from '../../../shared/import/recipe.ts';
import type { Field } from '../assemble/people.ts';
import type { Reading } from '../readers/reading.ts';
import { judgeIdentifying } from '../recognise/identifying.ts';
import { sameName } from '../recognise/names.ts';
import { buildDictionary, sampleOf, type Dictionary } from '../store/dictionary.ts';
import { holdsDates, holdsNumbers, isCalled, isCode, recogniseKind } from './kind.ts';
import { prepareColumn, VALUES_SHOWN, type Prepared } from './prepare-column.ts';
import { choiceFor, OpenQuestion, rangeOf } from './quantities.ts';
import { varietyOf } from './variety.ts';

/** A column of the people, judged and, if it is kept, prepared. */
export interface ProfileColumn {
  preview: ColumnPreview;
  choice: ColumnChoice;
  dictionary: Dictionary;
  prepared: Prepared | null;
  derivedFrom: string[];
  question: Question | null;
}

const KEYS_SAMPLED = 1000;

export const isAskedFor = ({ attribute, keep = [] }: Recipe, name: string): boolean =>
  [attribute, ...keep].some((asked) => sameName(asked, name));

function isKept(field: Field, identifying: Identifying | null, recipe: Recipe, becomesAge: boolean): boolean {
  const { name } = field;
  if (field.isKey || field.givenUp || recipe.leaveOut?.some((other) => sameName(other, name))) return false;
  const isChosen = [recipe.orientation?.gender, recipe.orientation?.interests].some((other) => sameName(other, name));
  const { bands, storeAs = name } = choiceFor(recipe, name);
  const isAsked = isAskedFor(recipe, name) || isAskedFor(recipe, storeAs);
  return !identifying || becomesAge || isChosen || isAsked || bands !== undefined;
}

/** The part of a preview that describes the prepared values. */
function describePrepared(
  { values, classes, numbers }: Prepared,
  { counts }: Dictionary,
): Pick<ColumnPreview, 'filled' | 'classes' | 'range' | 'values'> {
  const hasValue = (entry: number): boolean =>
    classes ? classes.byEntry[entry].length > 0 : !Number.isNaN(numbers?.[entry]);
  return {
    filled: counts.reduce((filled, people, entry) => (hasValue(entry) ? filled + people : filled), 0),
    classes: classes?.classes.slice(0, VALUES_SHOWN) ?? [],
    range: numbers && rangeOf(numbers),
    values,
  };
}

export function profileColumn(field: Field, reading: Reading, hasAge: boolean): ProfileColumn {
  const { name } = field;
  const { recipe } = reading;
  const isSampled = field.isKey || field.givenUp;
  const dictionary = buildDictionary(isSampled ? sampleOf(field.cells, KEYS_SAMPLED) : field.cells);
  const variety = varietyOf(dictionary, reading);
  const identifying = field.isKey ? 'id' : field.givenUp ? 'unique' : judgeIdentifying(name, variety);
  const choice = { ...choiceFor(recipe, name), name };
  const storedAs = choice.storeAs ?? name;
  const kind = recogniseKind(choice, variety, sameName(recipe.attribute, name) || sameName(recipe.attribute, storedAs));
  const becomesAge = kind === 'date' && isCalled(choice, 'birth') && !hasAge;
  const preview: ColumnPreview = {
    name,
    storedAs,
    kind,
    derived: null,
    identifying,
    keepable: !field.isKey && variety.filled > 0,
    kept: isKept(field, identifying, recipe, becomesAge) && variety.filled > 0,
    filled: isSampled ? field.cells.length : variety.filled,
    distinct: isSampled ? field.cells.length : variety.distinct,
    values: [],
    classes: [],
    range: null,
    canBeAttribute: false,
    unusable: null,
    canOrderJoining: holdsNumbers(variety) || holdsDates(name, variety),
  };
  const column: ProfileColumn = { preview, choice, dictionary, prepared: null, derivedFrom: [], question: null };
  if (!preview.kept) return column;

  try {
    column.prepared = prepareColumn({ field, dictionary, variety, kind, choice }, reading);
  } catch (error) {
    if (!(error instanceof OpenQuestion && reading.previewOnly)) throw error;
    if (error.question.kind === 'across-bands') {
      // The values stay on show, so that the one in the way can be marked as missing.
      const uncut = { ...choice, bands: undefined };
      preview.values = prepareColumn({ field, dictionary, variety, kind, choice: uncut }, reading).values;
    }
    return { ...column, question: error.question };
  }
  const { classes } = column.prepared;
  Object.assign(preview, describePrepared(column.prepared, dictionary));
  preview.distinct = classes?.classes.length ?? variety.distinct;
  if (kind === 'categorical' && !choice.missing && variety.distinct > 1 && variety.sample.every(isCode)) {
    const text = `"${name}" holds number codes. Is each a class, or does one, such as 0 or 99, stand for a missing value?`;
    column.question = { kind: 'numeric-codes', column: name, text };
  }
  return column;
}
