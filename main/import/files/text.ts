import { isAscii } from 'node:buffer';
import { TextDecoder } from 'node:util';
import { analyse } from 'chardet';
import { LIMITS } from '../../../shared/import/limits.ts';
import { faultIn, pastLimit } from '../faults.ts';

export const LF = 0x0a;
export const CR = 0x0d;

const SAMPLE_BYTES = 8192;

/** Of chardet's candidates we accept Unicode only: its guesses among the 8-bit code pages need prose to be right. */
function encodingOf(chunk: Buffer): string {
  const from = chunk.findIndex((byte) => byte === 0 || byte > 0x7f) & ~1;
  const matches = analyse(chunk.subarray(from, from + SAMPLE_BYTES));
  const unicode = matches.find(
    ({ name, confidence }) => name === 'UTF-8' || (name.startsWith('UTF-16') && confidence > 50),
  );
  return unicode?.name ?? 'windows-1252';
}

/** Plain ASCII is the same in UTF-8 and Windows-1252, so the question waits for the first chunk that is not. */
export async function* toUtf8(name: string, chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let decoder: TextDecoder | undefined;
  const decode = (chunk?: Buffer): Buffer => {
    try {
      return Buffer.from(decoder?.decode(chunk, { stream: chunk !== undefined }) ?? '');
    } catch {
      throw faultIn(name, `it starts as ${decoder?.encoding} text but does not stay so. Save it again as UTF-8.`);
    }
  };
  for await (const chunk of chunks) {
    if (!decoder && isAscii(chunk) && !chunk.includes(0)) {
      yield chunk;
      continue;
    }
    decoder ??= new TextDecoder(encodingOf(chunk), { fatal: true });
    yield decode(chunk);
  }
  yield decode();
}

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
