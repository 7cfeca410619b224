import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { z } from 'zod';
import { EXTENSION } from '../archive/archive-file.ts';
import { realPath } from '../system/files.ts';
import { saveFile } from '../system/save-file.ts';

const MOST_RECENT = 10;

/** Not under Documents, which many computers copy to a cloud. */
export const defaultFolder = (): string => process.env.PENUMBRA_DIR ?? join(homedir(), 'Penumbra');

/** The archives in the audits folder, and those lately opened from elsewhere. It keeps their paths and nothing else. */
export class AuditList {
  #folder: string;
  #recentFile: string | undefined;
  #recent: string[];

  constructor(folder: string, recentFile?: string) {
    this.#folder = folder;
    this.#recentFile = recentFile;
    this.#recent = orNone(() =>
      recentFile ? z.array(z.string()).parse(JSON.parse(readFileSync(recentFile, 'utf8'))) : [],
    );
  }

  /** With links resolved. */
  paths(): string[] {
    const names = orNone(() => readdirSync(this.#folder)).filter((name) => name.endsWith(EXTENSION));
    const paths = [...names.map((name) => join(this.#folder, name)), ...this.#recent].filter(existsSync);
    return [...new Set(paths.map(realPath))];
  }

  isRecent(path: string): boolean {
    return this.#recent.includes(path);
  }

  async remember(path: string): Promise<void> {
    if (this.isRecent(path) || !this.paths().includes(path)) {
      await this.#save([path, ...this.#recent.filter((other) => other !== path)].slice(0, MOST_RECENT));
    }
  }

  async forget(path: string): Promise<void> {
    if (this.isRecent(path)) await this.#save(this.#recent.filter((other) => other !== path));
  }

  async #save(recent: string[]): Promise<void> {
    this.#recent = recent;
    // An audit must still open when the list cannot be saved.
    if (this.#recentFile) await saveFile(this.#recentFile, JSON.stringify(recent)).catch(() => undefined);
  }
}

/** A list that cannot be read is an empty one: it is only a convenience. */
export function orNone<T>(read: () => T[]): T[] {
  try {
    return read();
  } catch {
    return [];
  }
}
