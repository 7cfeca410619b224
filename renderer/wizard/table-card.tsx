import { EyeOff } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { plural } from '../../shared/findings/numbers.ts';
import { IDENTIFYING_WORDS } from '../../shared/import/column-preview.ts';
import { FORMAT_WORDS, type Inspection, type TablePreview } from '../../shared/import/inspection.ts';
import { LAYOUT_WORDS, LINK_LAYOUTS } from '../../shared/import/recipe.ts';
import { someOf } from '../app/words.ts';
import { Badge } from '../design/badge.tsx';
import { Button } from '../design/button.tsx';
import { Choice } from '../design/choice.tsx';
import { ScrollRegion } from '../design/scroll-region.tsx';
import { Select } from '../design/select-field.tsx';
import { chooseForTable, resetTable, useTableChoice } from './choices.ts';

const ROLES = [
  { value: 'people', label: 'People' },
  { value: 'links', label: 'Links' },
  { value: 'ignored', label: 'Not used' },
] as const;

const LAYOUTS = LINK_LAYOUTS.map((value) => ({ value, label: LAYOUT_WORDS[value] }));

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

function StartRow({ name, row }: { name: string; row: number }): ReactNode {
  // What is being typed, which may be no row yet.
  const [typed, setTyped] = useState<string>();
  function take({ value, valueAsNumber, validity }: HTMLInputElement): void {
    setTyped(value);
    if (validity.valid) chooseForTable({ name, startRow: value ? valueAsNumber : undefined });
  }
  return (
    <label className="row start-row">
      Starts on row
      <input
        type="number"
        min={1}
        max={1_000_000}
        value={typed ?? row}
        onChange={(event) => take(event.target)}
        onBlur={() => setTyped(undefined)}
      />
    </label>
  );
}

/** What becomes of the masked columns of a table of people. */
function Masked({ table, inspection }: TableCardProps): ReactNode {
  const masked = table.columns.filter(({ identifying }) => identifying);
  if (masked.length === 0) return null;
  const described = masked.map(({ name, identifying }) => `${name} (${IDENTIFYING_WORDS[identifying!]})`);
  const kept = inspection.columns
    .filter((column) => column.kept && masked.some(({ name }) => name === column.name))
    .map(({ name, kind }) => (kind === 'date' ? `${name} (as whole years)` : name));
  return (
    <small className="muted">
      Masked, since they could single people out: {someOf(described, 8)}.{' '}
      {kept.length > 0 ? `Of these, the audit stores only ${someOf(kept, 8)}.` : 'The audit leaves them out.'}
    </small>
  );
}

interface TableCardProps {
  table: TablePreview;
  inspection: Inspection;
}

export function TableCard({ table, inspection }: TableCardProps): ReactNode {
  const choice = useTableChoice(table.name);
  const { name, role, header, layout, startRow } = { ...table, ...choice };
  return (
    <section className="card table-card" aria-label={name}>
      <div className="row spread">
        <div>
          <h2>{name}</h2>
          <small className="muted">
            {FORMAT_WORDS[table.format]} · {plural(table.rowCount, 'row')}
            {inspection.complete || role === 'people' ? '' : ' read so far'} · {plural(table.columns.length, 'column')}
          </small>
        </div>
        {table.fixed ? (
          <Badge tone="accent">{ROLES.find(({ value }) => value === role)!.label}</Badge>
        ) : (
          <div className="row">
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
      {role !== 'ignored' && !table.fixed && (choice || !table.namedByFormat) && (
        <div className="row table-controls">
          {!table.namedByFormat && (
            <>
              <StartRow name={name} row={startRow} />
              <Choice
                label="That row names the columns"
                checked={header}
                onChange={(checked) => chooseForTable({ name, header: checked })}
              />
            </>
          )}
          {choice && (
            <Button size="small" aria-label={`Undo my choices for ${name}`} onClick={() => resetTable(name)}>
              Undo my choices
            </Button>
          )}
        </div>
      )}
      {role === 'people' && <Masked table={table} inspection={inspection} />}
    </section>
  );
}
