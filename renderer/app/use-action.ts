import { useEffect, useState } from 'react';
import { messageOf } from './bridge.ts';

interface Action {
  busy: boolean;
  error: string | undefined;
  /** Does nothing while an earlier action is under way. */
  perform: (action: () => Promise<unknown>) => void;
}

/** For a form that shows its own failure, until the user changes something. */
export function useAction(): Action {
  const [state, setState] = useState<Omit<Action, 'perform'>>({ busy: false, error: undefined });
  useEffect(() => {
    if (state.error === undefined) return undefined;
    const clear = (): void => setState({ busy: false, error: undefined });
    // After React's own handler, or the field would be drawn again with its old value.
    addEventListener('input', clear);
    return () => removeEventListener('input', clear);
  }, [state.error]);
  function perform(action: () => Promise<unknown>): void {
    if (state.busy) return;
    setState({ busy: true, error: undefined });
    action().then(
      () => setState({ busy: false, error: undefined }),
      (error: unknown) => setState({ busy: false, error: messageOf(error) }),
    );
  }
  return { ...state, perform };
}
