import type { AttributeSummary } from '../network-summary.ts';
import type { RunResult } from '../results/run.ts';
import type { Exposed } from '../results/safeguards.ts';
import type { Scores } from '../results/scores.ts';
import type { FullResult, PartialResult } from '../results/shadow-profiles.ts';
import { blanksCaveat, nonMemberCaveats } from './caveats.ts';
import { paragraph, present, type Finding } from './finding.ts';
import { leadGroup, leaksFor } from './group.ts';
import { controlSentence, ownFieldsClue, verdictHeadline, withoutLeak } from './judgement.ts';
import { fullAt, fullSeries, headlineScores, leakingClasses, ofClass, partialSeries } from './lookup.ts';
import { count, decimal, list, percent, plural, withInterval } from './numbers.ts';
import { attributeWords, conditionWords, methodWords, peopleWords, quoted, WHO } from './words.ts';

interface Scenario {
  result: RunResult;
  attribute: AttributeSummary;
  who: Exposed;
  outcome: PartialResult | FullResult;
}

/** A precision stands between its recall and its base rate. */
function singleGuess({ result, attribute, who, outcome }: Scenario): string | null {
  const name = leadGroup(result)?.name;
  if (name === undefined || !leaksFor(result, who, name)) return null;
  const found = ofClass(headlineScores(result, who, outcome.method)?.classes, name);
  if (!found || found.recall === null || found.precision === null || found.baseRate === null) return null;
  return `Made to give one guess for everyone, ${methodWords(outcome.method)} finds ${percent(found.recall)} of ${peopleWords(attribute, name)}. Of all whom it flags, ${percent(found.precision)} are flagged rightly; a blind pick gets ${percent(found.baseRate)}.`;
}

function accuracy({ result, who, outcome }: Scenario): string | null {
  const scores = headlineScores(result, who, outcome.method);
  if (!scores || scores.accuracy === null || scores.majorityAccuracy === null) return null;
  if (outcome.reason === 'too-few-people') return null;
  return paragraph(
    `When ${conditionWords(result, who)}, ${methodWords(outcome.method)} guesses ${percent(scores.accuracy)} of all ${WHO[who]} correctly; always guessing the largest group gets ${percent(scores.majorityAccuracy)}.`,
    outcome.verdict === 'leak' &&
      Math.round(100 * scores.accuracy) <= Math.round(100 * scores.majorityAccuracy) &&
      'That guess singles nobody out, so there can be a leak without beating it.',
  );
}

function groups({ attribute, outcome }: Scenario): string | null {
  // Two groups mirror each other, so there is nothing to tell apart.
  if (outcome.verdict !== 'leak' || attribute.classes.length === 2) return null;
  const leaking = leakingClasses(outcome).length;
  const all = attribute.classes.length;
  const unjudged = Object.values(outcome.classJudgements).filter(({ verdict }) => verdict === 'unclear').length;
  return paragraph(
    leaking === 0
      ? 'No single group shows the leak clearly on its own.'
      : `The leak is clear in ${leaking === all ? `all ${all}` : `${leaking} of the ${all}`} groups.`,
    unjudged > 0 && `For ${plural(unjudged, 'group')} the data cannot tell.`,
    outcome.mostExposed === null
      ? 'The groups cannot be ranked: none is clearly more exposed than all the others.'
      : `The most exposed are ${peopleWords(attribute, outcome.mostExposed)}.`,
  );
}

/** Said wherever the modern method's scores are shown over the levels. */
export function fewerRepeats({ partial, full, settings, complete }: RunResult, who: Exposed): string | null {
  const series = who === 'partial' ? partialSeries(partial, 'modern') : fullSeries(full, 'modern');
  const fewest = Math.min(...(series?.points ?? []).map(({ repeats }) => repeats));
  return complete && fewest < settings.repeats
    ? `Away from the level of the verdict, the modern method has ${plural(fewest, 'repeat')} in place of ${count(settings.repeats)}.`
    : null;
}

/** A smaller shift does not show in two decimals. */
const VISIBLE_ROUNDING = 0.005;

/** Said wherever rounding for publication can have changed a kappa as it is printed. */
export function kappaRoundingNote(points: readonly (Scores | undefined)[]): string | null {
  const most = Math.max(0, ...points.map((point) => point?.kappaRounding ?? 0));
  return most < VISIBLE_ROUNDING
    ? null
    : `Small counts are rounded to protect people, which can move kappa by up to about ${decimal(most)}.`;
}

function uncertainty({ result, who, outcome }: Scenario): string | null {
  if (outcome.reason === 'too-few-people')
    return 'No score is quoted, since with so few people it could be almost anything.';
  const kappas = result.settings.methods.flatMap((method) => {
    const scores = headlineScores(result, who, method);
    return scores && scores.kappa !== null
      ? `${withInterval(scores.kappa, scores.kappaInterval)} for ${methodWords(method)}`
      : [];
  });
  const scores = headlineScores(result, who, outcome.method);
  if (!scores || kappas.length === 0) return null;
  return paragraph(
    `Kappa, where 0 is chance and 1 is perfect, is ${list(kappas)}, from ${plural(scores.repeats, 'repeat')} with about ${count(scores.scored)} people scored.`,
    kappaRoundingNote(result.settings.methods.map((method) => headlineScores(result, who, method))),
    fewerRepeats(result, who),
  );
}

function describe(scenario: Scenario, details: (string | null | false)[], caveats: string[]): Finding {
  const { result, attribute, who, outcome } = scenario;
  return {
    topic: who,
    basis: 'simulated',
    judgement: outcome,
    headline: verdictHeadline(result, outcome, `the ${attributeWords(attribute)} of ${WHO[who]}`),
    paragraphs: present(
      singleGuess(scenario),
      withoutLeak(result, who),
      paragraph(accuracy(scenario), groups(scenario)),
      ...details,
    ),
    uncertainty: uncertainty(scenario),
    control: controlSentence(result, outcome),
    caveats,
  };
}

export function partialFinding(result: RunResult, attribute: AttributeSummary, outcome: PartialResult): Finding {
  const own = ownFieldsClue(result);
  const finding = describe(
    { result, attribute, who: 'partial', outcome },
    [
      own &&
        `Their own other fields are a ${own.clue} clue: kappa is ${decimal(own.kappa)} even when friends say nothing. The verdict is on what friends add to that.`,
    ],
    present(
      'Who keeps it private was drawn at random from members whose value is known.',
      blanksCaveat(result),
      result.settings.ownFields &&
        `The guesses also read each person’s own ${list(result.ownFields.map(quoted)) || 'other fields'}, so the scores are not due to friends alone.`,
    ),
  );
  return own && outcome.verdict !== 'leak'
    ? { ...finding, headline: `Their own fields expose ${WHO.partial}; friends add nothing clear` }
    : finding;
}

export function fullFinding(result: RunResult, attribute: AttributeSummary, outcome: FullResult): Finding {
  const coverage = outcome.reason === 'too-few-people' ? null : (fullAt(outcome, outcome.method)?.coverage ?? null);
  const counted = outcome.verdict !== 'leak' && result.hypothesis?.verdict === 'leak';
  return describe(
    { result, attribute, who: 'full', outcome },
    [
      coverage !== null &&
        `The contact lists reach ${percent(coverage)} of non-members${coverage < 1 ? '; the rest count as misses' : ''}.`,
      counted && 'A different test, simply counting their friends, does find a leak, so they are exposed all the same.',
    ],
    nonMemberCaveats(result),
  );
}
