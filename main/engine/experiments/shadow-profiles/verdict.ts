import { type Batch, verdictBatches } from '../../../../shared/batches.ts';
import {
  type ClassRanking,
  type JointJudgement,
  type Judgement,
  type MethodJudgement,
  standsInTheWay,
} from '../../../../shared/results/scores.ts';
import { FEWEST_SCORED, type Method, SHUFFLES, SMALLEST_GROUP } from '../../../../shared/settings.ts';
import { times } from '../../arrays.ts';
import { clearLeader, controlOf, exceeds, judge, type Shuffles, strengthOf } from '../../statistics/judge.ts';
import { againstTheRest, kappa, kappaOfOneHit, type Margins } from '../../statistics/kappa.ts';
import { intervalOf, meanOf } from '../../statistics/mean.ts';
import type { Study } from '../../study.ts';
import type { Context } from '../context.ts';
import { amongReached, marginsOf } from './confusion.ts';
import { aucsOf, surestOf } from './ranks.ts';
import { byClass, scoreTrials, scoringOf } from './scoring.ts';
import { readTrials, type Trial } from './trials.ts';

/** With a rare class, kappa moves in leaps that ten shuffles can miss. A leak takes more than so many right guesses. */
const LUCKY_HITS = 4;

/** What is judged. `candidates` is how many verdicts of this kind share the attribute's one chance of a false alarm. */
export interface Case extends Pick<Batch, 'experiment' | 'guard'> {
  methods: readonly Method[];
  candidates: number;
}

/** The verdict at the headline point, overall and for each class, from the trials that are finished. */
export function judgeHeadline(study: Study, judged: Case, context: Context): JointJudgement & ClassRanking {
  const { classNames } = scoringOf(study, context.settings);
  const byMethod = judged.methods.map((method) => ({ method, ...judgeMethod(study, judged, method, context) }));
  const overall = joinMethods(byMethod.map(({ method, all }) => [method, all]));
  const classJudgements = byClass(classNames, (label) =>
    joinMethods(byMethod.map(({ method, classes }) => [method, classes[label]])),
  );
  const candidates = classNames.map((name) => ({ ...classJudgements[name], name }));
  return { ...overall, classJudgements, mostExposed: clearLeader(candidates) };
}

function judgeMethod(
  study: Study,
  { experiment, guard, ...judged }: Case,
  method: Method,
  context: Context,
): { all: MethodJudgement; classes: MethodJudgement[] } {
  const { classCount, labelled } = study;
  const scoring = scoringOf(study, context.settings);
  const batches = verdictBatches({ method, experiment, guard }, labelled.length, context.settings);
  const [real, control] = [batches[0], batches.at(1)];
  const trials = readTrials(study, real, context);
  const shuffled = control && times(SHUFFLES, (shuffle) => readTrials(study, control, context, { shuffle }));
  const isPending = trials.length < real.repeats || shuffled?.some(({ length }) => length < control!.repeats);
  const margins = isPending ? [] : (shuffled ?? []).map((one) => allMargins(one, classCount));
  const shufflesOf = (values: () => (number | null)[][]): Shuffles =>
    !shuffled ? 'control-off' : isPending ? 'pending' : values().map(meanOf);

  const scores = scoreTrials(trials, scoring);
  const reached = meanSizes(
    trials.map((trial) => trial && amongReached(trial, classCount)),
    classCount,
  );
  const trained = meanSizes(trials, classCount).map(
    (size, label) => study.classes.summary.classes[label].people - size,
  );
  const hasEnough = scores.scored > 0 && sum(reached) >= FEWEST_SCORED && isVaried(reached) && isVaried(trained);
  const candidates = judged.candidates * context.settings.methods.length;

  const byKappa = (label: number | undefined, evidence: { hasEnough: boolean; candidates: number }): Judgement => {
    const { kappa: statistic, kappaInterval: interval } =
      label === undefined ? scores : scores.classes[scoring.classNames[label]];
    const tested = (all: Margins[]): Margins[] =>
      all.map((one) => (label === undefined ? one : againstTheRest(one, label)));
    return judge({
      ...evidence,
      statistic,
      interval,
      shuffles: shufflesOf(() => margins.map((one) => tested(one).map(kappa))),
      leastReach: LUCKY_HITS * (meanOf(tested(allMargins(trials, classCount)).map(kappaOfOneHit)) ?? 0),
    });
  };

  if (!trials.some((trial) => trial?.ranks)) {
    const all = byKappa(undefined, { hasEnough, candidates });
    const classes = scoring.classNames.map((name, label): MethodJudgement => {
      const { precision, kappa: statistic } = scores.classes[name];
      // A handful of lucky guesses would beat a control that never guesses a rare class at all.
      const restsOnFewGuesses = precision === null && (statistic ?? 0) > 0;
      const isEnough = hasEnough && reached[label] >= FEWEST_SCORED && !restsOnFewGuesses;
      const own = byKappa(label, { hasEnough: isEnough, candidates: candidates * classCount });
      // The test of kappa is the overall one. A class's own only says where a leak lies.
      const isStray = own.verdict === 'leak' && all.verdict !== 'leak';
      return { ...own, ...(isStray && { verdict: 'unclear', strength: null, reason: 'wide-control' }), auc: null };
    });
    return { all: { ...all, auc: null }, classes };
  }

  // Two classes have one AUC. More share the chance of a false alarm evenly between their mean and themselves.
  const tests = (label?: number): number => (classCount === 2 ? 1 : label === undefined ? 2 : 2 * classCount);
  const byAuc = (label?: number): MethodJudgement => {
    const isShown = label === undefined ? scores.scored > 0 : !scores.classes[scoring.classNames[label]].withheld;
    const isEnough = hasEnough && (label === undefined || Math.min(reached[label], trained[label]) >= SMALLEST_GROUP);
    const evidence = { hasEnough: isEnough, candidates: candidates * tests(label) };
    const aucs = isShown ? aucsOf(trials, label) : [];
    const shuffles = shufflesOf(() => shuffled!.map((one) => aucsOf(one, label)));
    const auc = judge({ ...evidence, statistic: meanOf(aucs), interval: intervalOf(aucs), shuffles });
    const judgement = withVerdict({ ...byKappa(label, evidence), auc }, auc);
    if (label === undefined || !isEnough || auc.verdict === 'leak') return judgement;
    // A few exposed people hardly move an AUC. The surest flags are too few for a test, but they do stop an all-clear.
    const luck = controlOf(
      shufflesOf(() => shuffled!.map((one) => [surestOf(one, label)?.mean ?? null])),
      evidence.candidates,
    );
    const surest = surestOf(trials, label);
    const standsOut = luck && surest && exceeds(surest.mean, luck) && surest.interval[0] > luck.mean;
    return standsOut ? { ...judgement, verdict: 'unclear', reason: 'sure-flags' } : judgement;
  };
  const [all, classes] = [byAuc(), times(classCount, byAuc)];
  const deciding =
    [all, ...classes].find(({ verdict }) => verdict === 'leak') ??
    classes.find(standsInTheWay) ??
    // No method can find a group that it has never seen.
    classes.find((_, label) => reached[label] >= FEWEST_SCORED && trained[label] < SMALLEST_GROUP);
  return { all: withVerdict(all, deciding ?? all), classes };
}

const sum = (counts: number[]): number => counts.reduce((total, count) => total + count, 0);

/** Whether there is enough beside the largest class to tell anything apart. */
const isVaried = (sizes: number[]): boolean => sum(sizes) - Math.max(...sizes) >= SMALLEST_GROUP;

export const allMargins = (trials: Trial[], classes: number): Margins[] =>
  trials.flatMap((trial) => (trial ? [marginsOf(trial, classes)] : []));

/** The people of each class in a repeat, on average. */
function meanSizes(trials: Trial[], classes: number): number[] {
  const margins = allMargins(trials, classes);
  return times(classes, (label) => meanOf(margins.map(({ actual }) => actual[label])) ?? 0);
}

/** A judgement's own kappa, under the verdict of another test. */
function withVerdict<Judged extends Judgement>(
  judged: Judged,
  { verdict, reason, smallestDetectable }: Judgement,
): Judged {
  return {
    ...judged,
    verdict,
    reason,
    smallestDetectable,
    strength: verdict === 'leak' ? strengthOf(judged.size ?? 0) : null,
  };
}

/** A leak that any method finds is one. Only the strongest operator's failure clears, and only if none went astray. */
function joinMethods(all: [Method, MethodJudgement][]): JointJudgement {
  const leaking = all.filter(([, { verdict }]) => verdict === 'leak');
  const sizeOf = ([, { size, statistic }]: (typeof all)[number]): number => size ?? statistic ?? -Infinity;
  const [method, { auc: _auc, ...stronger }] = (leaking.length > 0 ? leaking : all).reduce((best, one) =>
    sizeOf(one) >= sizeOf(best) ? one : best,
  );
  const withReason = (reason: Judgement['reason']): Judgement | undefined =>
    all.find(([, one]) => one.reason === reason)?.[1];
  const deciding =
    leaking.length > 0 ? stronger : (withReason('pending') ?? withReason('below-control') ?? all.at(-1)![1]);
  return { ...withVerdict(stronger, deciding), method, methods: Object.fromEntries(all) };
}
