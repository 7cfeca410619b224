// Moves data between the main process and a job, a chunk at a time, so that the main process never stalls.
import type { Progress } from '../../shared/progress.ts';
import type { Archive } from '../archive/archive.ts';
import type { Database } from '../archive/connection.ts';
import { CHUNK_BYTES } from '../archive/network-layout.ts';
import {
  listChunks,
  readChunk,
  readDocument,
  writeChunk,
  writeDocuments,
  type Documents,
} from '../archive/network-store.ts';
import type { Source } from '../import/source.ts';
import { damagedArchive } from '../system/faults.ts';
import type { Job } from './with-job.ts';

export async function sendSources(job: Job, sources: readonly Source[]): Promise<void> {
  for (const source of withDistinctNames(sources)) {
    if ('path' in source) {
      await job('addFile', source.name, source.path);
      continue;
    }
    await job('addUpload', source.name, source.bytes.length);
    for (let start = 0; start < source.bytes.length; start += CHUNK_BYTES) {
      await job('fillUpload', start, source.bytes.subarray(start, start + CHUNK_BYTES));
    }
  }
}

/** A recipe knows files by name, and two folders may each hold an "edges.csv". */
export function withDistinctNames<Named extends { name: string }>(sources: readonly Named[]): Named[] {
  return sources.map((source, index) => {
    const earlier = sources.slice(0, index).filter(({ name }) => name === source.name).length;
    return earlier === 0 ? source : { ...source, name: `(${earlier + 1}) ${source.name}` };
  });
}

export async function storeNetwork(
  job: Job,
  db: Database,
  provenance: Pick<Documents, 'ledger' | 'recipe'>,
  onProgress: (progress: Progress) => void,
): Promise<void> {
  onProgress({ step: 'Summarising the network', fraction: 0 });
  const { layout, summary, places } = await job('describeNetwork');
  writeDocuments(db, { layout, summary, ledger: provenance.ledger, recipe: provenance.recipe });
  for (const [index, place] of places.entries()) {
    writeChunk(db, await job('giveChunk', place));
    onProgress({ step: 'Writing the archive', fraction: (index + 1) / places.length });
  }
}

export async function loadNetwork(job: Job, archive: Archive): Promise<void> {
  const layout = archive.use((db) => readDocument(db, 'layout'));
  await job('allocateNetwork', layout, archive.use((db) => readDocument(db, 'ledger')) === null);
  for (const place of archive.use(listChunks)) {
    await job(
      'takeChunk',
      archive.use((db) => readChunk(db, place)),
    );
  }
  if ((await job('digestNetwork')) !== layout.sha256) throw damagedArchive(archive.path);
}
