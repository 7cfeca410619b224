import type { JointJudgement } from './scores.ts';

export interface RankedColumn extends JointJudgement {
  name: string;
  labelled: number;
  classCount: number;
}

/** Every usable column in the partial experiment, the largest leak above control first. */
export interface RankingResult {
  headline: { disclosure: number };
  columns: RankedColumn[];
  /** Null when the columns cannot be ranked. */
  leakiest: string | null;
}
