import type { Inspection, TablePreview } from '../../shared/import/inspection.ts';
import type { Recipe, TableRole } from '../../shared/import/recipe.ts';
import { sameName } from '../../shared/names.ts';
import { ORIENTATION } from '../../shared/orientation.ts';
import { withoutUndefined } from './choices.ts';

export interface Fitted {
  recipe: Recipe;
  /** The columns that choices name and the files lack. */
  absent: string[];
}

const namesIn = (tables: TablePreview[]): string[] => tables.flatMap(({ columns }) => columns.map(({ name }) => name));

/** The choices without those that name a column which is not there, as after a file is removed or a header changed. */
export function fitChoices(choices: Recipe, { tables, columns, questions }: Inspection): Fitted {
  const absent = new Set<string>();
  const among = (names: string[]) => (name: string) => {
    const isThere = names.some((other) => sameName(name, other));
    if (!isThere) absent.add(name);
    return isThere;
  };
  const ofRole = (wanted: TableRole): string[] => namesIn(tables.filter(({ role }) => role === wanted));
  const [people, links] = [ofRole('people'), ofRole('links')];
  const stored = columns.map(({ storedAs }) => storedAs);
  /** Null, which says "none", always fits. */
  const ifAmong = <Name extends string | null>(names: string[], name?: Name): Name | undefined =>
    !name || among(names)(name) ? name : undefined;

  const { orientation, weight, attribute } = choices;
  // Stored names are known only once the columns could be prepared.
  const isAttributeKnown =
    people.length === 0 || (columns.length > 0 && questions.every(({ kind }) => kind === 'numeric-codes'));
  const recipe: Recipe = {
    ...choices,
    tables: choices.tables?.map((choice) => {
      const own = namesIn(tables.filter(({ name }) => name === choice.name));
      if (own.length === 0) return choice;
      return { ...choice, source: ifAmong(own, choice.source), target: ifAmong(own, choice.target) };
    }),
    id: ifAmong(people, choices.id),
    contactKey: ifAmong(people, choices.contactKey),
    joinOrder: ifAmong(people, choices.joinOrder),
    source: ifAmong(links, choices.source),
    target: ifAmong(links, choices.target),
    weight: weight && among(links)(weight.column) ? weight : undefined,
    keep: choices.keep?.filter(among([...people, ...stored, ORIENTATION])),
    columns: choices.columns?.filter(({ name }) => among([...people, ...links])(name)),
    orientation:
      !orientation || [orientation.gender, orientation.interests].map(among(people)).every(Boolean)
        ? orientation
        : undefined,
    attribute: isAttributeKnown ? ifAmong([...people, ...stored], attribute) : attribute,
  };
  return { recipe: absent.size > 0 ? withoutUndefined(recipe) : choices, absent: [...absent] };
}
