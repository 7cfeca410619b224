import { ratio } from './mean.ts';

/** The margins of a confusion matrix, by class. People with no prediction are in `actual` only. */
export interface Margins {
  people: number;
  hits: number[];
  actual: number[];
  guessed: number[];
}

const chanceOf = ({ actual, guessed }: Margins): number =>
  actual.reduce((total, count, label) => total + count * guessed[label], 0);

/** Cohen's kappa (1960): (agreement - chance) / (1 - chance). Null if chance alone agrees every time. */
export function kappa(margins: Margins): number | null {
  const { people, hits } = margins;
  const agreement = people * hits.reduce((total, count) => total + count, 0);
  return ratio(agreement - chanceOf(margins), people * people - chanceOf(margins));
}

/** What one more right guess adds to kappa. */
export const kappaOfOneHit = (margins: Margins): number | null =>
  ratio(margins.people, margins.people ** 2 - chanceOf(margins));

/** One class against the rest. No prediction counts as "not this class". */
export const againstTheRest = ({ people, hits, actual, guessed }: Margins, label: number): Margins => ({
  people,
  hits: [hits[label], people - actual[label] - guessed[label] + hits[label]],
  actual: [actual[label], people - actual[label]],
  guessed: [guessed[label], people - guessed[label]],
});

export const classKappa = (margins: Margins, label: number): number | null => kappa(againstTheRest(margins, label));
