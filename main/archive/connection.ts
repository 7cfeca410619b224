import { createHash } from 'node:crypto';
import { createRequire } from 'node:module';
import type Sqlite from 'better-sqlite3';
import type { Key } from './cipher.ts';

export type Database = Sqlite.Database;

/** Opens an existing file and locks it against every other process until it is closed. A draft has no journal. */
export function connect(path: string, key: Key | null, { draft = false } = {}): Database {
  // Loaded on first use, since `audit` stores nothing.
  const Connection: typeof Sqlite = createRequire(import.meta.filename)('better-sqlite3');
  const db = new Connection(path, { fileMustExist: true, timeout: 0 });
  try {
    if (key) {
      db.pragma("cipher = 'sqlcipher'");
      db.pragma('legacy = 4');
      db.key(Buffer.concat([Buffer.from('raw:'), key.secret, key.salt]));
    }
    if (draft) db.exec('PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF');
    // In this order an interrupted write is undone, and its journal closed, before the lock becomes a lasting one.
    db.exec('BEGIN EXCLUSIVE; PRAGMA locking_mode = EXCLUSIVE; COMMIT');
    // Under a lasting lock SQLite keeps its journal between writes, with the pages as they were before.
    db.pragma('journal_size_limit = 0');
    // Temporary files would not be encrypted.
    db.pragma('temp_store = MEMORY');
    db.pragma('secure_delete = ON');
    db.pragma('trusted_schema = OFF');
    db.function('sha256', { deterministic: true }, (text) => createHash('sha256').update(String(text)).digest('hex'));
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}
