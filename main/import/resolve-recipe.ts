import { DEFAULT_MISSING } from '../../shared/import/column-choices.ts';
import { RECIPE_VERSION, type Recipe, type TableChoice } from '../../shared/import/recipe.ts';
import type { Stages } from './pipeline.ts';
import type { Reading } from './readers/reading.ts';
import type { LinksPlan } from './recognise/apply-reading.ts';
import type { Table } from './store/table.ts';

/** What was decided for this table alone. The ends of its links are given only if those for all tables would mislead. */
function choiceOf(table: Table, links: LinksPlan | undefined, endsDiffer: boolean): TableChoice {
  const { name, role, choice, layout } = table;
  const own: TableChoice = { ...choice, name, role };
  if (!links || table.fixedRole) return own;
  // A matrix is known by its shape or its header, and the choice would mean the plain kind.
  if (layout !== 'pairs' && layout !== 'matrix') own.layout = layout;
  // The names of its ends, such as "column 1", depend on it.
  if (!table.header && !table.unfolded) own.header = false;
  if (links.owner !== undefined) own.source = links.owner;
  else if (endsDiffer && !table.unfolded) Object.assign(own, { source: links.source.name, target: links.target.name });
  return own;
}

/** The user's choices together with ours, so that a replay decides the same. */
export function resolveRecipe(
  { recipe, tables, today }: Reading,
  { plan, profile, joinOrder, attribute }: Partial<Stages>,
): Recipe {
  const all = plan?.links ?? [];
  const inColumns = all.filter(({ table }) => !table.unfolded);
  const [links] = inColumns;
  const endsDiffer = inColumns.some(
    ({ source, target }) => source.name !== links.source.name || target.name !== links.target.name,
  );
  const contactKeys = new Set(all.map(({ contactKey }) => contactKey ?? undefined));
  const resolved: Recipe = {
    version: RECIPE_VERSION,
    ...recipe,
    tables: tables.map((table) =>
      choiceOf(
        table,
        all.find((own) => own.table === table),
        endsDiffer,
      ),
    ),
    id: recipe.id ?? plan?.people[0]?.id.name,
    source: recipe.source ?? links?.source.name,
    target: recipe.target ?? links?.target.name,
    linkMeaning: plan?.meaning ?? recipe.linkMeaning,
    contactKey: recipe.contactKey ?? (contactKeys.size === 1 ? [...contactKeys][0] : undefined),
    joinOrder: joinOrder === undefined ? recipe.joinOrder : (joinOrder?.name ?? null),
    missing: recipe.missing ?? DEFAULT_MISSING,
    attribute: attribute ?? recipe.attribute,
    agesOn: today.toISOString().slice(0, 10),
  };
  // Recognised words stay out, so that other files may bring other spellings.
  if (profile?.orientation && !recipe.orientation) {
    resolved.orientation = { gender: profile.orientation.gender, interests: profile.orientation.interests };
  }
  return Object.fromEntries(Object.entries(resolved).filter(([, choice]) => choice !== undefined));
}
