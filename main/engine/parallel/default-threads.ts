import { availableParallelism, freemem, totalmem } from 'node:os';
import { bytesOfRows } from '../neighbourhood/third-rings.ts';
import { countPeople, type Network } from '../network/network.ts';

const THREAD_BYTES = 32 * 2 ** 20;
/** A thread's own walk marks, queue, row lists and tree. */
const THREAD_BYTES_PER_PERSON = 32;

/** Every core, as far as half of the free memory allows: the rest is for the tables that threads share. */
export function defaultThreads(network: Network): number {
  const people = countPeople(network.graph);
  const bytesPerThread = THREAD_BYTES + THREAD_BYTES_PER_PERSON * people + bytesOfRows(people);
  const affordable = Math.floor(freeBytes() / 2 / bytesPerThread);
  return Math.max(1, Math.min(availableParallelism(), affordable));
}

/** macOS counts its file cache as used, so its free figure is far below what a process can have. */
const freeBytes = (): number => (process.platform === 'darwin' ? totalmem() / 2 : freemem());
