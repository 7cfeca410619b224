import type { ReactNode } from 'react';
import { closeModal } from '../app/store.ts';
import { showConfirmation } from '../app/toast.tsx';
import { useAction } from '../app/use-action.ts';
import { Button } from '../design/button.tsx';
import { Dialog } from '../design/dialog.tsx';

interface ActionDialogProps {
  title: string;
  verb: string;
  variant?: 'primary' | 'danger';
  action: () => Promise<unknown>;
  /** Said afterwards, if the screen would not show that it worked. */
  done?: string;
  children: ReactNode;
}

/** A dialog with one thing to do. It closes once that is done, and otherwise says why not. */
export function ActionDialog({
  title,
  verb,
  variant = 'primary',
  action,
  done,
  children,
}: ActionDialogProps): ReactNode {
  const { busy, error, perform } = useAction();
  async function act(): Promise<void> {
    await action();
    closeModal();
    if (done) showConfirmation(done);
  }
  return (
    <Dialog
      title={title}
      error={error}
      busy={busy}
      onClose={closeModal}
      onSubmit={() => perform(act)}
      actions={
        <Button type="submit" variant={variant} aria-busy={busy}>
          {busy ? 'Working…' : verb}
        </Button>
      }
    >
      {children}
    </Dialog>
  );
}
