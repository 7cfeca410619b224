import type { ColumnKind } from './column-choices.ts';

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

/** A column of the people table, or one derived from them. */
export interface ColumnPreview {
  name: string;
  /** The name in the imported network: "Sex" becomes "gender" in a Friendster-shaped table, a birth date "age". */
  storedAs: string;
  kind: ColumnKind;
  derived: boolean;
  identifying: Identifying | null;
  kept: boolean;
  /** People with a value, after preparation. */
  filled: number;
  distinct: number;
  /** The commonest 200 values as found (split, but not yet renamed or marked missing). Empty if it is masked. */
  values: ValueCount[];
  /** The commonest 200 classes after preparation. Empty for a number or date with no bands. */
  classes: ValueCount[];
  /** Of a number, or of the age in years of a date. */
  range: { least: number; most: number } | null;
  canBeAttribute: boolean;
  canOrderJoining: boolean;
}

/** Each is answered in the column's entry of `Recipe.columns`. All but `numeric-codes` stop the import until then. */
export interface Question {
  /** Answered by `dateOrder`, `decimalMark` and `missing` (an empty list confirms all codes). */
  kind: 'date-order' | 'decimal-mark' | 'numeric-codes';
  column: string;
  text: string;
}
