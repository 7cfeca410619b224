import { useState, type ComponentProps, type ReactNode } from 'react';
import { createPortal } from 'react-dom';
import { Button } from '../design/button.tsx';
import { Dialog } from '../design/dialog.tsx';
import { useDraft } from './draft.ts';

interface EraseButtonProps extends Pick<ComponentProps<typeof Button>, 'variant' | 'size' | 'disabled'> {
  label: string;
  onErase: () => void;
}

/** A button that erases the user's choices. It asks first if they include work on the columns. */
export function EraseButton({ label, onErase, ...button }: EraseButtonProps): ReactNode {
  const [asking, setAsking] = useState(false);
  const hasWork = useDraft(({ choices }) => Boolean(choices.columns?.length || choices.meanings?.length));
  const close = (): void => setAsking(false);
  const dialog = (
    <Dialog
      title="Erase your choices?"
      closeLabel="Keep them"
      actions={
        <Button type="submit" variant="danger">
          Erase them
        </Button>
      }
      onClose={close}
      onSubmit={() => {
        close();
        onErase();
      }}
    >
      <p>Every merge, band, meaning and missing code goes. To use them later, save a recipe first, under Save.</p>
    </Dialog>
  );
  return (
    <>
      <Button {...button} onClick={hasWork ? () => setAsking(true) : onErase}>
        {label}
      </Button>
      {asking && createPortal(dialog, document.body)}
    </>
  );
}
