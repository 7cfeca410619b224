import { pipeline, Readable, type Transform } from 'node:stream';
import zlib from 'node:zlib';
import { LIMITS } from '../../../shared/import/limits.ts';
import { InputError } from '../../../shared/input-error.ts';
import { faultIn } from '../faults.ts';
import { ByteStream, CHUNK_BYTES, slices } from './byte-stream.ts';
import { zstdFrames } from './zstd-frames.ts';

/** Told of every unpacked byte; it throws once a file has expanded past the limit. */
export type Meter = (bytes: number) => void;

export function expansionMeter(name: string, packedBytes: () => number): Meter {
  let unpacked = 0;
  return (bytes) => {
    unpacked += bytes;
    if (unpacked <= Math.max(LIMITS.freeExpansionBytes, LIMITS.expansion * packedBytes())) return;
    throw faultIn(
      name,
      `it unpacks to over ${LIMITS.expansion} times its size, which is the limit. If you trust it, unpack it first.`,
    );
  };
}

type Decompressor = (input: ByteStream, meter: Meter) => AsyncIterable<Buffer>;

export async function* metered(chunks: AsyncIterable<Uint8Array>, meter: Meter): AsyncGenerator<Buffer> {
  for await (const chunk of chunks) {
    meter(chunk.length);
    yield Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length);
  }
}

/** A failure reaches whoever reads the result, so the callback has nothing to do. */
const through = (input: AsyncIterable<Buffer>, transform: Transform): Transform =>
  pipeline(Readable.from(input), transform, () => {});

/** This decoder ignores back-pressure and works inside `write`, so it is metered as it goes. */
async function* bunzip(input: ByteStream, meter: Meter): AsyncGenerator<Buffer> {
  const { default: unbzip2 } = await import('unbzip2-stream');
  const ready: Buffer[] = [];
  const decoder = unbzip2();
  decoder.on('data', (block: Buffer) => {
    meter(block.length);
    ready.push(block);
  });
  decoder.on('error', (error: unknown) => {
    throw error;
  });
  for await (const chunk of input) {
    decoder.write(chunk);
    yield* ready.splice(0);
  }
  decoder.end();
  yield* ready;
}

async function* unzstd(input: ByteStream, meter: Meter): AsyncGenerator<Buffer> {
  for await (const frame of zstdFrames(input)) yield* metered(through(frame, zlib.createZstdDecompress()), meter);
}

async function* unxz(input: ByteStream, meter: Meter): AsyncGenerator<Buffer> {
  const { default: xz } = await import('xz-decompress');
  yield* metered(new xz.XzReadableStream(Readable.toWeb(Readable.from(input))), meter);
}

const DECOMPRESSORS: [signature: RegExp, Decompressor][] = [
  [/^1f8b/, (input, meter) => metered(through(input, zlib.createGunzip({ chunkSize: CHUNK_BYTES })), meter)],
  [/^(?:28b52ffd|5.2a4d18)/, unzstd],
  [/^425a683.(?:314159|177245)/, bunzip],
  [/^fd377a585a00/, unxz],
];

const PACKED_SLICE_BYTES = 1 << 15;

/** Null if the bytes are not compressed. Each stretch is held to the limit, so a large file is refused as early as a small one. */
export function decompressed(name: string, head: Buffer, input: ByteStream, meter: Meter): ByteStream | null {
  const signature = head.toString('hex', 0, 8);
  const decompress = DECOMPRESSORS.find(([pattern]) => pattern.test(signature))?.[1];
  if (!decompress) return null;
  let packed = 0;
  async function* counted(): AsyncGenerator<Buffer> {
    for await (const chunk of input) {
      for (const slice of slices(chunk, PACKED_SLICE_BYTES)) {
        packed += slice.length;
        yield slice;
      }
    }
  }
  const ownMeter = expansionMeter(name, () => packed);
  const plain = decompress(new ByteStream(counted()), (bytes) => {
    ownMeter(bytes);
    meter(bytes);
  });
  return new ByteStream(orDamaged(name, plain));
}

export const damaged = (name: string, error?: unknown): InputError =>
  error instanceof InputError
    ? error
    : faultIn(name, 'it is damaged, cut short or locked with a password. Get a fresh copy, or unpack it first.');

/** Turns the failures of a library that unpacks into a message for the user. */
export async function* orDamaged<Item>(name: string, items: AsyncIterable<Item>): AsyncGenerator<Item> {
  try {
    yield* items;
  } catch (error) {
    throw damaged(name, error);
  }
}
