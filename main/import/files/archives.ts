import { pipeline, Readable } from 'node:stream';
import crc32 from 'crc-32';
import tar from 'tar-stream';
import yauzl from 'yauzl';
import { LIMITS } from '../../../shared/import/limits.ts';
import { faultIn, formatCount } from '../faults.ts';
import { ensureMemory } from '../store/memory.ts';
import { ByteStream } from './byte-stream.ts';
import { metered, orDamaged, type Meter } from './decompress.ts';

export interface Member {
  path: string;
  bytes: ByteStream;
}

export const isTar = (head: Buffer): boolean => head.toString('latin1', 257, 262) === 'ustar' && head.includes(0);
export const isZip = (head: Buffer): boolean => /^504b(?:0304|0506)/.test(head.toString('hex', 0, 4));

export async function* tarMembers(name: string, input: ByteStream): AsyncGenerator<Member> {
  const extract = tar.extract();
  pipeline(Readable.from(input), extract, () => {});
  for await (const entry of extract) {
    const bytes = new ByteStream(orDamaged(name, entry as AsyncIterable<Buffer>));
    if (entry.header.type === 'file') yield { path: entry.header.name, bytes };
    await bytes.drain();
  }
}

export async function holdInMemory(
  name: string,
  input: ByteStream,
  mostBytes: number = LIMITS.zipBytes,
): Promise<Buffer> {
  const parts: Buffer[] = [];
  let size = 0;
  for await (const chunk of input) {
    parts.push(chunk);
    size += chunk.length;
    if (size > mostBytes) {
      throw faultIn(name, `it is over the limit of ${formatCount(mostBytes)} bytes for its kind. Unpack or split it.`);
    }
  }
  ensureMemory(size);
  return Buffer.concat(parts);
}

export interface ZipEntry {
  path: string;
  unpackedBytes: number;
  open(meter: Meter): ByteStream;
}

/** From a path or from memory. The caller closes it. */
export const openZip = (zip: string | Buffer): Promise<yauzl.ZipFile> =>
  typeof zip === 'string' ? yauzl.openPromise(zip, { autoClose: false }) : yauzl.fromBufferPromise(zip);

export async function listZip(name: string, file: yauzl.ZipFile): Promise<ZipEntry[]> {
  async function* content(entry: yauzl.Entry, meter: Meter): AsyncGenerator<Buffer> {
    let checksum = 0;
    for await (const chunk of metered(await file.openReadStreamPromise(entry), meter)) {
      checksum = crc32.buf(chunk, checksum);
      yield chunk;
    }
    if (checksum >>> 0 !== entry.crc32) throw new Error('Wrong checksum');
  }
  const entries: ZipEntry[] = [];
  for await (const entry of file.eachEntry()) {
    if (entry.fileName.endsWith('/')) continue;
    const open = (meter: Meter): ByteStream => new ByteStream(orDamaged(name, content(entry, meter)));
    entries.push({ path: entry.fileName, unpackedBytes: entry.uncompressedSize, open });
  }
  return entries;
}
