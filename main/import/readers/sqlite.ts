import { statSync } from 'node:fs';
import { createRequire } from 'node:module';
import type Sqlite from 'better-sqlite3';
import { InputError } from '../../../shared/input-error.ts';
import { faultIn } from '../faults.ts';
import { holdInMemory } from '../files/archives.ts';
import { Records } from './graph-tables.ts';
import type { Input, Reading } from './reading.ts';
import { putValue } from './values.ts';

/** The header's two bytes that say whether changes go to a log first (sqlite.org/fileformat.html, 1.3.3). */
const WRITE_VERSION = 18;
const READ_VERSION = 19;
const WITHOUT_LOG = 1;

/** SQLite makes side files even to read a database that keeps a log, so such a one is read from a copy in memory. */
async function contentOf({ name, bytes, onDisk }: Input): Promise<string | Buffer> {
  const keepsLog = (await bytes.peek(READ_VERSION + 1))[READ_VERSION] !== WITHOUT_LOG;
  if (onDisk && !keepsLog) return onDisk;
  if (onDisk && statSync(`${onDisk}-wal`, { throwIfNoEntry: false })?.size) {
    throw faultIn(
      name,
      'its latest changes are still in the "-wal" file beside it. Close the program that uses it, or export a copy.',
    );
  }
  const copy = await holdInMemory(name, bytes);
  copy[WRITE_VERSION] = copy[READ_VERSION] = WITHOUT_LOG;
  return copy;
}

/** Views and virtual tables are left alone, since reading one runs whatever the file says. A row's number stands in for a line. */
function readTables(db: Sqlite.Database, input: Input, reading: Reading): void {
  const listing = "SELECT name FROM pragma_table_list WHERE type = 'table' AND name NOT GLOB 'sqlite_*' ORDER BY name";
  const filled = (db.prepare(listing).pluck().all() as string[])
    .map((name) => ({
      name,
      query: db
        .prepare(`SELECT * FROM "${name.replaceAll('"', '""')}"`)
        .raw()
        .safeIntegers(),
    }))
    .filter(({ query }) => query.get() !== undefined);
  if (filled.length === 0) throw faultIn(input.name, 'every table is empty. Export it again.');

  for (const { name, query } of filled) {
    const table = reading.addTable(input, 'sqlite', filled.length > 1 ? name : undefined);
    const records = new Records(table, reading.cells, null, []);
    const positions = query.columns().map((column) => records.field(column.name));
    for (const row of query.iterate() as Iterable<unknown[]>) {
      const record = records.open(table.rows + 1);
      row.forEach((value, at) => putValue(records, record, positions[at], value));
      records.close(record);
      if (table.rows % 10_000 === 0 && !reading.wantsMore(table)) break;
    }
  }
}

export async function readSqlite(input: Input, reading: Reading): Promise<void> {
  // Loaded on first use, since few imports need it.
  const Connection: typeof Sqlite = createRequire(import.meta.filename)('better-sqlite3');
  let db: Sqlite.Database | undefined;
  try {
    const content = await contentOf(input);
    db = new Connection(content, { readonly: true, timeout: 0 });
    // SQLite reads the missing end of a last page as zeros.
    const size = typeof content === 'string' ? statSync(content).size : content.length;
    if (size % Number(db.pragma('page_size', { simple: true })) !== 0) throw new Error('Cut short');
    db.exec('PRAGMA trusted_schema = OFF; PRAGMA temp_store = MEMORY; PRAGMA cell_size_check = ON');
    readTables(db, input, reading);
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw faultIn(
      input.name,
      'the database is damaged, cut short or in use. Close the program that uses it, or get a fresh copy.',
    );
  } finally {
    db?.close();
  }
}
