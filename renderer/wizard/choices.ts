import type { Inspection } from '../../shared/import/inspection.ts';
import type { ColumnChoice } from '../../shared/import/column-choices.ts';
import type { Recipe, TableChoice } from '../../shared/import/recipe.ts';
import { useDraft } from './draft.ts';

/** What each step is given. */
export interface StepProps {
  inspection: Inspection;
  /** The proposals with the user's latest choices on top, so that controls answer before the next inspection does. */
  recipe: Recipe;
}

/** An open question stops the import too, but it is no fault: its own card asks it. */
export const faultOf = ({ problem, questions }: Inspection): string | undefined =>
  problem === null || questions.some(({ text }) => text === problem) ? undefined : problem;

const withoutUndefined = <T extends object>(object: T): T =>
  Object.fromEntries(Object.entries(object).filter(([, value]) => value !== undefined)) as T;

/** Undefined withdraws a choice. */
export function choose(change: Recipe): void {
  useDraft.setState(({ choices }) => ({ choices: withoutUndefined({ ...choices, ...change }) }));
}

const entryOf = <T extends { name: string }>(entries: T[] | undefined, name: string): T | undefined =>
  entries?.find((entry) => entry.name === name);

function withEntry<T extends { name: string }>(entries: T[] = [], change: T): T[] {
  const changed = withoutUndefined({ ...entryOf(entries, change.name), ...change });
  return [...entries.filter(({ name }) => name !== change.name), changed];
}

export const chooseForTable = (change: TableChoice): void =>
  choose({ tables: withEntry(useDraft.getState().choices.tables, change) });

export const chooseForColumn = (change: ColumnChoice): void =>
  choose({ columns: withEntry(useDraft.getState().choices.columns, change) });

export const useTableChoice = (name: string): TableChoice | undefined =>
  useDraft(({ choices }) => entryOf(choices.tables, name));

export function useColumnChoice({ recipe }: Inspection, name: string): ColumnChoice {
  const own = useDraft(({ choices }) => entryOf(choices.columns, name));
  return { ...entryOf(recipe.columns, name), ...own, name };
}

/** `list` with `value` in it or not. */
export const toggled = (list: string[] | undefined, value: string, present: boolean): string[] => [
  ...(list ?? []).filter((each) => each !== value),
  ...(present ? [value] : []),
];
