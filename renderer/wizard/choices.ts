import type { Inspection } from '../../shared/import/inspection.ts';
import {
  WORD_MEANINGS,
  type ColumnChoice,
  type WordColumn,
  type WordMeaning,
} from '../../shared/import/column-choices.ts';
import type { Recipe, TableChoice } from '../../shared/import/recipe.ts';
import { sameName } from '../../shared/names.ts';
import { useDraft } from './draft.ts';

/** What each step is given. */
export interface StepProps {
  inspection: Inspection;
  /** The proposals with the user's latest choices on top, so that controls answer before the next inspection does. */
  recipe: Recipe;
}

/** An open question stops the import too, but it is no fault: its own card asks it. */
export const faultOf = ({ problem, questions, readingQuestion }: Inspection): string | undefined =>
  problem === null || readingQuestion || questions.some(({ text }) => text === problem) ? undefined : problem;

export const withoutUndefined = <T extends object>(object: T): T =>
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

/** Takes back every choice about how a table is read. */
export const resetTable = (name: string): void =>
  choose({ tables: useDraft.getState().choices.tables?.filter((table) => table.name !== name) });

/** A recipe written by hand may spell a column's name in another way than the file. */
const columnEntry = ({ columns }: Recipe, name: string): ColumnChoice | undefined =>
  columns?.find((entry) => sameName(entry.name, name));

export function chooseForColumn(change: ColumnChoice): void {
  const { choices } = useDraft.getState();
  choose({
    columns: withEntry(choices.columns, { ...change, name: columnEntry(choices, change.name)?.name ?? change.name }),
  });
}

/** Lays an answer's choices over the user's. */
export function chooseAll({ tables = [], ...others }: Recipe): void {
  choose(others);
  for (const table of tables) chooseForTable(table);
}

export function chooseMeaning(column: WordColumn, values: string[], means: WordMeaning): void {
  const possible: readonly WordMeaning[] = WORD_MEANINGS[column];
  const { meanings = [] } = useDraft.getState().choices;
  const others = meanings.filter((other) => !values.includes(other.value) || !possible.includes(other.means));
  choose({ meanings: [...others, ...values.map((value) => ({ value, means }))] });
}

export const useTableChoice = (name: string): TableChoice | undefined =>
  useDraft(({ choices }) => entryOf(choices.tables, name));

export function useColumnChoice(name: string): ColumnChoice {
  return { ...useDraft(({ choices }) => columnEntry(choices, name)), name };
}

/** `list` with `value` in it or not. */
export const toggled = (list: string[] | undefined, value: string, present: boolean): string[] => [
  ...(list ?? []).filter((each) => each !== value),
  ...(present ? [value] : []),
];
