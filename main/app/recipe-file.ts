import { z } from 'zod';
import { recipeSchema, type Recipe } from '../../shared/import/recipe.ts';
import { isRecipeText } from '../../shared/import/recipe-text.ts';
import { InputError } from '../../shared/input-error.ts';
import type { Source } from '../import/source.ts';
import { readSmallFile } from './read-small-file.ts';

export const recipeJson = (recipe: Recipe): string => `${JSON.stringify(recipe, null, 2)}\n`;

const MOST_BYTES = 5_000_000;

/** A file that cannot be read is left to the import, which says why. */
export const isRecipe = async (source: Source): Promise<boolean> =>
  /\.json$/i.test(source.name) && readSmallFile(source, 'a recipe', MOST_BYTES).then(isRecipeText, () => false);

export async function readRecipe(source: Source): Promise<Recipe> {
  const text = await readSmallFile(source, 'a recipe');
  try {
    return recipeSchema.parse(JSON.parse(text));
  } catch (error) {
    const cause = error instanceof z.ZodError ? z.prettifyError(error) : 'It is not JSON.';
    throw new InputError(`${source.name} is not a recipe. Use one that Penumbra saved, or mend it.\n${cause}`);
  }
}
