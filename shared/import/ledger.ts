import { IDENTIFYING_WORDS, type Identifying } from './column-preview.ts';
import { FORMAT_WORDS, type Format } from './inspection.ts';
import type { TableRole } from './recipe.ts';

export const SKIP_WORDS = {
  'no-id': 'no id',
  'no-source': 'nobody at the start of the link',
  'no-target': 'a person with no link',
  'repeated-header': 'the header again',
  comment: 'a comment',
  totals: 'a row of totals',
  group: 'a group drawn around people',
  note: 'a note under the table',
  'zero-weight': 'a weight of 0, NA or FALSE',
  'no-group': 'a person in no group',
  'alone-in-group': 'the only member of a group',
  'large-group': 'a member of too large a group',
  'below-weight': 'below the weight threshold',
  'not-mutual': 'not followed back',
  'non-member': 'a contact who is not a member',
  'unknown-uploader': 'an uploader who is not among the members',
  'id-too-high': 'an id past the chosen limit',
  'not-public': 'no public profile',
  'not-found': 'no such account',
  'not-understood': 'a page that was not understood',
  ignored: 'the table was not used',
} as const;
export type SkipReason = keyof typeof SKIP_WORDS;

/** The lines of a file that are no row of its table. */
export const LINE_WORDS = {
  title: 'a title or comment above the table',
  header: 'the header',
  blank: 'empty',
  continued: 'the rest of a cell in quotes',
} as const;
export type LineKind = keyof typeof LINE_WORDS;

export interface RowCount {
  rows: number;
  /** The first few lines of the file (rows of a sheet) on which it happened. */
  firstLines: number[];
}

/** read = kept + repeated + self-links + skipped. In a list or matrix, each entry counts as a row. */
export interface TableLedger {
  name: string;
  format: Format;
  role: TableRole;
  read: number;
  kept: number;
  repeated: RowCount;
  selfLinks: RowCount;
  skipped: (RowCount & { reason: SkipReason })[];
  /** 0.1.0 recorded neither of these. */
  otherLines?: (RowCount & { kind: LineKind })[];
  /** Whole sentences on how the table was read, and on what evidence. */
  decisions?: string[];
}

/** Confidential: file names and hashes can betray a source. It holds no id or cell value. */
export interface Ledger {
  inputs: { name: string; bytes: number; sha256: string }[];
  tables: TableLedger[];
  people: number;
  /** Of `people`, those who appear only in the links. */
  peopleOnlyInLinks: number;
  links: number;
  keptColumns: string[];
  /** `identifying` is null for a column that is empty or was left out by choice. */
  leftOutColumns: { name: string; identifying: Identifying | null }[];
  /** Whole sentences on how the files were read: titles passed over, values taken as missing, and the like. */
  notes: string[];
}

const count = (value: number): string => value.toLocaleString('en-US');

function describeRows({ rows, firstLines }: RowCount, what: string): string[] {
  if (rows === 0) return [];
  const lines = `${firstLines.length > 1 ? 'lines' : 'line'} ${firstLines.join(', ')}`;
  const where = firstLines.length === 0 ? '' : ` (${rows > firstLines.length ? 'first on ' : ''}${lines})`;
  return [`  ${count(rows)} ${what}${where}`];
}

function describeTable(table: TableLedger): string[] {
  return [
    `${table.name} (${FORMAT_WORDS[table.format]}, ${table.role}): ${count(table.read)} rows read`,
    `  ${count(table.kept)} kept`,
    ...describeRows(table.repeated, 'repeated'),
    ...describeRows(table.selfLinks, 'linking a person to themselves'),
    ...table.skipped.flatMap((skipped) => describeRows(skipped, `skipped: ${SKIP_WORDS[skipped.reason]}`)),
    ...(table.otherLines ?? []).flatMap((lines) => describeRows(lines, `not read: ${LINE_WORDS[lines.kind]}`)),
    ...(table.decisions ?? []).map((decision) => `  ${decision}`),
  ];
}

/** The ledger as plain text. */
export function describeLedger(ledger: Ledger): string {
  const onlyInLinks = ledger.peopleOnlyInLinks > 0 ? ` (${count(ledger.peopleOnlyInLinks)} only in the links)` : '';
  const leftOut = ledger.leftOutColumns.map(({ name, identifying }) =>
    identifying ? `${name} (${IDENTIFYING_WORDS[identifying]})` : name,
  );
  return [
    ...ledger.inputs.map(({ name, bytes, sha256 }) => `${name}: ${count(bytes)} bytes, SHA-256 ${sha256}`),
    ...ledger.tables.flatMap(describeTable),
    `Network: ${count(ledger.people)} people${onlyInLinks}, ${count(ledger.links)} links`,
    `Columns kept: ${ledger.keptColumns.join(', ') || 'none'}`,
    ...(leftOut.length > 0 ? [`Columns left out: ${leftOut.join(', ')}`] : []),
    ...ledger.notes,
  ].join('\n');
}
