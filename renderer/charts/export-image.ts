import { present } from '../../shared/findings/finding.ts';
import { altText } from './describe.ts';
import { drawPanel, leastSize } from './draw-panel.ts';
import { legendOf, sourceLine, type Figure, type Source } from './figure.ts';
import { drawKey, KEY_HEIGHT, keyWidth } from './marks.ts';
import { createSvgCanvas, svgElement, takeSvg } from './svg-canvas.ts';
import { wrapText, writeText, type Pen } from './text.ts';
import { font, LIGHT } from './theme.ts';

const USUAL_WIDTH = 800;
const MARGIN = 24;
const GAP = 16;
/** Lines stop short, since some programs set an SVG's text in a wider font whatever it asks. */
const LINE_SHARE = 0.9;
const PNG_DENSITY = 2;

type Step = (ctx: CanvasRenderingContext2D) => void;

/** The figure as it is published, always light, and as large as it must be to leave nothing out. */
function drawSheet(
  figure: Figure,
  source: Source,
  createCanvas: () => HTMLCanvasElement,
  density: number,
): HTMLCanvasElement {
  const canvas = createCanvas();
  const ctx = canvas.getContext('2d') as CanvasRenderingContext2D;
  const { panels, across } = figure;
  const needs = panels.map((panel) => leastSize(ctx, panel));
  const panelHeight = Math.ceil(Math.max(figure.panelHeight, ...needs.map(({ height }) => height)));
  const gaps = GAP * (across - 1);
  const widestPanel = Math.ceil(Math.max(...needs.map(({ width }) => width)));
  const inner = Math.max(USUAL_WIDTH - 2 * MARGIN, across * widestPanel + gaps);
  // Sizing a canvas clears it, so everything is placed first and drawn once the height is known.
  const steps: Step[] = [];
  let top = MARGIN;

  function addText(text: string, pen: Pen, lineHeight: number): void {
    ctx.font = pen.font;
    for (const line of wrapText(ctx, text, inner * LINE_SHARE)) {
      const at = [MARGIN, top + lineHeight / 2];
      steps.push(() => writeText(ctx, line, at, pen));
      top += lineHeight;
    }
  }

  function addLegend(): void {
    const pen = { font: font(12), colour: LIGHT.text };
    let left = 0;
    ctx.font = pen.font;
    for (const entry of legendOf(figure)) {
      const width = keyWidth(entry) + 6 + ctx.measureText(entry.name).width;
      if (left > 0 && left + width > inner * LINE_SHARE) [left, top] = [0, top + 20];
      const [x, y] = [MARGIN + left, top];
      steps.push(() => {
        ctx.save();
        ctx.translate(x, y);
        drawKey(ctx, entry, figure.panels[0].kind === 'bars', LIGHT);
        writeText(ctx, entry.name, [keyWidth(entry) + 6, KEY_HEIGHT / 2], pen, inner - keyWidth(entry) - 6);
        ctx.restore();
      });
      left += width + GAP;
    }
    if (left > 0) top += 28;
  }

  function addPanels(): void {
    const [width, height] = [Math.floor((inner - gaps) / across), panelHeight];
    for (const [index, panel] of panels.entries()) {
      const [x, y] = [MARGIN + (index % across) * (width + GAP), top + Math.floor(index / across) * (height + GAP)];
      steps.push(() => {
        const part = createCanvas();
        const chart = drawPanel(part, panel, { theme: LIGHT, synthetic: source.synthetic, density, width, height });
        ctx.drawImage(part, x, y, width, height);
        chart.destroy();
      });
    }
    top += Math.ceil(panels.length / across) * (height + GAP);
  }

  addText(figure.title, { font: font(19, 650), colour: LIGHT.text }, 27);
  addText(figure.subtitle, { font: font(13), colour: LIGHT.muted }, 19);
  if (figure.selection) addText(figure.selection, { font: font(13, 600), colour: LIGHT.text }, 21);
  top += 12;
  addLegend();
  addPanels();
  for (const note of present(figure.notes.join(' '), sourceLine(figure, source)))
    addText(note, { font: font(11), colour: LIGHT.muted }, 16);

  const [width, height] = [inner + 2 * MARGIN, top + MARGIN - 4];
  canvas.width = width * density;
  canvas.height = height * density;
  ctx.scale(density, density);
  ctx.fillStyle = LIGHT.surface;
  ctx.fillRect(0, 0, width, height);
  for (const step of steps) step(ctx);
  return canvas;
}

export function figureSvg(figure: Figure, source: Source): string {
  const svg = takeSvg(drawSheet(figure, source, () => createSvgCanvas({ pinText: true }), 1));
  svg.setAttribute('role', 'img');
  svg.prepend(svgElement('title', {}, figure.title), svgElement('desc', {}, altText(figure, source)));
  return new XMLSerializer().serializeToString(svg);
}

export async function figurePng(figure: Figure, source: Source): Promise<Uint8Array> {
  const canvas = drawSheet(figure, source, () => document.createElement('canvas'), PNG_DENSITY);
  const blob = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve, 'image/png'));
  if (!blob) throw new Error('The figure is too large for a PNG. Save it as SVG.');
  return new Uint8Array(await blob.arrayBuffer());
}
