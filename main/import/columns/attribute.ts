import type { ColumnPreview } from '../../../shared/import/column-preview.ts';
import type { Recipe } from '../../../shared/import/recipe.ts';
import { InputError } from '../../../shared/input-error.ts';
import { ORIENTATION } from '../../../shared/orientation.ts';
import { quoteAll } from '../faults.ts';
import { sameName } from '../recognise/names.ts';
import type { Profile } from './profile.ts';

/** Orientation, or else a column of few classes that many people have. */
function merit({ name, filled, distinct }: ColumnPreview): number {
  if (sameName(name, ORIENTATION)) return Number.MAX_VALUE;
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
  const stored = named.findLast(({ kept }) => kept);
  if (stored) return stored.storedAs;
  const others = usable.length > 0 ? ` Choose one of ${quoteAll(usable.map(({ storedAs }) => storedAs))}.` : '';
  throw new InputError(whyNot(attribute, named[0], all.length > 0) + others);
}
