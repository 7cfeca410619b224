import type { ColumnPreview, Identifying, Question } from '../../../shared/import/column-preview.ts';
import type { Recipe } from '../../../shared/import/recipe.ts';
import { MOST_CLASSES, SMALLEST_GROUP } from '../../../shared/settings.ts';
import type { Field } from '../assemble/people.ts';
import type { Reading } from '../readers/reading.ts';
import { judgeIdentifying } from '../recognise/identifying.ts';
import { means, sameName } from '../recognise/names.ts';
import { buildDictionary, sampleOf, type Dictionary } from '../store/dictionary.ts';
import { holdsDates, holdsNumbers, isCode, recogniseKind } from './kind.ts';
import { prepareColumn, type Prepared } from './prepare-column.ts';
import { choiceFor, OpenQuestion, rangeOf } from './quantities.ts';
import { varietyOf } from './variety.ts';

/** A column of the people, judged and, if it is kept, prepared. */
export interface ProfileColumn {
  preview: ColumnPreview;
  dictionary: Dictionary;
  prepared: Prepared | null;
  derivedFrom: string[];
  question: Question | null;
}

const VALUES_SHOWN = 200;
const KEYS_SAMPLED = 1000;

export const isAskedFor = ({ attribute, keep = [] }: Recipe, name: string): boolean =>
  [attribute, ...keep].some((asked) => sameName(asked, name));

function isKept(field: Field, identifying: Identifying | null, recipe: Recipe, becomesAge: boolean): boolean {
  const { name } = field;
  if (field.isKey || field.givenUp || recipe.leaveOut?.some((other) => sameName(other, name))) return false;
  const isChosen = [recipe.orientation?.gender, recipe.orientation?.interests].some((other) => sameName(other, name));
  return (
    !identifying || becomesAge || isChosen || isAskedFor(recipe, name) || choiceFor(recipe, name).bands !== undefined
  );
}

/** The part of a preview that describes the prepared values. */
export function describePrepared(
  { classes, numbers }: Prepared,
  { counts }: Dictionary,
  isMultiValued: boolean,
): Pick<ColumnPreview, 'filled' | 'classes' | 'range' | 'canBeAttribute'> {
  const hasValue = (entry: number): boolean =>
    classes ? classes.byEntry[entry].length > 0 : !Number.isNaN(numbers?.[entry]);
  const large = classes?.classes.filter(({ people }) => people >= SMALLEST_GROUP).length ?? 0;
  return {
    filled: counts.reduce((filled, people, entry) => (hasValue(entry) ? filled + people : filled), 0),
    classes: classes?.classes.slice(0, VALUES_SHOWN) ?? [],
    range: numbers && rangeOf(numbers),
    canBeAttribute: !isMultiValued && (classes?.classes.length ?? 0) >= 2 && large <= MOST_CLASSES,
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
  const kind = recogniseKind(choice, variety, sameName(recipe.attribute, name));
  const becomesAge = kind === 'date' && means(name, 'birth') && !hasAge;
  const preview: ColumnPreview = {
    name,
    storedAs: name,
    kind,
    derived: false,
    identifying,
    kept: isKept(field, identifying, recipe, becomesAge) && variety.filled > 0,
    filled: isSampled ? field.cells.length : variety.filled,
    distinct: isSampled ? field.cells.length : variety.distinct,
    values: [],
    classes: [],
    range: null,
    canBeAttribute: false,
    canOrderJoining: holdsNumbers(variety) || holdsDates(name, variety),
  };
  const column: ProfileColumn = { preview, dictionary, prepared: null, derivedFrom: [], question: null };
  if (!preview.kept) return column;

  try {
    column.prepared = prepareColumn({ field, dictionary, variety, kind, choice }, reading);
  } catch (error) {
    if (error instanceof OpenQuestion && reading.previewOnly) return { ...column, question: error.question };
    throw error;
  }
  const { found, classes } = column.prepared;
  Object.assign(preview, describePrepared(column.prepared, dictionary, kind === 'multi-valued'));
  preview.distinct = classes?.classes.length ?? variety.distinct;
  preview.values = found.slice(0, VALUES_SHOWN);
  if (kind === 'categorical' && !choice.missing && variety.sample.every(isCode)) {
    const text = `"${name}" holds number codes. Is each a class, or does one, such as 0 or 99, stand for a missing value?`;
    column.question = { kind: 'numeric-codes', column: name, text };
  }
  return column;
}
