import type { Database } from './connection.ts';

/**
 * Makes a change, in one transaction, so that nothing which it replaces or deletes stays in the file. `secure_delete`
 * alone misses the copies that a row left behind when it moved between pages, so the tables are written afresh.
 */
export function erasing(db: Database, tables: string[], change: () => void): void {
  // Or emptying `runs` would take the units along.
  db.pragma('foreign_keys = OFF');
  try {
    db.transaction(() => {
      change();
      for (const table of tables) {
        db.exec(`CREATE TEMP TABLE kept AS SELECT * FROM ${table}; DELETE FROM ${table};
                 INSERT INTO ${table} SELECT * FROM kept; DROP TABLE kept`);
      }
    })();
  } finally {
    db.pragma('foreign_keys = ON');
  }
}
