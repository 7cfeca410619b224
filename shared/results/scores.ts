import type { Method } from '../settings.ts';

/** A 95% interval. */
export type Interval = [low: number, high: number];

export type Verdict = 'leak' | 'none' | 'unclear';

/** The same statistic on shuffled profiles. */
export interface Control {
  mean: number;
  /** The 99% prediction bound, corrected for everything that is tried beside this test. */
  bound: number;
}

/** A statistic weighed against its control. */
export interface Judgement {
  verdict: Verdict;
  statistic: number | null;
  interval: Interval | null;
  control: Control | null;
  /** (statistic - control mean) / (1 - control mean). */
  size: number | null;
  /** Set only for a leak. */
  strength: 'slight' | 'moderate' | 'strong' | null;
  /** The size that the tested statistic would have at its bound. */
  smallestDetectable: number | null;
  /** Set only for `unclear`. `pending` means that the control has not finished. */
  reason:
    | 'too-few-people'
    | 'wide-control'
    | 'cannot-vary'
    | 'below-control'
    | 'sure-flags'
    | 'control-off'
    | 'pending'
    | null;
}

/** A sign of a leak that is no proof of one. Nothing is cleared beside it. */
export const standsInTheWay = ({ reason }: Pick<Judgement, 'reason'>): boolean =>
  reason === 'sure-flags' || reason === 'below-control';

/**
 * One method's judgement. The statistic is always kappa, but a method that ranks people takes its verdict from AUC:
 * overall, from `auc` or that of any class. So it can find a leak while kappa stays under its bound.
 */
export interface MethodJudgement extends Judgement {
  auc: Judgement | null;
}

/** The verdict over all methods. The statistic, its interval, control and size are the stronger method's kappa. */
export interface JointJudgement extends Judgement {
  /** The stronger method. */
  method: Method;
  methods: Partial<Record<Method, MethodJudgement>>;
}

/** Means over repeats. Null is undefined or withheld, never zero. */
export interface ClassScores {
  precision: number | null;
  precisionInterval: Interval | null;
  recall: number | null;
  recallInterval: Interval | null;
  kappa: number | null;
  kappaInterval: Interval | null;
  /** The class's share of the people scored. */
  baseRate: number | null;
  /** Too few people of this class were scored, so every figure is null. */
  withheld: boolean;
}

export interface Scores {
  /** The repeats finished so far. */
  repeats: number;
  /** People scored in a repeat, on average. */
  scored: number;
  /** Multi-class kappa: the headline. */
  kappa: number | null;
  kappaInterval: Interval | null;
  /** Set where small counts were rounded for publication: about the most that this moves kappa. The interval includes it. */
  kappaRounding?: number;
  meanClassKappa: number | null;
  accuracy: number | null;
  /** The accuracy of always guessing the largest class. */
  majorityAccuracy: number | null;
  classes: Record<string, ClassScores>;
  /**
   * People in a repeat, on average. Rows are true classes and columns guesses, both in the attribute's order; a last
   * column holds "no prediction". Null cells are withheld.
   */
  confusion: (number | null)[][];
}

/** What a ranking by probability shows of one class. */
export interface ClassRanks {
  /** One against the rest. */
  auc: number | null;
  aucInterval: Interval | null;
  /** The people ranked highest: a tenth as many as the class has among those scored, and at least the smallest group. */
  surest: { flagged: number; precision: number; interval: Interval } | null;
  /**
   * The share of the class found where training reached `NEAR_CERTAIN` precision, and the precision that this really
   * has. Both are null if too few people were flagged to tell. Null as a whole for a base rate over a half.
   */
  nearCertain: { found: number | null; precision: number | null } | null;
}

export interface RankedScores extends Scores {
  /** The mean of the classes' AUCs. */
  auc: number | null;
  aucInterval: Interval | null;
  classes: Record<string, ClassScores & ClassRanks>;
}

/** From the surest flags to everyone, in steps of at least the smallest group. */
export type PrecisionRecallCurve = { flagged: number; precision: number; recall: number }[];

/** The least-squares slope of mean kappa on the level. */
export interface LeakFactor {
  slope: number;
  interval: Interval;
  p: number;
}

export interface LeakFactors {
  leakFactor: LeakFactor | null;
  classLeakFactors: Record<string, LeakFactor | null>;
}

/** Each class at the headline level against its own control. */
export interface ClassRanking {
  classJudgements: Record<string, JointJudgement>;
  /** Null when the classes cannot be ranked. */
  mostExposed: string | null;
}
