import { useState, type ReactNode } from 'react';
import type { ChosenFile } from '../../shared/api.ts';
import { call } from '../app/bridge.ts';
import { TextField } from '../design/text-field.tsx';
import { ActionDialog } from './action-dialog.tsx';

export function RenameAuditDialog({ file }: { file: ChosenFile }): ReactNode {
  const [name, setName] = useState(file.name);
  return (
    <ActionDialog title="Rename the audit" verb="Rename" action={() => call('renameAudit', { name })}>
      <TextField
        label="Name"
        hint="This is the file’s name, which anyone with this computer can see. Choose a neutral one."
        refusal={name.trim() ? undefined : 'Give the audit a name.'}
        maxLength={100}
        value={name}
        onChange={setName}
      />
    </ActionDialog>
  );
}
