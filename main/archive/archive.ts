import { renameSync, rmSync } from 'node:fs';
import { setImmediate as yieldTurn } from 'node:timers/promises';
import { InputError } from '../../shared/input-error.ts';
import { explain, PassphraseError } from '../system/faults.ts';
import { realPath, whenReleased } from '../system/files.ts';
import {
  deleteDatabase,
  identityOf,
  isEncrypted,
  journalOf,
  openHere,
  partialOf,
  readFirstPage,
} from './archive-file.ts';
import { findKey, isPassphraseOf, newKey, PAGE_BYTES, type Key } from './cipher.ts';
import { connect, type Database } from './connection.ts';
import { installImport, moveDatabase, refuseExisting, settleDraft, writeDraft, type Fill } from './draft.ts';
import { adoptSchema, notAnArchive } from './schema.ts';

export { refuseExisting };

/** An open archive, locked against other processes. */
export class Archive {
  #path: string;
  #key: Key | null;
  #identity: string | null = null;
  #db: Database;

  private constructor(path: string, key: Key | null) {
    this.#path = realPath(path);
    this.#key = key;
    this.#db = this.#connect();
  }

  #connect(): Database {
    const db = connect(this.#path, this.#key);
    try {
      dropSpentJournal(this.#path);
      adoptSchema(db);
    } catch (error) {
      db.close();
      throw error;
    }
    this.#identity = identityOf(this.#path);
    openHere.add(this.#identity);
    return db;
  }

  #disconnect(): void {
    if (this.#db.open) openHere.delete(this.#identity);
    this.#db.close();
  }

  /** Asks for the passphrase only if the file is encrypted. */
  static async open(path: string, askPassphrase: () => Promise<string | undefined>): Promise<Archive> {
    try {
      const firstPage = readFirstPage(path);
      if (firstPage.length < PAGE_BYTES) throw notAnArchive(path);
      const archive = new Archive(path, isEncrypted(firstPage) ? await unlock(path, firstPage, askPassphrase) : null);
      // An interrupted change of passphrase leaves a copy, in which a run would outlive its deletion.
      await settleDraft(archive.path).catch(() => undefined);
      return archive;
    } catch (error) {
      throw explain(error, path);
    }
  }

  /** All or nothing: the file appears only once `fill` has finished. A null passphrase leaves it unencrypted. */
  static async create(path: string, passphrase: string | null, fill: Fill): Promise<Archive> {
    try {
      await settleDraft(path);
      refuseExisting(path);
      const key = passphrase === null ? null : await newKey(passphrase);
      await writeDraft(path, key, fill);
      await installImport(path);
      return new Archive(path, key);
    } catch (error) {
      throw explain(error, path);
    }
  }

  get path(): string {
    return this.#path;
  }

  get encrypted(): boolean {
    return this.#key !== null;
  }

  get #moved(): InputError | null {
    if (identityOf(this.#path) === this.#identity) return null;
    return new InputError(
      `${this.#path} was renamed, moved or deleted while it was open, so Penumbra cannot change it. ` +
        'Close the audit, and open it under its new name.',
    );
  }

  /** Runs queries, and puts any failure of the disk into words. */
  use<T>(queries: (db: Database) => T): T {
    // The journal of a moved file would lie under the old name, where nothing finds it after a crash.
    const moved = this.#moved;
    try {
      if (moved) this.#db.pragma('query_only = ON');
      return queries(this.#db);
    } catch (error) {
      throw moved ?? explain(error, this.#path);
    }
  }

  async checkPassphrase(passphrase: string | null): Promise<void> {
    if (this.#key && !(await isPassphraseOf(this.#key, passphrase ?? ''))) {
      throw new PassphraseError('That is not the current passphrase.');
    }
  }

  /** Copies every row under a new key and salt, so that a kill leaves either the old archive or the new one. */
  async changePassphrase(passphrase: string): Promise<void> {
    const key = await newKey(passphrase);
    const draft = partialOf(this.#path);
    try {
      await settleDraft(this.#path);
      await writeDraft(this.#path, key, (db) => copyRows(this.#db, db));
      await this.#whileClosed(() => {
        renameSync(draft, this.#path);
        this.#key?.secret.fill(0);
        this.#key = key;
      }).catch(async (error) => {
        await deleteDatabase(draft);
        throw error;
      });
    } catch (error) {
      throw explain(error, this.#path);
    }
  }

  async rename(path: string): Promise<void> {
    await this.#whileClosed(() => {
      // Where letter case does not count, the file that has the new name may be this one.
      if (identityOf(path) === this.#identity) renameSync(this.#path, path);
      else moveDatabase(this.#path, path);
      this.#path = realPath(path);
    }).catch((error) => Promise.reject(explain(error, path)));
  }

  /** Windows cannot rename or replace an open file. Between attempts the archive is open again. */
  #whileClosed(change: () => void): Promise<void> {
    return whenReleased(() => {
      const moved = this.#moved;
      if (moved) throw moved;
      this.#disconnect();
      try {
        change();
      } finally {
        this.#db = this.#connect();
      }
    });
  }

  close(): void {
    this.#disconnect();
    this.#key?.secret.fill(0);
  }
}

/** Once the archive is locked, any journal beside it is a spent one. */
function dropSpentJournal(path: string): void {
  try {
    rmSync(journalOf(path), { force: true });
  } catch {
    // An archive in a read-only folder must still open.
  }
}

async function unlock(path: string, firstPage: Buffer, ask: () => Promise<string | undefined>): Promise<Key> {
  // Ciphertext holds nearly every byte value; text and most other files do not.
  if (new Set(firstPage).size < 240) throw notAnArchive(path);
  const passphrase = await ask();
  if (passphrase === undefined) throw new PassphraseError('This audit needs its passphrase.');
  const key = await findKey(firstPage, passphrase);
  if (key) return key;
  throw new PassphraseError(
    `Wrong passphrase for ${path}. If you are sure of it, the file is damaged or is not a Penumbra archive. ` +
      'A lost passphrase cannot be recovered.',
  );
}

async function copyRows(from: Database, to: Database): Promise<void> {
  // In the order of creation, so that a row comes after those it refers to.
  const tables = to.prepare<[], string>(
    "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'",
  );
  for (const table of tables.pluck().all()) {
    const select = from.prepare<[number], unknown[]>(`SELECT * FROM ${table} WHERE rowid = ?`).raw();
    const insert = to.prepare(`INSERT INTO ${table} VALUES (${select.columns().map(() => '?')})`);
    for (const row of from.prepare<[], number>(`SELECT rowid FROM ${table} ORDER BY rowid`).pluck().all()) {
      insert.run(select.get(row));
      await yieldTurn();
    }
  }
}
