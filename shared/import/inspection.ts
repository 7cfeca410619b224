import type { ObservedContacts } from '../network-summary.ts';
import type { ColumnKind, LinkLayout, Recipe, TableRole } from './recipe.ts';

export const FORMAT_WORDS = {
  delimited: 'Text table',
  xlsx: 'Excel workbook',
  graphml: 'GraphML',
  gexf: 'GEXF',
  gml: 'GML',
  pajek: 'Pajek',
  json: 'JSON',
  parquet: 'Parquet',
  sqlite: 'SQLite database',
  dl: 'UCINET DL',
  sif: 'SIF',
  'matrix-market': 'Matrix Market',
  vcard: 'vCard',
  pokec: 'SNAP Pokec profiles',
  'friendster-lists': 'Friendster friend lists',
  'friendster-crawl': 'Friendster profile crawl',
} as const;
export type Format = keyof typeof FORMAT_WORDS;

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

/** A file, a sheet, or the people or the links of a graph file. */
export interface TablePreview {
  /** Unique; the name to use in `Recipe.tables`. */
  name: string;
  format: Format;
  role: TableRole;
  /** Whether the format settles role, header and layout, so that there is nothing to choose. */
  fixed: boolean;
  header: boolean;
  layout: LinkLayout;
  /** Rows read, which is fewer than the file holds if `Inspection.complete` is false. */
  rowCount: number;
  columns: { name: string; identifying: Identifying | null }[];
  /** The first few rows. Cells of identifying columns are already masked. */
  rows: string[][];
}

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

export interface IdMatch {
  column: string;
  /** The share of link ends found in that column. */
  share: number;
}

/** What an import would do. Keep the user's own choices apart, and inspect again with them after each change. */
export interface Inspection {
  tables: TablePreview[];
  /** The given choices, with our proposal for each of the rest. */
  recipe: Recipe;
  /** False if only the start of a long link table was read: counts are then left out, and shares are estimates. */
  complete: boolean;
  /** The share of link ends (for contacts, of uploaders) found in the id column. Null without both tables. */
  matchShare: number | null;
  /** Columns that could be the id, best first. */
  idMatches: IdMatch[];
  /** Numeric columns of the link tables, for a threshold. */
  weights: { column: string; least: number; most: number }[];
  columns: ColumnPreview[];
  questions: Question[];
  counts: { people: number; links: number } | null;
  contacts: ObservedContacts | null;
  /** Whole sentences on what could distort a result. */
  warnings: string[];
  /** Why the import would be refused as things stand. The choices above may mend it. */
  problem: string | null;
}
