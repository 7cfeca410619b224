import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { count, plural } from '../../shared/findings/numbers.ts';
import { IDENTIFYING_WORDS } from '../../shared/import/column-preview.ts';
import { FORMAT_WORDS } from '../../shared/import/inspection.ts';
import { LINE_WORDS, SKIP_WORDS, type Ledger, type RowCount, type TableLedger } from '../../shared/import/ledger.ts';
import { call, saveFile } from '../app/bridge.ts';
import { PageBody } from '../app/page-body.tsx';
import { attempt } from '../app/store.ts';
import { Button } from '../design/button.tsx';

function TableRows({ table }: { table: TableLedger }): ReactNode {
  const setAside: (RowCount & { what: string })[] = [
    { what: 'Repeated', ...table.repeated },
    { what: 'Linking a person to themselves', ...table.selfLinks },
    ...table.skipped.map((skipped) => ({ what: `Skipped: ${SKIP_WORDS[skipped.reason]}`, ...skipped })),
    ...(table.otherLines ?? []).map((lines) => ({ what: `Not read: ${LINE_WORDS[lines.kind]}`, ...lines })),
  ].filter(({ rows }) => rows > 0);
  const lines = [
    { what: 'Read', rows: table.read, firstLines: [] },
    { what: 'Kept', rows: table.kept, firstLines: [] },
    ...setAside,
  ];
  return (
    <table className="ledger">
      <caption>
        {table.name}{' '}
        <span className="muted">
          · {FORMAT_WORDS[table.format]}, {table.role}
        </span>
      </caption>
      <thead>
        <tr>
          <th scope="col">Outcome</th>
          <th scope="col" className="numeric">
            Rows
          </th>
          <th scope="col">{setAside.length > 0 && 'First on lines'}</th>
        </tr>
      </thead>
      <tbody>
        {lines.map(({ what, rows, firstLines }) => (
          <tr key={what}>
            <th scope="row">{what}</th>
            <td className="numeric">{count(rows)}</td>
            <td>{firstLines.join(', ')}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function LedgerPage({ ledger }: { ledger: Ledger }): ReactNode {
  const leftOut = ledger.leftOutColumns.map(({ name, identifying }) =>
    identifying ? `${name} (${IDENTIFYING_WORDS[identifying]})` : name,
  );
  const saveRecipe = (
    <Button onClick={() => attempt(async () => saveFile(await call('getRecipe', {})))}>
      <Download /> Save recipe
    </Button>
  );
  return (
    <PageBody
      title="Import ledger"
      about="What became of every row. Keep this page confidential: file names and hashes can betray a source."
      tools={saveRecipe}
    >
      <section className="card stack">
        <h2>What was stored</h2>
        <dl className="facts">
          <dt>People</dt>
          <dd>
            {count(ledger.people)}
            {ledger.peopleOnlyInLinks > 0 && `, of whom ${count(ledger.peopleOnlyInLinks)} appear only in the links`}
          </dd>
          <dt>Links</dt>
          <dd>{count(ledger.links)}</dd>
          <dt>Columns kept</dt>
          <dd>{ledger.keptColumns.join(', ') || 'None'}</dd>
          <dt>Columns left out</dt>
          <dd>{leftOut.join(', ') || 'None'}</dd>
        </dl>
        {ledger.notes.map((note) => (
          <p key={note} className="muted">
            {note}
          </p>
        ))}
      </section>
      <section className="card stack">
        <h2>Every row</h2>
        {ledger.tables.map((table) => (
          <div key={table.name} className="stack tight">
            <TableRows table={table} />
            {table.decisions?.map((decision) => (
              <p key={decision} className="muted">
                {decision}
              </p>
            ))}
          </div>
        ))}
      </section>
      <section className="card stack">
        <h2>The files</h2>
        {ledger.inputs.map(({ name, bytes, sha256 }) => (
          <p key={name}>
            <strong>{name}</strong> <span className="muted">· {plural(bytes, 'byte')}</span>
            <br />
            <code className="muted">SHA-256 {sha256}</code>
          </p>
        ))}
      </section>
    </PageBody>
  );
}
