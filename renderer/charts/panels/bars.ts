import type { Chart, Scale } from 'chart.js';

import type { AxisPanel } from '../figure.ts';
import { formatValue } from '../format.ts';
import { widest, writeText } from '../text.ts';
import { font, seriesColour, type Theme } from '../theme.ts';
import { drawTick, drawWhisker, intervalPixels } from './intervals.ts';
import { categoriesOf, categoryScale, TICK_SIZE, valueScale, valueBounds, type Drawing } from './parts.ts';

/** Fixed, so that columns stacked in separate panels line up. */
const VALUE_AXIS_WIDTH = 62;
const LABEL_SIZE = 12;
const LABEL_SHARE = 0.4;
const LONGEST_LABEL = 300;

/** The least width at which every label shows whole. */
export function barsWidth(ctx: CanvasRenderingContext2D, panel: AxisPanel): number {
  const labels = categoriesOf(panel);
  if (panel.kind === 'columns') return VALUE_AXIS_WIDTH + labels.length * (TICK_SIZE + 3);
  return Math.min(LONGEST_LABEL, widest(ctx, labels, font(LABEL_SIZE)) + 1) / LABEL_SHARE;
}

/** Each lying bar gets its interval, and its value clear of the interval and of any tick on its row. */
function annotate(chart: Chart, panel: AxisPanel, theme: Theme): void {
  const { x: scale } = chart.scales;
  const marks = panel.series.filter(({ mark }) => mark !== 'bar');
  for (const [dataset, series] of panel.series.entries()) {
    if (series.mark !== 'bar') continue;
    for (const [index, { y: value, interval }] of series.points.entries()) {
      const { y: row } = chart.getDatasetMeta(dataset).data[index];
      if (interval && value !== null) drawWhisker(chart, interval, row, 'x', theme.text, theme);
      for (const mark of marks) drawTick(chart, mark.points[index].y, row, seriesColour(mark, theme), theme);
      const right = Math.max(
        scale.getPixelForValue(Math.max(0, scale.min, value ?? 0, ...marks.map(({ points }) => points[index].y ?? 0))),
        ...(interval ? intervalPixels(chart, interval, 'x') : []),
      );
      const pen = { font: font(TICK_SIZE, 500), colour: value === null ? theme.muted : theme.text };
      writeText(chart.ctx, formatValue(value, panel.y.format), [right + 7, row], pen);
    }
  }
}

export function barsDrawing(panel: AxisPanel, theme: Theme): Drawing {
  const lying = panel.kind === 'bars';
  const labels = categoriesOf(panel);
  const room = ({ chart }: Scale): number => Math.min(chart.width * LABEL_SHARE, LONGEST_LABEL);
  const categories = categoryScale(
    {
      title: lying ? '' : panel.x.title,
      labels,
      room,
      crowding: lying ? undefined : 'slant',
      size: lying ? LABEL_SIZE : TICK_SIZE,
    },
    theme,
  );
  const values = { ...valueScale(panel.y, theme, true), ...valueBounds(panel) };
  const align = (scale: Scale): void => void (scale.width = VALUE_AXIS_WIDTH);
  const makeRoom = (scale: Scale): void => {
    if (panel.roomFor) scale.width = Math.min(room(scale), widest(scale.ctx, panel.roomFor, font(LABEL_SIZE))) + 10;
  };
  return {
    type: 'bar',
    labels: labels.map((_, index) => `#${index}`),
    datasets: panel.series.map((series) => {
      const data = series.points.map(({ y }) => y);
      if (series.mark !== 'bar')
        return { type: 'line', showLine: false, pointRadius: 0, pointHoverRadius: 0, clip: false, data };
      const colours = series.points.map(({ ink = series.ink }) => seriesColour({ ink, step: series.step }, theme));
      return {
        data,
        backgroundColor: colours,
        hoverBackgroundColor: colours,
        maxBarThickness: lying ? 16 : 56,
        categoryPercentage: lying ? 0.8 : 0.95,
        clip: false,
      };
    }),
    options: lying
      ? { indexAxis: 'y', scales: { x: values, y: { ...categories, afterFit: makeRoom } } }
      : { scales: { x: categories, y: { ...values, afterFit: align } } },
    padding: lying ? { right: 52 } : undefined,
    plugin: lying ? { afterDatasetsDraw: (chart) => annotate(chart, panel, theme) } : undefined,
  };
}
