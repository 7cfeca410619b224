import { expect, it } from 'vitest';
import { OpenReading } from '../../main/import/recognise/question.ts';
import { recipeSchema, type Recipe } from '../../shared/import/recipe.ts';
import { InputError } from '../../shared/input-error.ts';
import { importFiles, linksOf, valuesOf } from './files.ts';
import { writeNetwork, type Written } from './layouts.ts';

const SEEDS = 500;

const withAnswer = (recipe: Recipe, choices: Recipe): Recipe => ({
  ...recipe,
  ...choices,
  tables: [...(recipe.tables ?? []), ...(choices.tables ?? [])],
});

async function outcomeOf(written: Written, recipe: Recipe = {}, questions = 0): Promise<string> {
  try {
    const { network, recipe: saved } = await importFiles(written.files, recipe);
    const links = linksOf(network);
    const hasParties = network.columns.some(({ name }) => name === 'party');
    if (!hasParties || valuesOf(network, 'party').join() !== written.parties.join()) return 'another network';
    if (links.length !== written.links.size || !links.every((link) => written.links.has(link)))
      return 'another network';
    const replayed = await importFiles(written.files, recipeSchema.parse(JSON.parse(JSON.stringify(saved))));
    return linksOf(replayed.network).join() === links.join() ? 'right' : 'replayed wrongly';
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    if (!(error instanceof OpenReading)) return 'refused';
    for (const { choices } of questions < 3 ? error.question.answers : []) {
      const outcome = await outcomeOf(written, withAnswer(recipe, choices), questions + 1);
      if (outcome === 'right' || outcome === 'asked') return 'asked';
    }
    return 'asked, with no right answer';
  }
}

it('gives the true network or a question, never another network', { timeout: 120_000 }, async () => {
  const outcomes: { seed: number; layout: string; outcome: string }[] = [];
  // The last two once gave another network.
  for (const seed of [...Array(SEEDS).keys(), 5971, 7101]) {
    const written = writeNetwork(seed);
    outcomes.push({ seed, layout: written.layout, outcome: await outcomeOf(written) });
  }
  const having = (...kinds: string[]) => outcomes.filter(({ outcome }) => kinds.includes(outcome));
  expect(having('another network', 'replayed wrongly')).toEqual([]);
  // Asking about everything would pass too, and so would questions that lead nowhere.
  expect(having('right').length).toBeGreaterThan(0.7 * SEEDS);
  expect(having('refused', 'asked, with no right answer').length).toBeLessThan(0.01 * SEEDS);
});
