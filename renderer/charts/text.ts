const graphemes = new Intl.Segmenter();

/** Far more than any label has room for, so that a very long name costs no more to fit than a short one. */
const LONGEST = 160;

/** Shortens text to a width in the context's font. The middle goes, since names often differ at their ends. */
export function fitText(ctx: CanvasRenderingContext2D, text: string, width: number): string {
  if (ctx.measureText(text).width <= width) return text;
  const letters = Array.from(graphemes.segment(text), ({ segment }) => segment);
  for (let kept = Math.min(letters.length - 1, LONGEST); kept > 2; kept--) {
    const tail = Math.ceil(kept / 3);
    const short = `${letters.slice(0, kept - tail).join('')}…${letters.slice(-tail).join('')}`;
    if (ctx.measureText(short).width <= width) return short;
  }
  return '…';
}

/** The width of the widest text, in a font. */
export function widest(ctx: CanvasRenderingContext2D, texts: string[], font: string): number {
  ctx.font = font;
  return texts.reduce((most, text) => Math.max(most, ctx.measureText(text).width), 0);
}

export function wrapText(ctx: CanvasRenderingContext2D, text: string, width: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(' ')) {
    const joined = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && ctx.measureText(joined).width <= width) lines[lines.length - 1] = joined;
    else lines.push(fitText(ctx, word, width));
  }
  return lines;
}

/** A label on at most two lines. If it needs more, the end is kept, since names often differ there. */
export function twoLines(ctx: CanvasRenderingContext2D, text: string, width: number): string[] {
  const [first, ...rest] = wrapText(ctx, text, width);
  return rest.length === 0 ? [first] : [first, fitText(ctx, rest.join(' '), width)];
}

export interface Pen {
  font: string;
  colour: string;
  align?: CanvasTextAlign;
}

/** `y` is the middle of the line. */
export function writeText(
  ctx: CanvasRenderingContext2D,
  text: string,
  [x, y]: number[],
  pen: Pen,
  width = Infinity,
): void {
  ctx.save();
  ctx.font = pen.font;
  ctx.fillStyle = pen.colour;
  ctx.textAlign = pen.align ?? 'left';
  ctx.textBaseline = 'middle';
  ctx.fillText(fitText(ctx, text, width), x, y);
  ctx.restore();
}
