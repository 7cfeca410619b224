import type { AppEvent } from '../../shared/api/state.ts';
import { restoreDraft } from '../wizard/draft.ts';
import { call } from './bridge.ts';
import { carryOut } from './commands.ts';
import { attempt, loseHost, receiveState, showFailure, useStore } from './store.ts';

function receive(event: AppEvent): void {
  if (event.type === 'state') receiveState(event.state);
  else if (event.type === 'progress') useStore.setState({ job: event.job });
  else if (event.type === 'failure') showFailure(event.message);
  else if (event.type === 'disconnected') loseHost();
  else if (event.type === 'command') attempt(async () => carryOut(event.command));
}

/** Keeps the store in step with the host for the life of the page. */
export function connect(): void {
  window.penumbra.subscribe(receive);
  attempt(async () => {
    receiveState(await call('getState', {}));
    await restoreDraft();
  });
}
