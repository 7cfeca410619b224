import type { ClassMatrix } from './results/mixing.ts';

/** Counted in uploaded contacts, not simulated. */
export interface ObservedContacts {
  /** Contacts that match no member. */
  nonMembers: number;
  /** The share of members who uploaded any contact: an observed rho. */
  uploadingShare: number;
  /** For at least 1, 2, 5 and 10 uploaders. */
  uploadedBy: { atLeast: number; nonMembers: number }[];
}

/** Where a network came from. All of it is fit to publish: no file name, id or cell value. */
export interface Origin {
  synthetic: boolean;
  linkMeaning: 'friendship' | 'following' | 'mutual-following' | 'contact';
  /** Whole sentences on what could distort a result. */
  warnings: string[];
  contacts: ObservedContacts | null;
}

export interface ClassSummary {
  /** The key of this class in every result. */
  name: string;
  /** For sentences and legends: "homosexual men" for HoM, otherwise the name. */
  words: string;
  people: number;
  /** Of the labelled people. */
  share: number;
}

/** A column as the attribute under test, after small classes are pooled. */
export interface AttributeSummary {
  name: string;
  /** Set when the papers published figures for this attribute. */
  studied: 'orientation' | 'relationship' | null;
  labelled: number;
  /** In a fixed order, so that a class's position can pick its colour. */
  classes: ClassSummary[];
  /** Counted as neighbours but never scored (FF and FM). */
  unscored: Omit<ClassSummary, 'share'>[];
  /** The class that holds the pooled small classes, if there is one. */
  pooled: string | null;
  defaultPositive: string[];
}

export interface ColumnSummary {
  name: string;
  kind: 'categorical' | 'multi-valued' | 'numeric';
  /** Null if the column cannot be the attribute; `unusable` then says why. */
  attribute: AttributeSummary | null;
  unusable: string | null;
  /** How many features it adds at each distance; 0 if it cannot be a feature. */
  featureCount: number;
  isDefaultFeature: boolean;
  /** The columns that it was computed from, if any. */
  derivedFrom?: string[];
}

/** People with `from` to `to` friends, both included. */
export interface DegreeBin {
  from: number;
  to: number;
  people: number;
}

/** All that a run needs to know of a network before it starts. */
export interface NetworkOutline {
  people: number;
  links: number;
  origin: Origin;
  /** Whether the data has no joining order, so that runs draw one from their seed. */
  simulatedJoiningOrder: boolean;
  degrees: DegreeBin[];
  /** The links that a walk to distance 3 crosses, on average; it sets the cost of a run. */
  walkLength: number;
  columns: ColumnSummary[];
}

/** All that the screen knows of a network. */
export interface NetworkSummary extends NetworkOutline {
  /** For each column that can be the attribute: the links between its classes. */
  classLinks: { column: string; links: ClassMatrix }[];
}
