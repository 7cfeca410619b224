import type { ColumnPreview, Identifying } from '../../shared/import/column-preview.ts';
import type { TablePreview } from '../../shared/import/inspection.ts';
import { sampledVariety } from './columns/variety.ts';
import type { Reading } from './readers/reading.ts';
import { usualEnds } from './recognise/columns.ts';
import { judgeIdentifying } from './recognise/identifying.ts';
import { means, nameKey } from './recognise/names.ts';
import { EMPTY } from './store/cells.ts';
import type { Table, TableColumn } from './store/table.ts';

const ROWS_SHOWN = 6;
const LONGEST_SHOWN = 80;
const MASK = '•••••';

/** `judged` are the people's columns, where the import got as far as judging them. */
export function previewTable(table: Table, judged: ColumnPreview[], reading: Reading): TablePreview {
  const ends =
    table.role === 'people' || table.columns.filter(({ holdsIds }) => holdsIds).length > 1
      ? null
      : usualEnds(table, reading.recipe);
  const byName = new Map(judged.filter(({ derived }) => !derived).map((column) => [nameKey(column.name), column]));
  function identifyingOf(column: TableColumn): Identifying | null {
    const known = table.role === 'people' ? byName.get(nameKey(column.name)) : undefined;
    if (known) return known.identifying;
    if (column.holdsIds || column === table.ownerColumn || ends?.includes(column) || means(column.name, 'id'))
      return 'id';
    if (column.givenUp) return 'unique';
    if (table.role === 'links' && means(column.name, 'weight')) return null;
    return judgeIdentifying(column.name, sampledVariety(column.cells.view(), reading));
  }

  const columns = table.columns.map((column) => ({ name: column.name, identifying: identifyingOf(column) }));
  const rows = Array.from({ length: Math.min(ROWS_SHOWN, table.rows) }, (_, row) =>
    table
      .row(row)
      .map((cell, at) =>
        columns[at].identifying && cell !== EMPTY ? MASK : reading.cells.text(cell).slice(0, LONGEST_SHOWN),
      ),
  );
  const { name, format, role, startRow, header, layout } = table;
  return {
    name,
    format,
    role,
    fixed: table.fixedRole !== null,
    namedByFormat: table.namedByFormat,
    startRow,
    header,
    layout,
    rowCount: table.rows,
    columns,
    rows,
  };
}
