import { useState, type ReactNode } from 'react';
import type { RunEntry } from '../../shared/api/state.ts';
import { latestOfEachAttribute, type SignOff } from '../../shared/report.ts';
import { call, saveFile, unwrap } from '../app/bridge.ts';
import { closeModal, useHost } from '../app/store.ts';
import { useAction } from '../app/use-action.ts';
import { Button } from '../design/button.tsx';
import { Choice, RadioGroup } from '../design/choice.tsx';
import { Dialog } from '../design/dialog.tsx';
import { Notice } from '../design/notice.tsx';
import { TextField } from '../design/text-field.tsx';
import { runTitle } from '../runs/run-words.ts';
import { useSignOff } from './use-sign-off.ts';

const DOCUMENTS = [
  { value: 'brief', label: 'Brief', hint: 'One page to hand an editor. Fit to publish.' },
  { value: 'report', label: 'Report', hint: 'The brief, then every figure and the method. Fit to publish.' },
  { value: 'receipt', label: 'Confidential receipt', hint: 'Lets someone with the same files verify the numbers.' },
] as const;
type Document = (typeof DOCUMENTS)[number]['value'];

const FORMATS = [
  { value: 'html', label: 'HTML, which opens offline in any browser' },
  { value: 'pdf', label: 'PDF' },
] as const;
type Format = (typeof FORMATS)[number]['value'];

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
  const [kind, setKind] = useState<Document>('report');
  const [together, setTogether] = useState(false);
  const [saved, setSaved] = useState<Document>();
  const { busy, error, perform } = useAction();
  const prints = kind !== 'receipt' && format === 'pdf' && host === 'browser';
  const others = latestOfEachAttribute(audit?.runs ?? []).filter(
    ({ settings }) => settings.attribute !== run.settings.attribute,
  );

  async function save(): Promise<boolean> {
    if (kind === 'receipt') return saveFile(await call('getReceipt', { runId: run.id }));
    const report = { runId: run.id, alongside: together ? others.map(({ id }) => id) : [], length: kind, signOff };
    return format === 'pdf' ? unwrap(window.penumbra.savePdf(report)) : saveFile(await call('getReport', report));
  }

  async function submit(): Promise<void> {
    setSaved(undefined);
    if ((await save()) && !prints) setSaved(kind);
  }
  return (
    <Dialog
      title={`Export ${runTitle(run)}`}
      wide
      closeLabel="Close"
      error={error}
      status={saved && `The ${saved} is saved.`}
      onClose={closeModal}
      onSubmit={() => perform(submit)}
      actions={
        <Button type="submit" variant="primary" aria-busy={busy}>
          {busy ? 'Working…' : prints ? 'Print to PDF' : `Save ${kind}`}
        </Button>
      }
    >
      <RadioGroup
        legend="What to save"
        layout="cards"
        options={DOCUMENTS.filter(({ value }) => value !== 'receipt' || audit?.ledger)}
        value={kind}
        onChange={setKind}
      />
      {kind === 'receipt' ? (
        <Notice tone="warning" title="Do not publish the receipt">
          It holds file names, their hashes, the import ledger and the recipe, which can betray a source or a small
          class, and it is not encrypted. Give it only to someone who may see the data. They check it with{' '}
          <code>penumbra verify</code>.
        </Notice>
      ) : (
        <>
          <RadioGroup legend="Format" layout="inline" options={FORMATS} value={format} onChange={setFormat} />
          {run.verdict !== null && others.length > 0 && (
            <Choice
              label={`All ${others.length + 1} attributes together`}
              hint={`A table of this run and the latest of each other attribute${kind === 'report' ? ', then each one’s brief' : ''}.`}
              checked={together}
              onChange={setTogether}
            />
          )}
          <SignOffFields
            signOff={signOff}
            onChange={(change) => {
              setSaved(undefined);
              changeSignOff(change);
            }}
          />
        </>
      )}
    </Dialog>
  );
}
