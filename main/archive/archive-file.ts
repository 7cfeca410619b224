// What can be known of an archive, or done to it, without its passphrase.
import { closeSync, existsSync, openSync, readSync, statSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { explain } from '../system/faults.ts';
import { realPath, whenReleased } from '../system/files.ts';
import { PAGE_BYTES } from './cipher.ts';
import { connect } from './connection.ts';

export const EXTENSION = '.penumbra';

export const journalOf = (path: string): string => `${path}-journal`;
export const partialOf = (path: string): string => `${path}-partial`;
export const finishedMarkOf = (path: string): string => `${path}-finished`;

/** Tells one file from another, whatever either is called by now. Null if there is none at `path`. */
export function identityOf(path: string): string | null {
  const found = statSync(path, { bigint: true, throwIfNoEntry: false });
  if (!found) return null;
  // Windows lets nobody move an open file, and some of its drives number no files.
  return process.platform === 'win32' ? realPath(path) : `${found.dev}:${found.ino}`;
}

/** The identities of the archives that this process has open. */
export const openHere = new Set<string | null>();

export function readFirstPage(path: string): Buffer {
  // On POSIX, closing any descriptor of a file drops the process's lock on it.
  if (openHere.has(identityOf(path))) throw explain({ code: 'EBUSY' }, path);
  const page = Buffer.alloc(PAGE_BYTES);
  const descriptor = openSync(path, 'r');
  try {
    return page.subarray(0, readSync(descriptor, page));
  } finally {
    closeSync(descriptor);
  }
}

export const isEncrypted = (firstPage: Buffer): boolean => firstPage.toString('latin1', 0, 16) !== 'SQLite format 3\0';

/** Only where the journal is not needed: without its key, SQLite discards an encrypted one. */
export function refuseIfInUse(path: string): void {
  try {
    if (existsSync(path)) connect(path, null).close();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'SQLITE_BUSY') throw explain(error, path);
  }
}

/** Deletes one database and its journal, unless another process has it open. */
export async function deleteDatabase(path: string): Promise<void> {
  refuseIfInUse(path);
  for (const file of [path, journalOf(path)]) await whenReleased(() => rm(file, { force: true }));
}

export async function deleteArchive(path: string): Promise<void> {
  await deleteDatabase(path);
  await deleteDatabase(partialOf(path));
  await rm(finishedMarkOf(path), { force: true });
}
