import type { Ledger } from '../import/ledger.ts';
import type { Naming } from '../naming.ts';
import type { NetworkSummary } from '../network-summary.ts';
import type { Progress } from '../progress.ts';
import type { RunResult } from '../results/run.ts';
import type { Verdict } from '../results/scores.ts';
import type { RunSettings } from '../settings.ts';

/** An archive on disk, known only by its file's name until it is opened. */
export interface AuditFile {
  token: string;
  name: string;
  /** ISO 8601. */
  changedAt: string;
  encrypted: boolean;
  /** Whether it lies outside the audits folder, so that `forgetAudit` takes it off the list. */
  forgettable: boolean;
}

export interface RunEntry {
  id: number;
  /** Empty until the user names it. */
  name: string;
  note: string;
  /** ISO 8601. */
  startedAt: string;
  /** A stopped run was cancelled, failed or was killed, and can be resumed. */
  status: 'running' | 'stopped' | 'complete';
  settings: RunSettings;
  verdict: Verdict | null;
}

export interface Run extends RunEntry {
  result: RunResult;
}

export interface Audit extends AuditFile {
  network: NetworkSummary;
  /** Null for the synthetic sample. */
  ledger: Ledger | null;
  namings: Naming[];
  /** Newest first. */
  runs: RunEntry[];
}

export interface TimedProgress extends Omit<Progress, 'toSkip'> {
  /** Null until there is enough to go by. */
  secondsLeft: number | null;
}

/** One import or run goes on at a time. */
export interface JobStatus extends TimedProgress {
  kind: 'import' | 'sample' | 'run';
  /** Set once the engine has accepted a run. */
  runId: number | null;
}

export interface AppState {
  version: string;
  host: 'desktop' | 'browser';
  /** For estimates of time, and the most threads worth asking for. */
  cores: number;
  /** Where new archives go, to show to the user. */
  folder: string;
  /** Recent archives and those in that folder, the last changed first. */
  audits: AuditFile[];
  audit: Audit | null;
  job: JobStatus | null;
  /** An archive that was double-clicked or picked from the menu and needs its passphrase; told once. */
  requested: AuditFile | null;
}

/** Items of the native menu that the page carries out. */
export type MenuCommand =
  | 'new-audit'
  | 'open-audit'
  | 'open-sample'
  | 'lock-audit'
  | 'change-passphrase'
  | 'delete-audit'
  | 'new-run'
  | 'cancel-job'
  | 'export-report'
  | 'show-papers';

export type AppEvent =
  /** After every change but progress and results, and whenever a browser connects again. */
  | { type: 'state'; state: AppState }
  | { type: 'progress'; job: JobStatus }
  | { type: 'result'; runId: number; result: RunResult }
  /** A run failed after `startRun` or `resumeRun` had answered, or a file could not be opened from the menu. */
  | { type: 'failure'; message: string }
  /** From the browser's bridge: `serve` has ended. A `state` follows if it answers again. */
  | { type: 'disconnected' }
  | { type: 'command'; command: MenuCommand };

export interface TextFile {
  name: string;
  content: string;
}
