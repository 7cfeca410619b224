import {
  BarController,
  BarElement,
  BubbleController,
  CategoryScale,
  Chart,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  RadarController,
  RadialLinearScale,
  Tooltip,
  type TooltipItem,
} from 'chart.js';
import { MatrixController, MatrixElement } from 'chartjs-chart-matrix';
import { pointWords } from './describe.ts';
import type { Panel, Point } from './figure.ts';
import { formatValue } from './format.ts';
import { barsDrawing, barsWidth } from './panels/bars.ts';
import { dotsDrawing } from './panels/dots.ts';
import { heatDrawing, heatSize } from './panels/heat.ts';
import { linesDrawing } from './panels/lines.ts';
import { networkDrawing } from './panels/network.ts';
import { axisFont, type Drawing, type Kind, type Size } from './panels/parts.ts';
import { radarDrawing } from './panels/radar.ts';
import { widest, writeText } from './text.ts';
import { font, type Theme } from './theme.ts';

Chart.register(BarController, BubbleController, LineController, MatrixController, RadarController);
Chart.register(BarElement, LineElement, MatrixElement, PointElement);
Chart.register(CategoryScale, LinearScale, RadialLinearScale, Tooltip);

const TITLE_HEIGHT = 29;
const LONGEST_TITLE = 500;
const STAMP_HEIGHT = 20;
const STAMP_WIDTH = 58;

export interface Look {
  theme: Theme;
  synthetic: boolean;
  /** Device pixels to a CSS pixel. */
  density: number;
  width: number;
  height: number;
}

function drawingOf(panel: Panel, theme: Theme): Drawing {
  if (panel.kind === 'heat') return heatDrawing(panel, theme);
  if (panel.kind === 'network') return networkDrawing(panel, theme);
  if (panel.kind === 'dots') return dotsDrawing(panel, theme);
  if (panel.kind === 'radar') return radarDrawing(panel, theme);
  return panel.kind === 'lines' ? linesDrawing(panel, theme) : barsDrawing(panel, theme);
}

/** The least size at which a panel drops no value and shortens no label that a wide screen would show. */
export function leastSize(ctx: CanvasRenderingContext2D, panel: Panel): Size {
  const title = widest(ctx, [panel.title ?? ''], font(12, 600)) + STAMP_WIDTH;
  const { width, height } =
    panel.kind === 'heat'
      ? heatSize(ctx, panel)
      : { width: panel.kind === 'bars' || panel.kind === 'columns' ? barsWidth(ctx, panel) : 0, height: 0 };
  return { width: Math.max(width, Math.min(title, LONGEST_TITLE)), height: height + TITLE_HEIGHT };
}

/** Every panel carries the stamp, so that no crop of a synthetic figure can pass for a real one. */
function drawHeading({ ctx, width }: Chart, { title }: Panel, { theme, synthetic }: Look): void {
  if (title)
    writeText(ctx, title, [0, 9], { font: font(12, 600), colour: theme.text }, width - (synthetic ? STAMP_WIDTH : 0));
  if (synthetic)
    writeText(ctx, 'synthetic', [width - 2, 9], { font: font(10, 500), colour: theme.contrast, align: 'right' });
}

/** Bare axes could be read as a row of zeros. */
function drawEmptiness({ ctx, chartArea: { left, right, top, bottom } }: Chart, panel: Panel, { theme }: Look): void {
  const empty = panel.series.every(({ points }) => points.every(({ y }) => y === null));
  const pen = { font: font(12), colour: theme.muted, align: 'center' } as const;
  if (empty && panel.kind !== 'heat' && panel.kind !== 'network')
    writeText(ctx, 'No values to show', [(left + right) / 2, (top + bottom) / 2], pen);
}

function tooltip(panel: Panel, theme: Theme): object {
  const pointOf = ({ datasetIndex, dataIndex }: TooltipItem<Kind>): Point =>
    panel.series[datasetIndex].points[dataIndex];
  return {
    backgroundColor: theme.text,
    titleColor: theme.surface,
    bodyColor: theme.surface,
    titleFont: { ...axisFont(), weight: 600 },
    bodyFont: axisFont(),
    displayColors: false,
    callbacks: {
      title: ([item]: TooltipItem<Kind>[]) => `${panel.x.title}: ${formatValue(pointOf(item).x, panel.x.format)}`,
      label: (item: TooltipItem<Kind>) => [panel.series[item.datasetIndex].name, pointWords(pointOf(item), panel)],
    },
  };
}

/** Draws at once, at a fixed size. The screen and every export go through here. The caller destroys the chart. */
export function drawPanel(canvas: HTMLCanvasElement, panel: Panel, look: Look): Chart<Kind, unknown[]> {
  const { type, labels, datasets, options, padding, plugin } = drawingOf(panel, look.theme);
  const heading = panel.title ? TITLE_HEIGHT : look.synthetic ? STAMP_HEIGHT : 8;
  canvas.width = look.width;
  canvas.height = look.height;
  return new Chart<Kind, unknown[]>(canvas, {
    type,
    data: { labels, datasets },
    options: {
      ...options,
      responsive: false,
      animation: false,
      devicePixelRatio: look.density,
      layout: { autoPadding: false, padding: { right: 4, ...padding, top: heading + (padding?.top ?? 0) } },
      interaction: { mode: 'nearest', intersect: panel.kind === 'heat', axis: panel.kind === 'bars' ? 'y' : 'xy' },
      plugins: { tooltip: tooltip(panel, look.theme) },
    },
    plugins: [
      { id: 'heading', beforeDraw: (chart) => drawHeading(chart as Chart, panel, look) },
      { id: 'emptiness', afterDatasetsDraw: (chart) => drawEmptiness(chart as Chart, panel, look) },
      { id: 'marks', ...plugin },
    ],
  });
}
