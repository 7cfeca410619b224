import {
  adaptingMethod,
  countJudged,
  type Guard,
  guardsOf,
  headlineOf,
  verdictBatches,
} from '../../../shared/batches.ts';
import type { Exposed, SafeguardEffect, SafeguardPoint, SafeguardsResult } from '../../../shared/results/safeguards.ts';
import type { ClassRanking, JointJudgement, Judgement, RankedScores } from '../../../shared/results/scores.ts';
import { SHUFFLES } from '../../../shared/settings.ts';
import { times } from '../arrays.ts';
import { exceeds } from '../statistics/judge.ts';
import { classKappa, kappa, type Margins } from '../statistics/kappa.ts';
import { marginOf, meanOf } from '../statistics/mean.ts';
import type { Context } from './context.ts';
import { marginsOf } from './shadow-profiles/confusion.ts';
import { addRanks } from './shadow-profiles/ranks.ts';
import { byClass, scoreTrials, scoringOf } from './shadow-profiles/scoring.ts';
import { readTrials, runBatch } from './shadow-profiles/trials.ts';
import { allMargins, judgeHeadline } from './shadow-profiles/verdict.ts';

/** The headline point with or without a safeguard. */
interface Measured extends Pick<ClassRanking, 'classJudgements'> {
  judgement: JointJudgement;
  scores: RankedScores;
  /** By repeat; and by shuffle, then repeat. */
  margins: (Margins | null)[];
  controls: Margins[][];
}

/** Each experiment's headline again under each safeguard, on the same draws, against an operator who trains anew. */
export async function runSafeguards(context: Context): Promise<void> {
  const { settings } = context;
  const study = context.study();
  const scoring = scoringOf(study, settings);
  const method = adaptingMethod(settings);
  const guards = guardsOf(settings);

  async function measure(experiment: Exposed, guard: Guard | null, step: string): Promise<Measured> {
    const batches = verdictBatches({ method, experiment, guard }, study.labelled.length, settings);
    const isMeasured = guard === null && settings.experiments.includes(experiment);
    for (const batch of isMeasured ? [] : batches) await runBatch(study, batch, step, context);
    const judged = { experiment, guard, methods: [method], candidates: countJudged(settings) };
    const { classJudgements, mostExposed: _mostExposed, ...judgement } = judgeHeadline(study, judged, context);
    const trials = readTrials(study, batches[0], context);
    const scores = addRanks(scoreTrials(trials, scoring), trials, scoring);
    return {
      judgement,
      classJudgements,
      scores,
      margins: trials.map((trial) => trial && marginsOf(trial, study.classCount)),
      controls: batches
        .slice(1)
        .flatMap((control) =>
          times(SHUFFLES, (shuffle) => allMargins(readTrials(study, control, context, { shuffle }), study.classCount)),
        ),
    };
  }

  const points: SafeguardPoint[] = [];
  const today: SafeguardsResult['today'] = {};
  const unguarded: Partial<Record<Exposed, Measured>> = {};
  context.show(() => ({
    safeguards: { headline: headlineOf(settings), method, today: { ...today }, points: [...points] },
  }));
  for (const [at, { experiment, ...guard }] of guards.entries()) {
    const before = (unguarded[experiment] ??= await measure(experiment, null, 'Safeguards: today’s exposure'));
    today[experiment] = before.judgement;
    const after = await measure(experiment, guard, `Safeguards: ${at + 1} of ${guards.length}`);
    const classes = byClass(scoring.classNames, (label) => {
      const name = scoring.classNames[label];
      const [surestBefore, surestAfter] = [before, after].map(
        ({ scores }) => scores.classes[name].surest?.precision ?? null,
      );
      const effect = effectOf(
        before.classJudgements[name],
        after.classJudgements[name],
        marginOfFall(before, after, (one) => classKappa(one, label)),
      );
      return { ...effect, surestBefore, surestAfter };
    });
    const effect = effectOf(before.judgement, after.judgement, marginOfFall(before, after, kappa));
    points.push({ ...guard, experiment, ...effect, remaining: riskLeft(before.judgement, after.judgement), classes });
  }
}

/** A leak that was barely above its bound can slip under it by chance. It is gone only if the tested score clearly fell. */
function riskLeft(today: JointJudgement, guarded: JointJudgement): JointJudgement {
  const endOf = ({ method, methods }: JointJudgement, end: 0 | 1): number => {
    const { interval, statistic } = methods[method]!.auc ?? methods[method]!;
    return interval?.[end] ?? statistic ?? NaN;
  };
  const slipped = today.verdict === 'leak' && guarded.verdict === 'none' && !(endOf(guarded, 1) < endOf(today, 0));
  return slipped ? { ...guarded, verdict: 'unclear', reason: 'wide-control' } : guarded;
}

/** Half the 95% interval of the fall in kappa above the control, from the paired repeats and the paired shuffles. */
function marginOfFall(before: Measured, after: Measured, kappaOf: (margins: Margins) => number | null): number | null {
  const mean = (all: (Margins | null)[]): number => meanOf(all.map((one) => one && kappaOf(one))) ?? NaN;
  const ofRepeats = marginOf(after.margins.map((one, repeat) => mean([before.margins[repeat]]) - mean([one])));
  const ofShuffles = marginOf(after.controls.map((all, shuffle) => mean(before.controls[shuffle]) - mean(all)));
  return ofRepeats === null ? null : Math.hypot(ofRepeats, ofShuffles ?? 0);
}

/** No more than the whole leak can go. */
function effectOf(today: Judgement, guarded: Judgement, ofFall: number | null): SafeguardEffect {
  const [before, after] = [today.statistic, guarded.statistic];
  const unmeasured = { before, after, removed: null, removedInterval: null };
  if (before === null || after === null || !today.control || !guarded.control) return unmeasured;
  if (today.verdict !== 'leak' || !exceeds(before, today.control)) return unmeasured;
  const leak = before - today.control.mean;
  const removed = 1 - (after - guarded.control.mean) / leak;
  const margin = ofFall === null ? null : ofFall / leak;
  return {
    ...unmeasured,
    removed: Math.min(1, removed),
    removedInterval: margin === null ? null : [Math.min(1, removed - margin), Math.min(1, removed + margin)],
  };
}
