import { createHash, type Hash } from 'node:crypto';
import { createReadStream, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { LIMITS } from '../../../shared/import/limits.ts';
import { faultIn, pastLimit } from '../faults.ts';
import { CHUNK_BYTES } from './byte-stream.ts';

export interface FolderFile {
  /** Within the folder, with forward slashes. */
  path: string;
  onDisk: string;
  size: number;
}

/** The files below a folder, in one order on every system. Hidden files, audits and links to folders are left out. */
export function listFolder(name: string, root: string): FolderFile[] {
  const files: FolderFile[] = [];
  function walk(prefix: string): void {
    for (const entry of readdirSync(join(root, prefix), { withFileTypes: true })) {
      if (/^\.|\.penumbra$/.test(entry.name)) continue;
      const path = prefix + entry.name;
      const onDisk = join(root, path);
      const stats = statSync(onDisk);
      if (entry.isDirectory()) walk(`${path}/`);
      else if (stats.isFile()) files.push({ path, onDisk, size: stats.size });
      if (files.length > LIMITS.files) throw faultIn(name, pastLimit(LIMITS.files, 'files'));
    }
  }
  walk('');
  return files.sort((a, b) => (a.path < b.path ? -1 : 1));
}

/** A stream for each of many small files would take longer than reading them. */
export const chunksOnDisk = (path: string, size: number): AsyncIterable<Buffer> | Iterable<Buffer> =>
  size > 0 && size <= CHUNK_BYTES ? [readFileSync(path)] : createReadStream(path, { highWaterMark: CHUNK_BYTES });

/** A folder's hash takes in each file's path and size, then its bytes. */
export const hashName = (hash: Hash, { path, size }: FolderFile): Hash => hash.update(`${path}\0${size}\0`);

/** The SHA-256 that the ledger records for a file or a folder. */
export async function sha256Of(path: string): Promise<string> {
  const hash = createHash('sha256');
  const stats = statSync(path);
  for (const file of stats.isDirectory() ? listFolder(path, path) : [{ path, onDisk: path, size: stats.size }]) {
    if (stats.isDirectory()) hashName(hash, file);
    for await (const chunk of chunksOnDisk(file.onDisk, file.size)) hash.update(chunk);
  }
  return hash.digest('hex');
}
