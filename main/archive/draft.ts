// A whole archive is written beside its place, as a draft, and then renamed.
import { existsSync, renameSync, rmSync } from 'node:fs';
import { open, writeFile } from 'node:fs/promises';
import { InputError } from '../../shared/input-error.ts';
import { explain } from '../system/faults.ts';
import { whenReleased } from '../system/files.ts';
import { deleteDatabase, finishedMarkOf, journalOf, partialOf } from './archive-file.ts';
import type { Key } from './cipher.ts';
import { connect, type Database } from './connection.ts';
import { createSchema } from './schema.ts';

export type Fill = (db: Database) => Promise<void>;

export function refuseExisting(path: string): void {
  if (existsSync(path)) throw new InputError(`${path} already exists. Choose another name, or delete that audit.`);
}

/** Until the draft is renamed nothing at `path` changes, so the draft needs no journal. */
export async function writeDraft(path: string, key: Key | null, fill: Fill): Promise<void> {
  const draft = partialOf(path);
  await writeFile(draft, '', { flag: 'wx', mode: 0o600 });
  try {
    await fillDraft(draft, key, fill);
  } catch (error) {
    await deleteDatabase(draft);
    throw error;
  }
}

async function fillDraft(draft: string, key: Key | null, fill: Fill): Promise<void> {
  const file = await open(draft, 'r+');
  try {
    const db = connect(draft, key, { draft: true });
    try {
      createSchema(db);
      await fill(db);
      // One flush at the end, off the main thread.
      await file.sync();
    } finally {
      db.close();
    }
  } finally {
    await file.close();
  }
}

/** Gives a closed database a name that no other file has. */
export function moveDatabase(from: string, to: string): void {
  refuseExisting(to);
  // SQLite would apply the journal of an earlier archive of this name to the new one.
  rmSync(journalOf(to), { force: true });
  renameSync(from, to);
}

/** An import can take an hour, so one that cannot be put in its place is kept, and marked as finished. */
export async function installImport(path: string): Promise<void> {
  try {
    await whenReleased(() => moveDatabase(partialOf(path), path));
  } catch (error) {
    await writeFile(finishedMarkOf(path), '', { mode: 0o600 });
    throw new InputError(
      `${(explain(error, path) as Error).message} The finished import is kept as ${partialOf(path)}. ` +
        'Rename that file, so that it ends in .penumbra, and open it.',
    );
  }
}

/** Deletes a draft that a killed process left. One that is still being written is locked, and is refused. */
export async function settleDraft(path: string): Promise<void> {
  if (existsSync(finishedMarkOf(path)) && existsSync(partialOf(path))) await installImport(path);
  else await deleteDatabase(partialOf(path));
  rmSync(finishedMarkOf(path), { force: true });
}
