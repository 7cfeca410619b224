// The libraries that do this set style attributes, which the app's content security policy forbids.
import { oneLine } from '../../shared/findings/words.ts';
import { FONT_FAMILY } from './theme.ts';

const ANCHORS: Record<CanvasTextAlign, string> = {
  left: 'start',
  start: 'start',
  center: 'middle',
  right: 'end',
  end: 'end',
};

const recordings = new WeakMap<CanvasImageSource, SVGElement>();

const round = (value: number): number => Number(value.toFixed(2));

export function svgElement(
  name: string,
  attributes: Record<string, string | number | null> = {},
  text = '',
): SVGElement {
  const element = document.createElementNS('http://www.w3.org/2000/svg', name);
  for (const [key, value] of Object.entries(attributes)) if (value !== null) element.setAttribute(key, String(value));
  element.textContent = oneLine(text);
  return element;
}

/** Colour and opacity apart, since drawing programs do not read rgba(). */
function paint(role: 'fill' | 'stroke', style: CanvasFillStrokeStyles['fillStyle']): Record<string, string> {
  const [, rgb, alpha] = /^rgba\((.+), (.+)\)$/.exec(String(style)) ?? [];
  return rgb ? { [role]: `rgb(${rgb})`, [`${role}-opacity`]: alpha } : { [role]: String(style) };
}

/**
 * A real canvas, which keeps the styles and transforms and measures text, but whose drawing calls write SVG. It has the
 * calls that our charts make. They clip nothing that shows, so clipping is left out. With `pinText`, each text keeps
 * its width in whatever font stands in for ours.
 */
export function createSvgCanvas({ pinText = false } = {}): HTMLCanvasElement {
  const canvas = document.createElement('canvas');
  const ctx = canvas.getContext('2d') as CanvasRenderingContext2D;
  const group = svgElement('g');
  let path = '';

  function at(x: number, y: number): string {
    const point = ctx.getTransform().transformPoint({ x, y });
    return `${round(point.x)} ${round(point.y)}`;
  }
  const outline = (x: number, y: number, width: number, height: number): string =>
    `M${at(x, y)}L${at(x + width, y)}L${at(x + width, y + height)}L${at(x, y + height)}Z`;
  const fill = (d: string): void => group.append(svgElement('path', { d, ...paint('fill', ctx.fillStyle) }));

  const recorder: Partial<CanvasRenderingContext2D> = {
    clearRect: () => group.replaceChildren(),
    clip: () => {},
    beginPath: () => void (path = ''),
    closePath: () => void (path &&= `${path}Z`),
    moveTo: (x, y) => void (path += `M${at(x, y)}`),
    lineTo: (x, y) => void (path += `${path ? 'L' : 'M'}${at(x, y)}`),
    rect: (x, y, width, height) => void (path += outline(x, y, width, height)),
    arc(x, y, radius, start, end) {
      const on = (angle: number): string => at(x + radius * Math.cos(angle), y + radius * Math.sin(angle));
      // In halves, since one SVG arc cannot close a circle.
      const half = `A${round(radius)} ${round(radius)} 0 0 1 `;
      path += `${path ? 'L' : 'M'}${on(start)}${half}${on((start + end) / 2)}${half}${on(end)}`;
    },
    fill: () => fill(path),
    fillRect: (x, y, width, height) => fill(outline(x, y, width, height)),
    stroke: () =>
      group.append(
        svgElement('path', {
          d: path,
          fill: 'none',
          ...paint('stroke', ctx.strokeStyle),
          'stroke-width': round(ctx.lineWidth),
          'stroke-linejoin': ctx.lineJoin,
          'stroke-dasharray': ctx.getLineDash().join(' ') || null,
        }),
      ),
    fillText(text, x, y) {
      const { a, b } = ctx.getTransform();
      const [, weight, size] = /^(?:(\d+|bold) )?([\d.]+)px/.exec(ctx.font) ?? [];
      const turn = b === 0 ? '' : ` rotate(${round((Math.atan2(b, a) * 180) / Math.PI)})`;
      const attributes = {
        transform: `translate(${at(x, y + baselineDrop(ctx))})${turn}`,
        'font-size': size,
        'font-weight': weight ?? null,
        'text-anchor': ANCHORS[ctx.textAlign],
        ...paint('fill', ctx.fillStyle),
        ...(pinText && { textLength: round(ctx.measureText(text).width), lengthAdjust: 'spacingAndGlyphs' }),
      };
      group.append(svgElement('text', attributes, text));
    },
    drawImage(image: CanvasImageSource, x: number, y: number) {
      const placed = svgElement('g', { transform: `translate(${at(x, y)})` });
      placed.append(...(recordings.get(image)?.children ?? []));
      group.append(placed);
    },
  };
  Object.assign(ctx, recorder);
  recordings.set(canvas, group);
  return canvas;
}

/** How far the alphabetic baseline lies below the current one. Drawing programs know no other. */
function baselineDrop(ctx: CanvasRenderingContext2D): number {
  const { textBaseline } = ctx;
  const ascent = ctx.measureText('x').actualBoundingBoxAscent;
  ctx.textBaseline = 'alphabetic';
  const drop = ctx.measureText('x').actualBoundingBoxAscent - ascent;
  ctx.textBaseline = textBaseline;
  return drop;
}

/** Takes what was drawn on a canvas from `createSvgCanvas`. */
export function takeSvg(canvas: HTMLCanvasElement): SVGElement {
  const { width, height } = canvas;
  const svg = svgElement('svg', { width, height, viewBox: `0 0 ${width} ${height}`, 'font-family': FONT_FAMILY });
  svg.append(...(recordings.get(canvas)?.children ?? []));
  return svg;
}
