import { DEFAULT_MISSING } from '../../shared/import/column-choices.ts';
import type { Recipe } from '../../shared/import/recipe.ts';
import type { Stages } from './pipeline.ts';
import type { Reading } from './readers/reading.ts';

/** The user's choices together with ours, so that a replay decides the same. */
export function resolveRecipe(
  { recipe, tables, today }: Reading,
  { plan, profile, joinOrder, attribute }: Partial<Stages>,
): Recipe {
  const links = plan?.links[0];
  const resolved: Recipe = {
    version: 1,
    ...recipe,
    tables: tables.map(({ name, role, choice }) => ({ ...choice, name, role })),
    id: recipe.id ?? plan?.people[0]?.id.name,
    source: recipe.source ?? links?.source.name,
    target: recipe.target ?? links?.target.name,
    linkMeaning: plan?.meaning ?? recipe.linkMeaning,
    contactKey: plan?.contactKey ?? recipe.contactKey,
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
