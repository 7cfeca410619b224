import type { ColumnKind, WordColumn, WordMeaning } from './column-choices.ts';

/** Why a column could single people out. */
export const IDENTIFYING_WORDS = {
  id: 'ids',
  name: 'names',
  email: 'e-mail addresses',
  phone: 'phone numbers',
  address: 'addresses',
  date: 'exact dates',
  text: 'free text',
  unique: 'nearly unique values',
} as const;
export type Identifying = keyof typeof IDENTIFYING_WORDS;

export interface ValueCount {
  value: string;
  people: number;
}

export interface ValuePreview extends ValueCount {
  /** Whether it is taken as missing, by the user's choice or by ours. */
  missing: boolean;
  /** A word among numbers, which can be nothing but missing. */
  unreadable: boolean;
}

export interface WordPreview extends ValueCount {
  /** Null if neither we nor the user have said. */
  means: WordMeaning | null;
}

/** How orientation follows from two other columns. */
export interface Derivation {
  /** The commonest 200 values of each, those with no meaning first. */
  words: Record<WordColumn, WordPreview[]>;
  /** A sentence on how many people get no orientation, and why. */
  coverage: string;
}

/** A column of the people table, or one derived from them. */
export interface ColumnPreview {
  name: string;
  /** The name in the imported network: "Sex" becomes "gender" in a Friendster-shaped table, a birth date "age". */
  storedAs: string;
  kind: ColumnKind;
  /** Null for a column of the files. */
  derived: Derivation | null;
  identifying: Identifying | null;
  /** Whether keeping it is the user's choice. Ids, contact keys and empty columns are never stored. */
  keepable: boolean;
  kept: boolean;
  /** People with a value, after preparation. */
  filled: number;
  distinct: number;
  /** The commonest 200 values as found (split, but not yet renamed). Empty if it is masked. */
  values: ValuePreview[];
  /** The commonest 200 classes after preparation. Empty for a number or date with no bands. */
  classes: ValueCount[];
  /** Of a number, or of the age in years of a date. */
  range: { least: number; most: number } | null;
  canBeAttribute: boolean;
  /** Why a column of classes cannot be the attribute. */
  unusable: string | null;
  canOrderJoining: boolean;
}

/** All but `numeric-codes` stop the import until they are answered. */
export interface Question {
  /**
   * Answered in the column's entry of `Recipe.columns`, by `dateOrder`, `decimalMark`, `bands` or `missing` (an empty
   * list confirms all codes); `unknown-words` is answered in `Recipe.meanings`.
   */
  kind: 'date-order' | 'decimal-mark' | 'across-bands' | 'numeric-codes' | 'unknown-words';
  column: string;
  text: string;
}
