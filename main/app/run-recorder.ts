import type { RunResult } from '../../shared/results/run.ts';
import type { RunSettings } from '../../shared/settings.ts';
import type { Archive } from '../archive/archive.ts';
import { addRun, saveProgress } from '../archive/run-store.ts';
import type { Unit } from '../engine/units.ts';
import { publishResult } from '../publication/publish.ts';

export interface RunOrder {
  settings: RunSettings;
  /** The stopped run to resume; without it a new run is added, once the engine has accepted the settings. */
  runId?: number;
  name?: string;
  threads?: number;
  onAccepted?: (runId: number) => void;
  /** Called after each commit, so that nothing is shown which a kill could take back. */
  onResult?: (runId: number, result: RunResult) => void;
}

/** Each commit waits for the disk, so what arrives within this time shares one. */
const COMMIT_EVERY_MS = 250;

/** Commits a run's units and results to its archive. */
export class RunRecorder {
  #archive: Archive;
  #order: RunOrder;
  #runId: number | undefined;
  #units: Unit[] = [];
  #result: RunResult | null = null;
  #timer: NodeJS.Timeout | undefined;
  #failure = Promise.withResolvers<never>();

  constructor(archive: Archive, order: RunOrder) {
    this.#archive = archive;
    this.#order = order;
  }

  /** Rejects when a timed commit fails. */
  get failure(): Promise<never> {
    return this.#failure.promise;
  }

  addUnit(unit: Unit): void {
    this.#units.push(unit);
    this.#commitSoon();
  }

  /** The first result shows that the engine accepts the run. Gives the run's id. */
  setResult(result: RunResult): number {
    if (this.#runId === undefined) {
      const { runId, name = '', settings, onAccepted } = this.#order;
      this.#runId = runId ?? this.#archive.use((db) => addRun(db, name, result, settings));
      onAccepted?.(this.#runId);
    }
    this.#result = result;
    this.#commitSoon();
    return this.#runId;
  }

  commit(): void {
    clearTimeout(this.#timer);
    const [runId, units, result] = [this.#runId, this.#units, this.#result];
    [this.#timer, this.#units, this.#result] = [undefined, [], null];
    if (runId === undefined) return;
    this.#archive.use((db) => saveProgress(db, runId, units, result));
    if (result) this.#order.onResult?.(runId, publishResult(result));
  }

  #commitSoon(): void {
    this.#timer ??= setTimeout(() => {
      try {
        this.commit();
      } catch (error) {
        this.#failure.reject(error);
      }
    }, COMMIT_EVERY_MS);
  }
}
