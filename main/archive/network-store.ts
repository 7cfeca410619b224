import type { Ledger } from '../../shared/import/ledger.ts';
import type { Recipe } from '../../shared/import/recipe.ts';
import type { Naming } from '../../shared/naming.ts';
import type { NetworkSummary } from '../../shared/network-summary.ts';
import type { SignOff } from '../../shared/report.ts';
import { publishSummary } from '../publication/publish.ts';
import { damagedArchive } from '../system/faults.ts';
import { countSealed, parseSealed, seal } from './checksums.ts';
import type { Database } from './connection.ts';
import { erasing } from './erase.ts';
import type { Chunk, ChunkPlace, NetworkLayout } from './network-layout.ts';

/** What the user types, and may change at any time. */
interface Annotations {
  signOff: Partial<SignOff>;
  namings: Naming[];
}

/** Each of them until it is first written. */
const UNWRITTEN: Annotations = { signOff: {}, namings: [] };

/** Besides the annotations, they are written once, at import. The synthetic sample has no ledger or recipe. */
export interface Documents extends Annotations {
  layout: NetworkLayout;
  summary: NetworkSummary;
  ledger: Ledger | null;
  recipe: Recipe | null;
}

export function writeDocuments(db: Database, documents: Partial<Documents>): void {
  erasing(db, ['documents'], () => {
    for (const [name, document] of Object.entries(documents)) {
      const json = JSON.stringify(document);
      db.prepare('INSERT OR REPLACE INTO documents VALUES (?, ?)').run(name, json);
      seal(db, `documents/${name}`, json);
    }
  });
}

export function readDocument<Name extends keyof Documents>(db: Database, name: Name): Documents[Name] {
  const json = db.prepare<[string], string>('SELECT json FROM documents WHERE name = ?').pluck().get(name);
  if (name in UNWRITTEN && json === undefined && countSealed(db, `documents/${name}`) === 0) {
    return (UNWRITTEN as Documents)[name];
  }
  const stored = parseSealed<Documents[Name]>(db, `documents/${name}`, json);
  return name === 'summary' ? (publishSummary(stored as NetworkSummary) as Documents[Name]) : stored;
}

export function writeChunk(db: Database, { array, start, bytes }: Chunk): void {
  db.prepare('INSERT INTO chunks VALUES (?, ?, ?)').run(array, start, bytes);
}

export const listChunks = (db: Database): ChunkPlace[] =>
  db.prepare<[], ChunkPlace>('SELECT array, start FROM chunks').all();

export function readChunk(db: Database, place: ChunkPlace): Chunk {
  const chunk = db
    .prepare<[ChunkPlace], Chunk>('SELECT * FROM chunks WHERE array = @array AND start = @start')
    .get(place);
  if (!chunk) throw damagedArchive(db.name);
  return chunk;
}
