import type { Chart } from 'chart.js';
import type { AxisPanel } from '../figure.ts';
import { formatValue } from '../format.ts';
import { writeText } from '../text.ts';
import { font, inkColour, translucent, type Theme } from '../theme.ts';
import type { Drawing } from './parts.ts';

const SIDE = 10;
const GAP = 20;
/** Room under a square for its value and its name. */
const CAPTION = 48;

/** Some is never drawn as none, nor most as all. */
const filledDots = (share: number): number =>
  Math.min(share < 1 ? SIDE ** 2 - 1 : SIDE ** 2, Math.max(share > 0 ? 1 : 0, Math.round(share * SIDE ** 2)));

function drawSquares({ ctx, chartArea }: Chart, panel: AxisPanel, theme: Theme): void {
  const [{ points, ink }] = panel.series;
  const size = Math.min((chartArea.width - GAP * points.length) / points.length, chartArea.height - CAPTION);
  const pitch = size / SIDE;
  for (const [index, { x: name, y: share }] of points.entries()) {
    const [left, top] = [chartArea.left + index * (size + GAP), chartArea.top];
    // An empty square would read as a share of zero.
    for (let dot = 0; share !== null && dot < SIDE ** 2; dot++) {
      const [column, row] = [dot % SIDE, SIDE - 1 - Math.floor(dot / SIDE)];
      ctx.fillStyle = dot < filledDots(share) ? inkColour(ink, theme) : translucent(theme.muted, 0.2);
      ctx.beginPath();
      ctx.arc(left + (column + 0.5) * pitch, top + (row + 0.5) * pitch, pitch * 0.39, 0, 2 * Math.PI);
      ctx.fill();
    }
    const value = formatValue(share, panel.y.format);
    writeText(ctx, value, [left + 1, top + size + 17], { font: font(20, 650), colour: theme.text });
    writeText(ctx, String(name), [left + 1, top + size + 38], { font: font(12), colour: theme.muted }, size + GAP - 4);
  }
}

export const dotsDrawing = (panel: AxisPanel, theme: Theme): Drawing => ({
  type: 'bubble',
  datasets: [],
  options: { events: [], scales: { x: { display: false }, y: { display: false } } },
  plugin: { afterDraw: (chart) => drawSquares(chart, panel, theme) },
});
