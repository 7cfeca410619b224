import type { Method } from '../settings.ts';
import type {
  ClassRanking,
  JointJudgement,
  LeakFactors,
  PrecisionRecallCurve,
  RankedScores,
  Scores,
} from './scores.ts';

export type PartialPoint<Kind extends Scores = Scores> = Kind & { disclosure: number };

/** One method's scores over the levels. */
export interface PartialSeries<Kind extends Scores = Scores> extends LeakFactors {
  points: PartialPoint<Kind>[];
}

/** By class, at the headline level. A class too small for a curve has an empty one. */
interface Curves {
  curves: Record<string, PrecisionRecallCurve>;
}

/** The methods besides the papers' forest, each under its name once it has a point. */
export type OtherMethods<Series> = Partial<Record<Exclude<Method, 'forest'>, Series & Curves>>;

/** Those who really left the attribute blank, beside those who were scored. They are never predicted. */
export interface Blanks {
  people: number;
  medianFriends: number;
  scoredMedianFriends: number;
  /** The headline kappa again, with the scored people weighted to the blanks' numbers of friends. */
  kappa: Partial<Record<Method, number | null>>;
}

/** Members who kept the attribute private (2014, section 5). The points are the forest's, and none if it did not run. */
export interface PartialResult
  extends JointJudgement, ClassRanking, PartialSeries, OtherMethods<PartialSeries<RankedScores>> {
  headline: { disclosure: number };
  /** Null if fewer than the smallest group left it blank. */
  blanks: Blanks | null;
}

export type FullPoint<Kind extends Scores = Scores> = Kind & {
  size: number;
  sharing: number;
  /** The share of labelled non-members whom someone shared. */
  coverage: number | null;
  /** The scores among those people alone. */
  reached: Scores;
};

export interface FullSeries<Kind extends Scores = Scores> {
  points: FullPoint<Kind>[];
  leakFactors: (LeakFactors & { sharing: number })[];
}

/** Reached non-members whose value lies from `from` to `to`, both included. */
export interface ExposureBin {
  from: number;
  to: number;
  /** Of the people in this series. */
  share: number;
  /** The share of them guessed correctly. */
  correct: number;
}

/** 2014, Figures 7 and 8. Small bins are merged; an empty series is withheld. */
export interface Exposure {
  byFriends: ExposureBin[];
  byFriendsOfFriends: ExposureBin[];
}

export interface ClassExposure extends Exposure {
  /** By the share, from 0 to 1, of the person's own class among the people at that distance. */
  byLikeFriends: ExposureBin[];
  byLikeFriendsOfFriends: ExposureBin[];
}

/** People who never joined (2014, section 6). The points are the forest's, and none if it did not run. */
export interface FullResult extends JointJudgement, ClassRanking, FullSeries, OtherMethods<FullSeries<RankedScores>> {
  headline: { size: number; sharing: number };
  /** The forest's, at the headline level. */
  exposure: (Exposure & { classes: Record<string, ClassExposure> }) | null;
}
