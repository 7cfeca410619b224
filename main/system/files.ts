// File-system calls that Node's own get wrong, or give up on too soon, on Windows.
import { existsSync, realpathSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';

/** The one spelling of a path. Node's default `realpathSync` keeps short names, mapped drives and letter case. */
export const realPath = (path: string): string => realpathSync.native(path);

/** A recursive `mkdir` fails on the root of a drive, although it is there. */
export async function makeFolder(path: string): Promise<void> {
  if (!existsSync(path)) await mkdir(path, { recursive: true, mode: 0o700 });
}

const HELD = ['EPERM', 'EACCES', 'EBUSY'];
/** About 20 seconds in all. */
const WAITS_MS = [10, 30, 100, 300, 600, ...Array<number>(19).fill(1000)];

/** Windows refuses to rename or delete a file while a virus scanner or an indexer reads it, as they do every new file. */
export async function whenReleased(change: () => void | Promise<void>): Promise<void> {
  for (const wait of process.platform === 'win32' ? WAITS_MS : []) {
    try {
      return await change();
    } catch (error) {
      if (!HELD.includes(String((error as NodeJS.ErrnoException).code))) throw error;
      await sleep(wait);
    }
  }
  return change();
}
