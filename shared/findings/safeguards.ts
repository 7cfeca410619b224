import type { AttributeSummary } from '../network-summary.ts';
import type { RunResult } from '../results/run.ts';
import type { Exposed, Safeguard, SafeguardPoint, SafeguardsResult } from '../results/safeguards.ts';
import { standsInTheWay } from '../results/scores.ts';
import { nonMemberCaveats } from './caveats.ts';
import { paragraph, present, type Finding } from './finding.ts';
import { beatsBlindPick, flagsOf, leadGroup } from './group.ts';
import { EXPOSED, ofClass } from './lookup.ts';
import { list, percent, plural, withInterval } from './numbers.ts';
import {
  capitalised,
  EXPOSED_WORDS,
  disclosureWords,
  growthWords,
  methodWords,
  peopleWords,
  shareOfMembers,
  verdictWords,
} from './words.ts';

const SAFEGUARD_WORDS: Record<Safeguard, (strength: number) => string> = {
  contactLimit: (most) => `keeping at most ${plural(most, 'contact')} per upload`,
  fewestUploaders: (fewest) => `discarding non-members whom fewer than ${fewest} members uploaded`,
  hidingShare: (share) => `having ${shareOfMembers(share)} hide their friend lists`,
};

/** The setting at which safeguards are tried. */
export const safeguardCondition = ({ headline }: SafeguardsResult, who: Exposed): string =>
  who === 'full' ? growthWords(headline) : disclosureWords(headline.disclosure);

/** The size of the leak that is left. A run saved by 0.1 has only its kappa. */
export const riskLeft = ({ remaining, after }: SafeguardPoint): number | null => (remaining ? remaining.size : after);

/** Guesses far below their control have a small size, yet friends still say something. */
const isMisread = ({ remaining }: SafeguardPoint): number => Number(remaining?.reason === 'below-control');

/** The points that have a leak to remove, the one that leaves least first. */
function ranked(result: RunResult, tried: SafeguardsResult, who: Exposed): SafeguardPoint[] {
  if ((tried.today[who] ?? result[who])?.verdict !== 'leak') return [];
  return tried.points
    .filter((point) => point.experiment === who && point.remaining?.reason !== 'pending' && riskLeft(point) !== null)
    .toSorted((a, b) => isMisread(a) - isMisread(b) || Number(riskLeft(a)) - Number(riskLeft(b)));
}

function removes({ removed, removedInterval, remaining }: SafeguardPoint, withSpread: boolean): string | null {
  // Beside a risk that cannot be judged, a large share would read as a verdict.
  if (removed === null || remaining?.verdict === 'unclear') return null;
  if ((removedInterval?.[0] ?? removed) <= 0) return 'It does not clearly reduce the leak.';
  return `It removes ${withInterval(removed, withSpread ? removedInterval : null, percent)} of the leak overall.`;
}

/** A safeguard can spare most people, so that no test shows a leak, and still leave the surest flags mostly right. */
function surestLeft(result: RunResult, point: SafeguardPoint): { name: string; precision: number } | null {
  const name = leadGroup(result)?.name;
  if (name === undefined) return null;
  const precision = ofClass(point.classes, name)?.surestAfter ?? null;
  const baseRate =
    flagsOf(result, point.experiment, name)?.baseRate ??
    result.attribute?.classes.find((group) => group.name === name)?.share ??
    1;
  return precision !== null && beatsBlindPick({ precision, baseRate, interval: null }) ? { name, precision } : null;
}

function leaves(result: RunResult, point: SafeguardPoint): string {
  const { remaining } = point;
  if (!remaining) return 'a risk that was not tested';
  if (remaining.verdict === 'leak') return `a ${remaining.strength ?? 'slight'} leak`;
  if (remaining.reason === 'too-few-people') return 'an unknown risk to the few people still reached';
  if (standsInTheWay(remaining)) return 'signs of a leak';
  if (remaining.verdict === 'unclear') return 'a risk that this run cannot judge';
  return surestLeft(result, point) ? 'a few people exposed' : 'too little to tell from luck';
}

/** For a table, which must not read as safer than the sentence does. */
export function remainderWords(result: RunResult, point: SafeguardPoint): string {
  if (!point.remaining) return 'Not tested';
  return standsInTheWay(point.remaining) || (point.remaining.verdict === 'none' && surestLeft(result, point))
    ? capitalised(leaves(result, point))
    : verdictWords(point.remaining);
}

function effect(result: RunResult, attribute: AttributeSummary, point: SafeguardPoint, withSpread: boolean): string {
  const surest = surestLeft(result, point);
  const flags = surest
    ? `: ${percent(surest.precision)} of the surest flags for ${peopleWords(attribute, surest.name)} are still right`
    : '';
  return paragraph(
    `For ${EXPOSED_WORDS[point.experiment]}, ${SAFEGUARD_WORDS[point.safeguard](point.strength)} leaves ${leaves(result, point)}${flags}.`,
    removes(point, withSpread),
  );
}

function leftByBest(result: RunResult, best: SafeguardPoint[]): string {
  const risks = best.map((point) => leaves(result, point));
  const left =
    best.length > 1 && risks[0] === risks[1]
      ? risks[0]
      : list(best.map(({ experiment }, index) => `${risks[index]} among ${EXPOSED_WORDS[experiment]}`));
  return `The best ${best.length > 1 ? 'safeguards tried leave' : 'safeguard tried leaves'} ${left}`;
}

const bestOf = (result: RunResult, tried: SafeguardsResult): SafeguardPoint[] =>
  EXPOSED.flatMap((who) => ranked(result, tried, who).slice(0, 1));

function nothingToRemove(result: RunResult, tried: SafeguardsResult): { headline: string; why: string } {
  const verdicts = [result.verdict, ...EXPOSED.map((who) => tried.today[who]?.verdict)];
  const why = 'It takes a clear leak to judge a safeguard.';
  if (!result.complete) return { headline: 'No safeguard is judged yet', why };
  if (verdicts.includes('leak'))
    return {
      headline: 'The safeguards could not be measured against this leak',
      why: `They are measured by the kappa of ${methodWords(tried.method)}, which does not show it clearly enough.`,
    };
  const isContested = result.verdict === 'unclear' || Object.values(tried.today).some(standsInTheWay);
  return verdicts.includes('none') && !isContested
    ? { headline: 'No leak was found for a safeguard to remove', why }
    : { headline: 'The safeguards cannot be judged, since the leak itself cannot', why };
}

/** For the brief: the best safeguard for each kind of people, and the risk that it leaves. */
export function bestSafeguards(result: RunResult): string[] {
  const { attribute, safeguards, verdict } = result;
  if (!attribute || !safeguards) return present(verdict === 'leak' && 'This run tried no safeguards.');
  const best = bestOf(result, safeguards);
  if (best.length === 0) return [`${nothingToRemove(result, safeguards).headline}.`];
  return best.map((point) => effect(result, attribute, point, false));
}

export function safeguardsFinding(result: RunResult, attribute: AttributeSummary, tried: SafeguardsResult): Finding {
  const best = bestOf(result, tried);
  const bestOfEachKind = EXPOSED.flatMap((who) =>
    ranked(result, tried, who).filter(
      (point, index, all) => index === all.findIndex(({ safeguard }) => safeguard === point.safeguard),
    ),
  );
  const { headline, why } = nothingToRemove(result, tried);
  return {
    topic: 'safeguards',
    basis: 'simulated',
    judgement: null,
    headline: best.length > 0 ? leftByBest(result, best) : headline,
    paragraphs: best.length > 0 ? bestOfEachKind.map((point) => effect(result, attribute, point, true)) : [why],
    uncertainty:
      best.length > 0
        ? `Each safeguard is quoted at the strength that left least. ${best.map(({ experiment }) => `${capitalised(EXPOSED_WORDS[experiment])} are measured when ${safeguardCondition(tried, experiment)}.`).join(' ')}`
        : null,
    control: tried.points.some(({ remaining }) => remaining)
      ? `${capitalised(methodWords(tried.method))} is trained again under each safeguard, as an operator’s would be, and what remains has a control of its own. The share removed is that of kappa above the control’s average.`
      : 'What remains was not tested against a control, and the operator did not adapt, so this may flatter the safeguards. Run it again.',
    caveats: [...nonMemberCaveats(result), 'A safeguard is assumed to be applied in full, with nothing kept aside.'],
  };
}
