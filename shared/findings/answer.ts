// The first thing that a reader sees: can it be inferred, for whom, how surely, and for people who never joined too?
import type { AttributeSummary } from '../network-summary.ts';
import type { RunResult } from '../results/run.ts';
import type { Exposed } from '../results/safeguards.ts';
import { standsInTheWay, type Judgement } from '../results/scores.ts';
import { NEAR_CERTAIN } from '../settings.ts';
import { paragraph, present } from './finding.ts';
import { findingsOf } from './findings.ts';
import { flagsOf, gainsLittle, isPickedOut, leadGroup, leaksFor, type Flags } from './group.ts';
import { growthSentence } from './growth.ts';
import { clueWords, isForestOnly, methodsWords, ownFieldsClue, RUN_AGAIN, unjudgedWords } from './judgement.ts';
import { EXPOSED, headlineScores, judgementOf, ofClass, rankedScores, unjudgedClasses } from './lookup.ts';
import { count, percent } from './numbers.ts';
import { attributeWords, conditionWords, EXPOSED_WORDS, lacksData, peopleWords, WHO } from './words.ts';

export interface Answer {
  headline: string;
  paragraphs: string[];
}

/** Flags that fall further short than this of the precision that training promised are not called near-certain. */
const SHORTFALL = 0.05;

const isSettled = <T extends Judgement>(judgement: T | undefined): judgement is T =>
  judgement !== undefined && judgement.reason !== 'pending';

const largest = (judgements: (Judgement | undefined)[]): Judgement | undefined =>
  judgements
    .filter((judgement) => judgement?.verdict === 'leak')
    .toSorted((a, b) => (b?.size ?? 0) - (a?.size ?? 0))
    .at(0);

function leakHeadline(result: RunResult, attribute: AttributeSummary, where: string): string {
  const what = attributeWords(attribute);
  const overall = largest(EXPOSED.map((who) => judgementOf(result, who)));
  // Counting friends is scored on another scale, so it earns no adjective.
  if (!overall) return `${where}, friends are a clue to ${what}`;
  const opening = `${where}, friends are a ${clueWords(overall.strength)} clue to ${what}`;
  const name = leadGroup(result)?.name;
  if (name === undefined) return opening;
  const own = largest(
    EXPOSED.filter((who) => isPickedOut(result, who, name)).map((who) => ofClass(result[who]?.classJudgements, name)),
  );
  return own && own.strength !== overall.strength && (own.size ?? 0) > (overall.size ?? 0)
    ? `${opening}, and a ${clueWords(own.strength)} one for ${peopleWords(attribute, name)}`
    : opening;
}

/** The ranking tests the attribute too, on draws of its own. */
const leaksInRanking = ({ ranking, attribute }: RunResult): boolean =>
  ranking?.columns.find(({ name }) => name === attribute?.name)?.verdict === 'leak';

function headline(result: RunResult, attribute: AttributeSummary): string {
  const { verdict, complete, settings, network } = result;
  const judged = EXPOSED.flatMap((who) => judgementOf(result, who) ?? []);
  const what = attributeWords(attribute);
  const here = `this ${network.origin.synthetic ? 'synthetic ' : ''}network`;
  if (verdict === 'leak') return leakHeadline(result, attribute, `In ${here}`);
  if (!complete) return `Are friends a clue to ${what} in ${here}?`;
  const own = ownFieldsClue(result);
  if (own) return `People’s own profiles are a ${own.clue} clue to ${what}; no leak through friends is clear`;
  if (verdict === 'none') {
    const cleared = EXPOSED.filter((who) => judgementOf(result, who)?.verdict === 'none');
    return `No leak of ${what} found by ${methodsWords(result)}${cleared.length === 1 ? ` for ${EXPOSED_WORDS[cleared[0]]}` : ''}`;
  }
  if (!settings.control) return `No verdict on ${what}, since the control was off`;
  if (judged.some(standsInTheWay) || leaksInRanking(result)) return `There are signs that ${what} leaks, but no proof`;
  return judged.some(({ reason }) => lacksData(reason))
    ? `Too little data to tell whether ${what} leaks`
    : `This run cannot tell whether ${what} leaks`;
}

const flagsSentence = ({ surest, precision, baseRate }: Flags, people: string): string =>
  `Of ${surest === null ? 'those flagged' : `the ${count(surest)} flagged most surely`} as ${people}, ${percent(precision)} really are; a blind pick gets ${percent(baseRate)}.`;

const flagsInShort = ({ surest, precision, baseRate }: Flags): string =>
  `${percent(precision)} of the ${surest === null ? '' : 'surest '}flags are right, against ${percent(baseRate)} picked blindly`;

/** How much of the group is found, without which a precision misleads. */
function reach(result: RunResult, who: Exposed, name: string): string | null {
  if (isForestOnly(result)) {
    const recall = ofClass(headlineScores(result, who, 'forest')?.classes, name)?.recall ?? null;
    return recall === null ? null : `The flags find ${percent(recall)} of that group.`;
  }
  const nearCertain = ofClass(rankedScores(result, who)?.classes, name)?.nearCertain;
  if (!nearCertain) return null;
  const { found, precision } = nearCertain;
  if (found === 0) return 'No flag is near-certain.';
  if (found === null || precision === null) return 'Too few flags are near-certain to report.';
  return precision < NEAR_CERTAIN - SHORTFALL
    ? `Flags that seemed near-certain find ${percent(found)} of that group, but only ${percent(precision)} are right.`
    : `Near-certain flags, right ${percent(precision)} of the time, find ${percent(found)} of that group.`;
}

function opening(result: RunResult, who: Exposed): string {
  const { settings } = result;
  if (who === 'full')
    return `Some ${WHO.full} are exposed${judgementOf(result, 'partial')?.verdict === 'leak' ? ' too,' : ''} through members’ contact lists`;
  return `If ${conditionWords(result, who)}, friends${settings.ownFields ? ' and other profile fields' : ''} expose some who keep it private`;
}

/** `introduced` is whether an earlier paragraph has explained the flags. */
function leakParagraph(result: RunResult, attribute: AttributeSummary, who: Exposed, introduced: boolean): string {
  const start = opening(result, who);
  if (!result[who]) return `${start}. That showed in the test of safeguards, which names no group.`;
  const name = leadGroup(result)?.name;
  if (name === undefined) return `${start}, though no single group is clearly picked out.`;
  const people = peopleWords(attribute, name);
  const flags = flagsOf(result, who, name);
  if (!flags) return `${start}, but there is no figure for ${people}.`;
  if (!leaksFor(result, who, name))
    return `${start}, but not clearly ${people}: ${flagsInShort(flags)}, which may be luck.`;
  if (gainsLittle(flags)) return `${start}, but flagging ${people} gains little: ${flagsInShort(flags)}.`;
  if (!isPickedOut(result, who, name))
    return `${start}. For ${people}, ${flagsInShort(flags)}, though that is very uncertain.`;
  return introduced
    ? `${start}: ${flagsInShort(flags)}.`
    : paragraph(`${start}.`, flagsSentence(flags, people), reach(result, who, name));
}

function withoutLeak({ verdict, reason }: Judgement, whom: string): string {
  if (verdict === 'none') return `No leak through friends was found for ${whom}.`;
  if (reason === 'control-off') return `Without a control there is no verdict for ${whom}.`;
  if (reason === 'sure-flags') return `A few ${whom} may be exposed: the surest flags are right unusually often.`;
  if (reason === 'below-control')
    return `Guesses about ${whom} are wrong unusually often, which a better method might turn to its use.`;
  return `${lacksData(reason) ? 'There is too little data to judge' : 'The data cannot settle it for'} ${whom}, who may still be exposed.`;
}

/** What "no leak found" looks like for one group. */
function clearedFlags(result: RunResult, attribute: AttributeSummary): string | null {
  const name = leadGroup(result)?.name;
  const flags = name === undefined ? null : flagsOf(result, 'partial', name);
  if (name === undefined || !flags) return null;
  const isWithinLuck = (flags.interval?.[0] ?? 0) <= flags.baseRate;
  return paragraph(
    flagsSentence(flags, peopleWords(attribute, name)),
    flags.precision > flags.baseRate &&
      (isWithinLuck ? 'Luck can explain the gap.' : !isForestOnly(result) && 'Shuffled profiles can do as well.'),
  );
}

/** The groups that "no leak found" does not cover. The one that the reader cares about is never just counted. */
function notCovered(result: RunResult, attribute: AttributeSummary, who: Exposed): string | null {
  const unjudged = unjudgedWords(result, who);
  if (!unjudged) return null;
  const name = unjudgedClasses(result, who).find((each) => each === leadGroup(result)?.name);
  const lead = name === undefined ? '' : peopleWords(attribute, name);
  return `The data cannot tell for ${unjudged}${unjudged.includes(lead) ? '' : `, including ${lead}`}.`;
}

function outcome(result: RunResult, attribute: AttributeSummary, who: Exposed): string | null {
  const { hypothesis } = result;
  const judgement = judgementOf(result, who);
  const group = leadGroup(result);
  if (judgement?.verdict === 'leak') {
    const introduced = who === 'full' && group !== null && isPickedOut(result, 'partial', group.name);
    return leakParagraph(result, attribute, who, introduced);
  }
  if (who === 'full' && hypothesis?.verdict === 'leak')
    return `Simply counting their friends exposes ${WHO.full}${isSettled(judgement) ? `, though that did not show with ${methodsWords(result)}` : ''}.`;
  if (who === 'partial' && leaksInRanking(result))
    return `The ranking of attributes found a leak for ${WHO.partial}${isSettled(judgement) ? ', which their own test did not confirm' : ''}.`;
  if (isSettled(judgement))
    return paragraph(
      withoutLeak(judgement, WHO[who]),
      who === 'partial' && judgement.verdict === 'none' && clearedFlags(result, attribute),
      notCovered(result, attribute, who),
    );
  if (who === 'partial' || !isSettled(hypothesis)) return null;
  return hypothesis.verdict === 'none'
    ? `Simply counting their friends found no leak for ${WHO.full}, but that is a weak test.`
    : withoutLeak(hypothesis, WHO.full);
}

function warning(result: RunResult): string | false {
  const { complete, verdict, partial, full } = result;
  if (!complete) return 'The run is not finished.';
  if (isForestOnly(result) && [partial, full].some((test) => test?.verdict === 'none')) return RUN_AGAIN;
  return verdict === 'none' && 'Finding no leak does not prove people safe: a better method may do more.';
}

export function answerOf(result: RunResult): Answer {
  const { attribute, complete, verdict } = result;
  if (!attribute || (complete && verdict === null)) {
    const first = findingsOf(result).at(0);
    return { headline: first?.headline ?? 'No findings yet', paragraphs: first?.paragraphs.slice(0, 1) ?? [] };
  }
  const own = ownFieldsClue(result);
  return {
    headline: headline(result, attribute),
    paragraphs: present(
      paragraph(
        own && `Members’ own other fields are a ${own.clue} clue without any friends.`,
        outcome(result, attribute, 'partial'),
      ),
      paragraph(outcome(result, attribute, 'full'), growthSentence(result)),
      warning(result),
    ),
  };
}
