import { createHash } from 'node:crypto';
import { statSync } from 'node:fs';
import type { Ledger } from '../../../shared/import/ledger.ts';
import { InputError } from '../../../shared/input-error.ts';
import type { Progress } from '../../../shared/progress.ts';
import { faultIn } from '../faults.ts';
import type { Reading } from '../readers/reading.ts';
import type { Source } from '../source.ts';
import type { Member } from './archives.ts';
import { ByteStream, slices } from './byte-stream.ts';
import { expansionMeter } from './decompress.ts';
import { chunksOnDisk, hashName, listFolder, type FolderFile } from './folder.ts';
import { Intake } from './intake.ts';
import { unpack, unpackMembers } from './unpack.ts';

const SYSTEM_FAULTS = new Map([
  ['ENOENT', 'there is no such file. Check its name and folder.'],
  ['EACCES', 'you are not allowed to read it. Check its permissions.'],
  ['EBUSY', 'another program has locked it. Close it there and try again.'],
]);

function unreadable(name: string, error: unknown): InputError {
  if (error instanceof InputError) return error;
  const { code = 'unknown cause' } = error as NodeJS.ErrnoException;
  return faultIn(name, SYSTEM_FAULTS.get(code) ?? `it cannot be read (${code}). Copy it to this machine first.`);
}

/** `files` is set for a folder. */
function measure(source: Source): { size: number; files?: FolderFile[] } {
  if ('bytes' in source) return { size: source.bytes.length };
  try {
    const stats = statSync(source.path);
    if (!stats.isDirectory()) return { size: stats.size };
    const files = listFolder(source.name, source.path);
    return { size: files.reduce((sum, { size }) => sum + size, 0), files };
  } catch (error) {
    throw unreadable(source.name, error);
  }
}

async function* watched(
  name: string,
  open: () => AsyncIterable<Buffer> | Iterable<Buffer>,
  onChunk: (chunk: Buffer) => void,
): AsyncGenerator<Buffer> {
  try {
    for await (const chunk of open()) {
      onChunk(chunk);
      yield chunk;
    }
  } catch (error) {
    throw unreadable(name, error);
  }
}

/** Reads each source from start to end, hashing it on the way. */
export async function readSources(
  sources: readonly Source[],
  reading: Reading,
  onProgress: (progress: Progress) => void = () => {},
): Promise<Ledger['inputs']> {
  if (sources.length === 0) throw new InputError('There is no file to import. Give the people and their links.');
  const measures = sources.map(measure);
  const total = measures.reduce((sum, { size }) => sum + size, 1);
  const intake = new Intake(reading, sources.length);
  const inputs: Ledger['inputs'] = [];
  let done = 0;

  for (const [at, source] of sources.entries()) {
    const { name } = source;
    const { size, files } = measures[at];
    const hash = createHash('sha256');
    const before = done;
    const onChunk = (chunk: Buffer): void => {
      onProgress({ step: `Reading ${name}`, fraction: Math.min(1, done / total) });
      hash.update(chunk);
      done += chunk.length;
    };

    async function* opened(parts: Pick<FolderFile, 'path' | 'size'>[] | FolderFile[]): AsyncGenerator<Member> {
      for (const part of parts) {
        const isInFolder = 'onDisk' in part;
        if (isInFolder) hashName(hash, part);
        const path = isInFolder ? part.onDisk : part.path;
        const open = (): ReturnType<typeof chunksOnDisk> =>
          'bytes' in source ? slices(source.bytes) : chunksOnDisk(path, part.size);
        const chunks = watched(isInFolder ? `${name} › ${part.path}` : name, open, onChunk);
        const bytes = new ByteStream(chunks);
        try {
          // A pipe has no size, and cannot be read from its end.
          yield { path: part.path, bytes, onDisk: 'path' in source && part.size > 0 ? path : undefined };
          if (!reading.previewOnly) await bytes.drain();
        } finally {
          await chunks.return(undefined);
        }
      }
    }

    const unpacking = { intake, meter: expansionMeter(name, () => Math.max(done - before, size)), depth: 0 };
    if (files) await unpackMembers({ name, source: name }, opened(files), unpacking);
    else {
      for await (const file of opened([{ path: 'path' in source ? source.path : name, size }]))
        await unpack({ ...file, name, source: name }, unpacking);
    }
    inputs.push({ name, bytes: done - before, sha256: hash.digest('hex') });
  }
  await intake.end();
  return inputs;
}
