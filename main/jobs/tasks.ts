import type { Inspection } from '../../shared/import/inspection.ts';
import type { Ledger } from '../../shared/import/ledger.ts';
import type { Recipe } from '../../shared/import/recipe.ts';
import type { NetworkSummary } from '../../shared/network-summary.ts';
import type { Progress } from '../../shared/progress.ts';
import type { RunResult } from '../../shared/results/run.ts';
import type { RunSettings } from '../../shared/settings.ts';
import {
  allocateNetwork,
  bytesOf,
  CHUNK_BYTES,
  chunkPlaces,
  digestOf,
  layoutOf,
  type Chunk,
  type ChunkPlace,
  type NetworkLayout,
} from '../archive/network-layout.ts';
import type { Network } from '../engine/network/network.ts';
import type { Unit } from '../engine/units.ts';
import type { Source } from '../import/source.ts';
import { builtFile } from '../system/build.ts';
import type { News } from './protocol.ts';

export interface Imported {
  ledger: Ledger;
  recipe: Recipe;
  warnings: string[];
}

export interface SampleSize {
  people: number;
  seed: number;
}

const PROGRESS_EVERY_MS = 100;
const PROGRESS_STRIDE = 0.01;

/** What a job process can do. It holds one network at most, and loads only the code that its tasks need. */
export class Tasks {
  #tell: (news: News) => void;
  #sources: Source[] = [];
  #held: Network | undefined;
  #lastProgress = { step: '', fraction: 0, at: 0 };

  constructor(tell: (news: News) => void) {
    this.#tell = tell;
  }

  get #network(): Network {
    if (!this.#held) throw new Error('The job holds no network.');
    return this.#held;
  }

  #onProgress = (progress: Progress): void => {
    const at = performance.now();
    const last = this.#lastProgress;
    // Trials can finish in a burst before a long wait, so every per cent is told.
    const isNews = progress.step !== last.step || progress.fraction - last.fraction >= PROGRESS_STRIDE;
    if (!isNews && at - last.at < PROGRESS_EVERY_MS) return;
    this.#lastProgress = { ...progress, at };
    this.#tell({ type: 'progress', progress });
  };

  addFile(name: string, path: string): void {
    this.#sources.push({ name, path });
  }

  addUpload(name: string, length: number): void {
    this.#sources.push({ name, bytes: new Uint8Array(length) });
  }

  fillUpload(start: number, bytes: Uint8Array): void {
    const upload = this.#sources.at(-1);
    if (upload && 'bytes' in upload) upload.bytes.set(bytes, start);
  }

  async inspectFiles(recipe?: Recipe): Promise<Inspection> {
    const { inspectFiles } = await import('../import/inspect-files.ts');
    return inspectFiles(this.#sources, recipe);
  }

  async importFiles(choices: Recipe): Promise<Imported> {
    const { importNetwork } = await import('../import/import-network.ts');
    const { network, ledger, recipe } = await importNetwork(this.#sources.splice(0), choices, this.#onProgress);
    this.#held = network;
    return { ledger, recipe, warnings: network.origin.warnings };
  }

  async createSample(size: SampleSize): Promise<void> {
    const { createSample } = await import('../sample/sample.ts');
    this.#held = createSample(size);
  }

  async writeSample(size: SampleSize, folder: string): Promise<void> {
    const { writeSample } = await import('../sample/write-sample.ts');
    await writeSample(size, folder);
  }

  async describeNetwork(): Promise<{ layout: NetworkLayout; summary: NetworkSummary; places: ChunkPlace[] }> {
    const { summariseNetwork } = await import('../engine/summarise.ts');
    const network = this.#network;
    return { layout: layoutOf(network), summary: summariseNetwork(network), places: chunkPlaces(network) };
  }

  /** A copy, since Electron would send the whole buffer behind a view. */
  giveChunk({ array, start }: ChunkPlace): Chunk {
    const bytes = bytesOf(this.#network)
      .get(array)
      ?.subarray(start, start + CHUNK_BYTES);
    return { array, start, bytes: new Uint8Array(bytes ?? []) };
  }

  allocateNetwork(layout: NetworkLayout, generated: boolean): void {
    this.#held = { ...allocateNetwork(layout), generated };
  }

  takeChunk({ array, start, bytes }: Chunk): void {
    bytesOf(this.#network).get(array)?.set(bytes, start);
  }

  digestNetwork(): string {
    return digestOf(this.#network);
  }

  /** Given the units already `finished`, even none, it tells of each further unit and result as it comes. */
  async run(settings: RunSettings, { threads, finished }: { threads?: number; finished?: Unit[] }): Promise<RunResult> {
    const { runExperiments } = await import('../engine/run.ts');
    const { createPool } = await import('../engine/parallel/pool.ts');
    const { defaultThreads } = await import('../engine/parallel/default-threads.ts');
    const network = this.#network;
    // The pool needs no closing: the parent ends this process once it has the answer.
    const pool = createPool({ threads: threads ?? defaultThreads(network), entry: builtFile('thread.cjs') });
    return runExperiments({
      network,
      settings,
      pool,
      onProgress: this.#onProgress,
      ...(finished && {
        finished,
        onUnit: (unit) => this.#tell({ type: 'unit', unit }),
        onResult: (result) => this.#tell({ type: 'result', result }),
      }),
    });
  }
}
