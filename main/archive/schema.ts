import { InputError } from '../../shared/input-error.ts';
import { damagedArchive } from '../system/faults.ts';
import type { Database } from './connection.ts';
import { erasing } from './erase.ts';

/** "PNMB". */
const APPLICATION_ID = 0x504e4d42;

/** Migration n makes format n + 1. A released migration never changes: see docs/archive-format.md. */
const MIGRATIONS = [
  `CREATE TABLE documents (name TEXT PRIMARY KEY, json TEXT NOT NULL) STRICT;
   CREATE TABLE chunks (
     array TEXT NOT NULL, start INTEGER NOT NULL, bytes BLOB NOT NULL, PRIMARY KEY (array, start)
   ) STRICT;
   CREATE TABLE runs (
     id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, note TEXT NOT NULL, started_at TEXT NOT NULL,
     version TEXT NOT NULL, settings TEXT NOT NULL, complete INTEGER NOT NULL, verdict TEXT, result TEXT NOT NULL
   ) STRICT;
   CREATE TABLE units (
     run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, key TEXT NOT NULL, json TEXT NOT NULL,
     PRIMARY KEY (run, key)
   ) STRICT;`,
  `CREATE TABLE checksums (name TEXT PRIMARY KEY, sha256 TEXT NOT NULL) STRICT;
   INSERT INTO checksums
     SELECT 'documents/' || name, sha256(json) FROM documents UNION ALL
     SELECT 'runs/' || id, sha256(json_array(name, note, started_at, version, settings, complete, verdict)) FROM runs
     UNION ALL SELECT 'results/' || id, sha256(result) FROM runs UNION ALL
     SELECT 'units/' || run || '/' || key, sha256(json) FROM units;`,
];

const CANNOT_WRITE = /^SQLITE_(READONLY|CANTOPEN|FULL|IOERR_WRITE)/;

export const notAnArchive = (path: string): InputError =>
  new InputError(`${path} is not a Penumbra archive. To audit a network's own files, import them first.`);

function migrate(db: Database, from: number): void {
  // Format 1 could keep traces of deleted runs.
  erasing(db, ['runs', 'units'], () => {
    for (const migration of MIGRATIONS.slice(from)) db.exec(migration);
    db.pragma(`user_version = ${MIGRATIONS.length}`);
  });
}

export function createSchema(db: Database): void {
  db.pragma(`application_id = ${APPLICATION_ID}`);
  migrate(db, 0);
}

/** Refuses a foreign or newer file, and brings an older one up to date. */
export function adoptSchema(db: Database): void {
  if (db.pragma('application_id', { simple: true }) !== APPLICATION_ID) throw notAnArchive(db.name);
  const format = db.pragma('user_version', { simple: true }) as number;
  if (format > MIGRATIONS.length) {
    throw new InputError(`${db.name} was saved by a newer Penumbra (format ${format}). Update Penumbra to open it.`);
  }
  if (format < 1) throw damagedArchive(db.name);
  try {
    if (format < MIGRATIONS.length) migrate(db, format);
  } catch (error) {
    if (!CANNOT_WRITE.test(String((error as NodeJS.ErrnoException).code))) throw error;
    // It can still be read, with the new tables in memory. A write would leave them behind.
    for (const migration of MIGRATIONS.slice(format))
      db.exec(migration.replaceAll('CREATE TABLE', 'CREATE TEMP TABLE'));
    db.pragma('query_only = ON');
  }
}
