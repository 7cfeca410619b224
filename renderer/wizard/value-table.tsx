import type { ReactNode } from 'react';
import { count } from '../../shared/findings/numbers.ts';
import type { ValuePreview } from '../../shared/import/column-preview.ts';
import type { ColumnChoice } from '../../shared/import/column-choices.ts';
import { toggled } from './choices.ts';

interface ValueTableProps {
  values: ValuePreview[];
  choice: ColumnChoice;
  renamable: boolean;
  onChange: (change: Partial<ColumnChoice>) => void;
}

/** A column's commonest values, to rename, merge or mark as missing. */
export function ValueTable({
  values,
  choice: { rename = [], missing, notMissing },
  renamable,
  onChange,
}: ValueTableProps): ReactNode {
  if (values.length === 0) return null;
  function renameValue(from: string, to: string): void {
    onChange({ rename: [...rename.filter((each) => each.from !== from), ...(to ? [{ from, to }] : [])] });
  }
  const mark = (value: string, isMissing: boolean): void =>
    onChange({ missing: toggled(missing, value, isMissing), notMissing: toggled(notMissing, value, !isMissing) });
  return (
    <table className="values" aria-label="Values">
      <thead>
        <tr>
          <th scope="col">Value</th>
          <th scope="col" className="numeric">
            People
          </th>
          {renamable && <th scope="col">Rename (the same name merges)</th>}
          <th scope="col">Missing</th>
        </tr>
      </thead>
      <tbody>
        {values.map(({ value, people, unreadable, missing: wasMissing }) => {
          const isMissing = unreadable || (!notMissing?.includes(value) && (wasMissing || !!missing?.includes(value)));
          return (
            <tr key={value}>
              <th scope="row">{value}</th>
              <td className="numeric">{count(people)}</td>
              {renamable && (
                <td>
                  <input
                    aria-label={`New name for ${value}`}
                    autoComplete="off"
                    spellCheck={false}
                    maxLength={200}
                    disabled={isMissing}
                    defaultValue={rename.find(({ from }) => from === value)?.to}
                    onChange={(event) => renameValue(value, event.target.value.trim())}
                  />
                </td>
              )}
              <td>
                <input
                  type="checkbox"
                  aria-label={`${value} means missing`}
                  checked={isMissing}
                  disabled={unreadable}
                  onChange={(event) => mark(value, event.target.checked)}
                />
                {unreadable && <small className="muted"> Not a number</small>}
              </td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
