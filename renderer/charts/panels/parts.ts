import type { ChartDataset, ChartOptions, Plugin, Scale } from 'chart.js';
import { roundScale, valueExtent } from '../extent.ts';
import type { Axis, Panel, Series } from '../figure.ts';
import { formatTick } from '../format.ts';
import { markStyle } from '../marks.ts';
import { fitText, twoLines } from '../text.ts';
import { font, FONT_FAMILY, type Theme } from '../theme.ts';

export type Kind = 'line' | 'bar' | 'radar' | 'matrix' | 'bubble';

/** What one kind of panel adds to the configuration that all of them share. */
export interface Drawing {
  type: Kind;
  labels?: string[];
  datasets: ChartDataset<Kind, unknown[]>[];
  options: ChartOptions<Kind>;
  /** Room around the plot for what the plugin draws. */
  padding?: { right?: number; bottom?: number; left?: number; top?: number };
  plugin?: Omit<Plugin, 'id'>;
}

export interface Size {
  width: number;
  height: number;
}

export const TICK_SIZE = 11;

export const axisFont = (size = TICK_SIZE): { family: string; size: number } => ({ family: FONT_FAMILY, size });

export const categoriesOf = ({ series }: Panel): string[] => series.at(0)?.points.map(({ x }) => String(x)) ?? [];

const axisTitle = (text: string, theme: Theme): object => ({
  display: text !== '',
  text,
  color: theme.muted,
  font: axisFont(),
  padding: { top: 4, bottom: 2 },
});

/** The ends and ticks of the axis that carries a panel's values. */
export function valueBounds(panel: Panel): object {
  const { min, max, ticks } = roundScale(valueExtent(panel) ?? [0, 1]);
  const whole = ticks.filter((value) => panel.y.format !== 'count' || Number.isInteger(value));
  return { min, max, afterBuildTicks: (scale: Scale) => void (scale.ticks = whole.map((value) => ({ value }))) };
}

export function valueScale({ title, format, range, bare }: Axis, theme: Theme, gridded: boolean): object {
  return {
    type: 'linear',
    suggestedMin: range?.[0],
    suggestedMax: range?.[1],
    title: axisTitle(bare ? '' : title, theme),
    border: { display: !gridded, color: theme.grid },
    grid: {
      drawOnChartArea: gridded,
      drawTicks: !gridded,
      tickLength: 4,
      color: ({ tick }: { tick?: { value: number } }) => (gridded && tick?.value === 0 ? theme.muted : theme.grid),
    },
    ticks: {
      color: theme.muted,
      font: axisFont(),
      padding: gridded ? 6 : 2,
      maxTicksLimit: gridded ? undefined : 6,

      maxRotation: 0,

      callback: (value: number) => formatTick(value, format),
    },
  };
}

interface CategoryOptions {
  title: string;
  labels: string[];
  /** The longest that a label may be, in pixels. */
  room: (scale: Scale) => number;
  size?: number;
  /** `slant` tilts labels as far as they need, `wrap` breaks them, and `turn` stands them on end. */
  crowding?: 'slant' | 'wrap' | 'turn';
}

/** Categories are addressed by position, since two labels may read the same. */
export function categoryScale(
  { title, labels, room, size = TICK_SIZE, crowding }: CategoryOptions,
  theme: Theme,
): object {
  return {
    type: 'category',
    labels: labels.map((_, index) => `#${index}`),
    offset: true,
    title: axisTitle(title, theme),
    border: { display: false },
    grid: { display: false, tickLength: 2 },
    ticks: {
      color: crowding === 'slant' ? theme.muted : theme.text,
      font: axisFont(size),
      autoSkip: false,
      minRotation: crowding === 'turn' ? 90 : 0,
      maxRotation: crowding === 'turn' || crowding === 'slant' ? 90 : 0,
      callback(this: Scale, index: number) {
        this.ctx.font = font(size);
        return (crowding === 'wrap' ? twoLines : fitText)(this.ctx, labels[index], room(this));
      },
    },
  };
}

export function lineDataset(series: Series, theme: Theme): object {
  const { colour, lineWidth, dash, shape, radius, markerFill } = markStyle(series, theme);
  // A line through a single point would not show at all.
  const lone = radius === 0 && series.points.filter(({ y }) => y !== null).length === 1;
  return {
    showLine: lineWidth > 0,
    borderColor: colour,
    borderWidth: lineWidth,
    borderDash: dash,
    borderJoinStyle: 'round',
    backgroundColor: markerFill,
    pointStyle: lone ? 'line' : shape,
    pointRadius: lone ? 8 : radius,
    pointHoverRadius: Math.max(4, radius + 1),
    pointBorderWidth: series.mark === 'tick' ? 2.5 : 1.5,
    pointHoverBorderWidth: 1.5,
    clip: false,
    // With segments, Chart.js draws on the context and not into a Path2D, which the SVG recorder could not see.
    segment: {},
  };
}
