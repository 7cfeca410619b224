import type { Run, RunEntry } from '../../shared/api/state.ts';
import { InputError } from '../../shared/input-error.ts';
import type { RunResult } from '../../shared/results/run.ts';
import { upgradeResult, upgradeSettings } from '../../shared/upgrade.ts';
import type { Unit } from '../engine/units.ts';
import { publishResult } from '../publication/publish.ts';
import { VERSION } from '../system/build.ts';
import { damagedArchive } from '../system/faults.ts';
import { countSealed, isSound, parseSealed, seal, unseal } from './checksums.ts';
import type { Database } from './connection.ts';
import { erasing } from './erase.ts';
import { readDocument } from './network-store.ts';

/** Every column but the result, which is large and has a checksum of its own. */
const ENTRY = 'json_array(name, note, started_at, version, settings, complete, verdict)';

type Row = [
  name: string,
  note: string,
  startedAt: string,
  version: string,
  settings: string,
  complete: number,
  verdict: RunEntry['verdict'],
];

function selectFromRun(db: Database, id: number, column: string): string {
  const found = db.prepare<[number], string>(`SELECT ${column} FROM runs WHERE id = ?`).pluck().get(id);
  if (found === undefined) throw new InputError(`This audit has no run ${id}.`);
  return found;
}

function readEntry(db: Database, id: number): { entry: RunEntry; version: string } {
  const row = parseSealed<Row>(db, `runs/${id}`, selectFromRun(db, id, ENTRY));
  const [name, note, startedAt, version, settings, complete, verdict] = row;
  const status = complete ? 'complete' : 'stopped';
  return {
    entry: { id, name, note, startedAt, status, settings: upgradeSettings(JSON.parse(settings)), verdict },
    version,
  };
}

/** Checks the row first, or a change would put a good checksum on a damaged one. */
function updateEntry(db: Database, id: number, assignments: string, ...values: unknown[]): void {
  readEntry(db, id);
  db.prepare(`UPDATE runs SET ${assignments} WHERE id = ?`).run(...values, id);
  seal(db, `runs/${id}`, selectFromRun(db, id, ENTRY));
}

export function listRuns(db: Database): RunEntry[] {
  const ids = db.prepare<[], number>('SELECT id FROM runs ORDER BY id DESC').pluck().all();
  if (new Set(ids).size !== countSealed(db, 'runs/*')) throw damagedArchive(db.name);
  return ids.map((id) => readEntry(db, id).entry);
}

/** The result is stored as it was measured, and read as it may be published. `version` is of the Penumbra that ran it. */
export function readRun(db: Database, id: number): Run & { version: string } {
  const { entry, version } = readEntry(db, id);
  const result = parseSealed<RunResult>(db, `results/${id}`, selectFromRun(db, id, 'result'));
  // 0.1.0 also drew the people of imported files, if their links were ordered like the sample's.
  if (result.mixing?.picture && readDocument(db, 'ledger')) result.mixing.picture = null;
  return { ...entry, version, result: publishResult(upgradeResult(result)) };
}

export function addRun(db: Database, name: string, result: RunResult, settings: RunEntry['settings']): number {
  return db.transaction(() => {
    const json = JSON.stringify(result);
    const { lastInsertRowid } = db
      .prepare("INSERT INTO runs VALUES (NULL, ?, '', ?, ?, ?, 0, NULL, ?)")
      .run(name, new Date().toISOString(), VERSION, JSON.stringify(settings), json);
    const id = Number(lastInsertRowid);
    seal(db, `runs/${id}`, selectFromRun(db, id, ENTRY));
    seal(db, `results/${id}`, json);
    return id;
  })();
}

/** One transaction. A complete run no longer needs its units. */
export function saveProgress(db: Database, id: number, units: readonly Unit[], result: RunResult | null): void {
  db.transaction(() => {
    if (result?.complete) dropUnits(db, id);
    else {
      const insert = db.prepare('INSERT OR REPLACE INTO units VALUES (?, ?, ?)');
      for (const { key, json } of units) {
        insert.run(id, key, json);
        seal(db, `units/${id}/${key}`, json);
      }
    }
    if (!result) return;
    const json = JSON.stringify(result);
    updateEntry(db, id, 'complete = ?, verdict = ?, result = ?', Number(result.complete), result.verdict, json);
    seal(db, `results/${id}`, json);
  })();
}

function dropUnits(db: Database, id: number): void {
  db.prepare('DELETE FROM units WHERE run = ?').run(id);
  unseal(db, `units/${id}/*`);
}

/**
 * The work that a resumed run can skip. Another version may have counted differently, so its units are dropped. A
 * damaged unit is done again.
 */
export function reclaimUnits(db: Database, id: number): Unit[] {
  db.transaction(() => {
    if (readEntry(db, id).version === VERSION) return;
    updateEntry(db, id, 'version = ?', VERSION);
    dropUnits(db, id);
  })();
  const units = db.prepare<[number], Unit>('SELECT key, json FROM units WHERE run = ?').all(id);
  return units.filter(({ key, json }) => isSound(db, `units/${id}/${key}`, json));
}

export function labelRun(db: Database, id: number, { name, note }: { name?: string; note?: string }): void {
  erasing(db, ['runs'], () => updateEntry(db, id, 'name = coalesce(?, name), note = coalesce(?, note)', name, note));
}

export function deleteRun(db: Database, id: number): void {
  selectFromRun(db, id, 'name');
  erasing(db, ['runs', 'units', 'checksums'], () => {
    db.prepare('DELETE FROM runs WHERE id = ?').run(id);
    dropUnits(db, id);
    for (const part of ['runs', 'results']) unseal(db, `${part}/${id}`);
  });
}
