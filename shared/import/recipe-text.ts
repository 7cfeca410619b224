import { recipeSchema } from './recipe.ts';

/** Whether JSON is meant as a recipe: a valid one, or a faulty one with keys such as "linkMeaning" that data would not have. */
export function isRecipeText(text: string): boolean {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    return false;
  }
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return false;
  const keys = Object.keys(value);
  const known = keys.filter((key) => Object.hasOwn(recipeSchema.shape, key));
  const isTelling = known.some((key) => /[A-Z]/.test(key));
  return recipeSchema.safeParse(value).success || (isTelling && 2 * known.length >= keys.length);
}
