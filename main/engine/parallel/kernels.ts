import { measureAucs } from '../experiments/hypothesis/measure-aucs.ts';
import { resampleKendall } from '../experiments/hypothesis/kendall-table.ts';
import { sumNeighbourShares } from '../experiments/mixing/neighbour-shares.ts';
import { findCuts } from '../features/binning.ts';
import { writeContactRows } from '../features/contact-rows.ts';
import { sampleFeatures, writeMemberRows } from '../features/member-rows.ts';
import { growTrees } from '../forest/grow-trees.ts';
import { transpose } from '../forest/table.ts';
import { Claims } from './claims.ts';

/** The work that threads share. Each kernel runs on every thread at once, and writes to shared arrays. */
const KERNELS = {
  sampleFeatures,
  findCuts,
  writeMemberRows,
  writeContactRows,
  transpose,
  growTrees,
  measureAucs,
  resampleKendall,
  sumNeighbourShares,
};

export type KernelName = keyof typeof KERNELS;
export type TaskOf<Name extends KernelName> = Parameters<(typeof KERNELS)[Name]>[0];

export interface KernelCall {
  name: KernelName;
  task: unknown;
  nextItem: Int32Array;
}

export function runKernel({ name, task, nextItem }: KernelCall): void {
  KERNELS[name](task as never, new Claims(nextItem));
}
