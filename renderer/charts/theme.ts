import { color } from 'chart.js/helpers';
import type { HeatPanel, Ink, LegendEntry } from './figure.ts';

/** A canvas cannot read the style sheet's tokens, and exports are light whatever the screen is. */
export interface Theme {
  surface: string;
  grid: string;
  text: string;
  muted: string;
  main: string;
  contrast: string;
  classes: string[];
}

/** Okabe and Ito's colours for colour-blind readers, with Paul Tol's wine and olive in place of black and yellow. */
export const LIGHT: Theme = {
  surface: '#ffffff',
  grid: '#e9e7e2',
  text: '#1d1e26',
  muted: '#5c5e6a',
  main: '#3d43a8',
  contrast: '#a8601b',
  classes: ['#0072b2', '#e69f00', '#009e73', '#cc79a7', '#d55e00', '#56b4e9', '#882255', '#999933'],
};

export const DARK: Theme = {
  surface: '#1e1f27',
  grid: '#30323d',
  text: '#e9e8e6',
  muted: '#a3a5b1',
  main: '#a6adff',
  contrast: '#e8b27a',
  classes: ['#2f8fd0', '#e69f00', '#14b085', '#dd9cc0', '#e8701a', '#8fd2f7', '#bd4a83', '#b0b048'],
};

/** For both themes: of the colours that show on light and dark, each is the farthest in Oklab from all before it. */
const FURTHER_CLASSES = `
  #9c78fc #486c00 #8430a8 #60d860 #f084fc #b4000c #fc6078 #9090b4 #90cca8 #b4a8fc #48a800 #b49078 #7860a8
  #546ce4 #fc9c84 #007878 #c060cc #787854 #00d8d8 #905460 #fc6cc0 #6ca8a8 #9c1884 #d8b484 #c05454 #6c48cc
  #b4cc00 #7890f0 #b40054 #60789c #c08424 #904884 #b484d8 #008400 #00d89c #786000 #d87878 #609030 #9c3c18
  #b4b4d8 #84a878 #0054cc #9c54d8 #9c6c90 #fc84a8 #78c06c #009cb4 #0090fc #486c48 #e4483c #609078 #b43ca8
  #00c060 #a86c60 #e44884 #fc7860 #90b40c #fc90d8 #845430 #248448 #48609c #e49054 #907800 #d89cf0
`
  .trim()
  .split(/\s+/);

export const FONT_FAMILY = "'Inter Variable', Inter, 'Helvetica Neue', Arial, sans-serif";

export const font = (size: number, weight = 400): string => `${weight} ${size}px ${FONT_FAMILY}`;

const blend = (from: string, to: string, amount: number): string =>
  String(color(to).mix(color(from), amount).hexString());

export const translucent = (colour: string, alpha: number): string => String(color(colour).alpha(alpha).rgbString());

export function inkColour(ink: Ink, theme: Theme): string {
  if (typeof ink === 'string') return theme[ink];
  // So many colours are hard to tell apart, so classes are always named too.
  return theme.classes[ink] ?? FURTHER_CLASSES[(ink - theme.classes.length) % FURTHER_CLASSES.length];
}

export function seriesColour({ ink, step }: Pick<LegendEntry, 'ink' | 'step'>, theme: Theme): string {
  const fade = step && step.of > 1 ? 1 - step.index / (step.of - 1) : 0;
  return blend(inkColour(ink, theme), theme.surface, fade * (step && step.of > 4 ? 0.75 : 0.55));
}

export function heatColour(
  value: number,
  { range: [low, high], centre = low }: HeatPanel['colours'],
  theme: Theme,
): string {
  const reach = Math.max(high - centre, centre - low) || 1;
  const amount = Math.min(1, Math.abs(value - centre) / reach);
  return blend(blend(theme.surface, theme.grid, 0.45), value < centre ? theme.contrast : theme.main, amount);
}

/** Of the theme's text and surface, the one that reads better on a colour. */
export function readableOn(colour: string, theme: Theme): string {
  const brightness = (value: string): number => color(value).greyscale().rgb.r;
  const distance = (value: string): number => Math.abs(brightness(value) - brightness(colour));
  return distance(theme.text) > distance(theme.surface) ? theme.text : theme.surface;
}
