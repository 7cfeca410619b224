import { create } from 'zustand';
import type { ChosenFile } from '../../shared/api.ts';
import type { AppState, Audit, AuditFile, JobStatus, RunEntry } from '../../shared/api/state.ts';
import type { AttributeSummary } from '../../shared/network-summary.ts';
import type { RunSettingsInput } from '../../shared/settings.ts';
import { messageOf } from './bridge.ts';

export type Page =
  | { kind: 'home' | 'papers' | 'network' | 'ledger' }
  | { kind: 'new-run'; from?: RunSettingsInput }
  | { kind: 'run'; runId: number }
  | { kind: 'compare'; runId: number };

export type Modal =
  | { kind: 'unlock' | 'rename-audit' | 'delete-audit'; file: ChosenFile }
  | { kind: 'change-passphrase'; file: AuditFile }
  | { kind: 'naming'; attribute: AttributeSummary }
  | { kind: 'export' | 'edit-run' | 'delete-run'; run: RunEntry };

export type CoverReason = 'locking' | 'stopped';

interface Store {
  /** The host's state; null until it first answers. */
  host: AppState | null;
  /** Apart from `host`, so that progress redraws only the bar. */
  job: JobStatus | null;
  page: Page;
  modal: Modal | null;
  /** Why nothing else may be on screen. */
  cover: CoverReason | null;
  /** A failure that belongs to no form. */
  failure: string | undefined;
}

export const useStore = create<Store>(() => ({
  host: null,
  job: null,
  page: { kind: 'home' },
  modal: null,
  cover: null,
  failure: undefined,
}));

/** For everything under `App`, which waits for the host. */
export const useHost = (): AppState => useStore((store) => store.host!);

export const go = (page: Page): void => useStore.setState({ page });
export const showModal = (modal: Modal): void => useStore.setState({ modal });
export const closeModal = (): void => useStore.setState({ modal: null });
export const showFailure = (failure: string | undefined): void => useStore.setState({ failure });

/** Does something on the user's behalf, and shows its failure at the foot of the window. */
export function attempt(action: () => Promise<unknown>): void {
  showFailure(undefined);
  action().catch((error: unknown) => showFailure(messageOf(error)));
}

export function firstPage(audit: Audit | null): Page {
  if (!audit) return { kind: 'home' };
  return audit.runs.length > 0 ? { kind: 'run', runId: audit.runs[0].id } : { kind: 'new-run' };
}

export function receiveState(host: AppState): void {
  const { host: before, cover } = useStore.getState();
  const switched = before?.audit?.token !== host.audit?.token;
  useStore.setState({
    host,
    job: host.job,
    ...(switched && { page: firstPage(host.audit), modal: null }),
    ...((cover === 'stopped' || !host.audit) && { cover: null }),
  });
  if (host.requested) showModal({ kind: 'unlock', file: host.requested });
}

/** With the host gone the audit is closed and nothing runs, so the page forgets both. */
export function loseHost(): void {
  useStore.setState(({ host }) => ({ host: host && { ...host, audit: null, job: null }, job: null, cover: 'stopped' }));
}

/** Answers and events travel apart, so an answer can arrive before the state that it speaks of. */
export function untilState(holds: (host: AppState) => boolean): Promise<void> {
  return new Promise((resolve) => {
    const check = (): void => {
      if (!holds(useStore.getState().host!)) return;
      unsubscribe();
      resolve();
    };
    const unsubscribe = useStore.subscribe(check);
    check();
  });
}
