import Papa from 'papaparse';
import {
  isFigure,
  sourceLine,
  type Exhibit,
  type Figure,
  type Grid,
  type Panel,
  type Source,
  type Table,
} from './figure.ts';

/** A panel as it is read: a row for each x and a column for each series, but a matrix keeps its own shape. */
export function panelGrid(panel: Panel): Grid {
  const { x, y, series } = panel;
  const cell = (row: number, column: number): Grid['rows'][0][0] => ({
    value: series[column].points[row].y,
    interval: series[column].points[row].interval,
  });
  const first = series.at(0)?.points ?? [];
  if (panel.kind === 'heat')
    return {
      columns: [
        { title: `${panel.rowTitle} (rows) by ${x.title}`, format: 'text' },
        ...first.map((point) => ({ title: String(point.x), format: y.format })),
      ],
      rows: series.map(({ name, points }, index) => [{ value: name }, ...points.map((_, at) => cell(at, index))]),
    };
  return {
    columns: [x, ...series.map(({ name }) => ({ title: name, format: y.format }))],
    rows: first.map((point, row) => [
      { value: point.x, ink: point.ink },
      ...series.map((_, column) => cell(row, column)),
    ]),
  };
}

type Row = Record<string, string | number | null | undefined>;

const figureRows = (figure: Figure): Row[] =>
  figure.panels.flatMap((panel) =>
    panel.series.flatMap(({ name, points }) =>
      points.map(({ x, y, interval }) => ({
        panel: panel.title,
        series: name,
        x_name: panel.x.title,
        x,
        measure: panel.y.title,
        value: y,
        low: interval?.[0],
        high: interval?.[1],
        interval: interval ? (figure.spread ?? '95% interval') : null,
        series_name: panel.kind === 'heat' ? panel.rowTitle : null,
      })),
    ),
  );

const tableRows = ({ columns, rows }: Table): Row[] =>
  rows.flatMap(([heading, ...cells]) =>
    cells.map(({ value, interval }, index) => ({
      row: heading.value,
      measure: columns[index + 1].title,
      value,
      low: interval?.[0],
      high: interval?.[1],
      interval: interval ? '95% interval' : null,
      row_name: columns[0].title,
    })),
  );

/** What a spreadsheet would run as a formula. Papa's own pattern misses a value with a line break. */
const FORMULA = /^\s*[=+\-@＝＋－＠]|^[\t\r]/;

/** One value to a row, unrounded. The words around the figure are columns, so that there are no lines to skip. */
export function exhibitCsv(exhibit: Exhibit, source: Source): string {
  const { title, subtitle, selection, notes } = exhibit;
  const values = isFigure(exhibit) ? figureRows(exhibit) : tableRows(exhibit);
  const rows = (values.length > 0 ? values : [{}]).map((row) => ({
    title,
    ...row,
    source: sourceLine(exhibit, source),
    selection,
    subtitle,
    notes: notes.join(' '),
  }));
  // The byte order mark makes Excel read UTF-8.
  return `\ufeff${Papa.unparse(rows, { escapeFormulae: FORMULA, quotes: (value) => typeof value === 'string' })}\r\n`;
}
