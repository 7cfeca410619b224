import { randomUUID } from 'node:crypto';
import { statSync } from 'node:fs';
import { rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { explain } from './faults.ts';
import { whenReleased } from './files.ts';

/** Writes all of a file or none of it, for its owner alone. The caller has asked before replacing anything. */
export async function saveFile(path: string, content: string | Uint8Array): Promise<void> {
  const partial = join(dirname(path), `.penumbra-${randomUUID()}`);
  try {
    // A pipe or a device, such as /dev/null, must be written to and not replaced.
    if (statSync(path, { throwIfNoEntry: false })?.isFile() === false) return await writeFile(path, content);
    await writeFile(partial, content, { mode: 0o600, flag: 'wx', flush: true });
    await whenReleased(() => rename(partial, path));
  } catch (error) {
    await rm(partial, { force: true }).catch(() => undefined);
    throw explain(error, path);
  }
}
