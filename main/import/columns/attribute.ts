import type { ColumnPreview } from '../../../shared/import/column-preview.ts';
import type { Recipe } from '../../../shared/import/recipe.ts';
import { InputError } from '../../../shared/input-error.ts';
import { ORIENTATION } from '../../../shared/orientation.ts';
import { SMALLEST_GROUP } from '../../../shared/settings.ts';
import { classesOrRefusal } from '../../engine/network/classes.ts';
import { quoteAll } from '../faults.ts';
import type { Reading } from '../readers/reading.ts';
import { sameName } from '../recognise/names.ts';
import type { ProfileColumn } from './profile-column.ts';
import type { Profile } from './profile.ts';
import { storeColumn } from './store-column.ts';

/** Asks the engine, so that no column is offered that a run would refuse. */
export function judgeAttribute(column: ProfileColumn): Pick<ColumnPreview, 'canBeAttribute' | 'unusable'> {
  const holdsClasses = column.prepared?.classes && column.preview.kind !== 'multi-valued';
  const stored = holdsClasses && storeColumn(column, column.dictionary.codes.length);
  if (!stored) return { canBeAttribute: false, unusable: null };
  const answer = classesOrRefusal(stored, SMALLEST_GROUP);
  return typeof answer === 'string'
    ? { canBeAttribute: false, unusable: answer }
    : { canBeAttribute: true, unusable: null };
}

/** With nothing to test, the ledger says what each column of classes lacks. With no such column, there is a warning. */
export function checkForAttribute(columns: ProfileColumn[], { notes }: Reading): string[] {
  if (columns.some(({ preview, question }) => preview.canBeAttribute || question?.kind === 'across-bands')) return [];
  const reasons = columns.flatMap(({ preview }) => preview.unusable ?? []);
  notes.push(...reasons);
  if (reasons.length > 0) return [];
  return ['The people have no attribute to test. Add a table of people with a column of classes, or prepare a column.'];
}

/** Orientation, or else a column of few classes that many people have. */
function merit({ storedAs, filled, distinct }: ColumnPreview): number {
  if (sameName(storedAs, ORIENTATION)) return Number.MAX_VALUE;
  return distinct <= 20 ? filled : filled / 4;
}

function whyNot(asked: string, column: ColumnPreview | undefined, hasPeople: boolean): string {
  if (!hasPeople) return `There is no table of people, so no column "${asked}" to test. Add that table.`;
  if (column?.identifying === 'id') return `"${column.name}" holds the ids, which cannot be tested.`;
  if (column) return `"${column.name}" is empty or left out, so it cannot be tested.`;
  if (!sameName(asked, ORIENTATION)) return `There is no column "${asked}" to test.`;
  return 'There is no column "orientation", nor "gender" and "interests" in words that it could be derived from.';
}

/** The stored name of the column to test: the one asked for, never another in its place, or else our proposal. */
export function chooseAttribute({ columns }: Profile, { attribute }: Recipe): string | undefined {
  const all = columns.map(({ preview }) => preview);
  const usable = all.filter(({ kept, canBeAttribute }) => kept && canBeAttribute);
  if (attribute === undefined) return usable.toSorted((a, b) => merit(b) - merit(a))[0]?.storedAs;

  const named = all.filter(({ name, storedAs }) => sameName(attribute, name) || sameName(attribute, storedAs));
  const kept = named.filter((column) => column.kept);
  const stored = kept.find(({ storedAs }) => sameName(attribute, storedAs)) ?? kept[0];
  if (stored) return stored.storedAs;
  const offered = usable.length > 0 ? usable : all.filter((column) => column.kept);
  const others = offered.length > 0 ? ` Choose one of ${quoteAll(offered.map(({ storedAs }) => storedAs))}.` : '';
  throw new InputError(whyNot(attribute, named[0], all.length > 0) + others);
}
