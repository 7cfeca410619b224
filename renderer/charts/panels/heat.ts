import type { Chart, Scale, ScriptableContext } from 'chart.js';
import type { HeatPanel, Point } from '../figure.ts';
import { formatValue, NO_VALUE } from '../format.ts';
import { widest, writeText } from '../text.ts';
import { font, heatColour, readableOn, type Theme } from '../theme.ts';
import { categoriesOf, categoryScale, type Drawing, type Size } from './parts.ts';

const LABEL_ROOM = 124;
/** Columns keep level labels if they are this few, or their labels this short in all. */
const MOST_UPRIGHT = 7;
const UPRIGHT_LETTERS = 45;
const SMALLEST_VALUE = 9;
/** Room for the axes' titles, the colour key and the stamp. */
const FRAME = 80;
const KEY_STEPS = 9;
const KEY_STEP_WIDTH = 12;

function cellColour({ y, heat }: Point, panel: HeatPanel, theme: Theme): string {
  return y === null ? theme.surface : heatColour(heat ?? y, panel.colours, theme);
}

function cellSize({ chartArea }: Chart, panel: HeatPanel): Size {
  // Chart.js asks once before it has laid the chart out.
  const { width, height } = chartArea ?? { width: 0, height: 0 };
  return { width: width / categoriesOf(panel).length - 1, height: height / panel.series.length - 1 };
}

const valueTexts = ({ series, y: { format } }: HeatPanel): string[][] =>
  series.map(({ points }) => points.map(({ y }) => formatValue(y, format)));

const standsUpright = (columns: string[]): boolean =>
  columns.length <= MOST_UPRIGHT || columns.join('').length <= UPRIGHT_LETTERS;

/** The least size at which every cell shows its value. */
export function heatSize(ctx: CanvasRenderingContext2D, panel: HeatPanel): Size {
  const columns = categoriesOf(panel);
  const cell = widest(ctx, valueTexts(panel).flat(), font(SMALLEST_VALUE)) + 4;
  const labels = standsUpright(columns) ? 0 : Math.min(LABEL_ROOM, widest(ctx, columns, font(11)));
  return {
    width: FRAME / 2 + LABEL_ROOM + columns.length * cell,
    height: FRAME + labels + panel.series.length * (SMALLEST_VALUE + 4),
  };
}

/** Values are written in the cells when all of them fit; an empty cell always gets its dash. */
function writeValues(chart: Chart, panel: HeatPanel, theme: Theme): void {
  const { ctx, scales } = chart;
  const { width, height } = cellSize(chart, panel);
  const texts = valueTexts(panel);
  const size = [11, SMALLEST_VALUE].find(
    (candidate) => widest(ctx, texts.flat(), font(candidate)) <= width - 2 && candidate + 2 <= height,
  );
  for (const [row, { points }] of panel.series.entries())
    for (const [column, point] of points.entries()) {
      if (size === undefined && point.y !== null) continue;
      const colour = point.y === null ? theme.muted : readableOn(cellColour(point, panel, theme), theme);
      const at = [scales.x.getPixelForValue(column), scales.y.getPixelForValue(row)];
      writeText(ctx, size ? texts[row][column] : NO_VALUE, at, {
        font: font(size ?? SMALLEST_VALUE),
        colour,
        align: 'center',
      });
    }
}

function drawColourKey({ ctx, chartArea, height }: Chart, panel: HeatPanel, theme: Theme): void {
  const { range, format } = panel.colours;
  const [low, high] = range;
  const left = chartArea.left + (chartArea.width - KEY_STEPS * KEY_STEP_WIDTH) / 2;
  const middle = height - 8;
  for (let step = 0; step < KEY_STEPS; step++) {
    ctx.fillStyle = heatColour(low + ((high - low) * step) / (KEY_STEPS - 1), panel.colours, theme);
    ctx.fillRect(left + step * KEY_STEP_WIDTH, middle - 4, KEY_STEP_WIDTH, 8);
  }
  const pen = { font: font(10), colour: theme.muted };
  writeText(ctx, formatValue(low, format), [left - 5, middle], { ...pen, align: 'right' });
  writeText(ctx, formatValue(high, format), [left + KEY_STEPS * KEY_STEP_WIDTH + 5, middle], pen);
}

export function heatDrawing(panel: HeatPanel, theme: Theme): Drawing {
  const columns = categoriesOf(panel);
  const rows = panel.series.map(({ name }) => name);
  const size = rows.length > 45 ? 8 : rows.length > 24 ? 10 : 11;
  const room = ({ chart }: Scale): number => Math.min(LABEL_ROOM, chart.width / 3);
  const upright = standsUpright(columns);
  const columnRoom = ({ chart }: Scale): number => (chart.width - LABEL_ROOM - 16) / columns.length - 2;
  return {
    type: 'matrix',
    datasets: panel.series.map(({ points }, row) => {
      const colours = points.map((point) => cellColour(point, panel, theme));
      return {
        data: points.map((_, column) => ({ x: `#${column}`, y: `#${row}` })),
        backgroundColor: colours,
        hoverBackgroundColor: colours,
        borderWidth: 0,
        clip: false,
        width: ({ chart }: ScriptableContext<'matrix'>) => cellSize(chart, panel).width,
        height: ({ chart }: ScriptableContext<'matrix'>) => cellSize(chart, panel).height,
      };
    }),
    options: {
      scales: {
        x: categoryScale(
          {
            title: panel.x.title,
            labels: columns,
            ...(upright
              ? { room: columnRoom, size: Math.min(size, 10), crowding: 'wrap' }
              : { room, size, crowding: 'turn' }),
          },
          theme,
        ),
        y: { ...categoryScale({ title: panel.rowTitle, labels: rows, room, size }, theme), reverse: false },
      },
    },
    padding: { bottom: 20 },
    plugin: {
      afterDatasetsDraw(chart) {
        writeValues(chart, panel, theme);
        drawColourKey(chart, panel, theme);
      },
    },
  };
}
