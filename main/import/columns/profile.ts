import type { OrientationChoice } from '../../../shared/import/column-choices.ts';
import { FRIENDSTER_COLUMNS, ORIENTATION } from '../../../shared/orientation.ts';
import type { People } from '../assemble/people.ts';
import type { Reading } from '../readers/reading.ts';
import { means, sameName, type Meaning } from '../recognise/names.ts';
import { requireColumn, type Plan } from '../recognise/plan.ts';
import { deriveOrientation, findOrientationSources, type OrientationSources } from './orientation.ts';
import { isAskedFor, profileColumn, type ProfileColumn } from './profile-column.ts';

/** All that is known of the people besides their links. */
export interface Profile {
  columns: ProfileColumn[];
  orientation: OrientationChoice | null;
  /** Whether it has all the columns of the papers' data, whose ids follow the order of joining. */
  isFriendsterShaped: boolean;
}

function requireChosenColumns({ people, links }: Plan, { recipe }: Reading): void {
  const tables = people.map(({ table }) => table);
  const ourNames: string[] = [ORIENTATION, ...Object.values(FRIENDSTER_COLUMNS)];
  for (const name of recipe.keep ?? [])
    if (!ourNames.some((ours) => sameName(ours, name))) requireColumn(name, tables, 'to keep');
  for (const { name } of recipe.columns ?? [])
    requireColumn(name, [...tables, ...links.map(({ table }) => table)], 'to prepare');
  requireColumn(recipe.joinOrder, tables, 'for the joining order');
  requireColumn(recipe.orientation?.gender, tables, 'for gender');
  requireColumn(recipe.orientation?.interests, tables, 'for interests');
}

/** Gives a column the name that the engine knows, unless that is taken or the user asked for it by its own. */
function storeAs(column: ProfileColumn | undefined, name: string, columns: ProfileColumn[], { recipe }: Reading): void {
  if (!column || (isAskedFor(recipe, column.preview.name) && !sameName(name, column.preview.name))) return;
  const isTaken = columns.some(
    (other) => other !== column && other.preview.kept && sameName(other.preview.storedAs, name),
  );
  if (!isTaken) column.preview.storedAs = name;
}

/** A ready column of that name is used, unless the user asks to derive one. Returns how it was derived. */
function addOrientation(
  columns: ProfileColumn[],
  sources: OrientationSources,
  reading: Reading,
): OrientationChoice | null {
  const { gender, interests, words } = sources;
  storeAs(gender, FRIENDSTER_COLUMNS.gender, columns, reading);
  storeAs(interests, FRIENDSTER_COLUMNS.interests, columns, reading);
  const derivedFrom = [gender.preview.storedAs, interests.preview.storedAs];
  const ready = columns.find(({ preview }) => preview.kept && sameName(preview.name, ORIENTATION));
  if (ready) ready.derivedFrom = derivedFrom;
  if (ready && !reading.recipe.orientation) return null;
  if (ready) ready.preview.storedAs = `${ORIENTATION} (as given)`;
  columns.push({ ...deriveOrientation(sources), derivedFrom });
  return { gender: gender.preview.name, interests: interests.preview.name, ...words };
}

export function buildProfile(plan: Plan, { fields }: People, reading: Reading): Profile {
  requireChosenColumns(plan, reading);
  const has = (...meanings: Meaning[]): boolean => fields.some(({ name }) => means(name, ...meanings));
  const hasAge = has('age');
  const columns = fields.map((field) => profileColumn(field, reading, hasAge));
  const kept = (meaning: Meaning): ProfileColumn | undefined =>
    columns.find(({ preview }) => preview.kept && means(preview.name, meaning));

  if (kept('birth')?.preview.kind === 'date') storeAs(kept('birth'), FRIENDSTER_COLUMNS.age, columns, reading);
  const sources = findOrientationSources(columns, reading);
  if (sources) {
    storeAs(kept('age'), FRIENDSTER_COLUMNS.age, columns, reading);
    storeAs(kept('relationship'), FRIENDSTER_COLUMNS.relationship, columns, reading);
  }
  const orientation = sources && addOrientation(columns, sources, reading);
  const isFriendsterShaped = has('gender') && has('interests') && has('relationship') && has('age', 'birth');
  return { columns, orientation, isFriendsterShaped };
}
