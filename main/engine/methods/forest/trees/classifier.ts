import type { Machine } from '../../../parallel/pool.ts';
import type { Stream } from '../../../random.ts';

/** Rows are binned features in shared memory, `rowStride(features)` bytes each. */
export interface Problem {
  features: number;
  classes: number;
  trainRows: Uint8Array;
  /** One for each training row, in shared memory. */
  labels: Uint8Array;
  testRows: Uint8Array;
  trees: number;
  stream: Stream;
}

/** Trains a forest and gives its guess for each test row. No model outlives the call. */
export type Classifier = (problem: Problem, machine: Machine) => Promise<Uint8Array>;

/** Breiman's default. */
export const featuresPerSplit = (features: number): number => Math.max(1, Math.floor(Math.sqrt(features)));
