import type { OrientationChoice } from '../../../shared/import/column-choices.ts';
import { InputError } from '../../../shared/input-error.ts';
import { FRIENDSTER_COLUMNS, ORIENTATION } from '../../../shared/orientation.ts';
import type { People } from '../assemble/people.ts';
import type { Reading } from '../readers/reading.ts';
import { sameName, type Meaning } from '../recognise/names.ts';
import { requireColumn, type Plan } from '../recognise/plan.ts';
import { checkForAttribute, judgeAttribute } from './attribute.ts';
import { isCalled } from './kind.ts';
import { deriveOrientation, findOrientationSources, type OrientationSources } from './orientation.ts';
import { isAskedFor, profileColumn, type ProfileColumn } from './profile-column.ts';
import { choiceFor } from './quantities.ts';

/** All that is known of the people besides their links. */
export interface Profile {
  columns: ProfileColumn[];
  orientation: OrientationChoice | null;
  /** Whole sentences on what could distort a result. They name no column or value. */
  warnings: string[];
  /** Whether it has all the columns of the papers' data, whose ids follow the order of joining. */
  isFriendsterShaped: boolean;
}

function requireChosenColumns({ people, links }: Plan, { recipe }: Reading): void {
  const tables = people.map(({ table }) => table);
  const ourNames: string[] = [ORIENTATION, ...Object.values(FRIENDSTER_COLUMNS)];
  ourNames.push(...(recipe.columns ?? []).flatMap((choice) => choice.storeAs ?? []));
  for (const name of recipe.keep ?? [])
    if (!ourNames.some((ours) => sameName(ours, name))) requireColumn(name, tables, 'to keep');
  for (const { name } of recipe.columns ?? [])
    requireColumn(name, [...tables, ...links.map(({ table }) => table)], 'to prepare');
  requireColumn(recipe.joinOrder, tables, 'for the joining order');
  requireColumn(recipe.orientation?.gender, tables, 'for gender');
  requireColumn(recipe.orientation?.interests, tables, 'for interests');
}

/** Gives a column the name that the engine knows, unless that is taken, or the user named it or asked for it by name. */
function storeAs(column: ProfileColumn | undefined, name: string, columns: ProfileColumn[], { recipe }: Reading): void {
  if (!column || column.choice.storeAs) return;
  if (isAskedFor(recipe, column.preview.name) && !sameName(name, column.preview.name)) return;
  const isTaken = columns.some(
    (other) => other !== column && other.preview.kept && sameName(other.preview.storedAs, name),
  );
  if (!isTaken) column.preview.storedAs = name;
}

/** A ready column of that name is used, unless the user asks to derive one. */
function addOrientation(
  columns: ProfileColumn[],
  sources: OrientationSources,
  reading: Reading,
): Pick<Profile, 'orientation' | 'warnings'> | null {
  const [gender, interests] = [sources.gender.column, sources.interests.column];
  storeAs(gender, FRIENDSTER_COLUMNS.gender, columns, reading);
  storeAs(interests, FRIENDSTER_COLUMNS.interests, columns, reading);
  const derivedFrom = [gender.preview.storedAs, interests.preview.storedAs];
  const ready = columns.find(({ preview }) => preview.kept && sameName(preview.storedAs, ORIENTATION));
  if (ready) ready.derivedFrom = derivedFrom;
  if (ready && !reading.recipe.orientation) return null;
  if (ready) ready.preview.storedAs = `${ORIENTATION} (as given)`;
  const { column, warnings } = deriveOrientation(sources, reading);
  columns.push({ ...column, derivedFrom });
  const names = { gender: gender.preview.name, interests: interests.preview.name };
  return { orientation: { ...reading.recipe.orientation, ...names }, warnings };
}

function refuseSharedNames(columns: ProfileColumn[]): void {
  const kept = columns.filter(({ preview }) => preview.kept);
  for (const { choice } of kept) {
    if (kept.filter(({ preview }) => sameName(choice.storeAs, preview.storedAs)).length < 2) continue;
    throw new InputError(`Another column is called "${choice.storeAs}". Give "${choice.name}" a name of its own.`);
  }
}

export function buildProfile(plan: Plan, { fields }: People, reading: Reading): Profile {
  requireChosenColumns(plan, reading);
  const has = (...meanings: Meaning[]): boolean =>
    fields.some(({ name }) => isCalled(choiceFor(reading.recipe, name), ...meanings));
  const hasAge = has('age');
  const columns = fields.map((field) => profileColumn(field, reading, hasAge));
  const kept = (meaning: Meaning): ProfileColumn | undefined =>
    columns.find(({ preview, choice }) => preview.kept && isCalled(choice, meaning));

  if (kept('birth')?.preview.kind === 'date') storeAs(kept('birth'), FRIENDSTER_COLUMNS.age, columns, reading);
  const sources = findOrientationSources(columns, reading);
  if (sources) {
    storeAs(kept('age'), FRIENDSTER_COLUMNS.age, columns, reading);
    storeAs(kept('relationship'), FRIENDSTER_COLUMNS.relationship, columns, reading);
  }
  const derived = (sources && addOrientation(columns, sources, reading)) ?? { orientation: null, warnings: [] };
  refuseSharedNames(columns);
  for (const column of columns) Object.assign(column.preview, judgeAttribute(column));
  const warnings = [...derived.warnings, ...checkForAttribute(columns, reading)];
  const isFriendsterShaped = has('gender') && has('interests') && has('relationship') && has('age', 'birth');
  return { columns, orientation: derived.orientation, warnings, isFriendsterShaped };
}
