import type { MenuCommand } from '../../shared/api/state.ts';
import { leaveDraft, startDraft } from '../wizard/draft.ts';
import { cancelJob, chooseAudit, lockAudit, openSample } from './actions.ts';
import { go, showFailure, showModal, useStore, type Page } from './store.ts';

function leaveFor(page: Page): void {
  leaveDraft();
  useStore.setState({ page, modal: null });
}

/** Carries out an item of the native menu. */
export function carryOut(command: MenuCommand): unknown {
  const { host, page } = useStore.getState();
  const audit = host?.audit;
  const run = audit?.runs.find(({ id, status }) => (page.kind === 'run' ? id === page.runId : status === 'complete'));
  const commands: Record<MenuCommand, () => unknown> = {
    'new-audit': startDraft,
    'open-audit': chooseAudit,
    'open-sample': openSample,
    'lock-audit': lockAudit,
    'cancel-job': cancelJob,
    'show-papers': () => go({ kind: 'papers' }),
    'new-run': () => audit && leaveFor({ kind: 'new-run' }),
    'change-passphrase': () => audit && showModal({ kind: 'change-passphrase', file: audit }),
    'delete-audit': () => audit && showModal({ kind: 'delete-audit', file: audit }),
    'export-report': () =>
      run?.status === 'complete'
        ? showModal({ kind: 'export', run })
        : showFailure('A report needs a finished run. Open one, or let this one finish.'),
  };
  return commands[command]();
}
