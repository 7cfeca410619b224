// SQLite notices no change within a value, so without these a flipped bit in a plain archive would change a number.
import { damagedArchive } from '../system/faults.ts';
import type { Database } from './connection.ts';

export function seal(db: Database, name: string, text: string): void {
  db.prepare('INSERT OR REPLACE INTO checksums VALUES (?, sha256(?))').run(name, text);
}

/** Forgets the checksums whose names fit a GLOB pattern. */
export function unseal(db: Database, pattern: string): void {
  db.prepare('DELETE FROM checksums WHERE name GLOB ?').run(pattern);
}

export const countSealed = (db: Database, pattern: string): number =>
  db.prepare<[string], number>('SELECT count(*) FROM checksums WHERE name GLOB ?').pluck().get(pattern) ?? 0;

export const isSound = (db: Database, name: string, text: string): boolean =>
  db.prepare('SELECT 1 FROM checksums WHERE name = ? AND sha256 = sha256(?)').get(name, text) !== undefined;

export function parseSealed<T>(db: Database, name: string, json: string | undefined): T {
  if (json === undefined || !isSound(db, name, json)) throw damagedArchive(db.name);
  return JSON.parse(json);
}
