import { LIMITS } from '../../../shared/import/limits.ts';
import { faultAt, faultIn, pastLimit } from '../faults.ts';

export const LF = 0x0a;
export const CR = 0x0d;

/** Never between CR and LF. */
const lastLineEnd = (chunk: Buffer): number => Math.max(chunk.lastIndexOf(LF), chunk.subarray(0, -1).lastIndexOf(CR));

/** Blocks that each end with a line end, or with another byte that `lastEnd` finds. */
export async function* wholeLines(
  name: string,
  chunks: AsyncIterable<Buffer>,
  lastEnd: (chunk: Buffer) => number = lastLineEnd,
): AsyncGenerator<Buffer> {
  let held: Buffer[] = [];
  let heldBytes = 0;
  for await (const chunk of chunks) {
    const cut = 1 + lastEnd(chunk);
    if (cut > 0) {
      yield Buffer.concat([...held, chunk.subarray(0, cut)]);
      held = [];
      heldBytes = 0;
    }
    held.push(chunk.subarray(cut));
    heldBytes += chunk.length - cut;
    if (heldBytes > LIMITS.rowBytes) throw faultIn(name, pastLimit(LIMITS.rowBytes, 'bytes on one line'));
  }
  if (heldBytes > 0) yield Buffer.concat([...held, Buffer.of(LF)]);
}

export const LINE_END = /\r\n?|\n/;

/** Calls back with each line, trimmed, and its number, for as long as `goOn` allows. */
export async function eachLine(
  name: string,
  chunks: AsyncIterable<Buffer>,
  onLine: (text: string, line: number) => void,
  goOn: () => boolean = () => true,
): Promise<void> {
  let line = 0;
  for await (const block of wholeLines(name, chunks)) {
    if (!goOn()) return;
    for (const text of block.toString().split(LINE_END).slice(0, -1)) onLine(text.trim(), ++line);
  }
}

const WORD = /"[^"]*"?|\S+/g;

/** The words of a line, with their quotes. `pattern` must be global. */
export function wordsOf(name: string, text: string, line: number, pattern = WORD): string[] {
  if (text.length <= LIMITS.rowCells) return text.match(pattern) ?? [];
  const words: string[] = [];
  for (const [word] of text.matchAll(pattern)) {
    if (words.push(word) > LIMITS.rowCells) throw faultAt(name, line, pastLimit(LIMITS.rowCells, 'cells in one row'));
  }
  return words;
}

export const unquote = (word: string): string => word.replaceAll(/^"|"$/g, '');
