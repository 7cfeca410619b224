// The contract between experiments and methods. An experiment draws what the operator may see, and scores the guesses.
import type { RunSettings } from '../../../shared/settings.ts';
import type { Graph } from '../network/network.ts';
import type { Profiles } from '../network/profiles.ts';
import type { Machine } from '../parallel/pool.ts';
import type { Stream } from '../random.ts';

/** For a method's own randomness: the same purpose in the same draw gives the same stream. */
type Streams = (...purpose: (string | number)[]) => Stream;

interface Setting<Draw> {
  graph: Graph;
  classes: number;
  /** The people with a class, ascending, in shared memory. */
  labelled: Int32Array;
  /** The study's, and so before any safeguard: one that removes links must not weaken the method too. */
  friendsEach: number;
  /** Many at once, so that one pass over the links can serve them. */
  draws: Draw[];
}

/** One repeat of the partial experiment. A person is visible at the levels above their draw from `visibility`. */
export interface Hiding {
  profiles: Profiles;
  visibility: Stream;
  /** Ascending, and each with someone labelled on both sides. */
  levels: number[];
  repeat: number;
  streams: Streams;
}

/** The full experiment at one size. A member shares at the rates above their draw from a repeat's stream. */
export interface Growth {
  profiles: Profiles;
  size: number;
  /** People numbered from here on have not joined. Someone labelled is on both sides. */
  members: number;
  /** Ascending. */
  sharing: number[];
  repeats: Stream[];
  streams: Streams;
  /** Told of everyone reached, by a method that counts distances 1 and 2. */
  onReached?: (person: number, rate: number, guess: number, traits: Int32Array, at: number, isNew: boolean) => void;
}

export type HiddenMembers = Setting<Hiding>;

export interface NonMembers extends Setting<Growth> {
  /** For everyone, member or not: the people whose upload would name them. The graph itself, without a safeguard. */
  uploads: Graph;
  /** The operator keeps no record of someone whom fewer members shared. */
  fewestUploaders: number;
}

/** One trial's guesses. They last until the method is asked for the next. */
export interface Guesses {
  /** Labelled, and ascending. */
  people: Int32Array;
  /** For each of them a class, or the number of classes for no prediction. */
  guesses: Uint8Array;
  /** From a method that can rank people. */
  ranking?: {
    /** By class, then person, in shared memory. */
    probabilities: Float32Array;
    /** For each class: the probability from which training was near-certain of it, or Infinity. */
    certainFrom: number[];
  };
}

export interface Operator extends Machine {
  settings: RunSettings;
  /** Reports that a further share of the work which all trials have in common is done. */
  onShared: (share: number) => void;
}

/** No model outlives the call. */
export interface InferenceMethod {
  /** By draw, then level. */
  guessHidden(task: HiddenMembers, operator: Operator): AsyncGenerator<Guesses, void>;
  /** By draw, then sharing rate, then repeat. */
  guessNonMembers(task: NonMembers, operator: Operator): AsyncGenerator<Guesses, void>;
}
