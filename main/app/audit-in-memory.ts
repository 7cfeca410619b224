import type { Recipe } from '../../shared/import/recipe.ts';
import type { NetworkSummary } from '../../shared/network-summary.ts';
import type { RunResult } from '../../shared/results/run.ts';
import type { RunSettings } from '../../shared/settings.ts';
import type { Source } from '../import/source.ts';
import type { Imported } from '../jobs/tasks.ts';
import { sendSources } from '../jobs/transfer.ts';
import { publishResult } from '../publication/publish.ts';
import { VERSION } from '../system/build.ts';
import { inJob, type Work } from './work.ts';

export interface AuditOrder {
  sources: readonly Source[];
  recipe: Recipe;
  /** Called between the import and the run, which it may refuse. Describing a large network takes time. */
  settingsFor: (imported: Imported, describe: () => Promise<NetworkSummary>) => Promise<RunSettings>;
  threads?: number;
}

/**
 * Imports and runs in one job process. The network never leaves it, and nothing is stored. `measured` is the result
 * before publication, which is for checking a receipt and never for an output.
 */
export function auditInMemory(
  order: AuditOrder,
  work: Work,
): Promise<Imported & { result: RunResult; measured: RunResult; version: string }> {
  return inJob(work, async (job) => {
    await sendSources(job, order.sources);
    const imported = await job('importFiles', order.recipe);
    const settings = await order.settingsFor(imported, async () => (await job('describeNetwork')).summary);
    const measured = await job('run', settings, { threads: order.threads });
    return { ...imported, result: publishResult(measured), measured, version: VERSION };
  });
}
