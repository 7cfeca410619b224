import { type Batch, countDraws } from './batches.ts';
import type { BatchCost, MethodDescriptor, Workload } from './methods/descriptor.ts';
import { forest } from './methods/forest.ts';
import { modern } from './methods/modern.ts';
import type { Method, RunSettings } from './settings.ts';

export const METHOD_DESCRIPTORS: Record<Method, MethodDescriptor> = { forest, modern };

/** Someone who hides their friend list loses all links, and is then next to no work, except to the library's forest. */
function afterSafeguard(workload: Workload, { method, guard }: Batch, { engine }: RunSettings): Workload {
  const isLibraryForest = method === 'forest' && engine !== 'builtin';
  const kept = guard?.safeguard === 'hidingShare' && !isLibraryForest ? 1 - guard.strength : 1;
  const { labelled, links, walkLength } = workload;
  return { ...workload, labelled: labelled * kept, links: links * kept ** 2, walkLength: walkLength * kept ** 3 };
}

export const costsWithin = (batch: Batch, workload: Workload, settings: RunSettings): BatchCost =>
  METHOD_DESCRIPTORS[batch.method].cost(batch, afterSafeguard(workload, batch, settings), settings);

/** Nanoseconds on one core. */
export function costOfBatch(batch: Batch, workload: Workload, settings: RunSettings): number {
  const { shared, trial } = costsWithin(batch, workload, settings);
  return batch.levels.reduce((total, level) => total + countDraws(batch) * batch.sharing.length * trial(level), shared);
}
