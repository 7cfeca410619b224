import { startTransition, useEffect, useMemo, useState } from 'react';
import type { RunEntry } from '../../shared/api/state.ts';
import { namedResult } from '../../shared/naming.ts';
import type { RunResult } from '../../shared/results/run.ts';
import { call, messageOf } from '../app/bridge.ts';
import { showFailure, useStore } from '../app/store.ts';

/** A run's result in the user's words, kept up to date while it runs. Null until it is read. */
export function useRunResult({ id, status }: RunEntry): RunResult | null {
  const [latest, setLatest] = useState<{ id: number; result: RunResult }>();
  useEffect(() => {
    let overtaken = false;
    const unsubscribe = window.penumbra.subscribe((event) => {
      if (event.type !== 'result' || event.runId !== id) return;
      overtaken = true;
      // Redrawing the charts must not hold up a click on Cancel.
      startTransition(() => setLatest({ id, result: event.result }));
    });
    call('getRun', { runId: id }).then(
      ({ result }) => overtaken || setLatest({ id, result }),
      (error: unknown) => overtaken || showFailure(messageOf(error)),
    );
    return () => {
      overtaken = true;
      unsubscribe();
    };
  }, [id, status]);
  const namings = useStore(({ host }) => host?.audit?.namings);
  return useMemo(() => (latest?.id === id ? namedResult(latest.result, namings ?? []) : null), [latest, id, namings]);
}
