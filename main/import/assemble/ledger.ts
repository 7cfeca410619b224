import type { Ledger, TableLedger } from '../../../shared/import/ledger.ts';
import { countLinks } from '../../engine/network/network.ts';
import type { Reading } from '../readers/reading.ts';
import type { Table } from '../store/table.ts';
import type { Assembled } from './warnings.ts';

function tableLedger(table: Table): TableLedger {
  const { name, format, role, tally } = table;
  if (role === 'ignored' && table.rows > 0) tally.count('ignored', table.lineOf(0), table.rows);
  const skipped = [...tally.fates].flatMap(([reason, rows]) =>
    reason === 'repeated' || reason === 'self-link' ? [] : [{ reason, ...rows }],
  );
  const read = table.rows + table.unstored;
  const kept = [...tally.fates.values()].reduce((left, { rows }) => left - rows, read);
  for (const { line } of table.titles) table.otherLines.count('title', line);
  if (table.headerRow) table.otherLines.count('header', table.headerRow.line);
  const otherLines = Array.from(table.otherLines.fates, ([kind, lines]) => ({ kind, ...lines }));
  const [repeated, selfLinks] = [tally.of('repeated'), tally.of('self-link')];
  return { name, format, role, read, kept, repeated, selfLinks, skipped, otherLines, decisions: table.decisions };
}

/** What the wizard would have asked, and the command line decides alone. */
function assumptions({ profile }: Assembled, { tables }: Reading): string[] {
  const headers = tables
    .filter(({ headerInDoubt, role }) => headerInDoubt && role === 'links')
    .map(({ name }) => `${name}: the first row was taken as the header. If it is a link, add a header above it.`);
  const codes = profile.columns
    .filter(({ question }) => question?.kind === 'numeric-codes')
    .map(
      ({ preview }) => `"${preview.name}": every number code was taken as a class. If one means "missing", mark it so.`,
    );
  return [...headers, ...codes];
}

export function writeLedger(inputs: Ledger['inputs'], assembled: Assembled, reading: Reading): Ledger {
  const { people, profile, links } = assembled;
  const previews = profile.columns.map(({ preview }) => preview);
  return {
    inputs,
    tables: reading.tables.map(tableLedger),
    people: people.register.size,
    peopleOnlyInLinks: people.register.size - people.listed,
    links: countLinks(links.graph),
    keptColumns: previews.filter(({ kept }) => kept).map(({ storedAs }) => storedAs),
    leftOutColumns: previews.filter(({ kept }) => !kept).map(({ name, identifying }) => ({ name, identifying })),
    notes: [...reading.notes, ...assumptions(assembled, reading)],
  };
}
