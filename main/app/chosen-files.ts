import { randomUUID } from 'node:crypto';
import { basename } from 'node:path';
import type { ChosenFile, Draft } from '../../shared/api.ts';
import { InputError } from '../../shared/input-error.ts';
import type { Source } from '../import/source.ts';

export const fileSource = (path: string): Source => ({ name: basename(path), path });

/** A token works only for what it was given for, so that an input file can never be deleted as an archive. */
type Purpose = 'input' | 'archive' | 'folder';

/** The files that the user chose, behind the tokens that the page knows them by. */
export class ChosenFiles {
  #byToken = new Map<string, { purpose: Purpose; source: Source }>();
  #draft: Draft | null = null;

  add(purpose: Purpose, source: Source): ChosenFile {
    const token = randomUUID();
    this.#byToken.set(token, { purpose, source });
    return { token, name: source.name };
  }

  /** A path keeps its token. */
  addPath(purpose: Purpose, path: string): ChosenFile {
    for (const [token, { source, ...known }] of this.#byToken) {
      if (known.purpose === purpose && 'path' in source && source.path === path) return { token, name: source.name };
    }
    return this.add(purpose, fileSource(path));
  }

  /** A renamed archive keeps its token, and any token of a file that had the new name before is void. */
  movePath(from: string, to: string): void {
    for (const [token, { purpose, source }] of this.#byToken) {
      if (purpose !== 'archive' || !('path' in source)) continue;
      if (source.path === from) this.#byToken.set(token, { purpose, source: fileSource(to) });
      else if (source.path === to) this.#byToken.delete(token);
    }
  }

  input(token: string): Source {
    return this.#find('input', token);
  }

  path(purpose: 'archive' | 'folder', token: string): string {
    const source = this.#find(purpose, token);
    if (!('path' in source)) throw new Error('An upload has no path.');
    return source.path;
  }

  get draft(): Draft | null {
    return this.#draft;
  }

  keepDraft(draft: Draft): void {
    // A draft that arrives after a lock must not outlive it.
    const isAtHand = draft.files.every(({ token }) => this.#byToken.get(token)?.purpose === 'input');
    this.#draft = isAtHand ? draft : null;
  }

  /** Frees uploads, which are held in memory, and the choices made about them. */
  forgetInputs(): void {
    this.#draft = null;
    for (const [token, { purpose }] of this.#byToken) if (purpose === 'input') this.#byToken.delete(token);
  }

  #find(purpose: Purpose, token: string): Source {
    const found = this.#byToken.get(token);
    if (found?.purpose !== purpose) throw new InputError('That file is no longer at hand. Choose it again.');
    return found.source;
  }
}
