import { Fragment, type ReactNode } from 'react';
import { span } from '../../shared/findings/numbers.ts';
import type { Cell, Grid } from './figure.ts';
import { formatValue, type Format } from './format.ts';
import { inkColour } from './theme.ts';
import { useTheme } from './use-theme.ts';

function Value({ cell: { value, interval }, format }: { cell: Cell; format: Format }): ReactNode {
  return (
    <Fragment>
      {formatValue(value, format)}
      {value !== null && interval && (
        <span className="cell-interval"> {span(interval, (end) => formatValue(end, format))}</span>
      )}
    </Fragment>
  );
}

export function GridTable({ grid: { columns, rows }, caption }: { grid: Grid; caption?: string }): ReactNode {
  const theme = useTheme();
  const alignment = columns.map(({ format }, index) => (index > 0 && format !== 'text' ? 'numeric' : undefined));
  return (
    <table className="grid-table">
      {caption && <caption>{caption}</caption>}
      <thead>
        <tr>
          {columns.map(({ title }, index) => (
            <th key={index} scope="col" className={alignment[index]}>
              {title}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(([heading, ...cells], row) => (
          <tr key={row}>
            <th scope="row">
              {heading.ink !== undefined && (
                <span className="swatch" style={{ background: inkColour(heading.ink, theme) }} />
              )}
              {formatValue(heading.value, columns[0].format)}
            </th>
            {cells.map((cell, index) => (
              <td key={index} className={alignment[index + 1]}>
                <Value cell={cell} format={cell.format ?? columns[index + 1].format} />
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
