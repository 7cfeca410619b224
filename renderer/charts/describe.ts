import { present } from '../../shared/findings/finding.ts';
import { span } from '../../shared/findings/numbers.ts';
import type { Figure, Panel, Point, Series, Source } from './figure.ts';
import { formatValue } from './format.ts';

const KIND_WORDS: Record<Panel['kind'], string> = {
  lines: 'Line chart',
  bars: 'Bar chart',
  columns: 'Column chart',
  dots: 'Dot chart',
  radar: 'Radar plot',
  heat: 'Heat map',
  network: 'Network diagram',
};

/** More than this is tiring to listen to; the table has the rest. */
const MOST_TOLD = 3;

export function pointWords({ y, interval }: Point, { y: { format } }: Panel): string {
  const value = formatValue(y, format);
  return interval ? `${value} (${span(interval, (end) => formatValue(end, format))})` : value;
}

function extremes<T extends Point>(points: T[]): T[] {
  const sorted = points.filter(({ y }) => y !== null).toSorted((a, b) => Number(a.y) - Number(b.y));
  return sorted.length > 1 ? [sorted[0], sorted[sorted.length - 1]] : sorted;
}

function range(points: Point[], panel: Panel, link: string): string | null {
  const [from, to] = points.map(
    ({ x, y }) => `${formatValue(y, panel.y.format)} ${link} ${formatValue(x, panel.x.format)}`,
  );
  return to ? `from ${from} to ${to}` : (from ?? null);
}

function seriesWords({ name, points }: Series, panel: Panel): string | null {
  const drawn = points.filter(({ y }) => y !== null);
  const words =
    panel.kind === 'lines'
      ? range(
          drawn.filter((_, index) => index === 0 || index === drawn.length - 1),
          panel,
          'at',
        )
      : range(extremes(points), panel, 'for');
  return words && `${name}: ${words}.`;
}

function panelWords(panel: Panel): string {
  const cells = (): Point[] =>
    panel.series.flatMap(({ name, points }) => points.map((point) => ({ ...point, x: `${name} and ${point.x}` })));
  const told =
    panel.kind === 'heat' || (panel.kind === 'network' && panel.series.length > 1)
      ? present(seriesWords({ ...panel.series[0], name: panel.y.title, points: cells() }, panel))
      : present(...panel.series.map((series) => seriesWords(series, panel))).slice(0, MOST_TOLD);
  return present(panel.title && `${panel.title}.`, told.join(' ') || 'No values to show.').join(' ');
}

export function altText({ title, panels }: Figure, { synthetic }: Source): string {
  const [first] = panels;
  return present(
    `${KIND_WORDS[first.kind]}${panels.length > 1 ? ` in ${panels.length} panels` : ''}: ${title}.`,
    synthetic && 'Synthetic data.',
    `${first.y.title} by ${first.x.title}.`,
    ...panels.slice(0, MOST_TOLD).map(panelWords),
    'The table view has every value.',
  ).join(' ');
}
