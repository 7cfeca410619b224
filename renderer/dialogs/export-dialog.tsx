import { useState, type ReactNode } from 'react';
import type { RunEntry } from '../../shared/api/state.ts';
import type { SignOff } from '../../shared/report.ts';
import { call, saveFile, unwrap } from '../app/bridge.ts';
import { closeModal, useHost } from '../app/store.ts';
import { useAction } from '../app/use-action.ts';
import { Button } from '../design/button.tsx';
import { RadioGroup } from '../design/choice.tsx';
import { Dialog } from '../design/dialog.tsx';
import { Notice } from '../design/notice.tsx';
import { TextField } from '../design/text-field.tsx';
import { runTitle } from '../runs/run-words.ts';
import { useSignOff } from './use-sign-off.ts';

const FORMATS = [
  { value: 'html', label: 'Report, HTML', hint: 'One file that opens offline in any browser. Fit to publish.' },
  { value: 'pdf', label: 'Report, PDF', hint: 'The same report, to print and sign. Fit to publish.' },
  { value: 'receipt', label: 'Confidential receipt', hint: 'Lets someone with the same files verify the numbers.' },
] as const;
type Format = (typeof FORMATS)[number]['value'];

async function save(format: Format, report: { runId: number; signOff: SignOff }): Promise<boolean> {
  if (format === 'pdf') return unwrap(window.penumbra.savePdf(report));
  return saveFile(await (format === 'html' ? call('getReport', report) : call('getReceipt', { runId: report.runId })));
}

function SignOffFields({
  signOff,
  onChange,
}: {
  signOff: SignOff;
  onChange: (change: Partial<SignOff>) => void;
}): ReactNode {
  const bind = (key: keyof SignOff): { value: string; onChange: (value: string) => void } => ({
    value: signOff[key],
    onChange: (value) => onChange({ [key]: value }),
  });
  return (
    <fieldset className="stack">
      <legend>
        Sign-off <span className="muted">· published as you type it. Empty fields print as lines to fill in.</span>
      </legend>
      <div className="field-grid">
        <TextField label="Case" maxLength={200} {...bind('case')} />
        <TextField label="Author" maxLength={200} {...bind('author')} />
        <TextField label="Date" maxLength={200} {...bind('date')} />
      </div>
      <div className="field-grid halves">
        <TextField
          label="Where the data came from"
          hint="Do not name a source whom you must protect."
          rows={3}
          maxLength={4000}
          {...bind('dataSource')}
        />
        <TextField
          label="Limits"
          hint="What you know to be missing or skewed."
          rows={3}
          maxLength={4000}
          {...bind('limits')}
        />
      </div>
    </fieldset>
  );
}

export function ExportDialog({ run }: { run: RunEntry }): ReactNode {
  const { audit, host } = useHost();
  const [signOff, changeSignOff] = useSignOff();
  const [format, setFormat] = useState<Format>('html');
  const [saved, setSaved] = useState<Format>();
  const { busy, error, perform } = useAction();
  const prints = format === 'pdf' && host === 'browser';

  async function submit(): Promise<void> {
    setSaved(undefined);
    if ((await save(format, { runId: run.id, signOff })) && !prints) setSaved(format);
  }
  return (
    <Dialog
      title={`Export ${runTitle(run)}`}
      wide
      closeLabel="Close"
      error={error}
      status={saved && (saved === 'receipt' ? 'The receipt is saved.' : 'The report is saved.')}
      onClose={closeModal}
      onSubmit={() => perform(submit)}
      actions={
        <Button type="submit" variant="primary" aria-busy={busy}>
          {busy ? 'Working…' : prints ? 'Print to PDF' : `Save ${format === 'receipt' ? 'receipt' : 'report'}`}
        </Button>
      }
    >
      <RadioGroup
        legend="What to save"
        layout="cards"
        options={FORMATS.filter(({ value }) => value !== 'receipt' || audit?.ledger)}
        value={format}
        onChange={setFormat}
      />
      {format === 'receipt' ? (
        <Notice tone="warning" title="Do not publish the receipt">
          It holds file names, their hashes, the import ledger and the recipe, which can betray a source or a small
          class, and it is not encrypted. Give it only to someone who may see the data. They check it with{' '}
          <code>penumbra verify</code>.
        </Notice>
      ) : (
        <SignOffFields signOff={signOff} onChange={changeSignOff} />
      )}
    </Dialog>
  );
}
