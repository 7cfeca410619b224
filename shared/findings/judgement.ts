import type { RunResult } from '../results/run.ts';
import type { Exposed } from '../results/safeguards.ts';
import type { JointJudgement, Judgement, MethodJudgement } from '../results/scores.ts';
import { FALSE_ALARMS, METHODS, MODERATE, SLIGHT, type Method } from '../settings.ts';
import { paragraph } from './finding.ts';
import { unjudgedClasses } from './lookup.ts';
import { auc, count, decimal, list, withInterval } from './numbers.ts';
import { capitalised, EXPOSED_WORDS, lacksData, methodWords, peopleWords } from './words.ts';

const CLUES = { slight: 'faint', moderate: 'moderate', strong: 'strong' };

export const clueWords = (strength: Judgement['strength']): string => CLUES[strength ?? 'slight'];

export const isForestOnly = ({ settings }: RunResult): boolean => !settings.methods.includes('modern');

export function methodsWords({ settings: { methods } }: RunResult): string {
  return methods.length > 1 ? 'these methods' : `${methodWords(methods[0])} alone`;
}

export const RUN_AGAIN =
  'The forest alone misses leaks that the modern method finds, so run it again with both methods before you quote this.';

/** `secret` is what is at stake: "the sexual orientation of people who never joined". */
export function verdictHeadline(result: RunResult, { verdict, strength, reason }: Judgement, secret: string): string {
  if (verdict === 'leak') return `Friends are a ${clueWords(strength)} clue to ${secret}`;
  if (verdict === 'none') return `No leak found by ${methodsWords(result)} for ${secret}`;
  if (reason === 'pending') return `No verdict yet on ${secret}`;
  if (reason === 'control-off') return `No verdict on ${secret}, since the control was off`;
  if (reason === 'sure-flags') return `In a few cases, friends may give away ${secret}`;
  return lacksData(reason) ? `Too little data to judge ${secret}` : `This data cannot settle a leak of ${secret}`;
}

const NEITHER = 'This shows neither that they are exposed nor that they are safe.';

const WHY_UNCLEAR: Record<NonNullable<Judgement['reason']>, string> = {
  'too-few-people': `Too few people could be scored, or a group had too few to learn from or to score, to tell a leak from luck. ${NEITHER} It takes more people with a known value.`,
  'wide-control': `The guesses were not clearly better than those on shuffled profiles, but luck alone varies so widely here that a real leak could hide in it. ${NEITHER}`,
  'cannot-vary': `The score came out the same however the profiles were shuffled, as it does when there is nothing to learn from, so the test could not have seen a leak. ${NEITHER}`,
  'below-control': `The guesses were far worse than those on shuffled profiles. So friends say something here that the method misreads, and another might use. ${NEITHER}`,
  'sure-flags':
    'The ranking as a whole was not clearly better than on shuffled profiles, but the surest flags for a group were right far more often. A few people may be exposed while most are not.',
  'control-off':
    'Without shuffled profiles to compare with, a score cannot be told from luck. Run it again with the control on.',
  pending: 'The verdict comes once the same test has also run on shuffled profiles.',
};

const MOST_NAMED = 2;

/** The groups that a "no leak found" does not cover, as a sentence names them. */
export function unjudgedWords(result: RunResult, who: Exposed): string | null {
  const { attribute } = result;
  const names = unjudgedClasses(result, who);
  if (!attribute || names.length === 0) return null;
  return names.length > MOST_NAMED
    ? `${count(names.length)} of the ${count(attribute.classes.length)} groups`
    : list(names.map((name) => peopleWords(attribute, name)));
}

/** How much a "no leak found" is worth. */
export function smallestShown(result: RunResult, who: Exposed): string | null {
  const { verdict, smallestDetectable = null } = result[who] ?? {};
  if (verdict !== 'none' || smallestDetectable === null) return null;
  const unjudged = unjudgedWords(result, who);
  return paragraph(
    `A leak larger than ${decimal(smallestDetectable)}, on a scale from 0 (chance) to 1 (perfect), would have shown to ${methodsWords(result)} among ${EXPOSED_WORDS[who]} as a whole.`,
    unjudged && `For ${unjudged}, a larger one could go unseen.`,
  );
}

export const whyUnclear = ({ reason }: Judgement): string => WHY_UNCLEAR[reason ?? 'wide-control'];

/** Why there is no leak to report; null when there is one. */
export function withoutLeak(result: RunResult, who: Exposed): string | null {
  const judgement = result[who];
  if (!judgement || judgement.verdict === 'leak') return null;
  if (judgement.verdict === 'unclear') return whyUnclear(judgement);
  return paragraph(
    'The guesses were not clearly better than those on shuffled profiles.',
    smallestShown(result, who),
    isForestOnly(result) ? RUN_AGAIN : 'This does not prove that people are safe from other methods.',
  );
}

/** Repeats on the same few people agree with each other, so their interval would claim a certainty that is not there. */
export const scoreSentence = (judgement: Judgement, say: (score: string) => string): string | null => {
  if (judgement.reason === 'too-few-people')
    return 'No score is quoted, since with so few people it could be almost anything.';
  return judgement.statistic === null ? null : say(withInterval(judgement.statistic, judgement.interval));
};

export const shuffledWords = ({ attribute }: RunResult): string =>
  attribute?.studied === 'orientation' ? 'profiles shuffled among people of the same gender' : 'profiles shuffled';

export const FALSE_ALARM_WORDS = `1 time in ${count(1 / FALSE_ALARMS)}`;

/** A verdict rests on the exact kappa, and the one that is published can lie on the other side of its bound. */
function roundedAcrossBound({ auc: byAuc, verdict, reason, statistic, control }: MethodJudgement): boolean {
  if (byAuc || statistic === null || !control) return false;
  return statistic > control.bound ? verdict === 'none' || reason === 'wide-control' : verdict === 'leak';
}

/** Names only the statistic that the method is tested by. */
function testSentence(method: Method, judgement: MethodJudgement): string | null {
  const [tested, measure, write] = judgement.auc ? [judgement.auc, 'AUC', auc] : [judgement, 'kappa', decimal];
  const { statistic, control } = tested;
  if (statistic === null || !control || judgement.reason === 'too-few-people') return null;
  return paragraph(
    `${capitalised(methodWords(method))} is tested by ${measure}: it scores ${write(statistic)}, where the shuffles average ${write(control.mean)} and luck reaches ${write(control.bound)}.`,
    roundedAcrossBound(judgement)
      ? `That score is made from rounded counts. The exact one, which decides, is ${judgement.verdict === 'leak' ? 'above' : 'within'} the reach of luck.`
      : judgement.verdict === 'leak' && statistic <= control.bound && `Its leak is in the ${measure} of single groups.`,
  );
}

export function controlSentence(result: RunResult, joint: JointJudgement): string | null {
  const { control, size, statistic, verdict, methods } = joint;
  if (!control) return result.settings.control ? null : 'The control was turned off.';
  const stronger = methods[joint.method];
  return paragraph(
    `The same test was run with ${shuffledWords(result)} and the links left as they are.`,
    ...METHODS.map((method) => methods[method] && testSentence(method, methods[method])),
    verdict === 'leak' &&
      size !== null &&
      statistic !== null &&
      !(stronger && roundedAcrossBound(stronger)) &&
      (statistic > control.bound
        ? `The leak’s size, the part of the way from the shuffles’ kappa to a perfect one, is ${decimal(size)}.`
        : 'Kappa over all groups stays within luck, so one guess for each person would not show this leak.'),
  );
}

/**
 * The kappa of a person's own other fields, if it is more than slight. The control moves whole profiles, so it keeps
 * what they reveal and loses what friends do. For orientation it also keeps gender, so there it proves nothing.
 */
export function ownFieldsClue({ settings, partial, attribute }: RunResult): { kappa: number; clue: string } | null {
  const kappa = partial?.reason === 'too-few-people' ? undefined : partial?.control?.mean;
  if (!settings.ownFields || attribute?.studied === 'orientation' || kappa === undefined || kappa < SLIGHT) return null;
  return { kappa, clue: clueWords(kappa < MODERATE ? 'moderate' : 'strong') };
}
