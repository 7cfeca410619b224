// A figure is described once, as data. Its canvas, alt text, table and exports are all made from that description.
import type { Interval } from '../../shared/results/scores.ts';
import type { Format } from './format.ts';

/** A role in the theme, or a position in the palette of classes. */
export type Ink = 'main' | 'contrast' | 'muted' | number;

export interface Axis {
  title: string;
  format: Format;
  /** The axis shows at least this range, and grows if a value lies outside it. */
  range?: Interval;
  /** Drawn without its title, where the panel's own says enough. */
  bare?: boolean;
}

export interface Point {
  /** A number on a `lines` panel, otherwise a category. */
  x: number | string;
  /** Null is undefined, withheld or not yet run. */
  y: number | null;
  interval?: Interval | null;
  /** Overrides the series' ink. */
  ink?: Ink;
  /** What colours a heat cell, if not `y`. */
  heat?: number;
}

export interface Series {
  name: string;
  /** `line` and `dashed` have markers; `curve`, `area` and `rule` have none; `dot` and `tick` have no line. */
  mark: 'line' | 'dashed' | 'curve' | 'area' | 'rule' | 'dot' | 'tick' | 'bar';
  ink: Ink;
  /** Its place in an ordered family, which sets its shade and the shape of its markers. */
  step?: { index: number; of: number };
  points: Point[];
}

interface Plot {
  title?: string;
  x: Axis;
  y: Axis;
  /** Every series has the same values of x, in the same order. */
  series: Series[];
}

/** `bars` lie and `columns` stand. `dots` shows each share of its one series as so many people in 100. */
export interface AxisPanel extends Plot {
  kind: 'lines' | 'bars' | 'columns' | 'radar' | 'dots';
  /** Labels that lying bars leave room for, so that panels side by side have plots of one width. */
  roomFor?: string[];
}

/** Each series is a row. With a centre, the colours diverge from it. */
export interface HeatPanel extends Plot {
  kind: 'heat';
  rowTitle: string;
  colours: { range: Interval; centre?: number; format: Format };
}

/** Positions run from -1 to 1; radii and widths are in pixels. The series give its table. */
export interface NetworkPanel extends Plot {
  kind: 'network';
  nodes: { x: number; y: number; radius: number; ink: Ink; label?: string }[];
  links: { from: number; to: number; width: number; ink: Ink }[];
}

export type Panel = AxisPanel | HeatPanel | NetworkPanel;

interface Caption {
  title: string;
  subtitle: string;
  /** The figure or table of the papers that this one follows. */
  after?: string;
  notes: string[];
  /** The option that the reader picked, such as "Group: Women". An export has no menu to show it. */
  selection?: string;
}

export type LegendEntry = Omit<Series, 'points'>;

export interface Figure extends Caption {
  panels: Panel[];
  /** Panels side by side. */
  across: number;
  panelHeight: number;
  /** In place of the first panel's series. */
  legend?: LegendEntry[];
  /** What the intervals are, if not 95% intervals. */
  spread?: string;
}

export interface Cell {
  value: number | string | null;
  interval?: Interval | null;
  ink?: Ink;
  /** In place of its column's, where each row is a measure. */
  format?: Format;
}

/** The first cell of a row is its heading. */
export interface Grid {
  columns: { title: string; format: Format }[];
  rows: Cell[][];
}

export interface Table extends Caption, Grid {}

export type Exhibit = Figure | Table;

/** An exhibit of which the reader picks a variant, such as one class. */
export interface Choice {
  label: string;
  options: string[];
  initial: number;
  exhibit: (option: number) => Exhibit;
}

export interface Source {
  line: string;
  synthetic: boolean;
}

export const isFigure = (exhibit: Exhibit): exhibit is Figure => 'panels' in exhibit;

export const exhibitAt = (of: Exhibit | Choice, option: number): Exhibit =>
  'options' in of ? { ...of.exhibit(option), selection: `${of.label}: ${of.options[option]}` } : of;

export const sourceLine = ({ after }: Exhibit, { line }: Source): string =>
  after ? `${line}. After ${after}.` : `${line}.`;

export function legendOf({ legend, panels }: Figure): LegendEntry[] {
  if (legend) return legend;
  const [first] = panels;
  if (!first || first.kind === 'heat' || first.kind === 'network' || first.series.length < 2) return [];
  // The colour of a class means that class alone, so a key that serves several classes is neutral.
  return first.series.map(({ points, ...series }) =>
    typeof series.ink === 'number' || points.some(({ ink }) => ink !== undefined)
      ? { ...series, ink: 'muted' }
      : series,
  );
}
