import { useState, type ReactNode } from 'react';
import { call } from '../app/bridge.ts';
import { TextField } from '../design/text-field.tsx';
import { ActionDialog } from './action-dialog.tsx';
import { NewPassphrase } from './new-passphrase.tsx';

export function ChangePassphraseDialog({ encrypted }: { encrypted: boolean }): ReactNode {
  const [current, setCurrent] = useState('');
  const [next, setNext] = useState('');
  return (
    <ActionDialog
      title={encrypted ? 'Change the passphrase' : 'Set a passphrase'}
      verb={encrypted ? 'Change passphrase' : 'Encrypt audit'}
      done={
        encrypted ? 'The passphrase is changed. The old one no longer opens this audit.' : 'The audit is now encrypted.'
      }
      action={() => call('changePassphrase', { current: encrypted ? current : null, next })}
    >
      <p className="muted">Copies and backups of this audit made before now are not changed.</p>
      {encrypted && (
        <TextField label="Current passphrase" type="password" required value={current} onChange={setCurrent} />
      )}
      <NewPassphrase label="New passphrase" value={next} onChange={setNext} />
    </ActionDialog>
  );
}
