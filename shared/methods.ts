import { type Batch, countDraws } from './batches.ts';
import type { MethodDescriptor, Workload } from './methods/descriptor.ts';
import { forest } from './methods/forest.ts';
import { modern } from './methods/modern.ts';
import type { Method, RunSettings } from './settings.ts';

export const METHOD_DESCRIPTORS: Record<Method, MethodDescriptor> = { forest, modern };

/** Nanoseconds on one core. */
export function costOfBatch(batch: Batch, workload: Workload, settings: RunSettings): number {
  const { shared, trial } = METHOD_DESCRIPTORS[batch.method].cost(batch, workload, settings);
  return batch.levels.reduce((total, level) => total + countDraws(batch) * batch.sharing.length * trial(level), shared);
}
