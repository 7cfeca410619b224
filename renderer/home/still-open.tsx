import type { ReactNode } from 'react';
import type { Audit } from '../../shared/api/state.ts';
import { lockAudit } from '../app/actions.ts';
import { attempt, firstPage, go } from '../app/store.ts';
import { Button } from '../design/button.tsx';
import { Notice } from '../design/notice.tsx';

/** Back can lead home from an audit, which must not pass for having locked it. */
export function StillOpen({ audit }: { audit: Audit }): ReactNode {
  const actions = (
    <>
      <Button size="small" onClick={() => go(firstPage(audit))}>
        Return to it
      </Button>
      <Button size="small" onClick={() => attempt(lockAudit)}>
        {audit.encrypted ? 'Lock audit' : 'Close audit'}
      </Button>
    </>
  );
  return (
    <Notice tone="warning" action={actions}>
      <strong>{audit.name}</strong> is still open.
    </Notice>
  );
}
