import { X } from 'lucide-react';
import { useEffect, type ReactNode } from 'react';
import { create } from 'zustand';
import { IconButton } from '../design/button.tsx';
import { Notice } from '../design/notice.tsx';
import { showFailure, useStore } from './store.ts';

const useConfirmation = create<string | null>(() => null);

/** Says that something has worked, where nothing else on the screen would show it. */
export const showConfirmation = (text: string): void => useConfirmation.setState(text);

function dismiss(): void {
  showFailure(undefined);
  useConfirmation.setState(null);
}

/** How the last action ended. It stays until the user does something else. */
export function Toast(): ReactNode {
  const failure = useStore((store) => store.failure);
  const confirmation = useConfirmation();
  useEffect(() => {
    const stop = new AbortController();
    const options = { capture: true, signal: stop.signal };
    // The second click of a double click is no new action.
    const onClick = ({ target, detail }: MouseEvent): unknown =>
      detail < 2 && (target as Element).closest('button') && dismiss();
    addEventListener('click', onClick, options);
    for (const type of ['popstate', 'drop']) addEventListener(type, dismiss, options);
    return () => stop.abort();
  }, []);

  const message = failure ?? confirmation;
  return (
    <aside aria-label="Messages" aria-live="polite">
      {message && (
        <div className={`toast tone-${failure ? 'danger' : 'good'}`}>
          <Notice tone={failure ? 'danger' : 'good'}>{message}</Notice>
          <IconButton icon={X} label="Dismiss" onClick={dismiss} />
        </div>
      )}
    </aside>
  );
}
