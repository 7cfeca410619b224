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
import { exceeds } from '../statistics/judge.ts';
import { classKappa, kappa, type Margins } from '../statistics/kappa.ts';
import { marginOf } from '../statistics/mean.ts';
import type { Context } from './context.ts';
import { marginsOf } from './shadow-profiles/confusion.ts';
import { addRanks } from './shadow-profiles/ranks.ts';
import { byClass, scoreTrials, scoringOf } from './shadow-profiles/scoring.ts';
import { readTrials, runBatch } from './shadow-profiles/trials.ts';
import { judgeHeadline } from './shadow-profiles/verdict.ts';

/** The headline point with or without a safeguard. */
interface Measured extends Pick<ClassRanking, 'classJudgements'> {
  judgement: JointJudgement;
  scores: RankedScores;
  /** By repeat. */
  margins: (Margins | null)[];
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
    const falls = (kappaOf: (margins: Margins) => number | null): number[] =>
      after.margins.map((margins, repeat) => {
        const [from, to] = [before.margins[repeat], margins].map((one) => (one && kappaOf(one)) ?? NaN);
        return from - to;
      });
    const classes = byClass(scoring.classNames, (label) => {
      const name = scoring.classNames[label];
      const [surestBefore, surestAfter] = [before, after].map(
        ({ scores }) => scores.classes[name].surest?.precision ?? null,
      );
      const effect = effectOf(
        before.classJudgements[name],
        after.classJudgements[name],
        falls((one) => classKappa(one, label)),
      );
      return { ...effect, surestBefore, surestAfter };
    });
    const effect = effectOf(before.judgement, after.judgement, falls(kappa));
    points.push({ ...guard, experiment, ...effect, remaining: after.judgement, classes });
  }
}

/** `falls` is by how much kappa fell in each repeat. No more than the whole leak can go. */
function effectOf(today: Judgement, guarded: Judgement, falls: number[]): SafeguardEffect {
  const [before, after] = [today.statistic, guarded.statistic];
  const unmeasured = { before, after, removed: null, removedInterval: null };
  if (before === null || after === null || !today.control || !guarded.control) return unmeasured;
  if (today.verdict !== 'leak' || !exceeds(before, today.control)) return unmeasured;
  const leak = before - today.control.mean;
  const removed = 1 - (after - guarded.control.mean) / leak;
  const margin = marginOf(falls.map((fall) => fall / leak));
  return {
    ...unmeasured,
    removed: Math.min(1, removed),
    removedInterval: margin === null ? null : [Math.min(1, removed - margin), Math.min(1, removed + margin)],
  };
}
