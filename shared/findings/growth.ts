// "Does it get worse as the network grows?" Two experiments bear on it, and the reader gets one answer.
import type { AttributeSummary } from '../network-summary.ts';
import type { RunResult } from '../results/run.ts';
import type { LeakFactor } from '../results/scores.ts';
import type { FullPoint, FullResult } from '../results/shadow-profiles.ts';
import { nonMemberCaveats } from './caveats.ts';
import { paragraph, present, type Finding } from './finding.ts';
import { countingCaveats, countingControl, countingParagraphs } from './hypothesis.ts';
import { fullSeries, judgementOf } from './lookup.ts';
import { decimal, percent, withInterval } from './numbers.ts';
import { methodWords } from './words.ts';

/** `later` is growth towards a leak that does not show at the headline level. */
type Growth = 'worse' | 'better' | 'flat' | 'later' | 'no-leak' | 'unknown';

const ANSWERS: Record<Growth, string> = {
  worse: 'Yes: it gets worse as the network grows',
  better: 'No: the leak shrinks as the network grows',
  flat: 'There is no clear sign that it gets worse as the network grows',
  later: 'A leak may appear as the network grows',
  'no-leak': 'No leak was found for non-members, so none is seen to grow',
  unknown: 'This run cannot tell whether it gets worse as the network grows',
};

interface Trend {
  first: FullPoint & { kappa: number };
  last: FullPoint & { kappa: number };
  factor: LeakFactor | null;
  /** 0 if it is not clear. */
  direction: number;
}

/** The stronger method's kappa from the smallest network to the largest. Only a leak has a trend. */
function trendOf(full: FullResult | undefined): Trend | null {
  const series = full?.verdict === 'leak' ? fullSeries(full, full.method) : undefined;
  const atHeadline = ({ sharing }: { sharing: number }): boolean => sharing === full?.headline.sharing;
  const points = (series?.points ?? [])
    .filter((point): point is Trend['first'] => atHeadline(point) && point.kappa !== null)
    .toSorted((a, b) => a.size - b.size);
  if (points.length < 2) return null;
  const [first, last] = [points[0], points[points.length - 1]];
  const factor = series?.leakFactors.find(atHeadline)?.leakFactor ?? null;
  const direction = Math.sign(last.kappa - first.kappa);
  const [from, to] = [first.kappaInterval, last.kappaInterval];
  // A curve that rises and then levels off fits a line badly, so ends that lie apart count too.
  const clear =
    (from && to && (to[0] > from[1] || to[1] < from[0])) ||
    factor?.interval.every((end) => Math.sign(end) === direction);
  if (!clear && !factor) return null;
  return { first, last, factor, direction: clear ? direction : 0 };
}

function growthOf(result: RunResult): Growth {
  const { hypothesis } = result;
  const full = judgementOf(result, 'full');
  const direction = trendOf(result.full)?.direction;
  if (direction) return direction > 0 ? 'worse' : 'better';
  const counted = hypothesis?.supported.holds ?? null;
  const verdicts = [full?.verdict, hypothesis?.verdict];
  if (verdicts.includes('leak')) return counted ? 'worse' : direction === 0 || counted === false ? 'flat' : 'unknown';
  if (counted) return 'later';
  return (full ?? hypothesis)?.verdict === 'none' ? 'no-leak' : 'unknown';
}

/** It waits for both experiments, so that the answer does not change while it is being read. */
function isAnswered(result: RunResult): boolean {
  const asked = (['full', 'hypothesis'] as const).filter((name) => result.settings.experiments.includes(name));
  return asked.length > 0 && asked.every((name) => result[name] && result[name].reason !== 'pending');
}

/** For the first screen, which has no room to say that there is nothing to say. */
export function growthSentence(result: RunResult): string | null {
  const growth = isAnswered(result) ? growthOf(result) : 'unknown';
  if (growth === 'unknown' || growth === 'no-leak') return null;
  if (growth === 'worse') return 'It gets worse as the network grows.';
  return growth === 'better' ? 'That leak shrinks as the network grows.' : `${ANSWERS[growth]}.`;
}

const trendSentence = ({ first, last, factor, direction }: Trend, full: FullResult): string =>
  paragraph(
    `For non-members, ${methodWords(full.method)}’s kappa goes from ${decimal(first.kappa)} when ${percent(first.size)} of the people have joined to ${decimal(last.kappa)} when ${percent(last.size)} have${direction === 0 ? ', which alone is too unsteady to call a trend' : ''}.`,
    factor && `The privacy leak factor is ${withInterval(factor.slope, factor.interval)}.`,
  );

export function growthFinding(result: RunResult, attribute: AttributeSummary): Finding | null {
  const { full, hypothesis } = result;
  const growth = growthOf(result);
  if (!isAnswered(result) || (!hypothesis && (growth === 'unknown' || growth === 'no-leak'))) return null;
  const trend = trendOf(full);
  return {
    topic: 'growth',
    basis: 'simulated',
    judgement: null,
    headline: ANSWERS[growth],
    paragraphs: present(
      full && trend && trendSentence(trend, full),
      ...(hypothesis ? countingParagraphs(result, attribute, hypothesis, Boolean(trend?.direction)) : []),
    ),
    uncertainty: trend && 'A leak factor measures how fast kappa changes, not how exposed people are.',
    control:
      paragraph(
        trend && 'The leak itself beat its control; the trend in kappa has none of its own.',
        hypothesis && countingControl(result, hypothesis),
      ) || null,
    caveats: [...nonMemberCaveats(result), ...(hypothesis ? countingCaveats(attribute, hypothesis) : [])],
  };
}
