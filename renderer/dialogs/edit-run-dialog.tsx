import { useState, type ReactNode } from 'react';
import type { RunEntry } from '../../shared/api/state.ts';
import { call } from '../app/bridge.ts';
import { TextField } from '../design/text-field.tsx';
import { defaultTitle } from '../runs/run-words.ts';
import { ActionDialog } from './action-dialog.tsx';

export function EditRunDialog({ run }: { run: RunEntry }): ReactNode {
  const [name, setName] = useState(run.name);
  const [note, setNote] = useState(run.note);
  // Another tab may have saved the field that was left alone here.
  const changes = { ...(name !== run.name && { name: name.trim() }), ...(note !== run.note && { note }) };
  return (
    <ActionDialog title="Name and note" verb="Save" action={() => call('updateRun', { runId: run.id, ...changes })}>
      <TextField label="Name" placeholder={defaultTitle(run)} maxLength={200} value={name} onChange={setName} />
      <TextField
        label="Note"
        hint="Kept in the audit, and left out of reports."
        rows={5}
        maxLength={20_000}
        value={note}
        onChange={setNote}
      />
    </ActionDialog>
  );
}
