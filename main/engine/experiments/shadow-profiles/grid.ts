// What the partial and the full experiment have in common: every method at every level, and then the controls.
import { countJudged, gridBatches, verdictBatches } from '../../../../shared/batches.ts';
import { EXPERIMENT_DESCRIPTORS } from '../../../../shared/experiments.ts';
import { METHOD_DESCRIPTORS } from '../../../../shared/methods.ts';
import type { Exposed } from '../../../../shared/results/safeguards.ts';
import type { ClassRanking, JointJudgement, RankedScores, Scores } from '../../../../shared/results/scores.ts';
import type { OtherMethods } from '../../../../shared/results/shadow-profiles.ts';
import type { Method } from '../../../../shared/settings.ts';
import type { Context } from '../context.ts';
import { addRanks, curvesOf } from './ranks.ts';
import { scoreTrials, scoringOf } from './scoring.ts';
import { readTrials, runBatch, type Trial } from './trials.ts';
import { judgeHeadline } from './verdict.ts';

export async function runGrid(experiment: Exposed, context: Context): Promise<void> {
  const study = context.study();
  for (const batch of gridBatches(experiment, study.labelled.length, context.settings)) {
    const what = `${batch.isControl ? 'shuffled control, ' : ''}${METHOD_DESCRIPTORS[batch.method].inASentence}`;
    await runBatch(study, batch, `${EXPERIMENT_DESCRIPTORS[experiment].name}: ${what}`, context);
  }
}

export function judgeGrid(experiment: Exposed, context: Context): JointJudgement & ClassRanking {
  const { settings } = context;
  const judged = { experiment, guard: null, methods: settings.methods, candidates: countJudged(settings) };
  return judgeHeadline(context.study(), judged, context);
}

/** The method's trials at the headline point, and with `at` those at another. */
export function trialsAt(
  experiment: Exposed,
  method: Method,
  context: Context,
  at?: { level: number; sharing: number },
): Trial[] {
  const study = context.study();
  const [headline] = verdictBatches({ method, experiment, guard: null }, study.labelled.length, context.settings);
  return readTrials(study, headline, context, at);
}

/** How a method's trials at one point are scored. */
export type Scorer<Kind extends Scores> = (trials: Trial[]) => Kind;

/** The forest's series stands at the top of a result, and each other method's under its name once it has a point. */
export function seriesOfMethods<Plain extends { points: Scores[] }, Ranked extends { points: RankedScores[] }>(
  experiment: Exposed,
  context: Context,
  plain: (method: Method, score: Scorer<Scores>) => Plain,
  ranked: (method: Method, score: Scorer<RankedScores>) => Ranked,
): Plain & OtherMethods<Ranked> {
  const scoring = scoringOf(context.study(), context.settings);
  const others: OtherMethods<Ranked> = {};
  for (const method of context.settings.methods.filter((name) => name !== 'forest')) {
    const series = ranked(method, (trials) => addRanks(scoreTrials(trials, scoring), trials, scoring));
    const trials = trialsAt(experiment, method, context);
    if (series.points.length > 0)
      others[method] = { ...series, curves: curvesOf(scoreTrials(trials, scoring), trials, scoring) };
  }
  return { ...plain('forest', (trials) => scoreTrials(trials, scoring)), ...others };
}
