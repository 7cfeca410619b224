// The 2017 test, which simply counts friends. It is told as part of the answer on growth.
import type { AttributeSummary } from '../network-summary.ts';
import type { HypothesisResult } from '../results/hypothesis.ts';
import type { RunResult } from '../results/run.ts';
import { paragraph, present } from './finding.ts';
import { shuffledWords, whyUnclear } from './judgement.ts';
import { judgementOf } from './lookup.ts';
import { auc, count, list } from './numbers.ts';
import { classWords, growthWords, peopleWords, quoted } from './words.ts';

/** A side with fewer labelled people than this makes AUC jumpy. */
const SMALL_SIDE = 100;

/** The positive side of the split, as a sentence names it. */
export function positiveWords(attribute: AttributeSummary, positive: string[]): string {
  return positive.length === 1 || positive.some((name) => classWords(attribute, name))
    ? list(positive.map((name) => peopleWords(attribute, name)))
    : `people in the groups ${list(positive.map(quoted))}`;
}

const headlineAuc = ({ grid, headline }: HypothesisResult): number | null =>
  grid.find(({ size, sharing }) => size === headline.size && sharing === headline.sharing)?.auc ?? null;

function level(result: RunResult, attribute: AttributeSummary, test: HypothesisResult): string {
  const found = headlineAuc(test);
  if (test.verdict === 'unclear' || found === null)
    return paragraph(
      'Simply counting friends, a cruder test, gives no verdict here.',
      !result.full && whyUnclear(test),
    );
  return paragraph(
    `When ${growthWords(test.headline)}, simply counting a non-member’s friends tells ${positiveWords(attribute, test.positive)} from the rest with an AUC of ${auc(found)}, where a coin gets 0.5.`,
    test.verdict === 'none'
      ? `That is within luck${judgementOf(result, 'full')?.verdict === 'leak' ? ': counting is too crude to see this leak' : ''}.`
      : found < 0.5
        ? 'That is a leak between opposites: friends point the other way, and an operator need only reverse the rule.'
        : 'That is more than luck gives.',
  );
}

function growth({ supported, multiplies }: HypothesisResult, settled: boolean): string | null {
  const { holds, statistic, control } = supported;
  if (holds === null || statistic === null || !control) return null;
  const change = `From the smallest network with the least sharing to the largest with the most, that AUC changes by ${auc(statistic)}, where luck reaches ${auc(control.bound)}.`;
  if (!holds)
    return `${change} ${settled ? 'So the trend shows in kappa only, not in this cruder test.' : 'So this test does not support the shadow profile hypothesis.'}`;
  return paragraph(
    change,
    statistic < 0 && 'Between opposites, a falling AUC is a growing leak.',
    'This supports the shadow profile hypothesis.',
    multiplies.holds === true && 'Size and sharing multiply each other’s effect.',
    multiplies.holds === false && 'There is no clear sign that size and sharing multiply each other’s effect.',
  );
}

/** `settled` is whether the stronger methods already show a trend. */
export const countingParagraphs = (
  result: RunResult,
  attribute: AttributeSummary,
  test: HypothesisResult,
  settled: boolean,
): string[] =>
  present(
    level(result, attribute, test),
    (test.verdict !== 'unclear' || test.supported.holds === true) && growth(test, settled),
  );

export const countingControl = (result: RunResult, { control }: HypothesisResult): string | null =>
  control && `Counting friends is set against the same count with ${shuffledWords(result)}.`;

export function countingCaveats(attribute: AttributeSummary, test: HypothesisResult): string[] {
  const positives = attribute.classes.reduce(
    (sum, { name, people }) => sum + (test.positive.includes(name) ? people : 0),
    0,
  );
  const smaller = Math.min(positives, attribute.labelled - positives);
  const atHeadline = headlineAuc(test);
  return present(
    'Telling two sides apart is easier than naming a person’s group, so AUC cannot be compared with kappa.',
    smaller < SMALL_SIDE && `One side of the split has only ${count(smaller)} people, so the result rests on few.`,
    test.verdict === 'leak' &&
      test.auc !== null &&
      atHeadline !== null &&
      Math.abs(test.auc - 0.5) < Math.abs(atHeadline - 0.5) / 2 &&
      `With every profile visible, AUC is only ${auc(test.auc)}. So this leak probably comes from who has a friend to count, not from who their friends are.`,
  );
}
