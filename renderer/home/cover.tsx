import type { ReactNode } from 'react';
import { Frame } from '../app/frame.tsx';
import type { CoverReason } from '../app/store.ts';

/** Stands in for everything else while the host cannot be relied on to clear the screen. */
export function Cover({ reason }: { reason: CoverReason }): ReactNode {
  return (
    <Frame bar={null}>
      <main className="page-scroll">
        <div className="page stack" aria-live="polite">
          <h1>{reason === 'locking' ? 'Closing the audit…' : 'Penumbra has stopped'}</h1>
          {reason === 'stopped' && (
            <p className="lead">
              Start it again in a terminal with <code>penumbra serve</code>, and open the new address that it prints.
              Your audits are saved, and a run that was under way can be resumed.
            </p>
          )}
        </div>
      </main>
    </Frame>
  );
}
