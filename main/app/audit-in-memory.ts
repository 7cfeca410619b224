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
  /** Called between the import and the run. */
  settingsFor: (imported: Imported) => RunSettings;
  /** Sees the network before the run starts, and may refuse it. */
  check?: (summary: NetworkSummary, settings: RunSettings) => void;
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
    const settings = order.settingsFor(imported);
    order.check?.((await job('describeNetwork')).summary, settings);
    const measured = await job('run', settings, { threads: order.threads });
    return { ...imported, result: publishResult(measured), measured, version: VERSION };
  });
}
