import type { RunResult } from '../results/run.ts';
import type { Exposed } from '../results/safeguards.ts';
import type { ClassRanking, JointJudgement, RankedScores, Scores } from '../results/scores.ts';
import type {
  FullPoint,
  FullResult,
  FullSeries,
  PartialPoint,
  PartialResult,
  PartialSeries,
} from '../results/shadow-profiles.ts';
import type { Method } from '../settings.ts';

export const EXPOSED: Exposed[] = ['partial', 'full'];

/** A class may be called `constructor`, so inherited keys must not answer. */
export const ofClass = <T>(record: Record<string, T> | undefined, name: string): T | undefined =>
  record && Object.hasOwn(record, name) ? record[name] : undefined;

export const partialSeries = (partial: PartialResult | undefined, method: Method): PartialSeries | undefined =>
  method === 'forest' ? partial : partial?.[method];

export const fullSeries = (full: FullResult | undefined, method: Method): FullSeries | undefined =>
  method === 'forest' ? full : full?.[method];

export const partialAt = (
  partial: PartialResult | undefined,
  method: Method,
  disclosure = partial?.headline.disclosure,
): PartialPoint | undefined => partialSeries(partial, method)?.points.find((point) => point.disclosure === disclosure);

export const fullAt = (full: FullResult | undefined, method: Method, level = full?.headline): FullPoint | undefined =>
  fullSeries(full, method)?.points.find((point) => point.size === level?.size && point.sharing === level.sharing);

/** The safeguards test today's exposure too, so a run can hold a verdict on people whose own experiment it left out. */
export const judgementOf = (result: RunResult, who: Exposed): JointJudgement | undefined =>
  result[who] ?? result.safeguards?.today[who];

/** The classes that a "no leak found" does not cover. */
export const unjudgedClasses = (result: RunResult, who: Exposed): string[] =>
  Object.entries(result[who]?.verdict === 'none' ? result[who].classJudgements : {})
    .filter(([, { verdict }]) => verdict === 'unclear')
    .map(([name]) => name);

/** A method's scores where the verdict is taken. */
export const headlineScores = (result: RunResult, who: Exposed, method: Method): Scores | undefined =>
  who === 'partial' ? partialAt(result.partial, method) : fullAt(result.full, method);

export const rankedScores = (result: RunResult, who: Exposed): RankedScores | undefined =>
  headlineScores(result, who, 'modern') as RankedScores | undefined;

/** The classes that beat their own control, the largest leak first. */
export const leakingClasses = (ranking: ClassRanking): string[] =>
  Object.entries(ranking.classJudgements)
    .filter(([, judgement]) => judgement.verdict === 'leak')
    .toSorted(([, a], [, b]) => (b.size ?? 0) - (a.size ?? 0))
    .map(([name]) => name);
