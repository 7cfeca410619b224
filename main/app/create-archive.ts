import type { Recipe } from '../../shared/import/recipe.ts';
import { Archive } from '../archive/archive.ts';
import type { Source } from '../import/source.ts';
import type { SampleSize } from '../jobs/tasks.ts';
import { sendSources, storeNetwork } from '../jobs/transfer.ts';
import { inJob, partOf, type Work } from './work.ts';

/** About how much of an import's time goes on reading the files. */
const READING = 0.8;

export function importToArchive(
  request: { sources: readonly Source[]; recipe: Recipe; path: string; passphrase: string | null },
  work: Work,
): Promise<Archive> {
  return inJob(partOf(work, 0, READING), (job) => {
    // The files are read while the key is derived. If the archive cannot be made, that fault is the one to tell.
    const imported = sendSources(job, request.sources).then(() => job('importFiles', request.recipe));
    imported.catch(() => undefined);
    return Archive.create(request.path, request.passphrase, async (db) =>
      storeNetwork(job, db, await imported, partOf(work, READING, 1).onProgress),
    );
  });
}

export function createSampleArchive(path: string, size: SampleSize, work: Work): Promise<Archive> {
  return Archive.create(path, null, (db) =>
    inJob(work, async (job) => {
      work.onProgress({ step: 'Making the synthetic network', fraction: 0 });
      await job('createSample', size);
      await storeNetwork(job, db, { ledger: null, recipe: null }, work.onProgress);
    }),
  );
}
