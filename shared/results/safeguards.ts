import type { Method } from '../settings.ts';
import type { Interval, JointJudgement } from './scores.ts';

export type Safeguard = 'contactLimit' | 'fewestUploaders' | 'hidingShare';

/** Whose exposure is measured, at that experiment's headline level. */
export type Exposed = 'partial' | 'full';

export interface SafeguardEffect {
  /** Kappa today and with the safeguard, on the same random draws. */
  before: number | null;
  after: number | null;
  /**
   * The share of the leak that goes, with each kappa taken above its control's mean. It and its interval end at 1.
   * Null unless today's control shows a leak, and today's kappa is above its own bound.
   */
  removed: number | null;
  removedInterval: Interval | null;
}

export interface SafeguardClassEffect extends SafeguardEffect {
  /** The precision of the surest flags; null for a method that ranks nobody. */
  surestBefore: number | null;
  surestAfter: number | null;
}

export interface SafeguardPoint extends SafeguardEffect {
  safeguard: Safeguard;
  /** A number of contacts, a number of uploaders or a share of members. */
  strength: number;
  /** Only hiding applies to `partial`. */
  experiment: Exposed;
  /** The risk that the safeguard leaves, against a control of its own. Null in a run saved by 0.1. */
  remaining: JointJudgement | null;
  classes: Record<string, SafeguardClassEffect>;
}

export interface SafeguardsResult {
  headline: { disclosure: number; size: number; sharing: number };
  /** Trained again under each safeguard: the modern method, unless the run is without it. */
  method: Method;
  /** That method's judgement with no safeguard. Empty in a run saved by 0.1. */
  today: Partial<Record<Exposed, JointJudgement>>;
  points: SafeguardPoint[];
}
