import type { AttributeSummary, NetworkOutline } from '../network-summary.ts';
import type { RunSettings } from '../settings.ts';
import type { HypothesisResult } from './hypothesis.ts';
import type { MixingResult } from './mixing.ts';
import type { RankingResult } from './ranking.ts';
import type { SafeguardsResult } from './safeguards.ts';
import type { Verdict } from './scores.ts';
import type { FullResult, PartialResult } from './shadow-profiles.ts';

/** A run's findings so far: groups only, and fit to publish. An experiment appears once it has a point to show. */
export interface RunResult {
  network: Omit<NetworkOutline, 'columns' | 'walkLength'>;
  settings: RunSettings;
  /** Null when the run only ranks columns. */
  attribute: AttributeSummary | null;
  /** The columns read from friends, the attribute first. */
  features: string[];
  /** The columns that the partial experiment read from a person's own profile. Not recorded by 0.1. */
  ownFields: string[];
  complete: boolean;
  /** `leak` if any experiment finds one, `none` only if partial or full says so; null if none of them gives a verdict. */
  verdict: Verdict | null;
  partial?: PartialResult;
  full?: FullResult;
  hypothesis?: HypothesisResult;
  mixing?: MixingResult;
  safeguards?: SafeguardsResult;
  ranking?: RankingResult;
}
