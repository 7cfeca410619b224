import { readdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { EXTENSION, journalOf, refuseIfInUse } from './archive-file.ts';
import { settleDraft } from './draft.ts';

/** Version 0.1.0 marked a journal as spent by zeroing its start, and left the old pages after it. */
async function dropSpentJournal(path: string): Promise<void> {
  if ((await readFile(journalOf(path)))[0]) return;
  refuseIfInUse(path);
  await rm(journalOf(path));
}

/** Clears away the side files that killed processes left in a folder. Those in use, or still needed, stay. */
export async function sweep(folder: string): Promise<void> {
  const names = await readdir(folder).catch(() => []);
  const archives = names.flatMap((name) => /^(.*)-(journal|partial|finished)$/.exec(name)?.[1] ?? []);
  const paths = [...new Set(archives)].filter((name) => name.endsWith(EXTENSION)).map((name) => join(folder, name));
  await Promise.allSettled(paths.flatMap((path) => [settleDraft(path), dropSpentJournal(path)]));
}
