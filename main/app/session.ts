import { statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { basename } from 'node:path';
import type { AppEvent, AppState, Audit, AuditFile, JobStatus, RunEntry } from '../../shared/api/state.ts';
import { InputError } from '../../shared/input-error.ts';
import { EXTENSION, isEncrypted, readFirstPage } from '../archive/archive-file.ts';
import type { Archive } from '../archive/archive.ts';
import { readDocument } from '../archive/network-store.ts';
import { listRuns } from '../archive/run-store.ts';
import type { Spawn } from '../jobs/protocol.ts';
import { VERSION } from '../system/build.ts';
import { AuditList, orNone } from './audit-list.ts';
import { ChosenFiles } from './chosen-files.ts';
import { timeLeft } from './time-left.ts';
import type { Work } from './work.ts';

export interface Host {
  kind: AppState['host'];
  spawn: Spawn;
  /** Where new archives go. */
  folder: string;
  /** Holds the paths of archives opened from other folders. */
  recentFile?: string;
  emit: (event: AppEvent) => void;
}

/** What one window works on: an open archive and a job, at most one of each. */
export class Session {
  readonly host: Host;
  readonly files = new ChosenFiles();
  readonly list: AuditList;
  #archive: Archive | null = null;
  #active: { job: JobStatus; stop: AbortController; ended: Promise<unknown> } | null = null;
  #turns: Promise<unknown> = Promise.resolve();

  constructor(host: Host) {
    this.host = host;
    this.list = new AuditList(host.folder, host.recentFile);
  }

  get archive(): Archive {
    if (!this.#archive) throw new InputError('No audit is open. Open one first.');
    return this.#archive;
  }

  get job(): JobStatus | null {
    return this.#active?.job ?? null;
  }

  isOpen(path: string): boolean {
    return this.#archive?.path === path;
  }

  /** Changes to the archive wait for one another, since most of them take several turns of the event loop. */
  inTurn<T>(change: () => T | Promise<T>): Promise<T> {
    const done = this.#turns.then(change);
    this.#turns = done.catch(() => undefined);
    return done;
  }

  /** Closes the open archive, and takes the given one in its place. */
  async switchTo(archive: Archive | null): Promise<void> {
    await this.stopJob();
    this.#archive?.close();
    this.#archive = archive;
    try {
      if (archive) this.audit();
    } catch (error) {
      // Damaged: left open, it would fail every later request for the state.
      await this.switchTo(null);
      throw error;
    }
    if (archive) await this.list.remember(archive.path);
    this.announce();
  }

  refuseIfBusy(): void {
    if (this.#active) throw new InputError('A run is still going on. Wait for it, or stop it first.');
  }

  runJob<T>(kind: JobStatus['kind'], steps: (work: Work, job: JobStatus) => Promise<T>): Promise<T> {
    this.refuseIfBusy();
    const job: JobStatus = { kind, runId: null, step: 'Starting', fraction: 0, secondsLeft: null };
    const stop = new AbortController();
    const timed = timeLeft();
    const onProgress: Work['onProgress'] = (progress) =>
      this.host.emit({ type: 'progress', job: Object.assign(job, timed(progress)) });
    const done = Promise.resolve()
      .then(() => steps({ spawn: this.host.spawn, signal: stop.signal, onProgress }, job))
      .finally(() => {
        this.#active = null;
        this.announce();
      });
    this.#active = { job, stop, ended: done.catch(() => undefined) };
    this.announce();
    return done;
  }

  async stopJob(): Promise<void> {
    this.#active?.stop.abort();
    await this.#active?.ended;
  }

  announce(requested: AuditFile | null = null): void {
    this.host.emit({ type: 'state', state: this.state(requested) });
  }

  state(requested: AuditFile | null = null): AppState {
    const audits = this.list.paths().flatMap((path) => orNone(() => [this.auditFile(path)]));
    return {
      version: VERSION,
      host: this.host.kind,
      cores: availableParallelism(),
      folder: this.host.folder,
      audits: audits.toSorted((a, b) => b.changedAt.localeCompare(a.changedAt)),
      audit: this.#archive && this.audit(),
      job: this.job,
      requested,
    };
  }

  auditFile(path: string): AuditFile {
    return {
      token: this.files.addPath('archive', path).token,
      name: basename(path, EXTENSION),
      changedAt: (statSync(path, { throwIfNoEntry: false })?.mtime ?? new Date()).toISOString(),
      encrypted: this.isOpen(path) ? this.archive.encrypted : isEncrypted(readFirstPage(path)),
      forgettable: this.list.isRecent(path),
    };
  }

  audit(): Audit {
    const { archive } = this;
    return archive.use((db) => ({
      ...this.auditFile(archive.path),
      network: readDocument(db, 'summary'),
      ledger: readDocument(db, 'ledger'),
      namings: readDocument(db, 'namings'),
      runs: listRuns(db).map((run) => this.withStatus(run)),
    }));
  }

  withStatus<Entry extends RunEntry>(run: Entry): Entry {
    return run.id === this.job?.runId ? { ...run, status: 'running' } : run;
  }
}
