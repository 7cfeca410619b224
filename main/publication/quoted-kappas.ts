// A headline kappa is quoted again by verdicts, rankings and safeguards. If it was rounded, so must each quotation be.
import type { SafeguardEffect } from '../../shared/results/safeguards.ts';
import type { Interval, Judgement } from '../../shared/results/scores.ts';
import { sizeAbove, strengthOf } from '../engine/statistics/judge.ts';
import { movedInterval } from './scores.ts';

export interface HasKappa {
  kappa: number | null;
  kappaInterval: Interval | null;
}

/** By each exact kappa, the published scores that hold it. */
export type RoundedKappas = Map<number | null, HasKappa>;

function* objectsIn(value: unknown): Generator<object> {
  if (value === null || typeof value !== 'object') return;
  yield value;
  // Points hold no quotation, and an AUC is another statistic.
  for (const [key, part] of Object.entries(value)) if (key !== 'points' && key !== 'auc') yield* objectsIn(part);
}

const isJudgement = (part: object): part is Judgement => 'statistic' in part && typeof part.statistic === 'number';
const isEffect = (part: object): part is SafeguardEffect => 'before' in part && typeof part.before === 'number';

function requoteJudgement(judgement: Judgement, { kappa, kappaInterval }: HasKappa): void {
  const size = sizeAbove(kappa, judgement.control);
  const strength = judgement.strength && strengthOf(size ?? 0);
  Object.assign(judgement, { statistic: kappa, interval: kappaInterval, size, strength });
}

function requoteEffect(effect: SafeguardEffect, kappa: number | null, controlMean: number): void {
  const { before, after, removed, removedInterval } = effect;
  // 0.1.0 measured the share removed above zero, and not above the control.
  const chance = removed === 1 - after! / before! ? 0 : controlMean;
  effect.before = kappa;
  if (after === before) effect.after = kappa;
  if (after === before || removed === null) return;
  const scale = kappa !== null && kappa > chance ? (before! - chance) / (kappa - chance) : null;
  effect.removed = scale && 1 - (1 - removed) * scale;
  effect.removedInterval = movedInterval(removedInterval, removed, effect.removed);
}

/** Changes `parts` of a result in place. They are searched, so that a new quotation cannot be forgotten. */
export function requote(parts: unknown[], rounded: RoundedKappas): void {
  const objects = [...objectsIn(parts)];
  const judgements = objects.filter(isJudgement).filter(({ statistic }) => rounded.has(statistic));
  const chance = new Map(judgements.map(({ statistic, control }) => [statistic, control?.mean]));
  for (const effect of objects.filter(isEffect)) {
    const scores = rounded.get(effect.before);
    if (scores) requoteEffect(effect, scores.kappa, chance.get(effect.before) ?? 0);
  }
  for (const judgement of judgements) requoteJudgement(judgement, rounded.get(judgement.statistic)!);
}
