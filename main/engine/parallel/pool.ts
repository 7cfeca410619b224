import { once } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { parentPort, Worker } from 'node:worker_threads';
import { times } from '../arrays.ts';
import { sharedArray, type Workspace } from './shared-memory.ts';

/** Hands out a task's items to whichever thread asks next. */
export class WorkQueue {
  readonly #next: Int32Array;

  constructor(next: Int32Array) {
    this.#next = next;
  }

  /** This thread's share of the items from 0 up to `count`. */
  *each(count: number): Generator<number> {
    for (const [item] of this.ranges(count, 1)) yield item;
  }

  /** The same in runs of `size`, for items too cheap to take one by one. */
  *ranges(count: number, size: number): Generator<[from: number, to: number]> {
    for (let from; (from = Atomics.add(this.#next, 0, size)) < count;) yield [from, Math.min(from + size, count)];
  }
}

/** Work that runs on every thread at once, and writes to shared arrays. */
export interface Kernel<Task> {
  name: string;
  work: (task: Task, queue: WorkQueue) => void;
}

const kernels = new Map<string, Kernel<never>>();

/** Call it at the top of a module: a thread finds a kernel by its name, having loaded the same modules. */
export function defineKernel<Task>(name: string, work: Kernel<Task>['work']): Kernel<Task> {
  kernels.set(name, { name, work });
  return { name, work };
}

interface KernelCall {
  name: string;
  task: unknown;
  nextItem: Int32Array;
}

function runKernel({ name, task, nextItem }: KernelCall): void {
  kernels.get(name)!.work(task as never, new WorkQueue(nextItem));
}

/** The life of a pool's thread. */
export function serveKernels(): void {
  parentPort!.on('message', (call: KernelCall) => {
    runKernel(call);
    parentPort!.postMessage('done');
  });
}

export interface Pool {
  threads: number;
  /** Runs a kernel on every thread, or on the first so many, this one included. One call at a time. */
  run<Task>(kernel: Kernel<Task>, task: Task, mostThreads?: number): Promise<void>;
  close(): Promise<void>;
}

export interface Machine {
  pool: Pool;
  workspace: Workspace;
}

export interface PoolOptions {
  threads: number;
  /** The file that runs `thread.ts`. One thread needs none. */
  entry?: string;
}

export function createPool({ threads, entry }: PoolOptions): Pool {
  // V8 would convert floats that hold whole numbers to integers and back for each sum, which slows the forest by a fifth.
  setFlagsFromString('--no-additive-safe-int-feedback');
  const workers = times(threads - 1, () => new Worker(entry!));
  const nextItem = sharedArray(Int32Array, 1);
  let failure: unknown;
  for (const worker of workers) worker.on('error', (error) => (failure = error));

  return {
    threads,
    async run({ name }, task, mostThreads = threads) {
      // Lets progress and finished units leave the process before this thread is busy again.
      await setImmediate();
      if (failure) throw failure;
      const call = { name, task, nextItem: nextItem.fill(0) };
      const others = workers.slice(0, Math.max(0, mostThreads - 1));
      const replies = Promise.all(others.map((worker) => once(worker, 'message')));
      for (const worker of others) worker.postMessage(call);
      await Promise.all([replies, Promise.resolve(call).then(runKernel)]);
    },
    async close() {
      await Promise.all(workers.map((worker) => worker.terminate()));
    },
  };
}
