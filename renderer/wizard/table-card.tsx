import { EyeOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { plural } from '../../shared/findings/numbers.ts';
import { IDENTIFYING_WORDS } from '../../shared/import/column-preview.ts';
import { FORMAT_WORDS, type TablePreview } from '../../shared/import/inspection.ts';
import { someOf } from '../app/words.ts';
import { Badge } from '../design/badge.tsx';
import { Choice } from '../design/choice.tsx';
import { ScrollRegion } from '../design/scroll-region.tsx';
import { Select } from '../design/select-field.tsx';
import { chooseForTable, useTableChoice } from './choices.ts';

const ROLES = [
  { value: 'people', label: 'People' },
  { value: 'links', label: 'Links' },
  { value: 'ignored', label: 'Not used' },
] as const;

const LAYOUTS = [
  { value: 'pairs', label: 'One link on each row' },
  { value: 'lists', label: 'A person, then all their friends' },
  { value: 'matrix', label: 'A grid of people by people' },
] as const;

/** Enough to recognise a table by. */
const SHOWN = { rows: 4, columns: 60 };

function Preview({ table: { name, columns, rows } }: { table: TablePreview }): ReactNode {
  const shown = columns.slice(0, SHOWN.columns);
  return (
    <ScrollRegion label={`First rows of ${name}`} className="preview">
      <table>
        <thead>
          <tr>
            {shown.map((column, at) => (
              <th key={at} scope="col">
                {column.name} {column.identifying && <EyeOff aria-label="masked" />}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.slice(0, SHOWN.rows).map((row, line) => (
            <tr key={line}>
              {shown.map((column, at) => (
                <td key={at} className={column.identifying ? 'muted' : undefined}>
                  {row[at]}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </ScrollRegion>
  );
}

export function TableCard({ table, complete }: { table: TablePreview; complete: boolean }): ReactNode {
  const { name, role, header, layout } = { ...table, ...useTableChoice(table.name) };
  const masked = table.columns.flatMap((column) =>
    column.identifying ? `${column.name} (${IDENTIFYING_WORDS[column.identifying]})` : [],
  );
  return (
    <section className="card table-card" aria-label={name}>
      <div className="row spread">
        <div>
          <h2>{name}</h2>
          <small className="muted">
            {FORMAT_WORDS[table.format]} · {plural(table.rowCount, 'row')}
            {complete ? '' : ' read so far'} · {plural(table.columns.length, 'column')}
          </small>
        </div>
        {table.fixed ? (
          <Badge tone="accent">{ROLES.find(({ value }) => value === role)!.label}</Badge>
        ) : (
          <div className="row spread">
            <Choice
              label="First row is a header"
              checked={header}
              onChange={(checked) => chooseForTable({ name, header: checked })}
            />
            {role === 'links' && (
              <Select
                aria-label={`Layout of ${name}`}
                options={LAYOUTS}
                value={layout}
                onChange={(value) => chooseForTable({ name, layout: value })}
              />
            )}
            <Select
              aria-label={`What ${name} holds`}
              options={ROLES}
              value={role}
              onChange={(value) => chooseForTable({ name, role: value })}
            />
          </div>
        )}
      </div>
      {role !== 'ignored' && <Preview table={table} />}
      {role === 'people' && masked.length > 0 && (
        <small className="muted">
          Masked, since they could single people out: {someOf(masked, 8)}. The audit leaves them out unless you keep
          them.
          {table.columns.some(({ identifying }) => identifying === 'date') &&
            ' A birth date is kept, but only as an age.'}
        </small>
      )}
    </section>
  );
}
