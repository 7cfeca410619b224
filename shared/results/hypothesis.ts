import type { Control, Interval, Judgement } from './scores.ts';

/** True-positive rates at false-positive rates evenly spaced from 0 to 1. */
export type RocCurve = number[];

export interface AucSpread {
  /** The mean over samples; null when no sample held both sides, or too few people. */
  auc: number | null;
  sd: number | null;
  /** The share of the people scored who had a visible labelled friend. */
  coverage: number | null;
}

export interface Histogram {
  from: number;
  to: number;
  counts: number[];
}

export interface KendallEstimate {
  tau: number | null;
  /** Null with no resamples. */
  resampled: { median: number; interval: Interval; p: number; bootstraps: Histogram; permutations: Histogram } | null;
}

/** The seven coefficients of 2017's Table 1. */
export const KENDALL_TERMS = [
  'size',
  'sharing',
  'product',
  'sizeGivenSharing',
  'sharingGivenSize',
  'productGivenSize',
  'productGivenSharing',
] as const;
export type KendallTerm = (typeof KENDALL_TERMS)[number];

/**
 * A difference in AUC between corners of the grid. Where friends reveal the opposite, a growing leak is a falling AUC,
 * and the bound lies below. `holds` is null without a control, or with too few people.
 */
export interface Contrast {
  statistic: number | null;
  control: Control | null;
  holds: boolean | null;
}

/** The 2017 test. The judgement is of 2·|AUC - 0.5| at the headline level. */
export interface HypothesisResult extends Judgement {
  headline: { size: number; sharing: number };
  positive: string[];
  /** With everything visible. */
  auc: number | null;
  coverage: number;
  roc: RocCurve;
  /** The range over random folds; null when the people do not fill two. */
  folds: { count: number; auc: [min: number, max: number]; low: RocCurve; high: RocCurve } | null;
  permuted: { auc: number | null; roc: RocCurve };
  disclosure: (AucSpread & { disclosure: number })[];
  grid: (AucSpread & { size: number; sharing: number })[];
  /** Null until the grid is complete. Shown as in the paper; no conclusion rests on it. */
  kendall: Record<KendallTerm, KendallEstimate> | null;
  supported: Contrast;
  multiplies: Contrast;
}
