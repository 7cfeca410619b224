import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ChosenFile } from '../../shared/api.ts';
import { chooseFiles, saveFile } from '../app/bridge.ts';
import { attempt, useHost } from '../app/store.ts';
import { someOf } from '../app/words.ts';
import { Warnings } from '../audit/warnings.tsx';
import { Button } from '../design/button.tsx';
import { Choice } from '../design/choice.tsx';
import { Notice } from '../design/notice.tsx';
import { TextField } from '../design/text-field.tsx';
import { NewPassphrase } from '../dialogs/new-passphrase.tsx';
import type { StepProps } from './choices.ts';
import { goToStep } from './draft.ts';
import { QuestionCard } from './question-card.tsx';

export interface Destination {
  name: string;
  encrypted: boolean;
  passphrase: string;
  /** Null for the usual folder. */
  folder: ChosenFile | null;
}

/** No name is proposed: a file's name, which is never encrypted, could betray a source. */
export const NO_DESTINATION: Destination = { name: '', encrypted: true, passphrase: '', folder: null };

interface SaveStepProps extends StepProps {
  /** Whether the inspection is older than the choices. */
  pending: boolean;
  destination: Destination;
  onChange: (destination: Destination) => void;
}

export function SaveStep({ inspection, pending, destination, onChange }: SaveStepProps): ReactNode {
  const { host, folder } = useHost();
  const change = (changed: Partial<Destination>): void => onChange({ ...destination, ...changed });
  const kept = inspection.columns.filter((column) => column.kept).map(({ storedAs }) => storedAs);
  const isTestable = inspection.columns.some(({ canBeAttribute }) => canBeAttribute);
  const untestable =
    !isTestable && !inspection.problem && inspection.columns.find(({ unusable }) => unusable)?.unusable;
  const saveRecipe = (): Promise<boolean> =>
    saveFile({ name: 'Import recipe.json', content: `${JSON.stringify(inspection.recipe, null, 2)}\n` });
  async function pickFolder(): Promise<void> {
    const [chosen] = await chooseFiles('folder');
    if (chosen) change({ folder: chosen });
  }
  return (
    <>
      {inspection.questions
        .filter(({ kind }) => kind !== 'numeric-codes')
        .map((question) => (
          <QuestionCard
            key={question.column}
            question={question}
            inspection={inspection}
            onPrepare={() => goToStep('Attributes')}
          />
        ))}
      <div className="card stack">
        <TextField
          label="Name of the audit"
          hint="It becomes the file’s name, which is not encrypted. Keep your source out of it."
          maxLength={100}
          refusal={destination.name.trim() ? undefined : 'Give the audit a name.'}
          value={destination.name}
          onChange={(name) => change({ name })}
        />
        <Choice
          label="Encrypt it with a passphrase"
          hint="Turn this off only for data that is already public."
          checked={destination.encrypted}
          onChange={(encrypted) => change({ encrypted })}
        />
        {destination.encrypted && (
          <NewPassphrase
            label="Passphrase"
            value={destination.passphrase}
            onChange={(passphrase) => change({ passphrase })}
          />
        )}
      </div>
      {untestable && (
        <Notice tone="warning" title="No column can be tested">
          {untestable}
        </Notice>
      )}
      <Warnings warnings={inspection.warnings} />
      <dl className="facts">
        <dt>Folder</dt>
        <dd className="row">
          {destination.folder?.name ?? folder}
          {host === 'desktop' && (
            <Button size="small" onClick={() => attempt(pickFolder)}>
              Change
            </Button>
          )}
        </dd>
        <dt>Columns kept</dt>
        <dd>{someOf(kept, 12) || 'None'}</dd>
        <dt>Your choices</dt>
        <dd className="stack tight">
          <div>
            <Button size="small" disabled={pending} onClick={() => attempt(saveRecipe)}>
              <Download /> Save recipe
            </Button>
          </div>
          <small className="muted">
            It replays them here or on the command line. It is not encrypted, and names files, columns and values.
          </small>
        </dd>
      </dl>
    </>
  );
}
