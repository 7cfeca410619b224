import { isUtf8 } from 'node:buffer';
import { pipeline, Readable } from 'node:stream';
import crc32 from 'crc-32';
import type yauzl from 'yauzl';
import { LIMITS } from '../../../shared/import/limits.ts';
import { faultIn, formatCount, pastLimit } from '../faults.ts';
import { ensureMemory } from '../store/memory.ts';
import { ByteStream } from './byte-stream.ts';
import { expansionMeter, metered, orDamaged, type Meter } from './decompress.ts';

export interface Member {
  path: string;
  bytes: ByteStream;
  onDisk?: string;
}

export const isTar = (head: Buffer): boolean => head.toString('latin1', 257, 262) === 'ustar' && head.includes(0);
export const isZip = (head: Buffer): boolean => /^504b(?:0304|0506)/.test(head.toString('hex', 0, 4));

export async function* tarMembers(name: string, input: ByteStream): AsyncGenerator<Member> {
  const { default: tar } = await import('tar-stream');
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
  open: () => ByteStream;
}

/** No name is ever used as a path, so yauzl need not refuse those that are unsafe as one, such as Dropbox's "/". */
const ZIP_OPTIONS = { autoClose: false, decodeStrings: false };
const UTF8_NAME = 0x800;

/** From a path or from memory. The caller closes it. */
export async function openZip(zip: string | Buffer): Promise<yauzl.ZipFile> {
  const { default: library } = await import('yauzl');
  return typeof zip === 'string' ? library.openPromise(zip, ZIP_OPTIONS) : library.fromBufferPromise(zip, ZIP_OPTIONS);
}

export async function listZip(name: string, file: yauzl.ZipFile, meter: Meter): Promise<ZipEntry[]> {
  async function* content(entry: yauzl.Entry): AsyncGenerator<Buffer> {
    expansionMeter(name, () => entry.compressedSize)(entry.uncompressedSize);
    let checksum = 0;
    for await (const chunk of metered(await file.openReadStreamPromise(entry), meter)) {
      checksum = crc32.buf(chunk, checksum);
      yield chunk;
    }
    if (checksum >>> 0 !== entry.crc32) throw new Error('Wrong checksum');
  }
  if (file.entryCount > LIMITS.files) throw faultIn(name, pastLimit(LIMITS.files, 'files'));
  const { default: library } = await import('yauzl');
  const entries: ZipEntry[] = [];
  for await (const entry of file.eachEntry()) {
    // Zips from macOS hold UTF-8 names without saying so.
    const flags = entry.generalPurposeBitFlag | (isUtf8(entry.fileNameRaw) ? UTF8_NAME : 0);
    const path = library.getFileNameLowLevel(flags, entry.fileNameRaw, entry.extraFields, false);
    if (path.endsWith('/')) continue;
    const open = (): ByteStream => new ByteStream(orDamaged(name, content(entry)));
    entries.push({ path, unpackedBytes: entry.uncompressedSize, open });
  }
  return entries;
}

/** Each is opened only when its turn comes. */
export function* zipMembers(entries: ZipEntry[]): Generator<Member> {
  for (const { path, open } of entries) yield { path, bytes: open() };
}
