import type { Origin } from '../../../shared/network-summary.ts';

/** Simple and undirected. Person p's friends are `friends[start[p]]` up to `friends[start[p + 1]]`, ascending. */
export interface Graph {
  start: Int32Array;
  friends: Int32Array;
}

/** The code, class or rank of someone who has none. */
export const MISSING = -1;

export interface CategoricalColumn {
  kind: 'categorical';
  name: string;
  values: string[];
  /** Each person's position in `values`. */
  codes: Int16Array;
  /** The columns that this one was computed from, which would give it away. */
  derivedFrom: string[];
}

export interface MultiValuedColumn {
  kind: 'multi-valued';
  name: string;
  values: string[];
  /** The combinations that occur, as positions in `values`. */
  sets: number[][];
  /** Each person's position in `sets`. */
  codes: Int32Array;
}

export interface NumericColumn {
  kind: 'numeric';
  name: string;
  /** NaN where missing. */
  numbers: Float32Array;
}

export type Column = CategoricalColumn | MultiValuedColumn | NumericColumn;

/** People are dense numbers: nothing here holds an original id. */
export interface Network {
  graph: Graph;
  columns: Column[];
  /** From 0 up to the number of people, earliest first; people who joined together share a rank. Null if unknown. */
  joiningRank: Int32Array | null;
  origin: Origin;
  /** Whether Penumbra drew it for this audit. A file that calls itself synthetic may hold real people all the same. */
  generated?: boolean;
}

export const countPeople = (graph: Graph): number => graph.start.length - 1;
export const countLinks = (graph: Graph): number => graph.friends.length / 2;
