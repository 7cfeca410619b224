import type { ObservedContacts } from '../network-summary.ts';
import type { ColumnPreview, Identifying, Question } from './column-preview.ts';
import type { LinkLayout, Recipe, TableRole } from './recipe.ts';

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

/** A file, a sheet, or the people or the links of a graph file. */
export interface TablePreview {
  /** Unique; the name to use in `Recipe.tables`. */
  name: string;
  format: Format;
  role: TableRole;
  /** Whether the format settles role, header and layout, so that there is nothing to choose. */
  fixed: boolean;
  /** Whether the format names the columns, so that `startRow` and `header` mean nothing. */
  namedByFormat: boolean;
  /** The line on which the header, or else the first row, was found. */
  startRow: number;
  header: boolean;
  layout: LinkLayout;
  /** Rows read, which is fewer than the file holds if `Inspection.complete` is false. */
  rowCount: number;
  columns: { name: string; identifying: Identifying | null }[];
  /** The first few rows. Cells of identifying columns are already masked. */
  rows: string[][];
}

export interface IdMatch {
  column: string;
  /** The share of link ends found in that column. */
  share: number;
}

/** One way to read the files. */
export interface Answer {
  label: string;
  /** A few rows as this answer reads them, with most of each id masked. There may be none. */
  examples: string[];
  /** To lay over the user's choices. Its entries of `tables` go over the entries of the same name. */
  choices: Recipe;
}

/** Asked when two readings fit about equally, or the best fits badly. It stops the import. */
export interface ReadingQuestion {
  table: string;
  text: string;
  answers: Answer[];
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
  /** `problem` is then its text. */
  readingQuestion: ReadingQuestion | null;
  counts: { people: number; links: number } | null;
  contacts: ObservedContacts | null;
  /** Whole sentences on what could distort a result. */
  warnings: string[];
  /** The ledger's notes so far: what was decided about the files. */
  notes: string[];
  /** Why the import would be refused as things stand. The choices above may mend it. */
  problem: string | null;
}
