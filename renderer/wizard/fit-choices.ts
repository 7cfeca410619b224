import type { Inspection, TablePreview } from '../../shared/import/inspection.ts';
import type { Recipe } from '../../shared/import/recipe.ts';
import { sameName } from '../../shared/names.ts';
import { ORIENTATION } from '../../shared/orientation.ts';
import { withoutUndefined } from './choices.ts';

export interface Fitted {
  recipe: Recipe;
  /** The columns that choices name and the files lack. */
  absent: string[];
}

/** Lists and grids are shown as the links that they hold, so the preview cannot tell what their columns are called. */
const mayHave = (tables: TablePreview[], name: string): boolean =>
  tables.some(
    ({ role, layout, columns }) =>
      (role === 'links' && layout !== 'pairs' && layout !== 'memberships') ||
      columns.some((column) => sameName(name, column.name)),
  );

/** The choices without those that name a column which is not there, as after a file is removed or a header changed. */
export function fitChoices(choices: Recipe, { tables, columns, questions }: Inspection): Fitted {
  const absent = new Set<string>();
  function isIn(some: TablePreview[], name: string, otherNames: string[] = []): boolean {
    const isThere = mayHave(some, name) || otherNames.some((other) => sameName(name, other));
    if (!isThere) absent.add(name);
    return isThere;
  }
  /** Null, which says "none", always fits. */
  const ifIn = <Name extends string | null>(
    some: TablePreview[],
    name?: Name,
    otherNames?: string[],
  ): Name | undefined => (!name || isIn(some, name, otherNames) ? name : undefined);

  const [people, links] = (['people', 'links'] as const).map((wanted) => tables.filter(({ role }) => role === wanted));
  const pairs = links.filter(({ layout }) => layout === 'pairs');
  const stored = columns.map(({ storedAs }) => storedAs);
  // Stored names are known only once every column could be prepared.
  const knowsStored =
    people.length === 0 || (columns.length > 0 && questions.every(({ kind }) => kind === 'numeric-codes'));
  const { orientation, weight, attribute } = choices;
  const recipe: Recipe = {
    ...choices,
    tables: choices.tables?.map((choice) => {
      const own = links.filter(({ name }) => name === choice.name);
      if (own.length === 0) return choice;
      return {
        ...choice,
        source: ifIn(own, choice.source),
        target: ifIn(own, choice.target),
        weight: ifIn(own, choice.weight),
      };
    }),
    id: ifIn(people, choices.id),
    contactKey: ifIn(people, choices.contactKey),
    joinOrder: ifIn(people, choices.joinOrder),
    source: ifIn(links, choices.source),
    target: ifIn(links, choices.target),
    weight: weight && isIn(links, weight.column) ? weight : undefined,
    keep: choices.keep?.filter((name) => isIn(people, name, [...stored, ORIENTATION])),
    columns: choices.columns?.filter(({ name }) => isIn([...people, ...pairs], name)),
    orientation:
      !orientation || (isIn(people, orientation.gender) && isIn(people, orientation.interests))
        ? orientation
        : undefined,
    attribute: knowsStored ? ifIn(people, attribute, stored) : attribute,
  };
  return { recipe: absent.size > 0 ? withoutUndefined(recipe) : choices, absent: [...absent] };
}
