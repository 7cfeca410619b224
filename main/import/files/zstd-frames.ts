// Some releases of Node, 24.18 among them, stop after the first Zstandard frame and accept one that is cut short. Either
// would lose rows in silence, so the frames are marked out here (RFC 8878, 3.1) and Node decodes one at a time.
import { CHUNK_BYTES, type ByteStream } from './byte-stream.ts';

const MAGIC = 0xfd2f_b528;
/** Any last four bits. */
const SKIPPABLE_MAGIC = 0x184d_2a50;
const REPEATED_BYTE_BLOCK = 1;

/** Read each frame to its end before asking for the next. */
export async function* zstdFrames(input: ByteStream): AsyncGenerator<AsyncIterable<Buffer>> {
  while ((await input.peek(1)).length > 0) {
    const start = await input.take(4);
    const magic = start.readUInt32LE();
    if (magic === MAGIC) yield frame(start, input);
    else if ((magic & ~15) === SKIPPABLE_MAGIC) await skip((await input.take(4)).readUInt32LE(), input);
    else throw new Error('Not a frame');
  }
}

async function skip(length: number, input: ByteStream): Promise<void> {
  for (let left = length; left > 0; left -= CHUNK_BYTES) await input.take(Math.min(left, CHUNK_BYTES));
}

async function* frame(magic: Buffer, input: ByteStream): AsyncGenerator<Buffer> {
  const descriptor = await input.take(1);
  const [flags] = descriptor;
  const isOneSegment = (flags >> 5) & 1;
  const windowBytes = 1 - isOneSegment;
  const dictionaryBytes = [0, 1, 2, 4][flags & 3];
  const sizeBytes = [isOneSegment, 2, 4, 8][flags >> 6];
  const checksumBytes = flags & 4;
  yield Buffer.concat([magic, descriptor, await input.take(windowBytes + dictionaryBytes + sizeBytes)]);

  for (let isLast = false; !isLast;) {
    const header = await input.take(3);
    const fields = header.readUIntLE(0, 3);
    isLast = (fields & 1) === 1;
    const contentBytes = ((fields >> 1) & 3) === REPEATED_BYTE_BLOCK ? 1 : fields >> 3;
    yield Buffer.concat([header, await input.take(contentBytes + (isLast ? checksumBytes : 0))]);
  }
}
