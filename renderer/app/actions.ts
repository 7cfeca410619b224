import type { ChosenFile } from '../../shared/api.ts';
import type { Audit } from '../../shared/api/state.ts';
import { ORIENTATION } from '../../shared/orientation.ts';
import { QUICK, type RunSettingsInput } from '../../shared/settings.ts';
import { ATTRIBUTE_EXPERIMENTS } from '../run-setup/questions.ts';
import { discardDraft, leaveDraft } from '../wizard/draft.ts';
import { call, chooseFiles, hasCode } from './bridge.ts';
import { firstPage, go, showModal, untilState, useStore } from './store.ts';

/** Shows an audit that the host has just opened, in place of whatever was on screen. */
export async function enterAudit(audit: Audit): Promise<void> {
  await untilState((host) => host.audit?.token === audit.token);
  useStore.setState({ page: firstPage(audit), modal: null });
  leaveDraft();
}

export async function startRun(settings: RunSettingsInput, threads?: number): Promise<void> {
  const { id } = await call('startRun', { settings, threads });
  await untilState((host) => Boolean(host.audit?.runs.some((run) => run.id === id)));
  go({ kind: 'run', runId: id });
}

async function showSample(): Promise<void> {
  const audit = await call('openSample', {});
  await enterAudit(audit);
  if (audit.runs.length === 0) await startRun({ ...QUICK, attribute: ORIENTATION, experiments: ATTRIBUTE_EXPERIMENTS });
}

let openingSample: Promise<void> | undefined;

/** A double click opens it once. */
export const openSample = (): Promise<void> =>
  (openingSample ??= showSample().finally(() => (openingSample = undefined)));

export async function openAudit(file: ChosenFile): Promise<void> {
  const open = useStore.getState().host?.audit;
  if (open?.token === file.token) return enterAudit(open);
  try {
    await enterAudit(await call('openAudit', { file: file.token }));
  } catch (error) {
    if (!hasCode(error, 'passphrase')) throw error;
    showModal({ kind: 'unlock', file });
  }
}

export async function chooseAudit(): Promise<void> {
  const [file] = await chooseFiles('archive');
  if (file) await openAudit(file);
}

/** An unfinished import goes too, since its preview shows rows of data. */
export async function lockAudit(): Promise<void> {
  discardDraft();
  // At once, since a host that is busy or suspended may take any time to answer.
  useStore.setState(({ cover }) => ({ cover: cover ?? 'locking' }));
  await call('closeAudit', {});
}

export const cancelJob = (): Promise<null> => call('cancelJob', {});
