import { ArrowRight } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { WIZARD_STEPS as STEPS } from '../../shared/api.ts';
import { plural } from '../../shared/findings/numbers.ts';
import type { Inspection } from '../../shared/import/inspection.ts';
import type { Recipe } from '../../shared/import/recipe.ts';
import { enterAudit } from '../app/actions.ts';
import { call } from '../app/bridge.ts';
import { Frame } from '../app/frame.tsx';
import { JobProgress } from '../app/job-progress.tsx';
import { PageBody } from '../app/page-body.tsx';
import { go, useStore } from '../app/store.ts';
import { useAction } from '../app/use-action.ts';
import { someOf } from '../app/words.ts';
import { Button } from '../design/button.tsx';
import { Notice } from '../design/notice.tsx';
import { AttributesStep } from './attributes-step.tsx';
import { faultOf } from './choices.ts';
import { discardDraft, goToStep, useDraft, type Step } from './draft.ts';
import { EraseButton } from './erase-button.tsx';
import { FilesStep } from './files-step.tsx';
import { LinksStep } from './links-step.tsx';
import { ReadingCard } from './question-card.tsx';
import { NO_DESTINATION, SaveStep, type Destination } from './save-step.tsx';
import { useInspection } from './use-inspection.ts';
import './wizard.css';

const HEADINGS: Record<Step, { title: string; about: string }> = {
  Files: { title: 'Add the network’s files', about: 'Penumbra needs the links, and something about the people.' },
  Links: { title: 'Check the links', about: 'These are proposals. Change whatever is not right.' },
  Attributes: { title: 'Check the attributes', about: 'An attribute is anything that friends might give away.' },
  Save: { title: 'Save the audit', about: 'One file holds the network and every run. It keeps no original ids.' },
};

function Stepper({ step, enabled }: { step: Step; enabled: boolean }): ReactNode {
  return (
    <nav aria-label="Steps">
      <ol className="stepper">
        {STEPS.map((each) => (
          <li key={each}>
            <button
              type="button"
              aria-current={each === step ? 'step' : undefined}
              disabled={!enabled && each !== step}
              onClick={() => goToStep(each)}
            >
              {each}
            </button>
          </li>
        ))}
      </ol>
    </nav>
  );
}

function describeSize(inspection: Inspection | null): string {
  if (inspection && !inspection.complete && !inspection.readingQuestion)
    return 'Only the start of these long files has been read so far.';
  if (!inspection?.counts) return inspection?.readingQuestion ? 'Answer the question at the top to go on.' : '';
  return `${plural(inspection.counts.people, 'person', 'people')} and ${plural(inspection.counts.links, 'link')}`;
}

async function importDraft(
  { name, encrypted, passphrase, folder }: Destination,
  recipe: Recipe,
  attribute?: string,
): Promise<void> {
  const { files } = useDraft.getState();
  await enterAudit(
    await call('createAudit', {
      files: files.map(({ token }) => token),
      recipe,
      name,
      passphrase: encrypted ? passphrase : null,
      folder: folder?.token,
    }),
  );
  discardDraft();
  go({ kind: 'new-run', from: { attribute } });
}

export function Wizard(): ReactNode {
  const { step, files, choices } = useDraft();
  const { inspection, error, pending, fitted } = useInspection(files, choices);
  const [destination, setDestination] = useState(NO_DESTINATION);
  const importing = useAction();
  // After a reload, the import may be one that the earlier page started.
  const busy = useStore(({ job }) => job?.kind === 'import') || importing.busy;

  const position = STEPS.indexOf(step);
  const last = step === 'Save';
  const problem = error ?? inspection?.problem;
  const fault = error ?? (inspection && faultOf(inspection));
  const props = inspection && { inspection, recipe: { ...inspection.recipe, ...fitted.recipe } };

  function advance(): void {
    if (last) importing.perform(() => importDraft(destination, fitted.recipe, props?.recipe.attribute));
    else goToStep(STEPS[position + 1]);
  }

  const controls = (
    <>
      {fault && <Notice tone="danger">{fault}</Notice>}
      {last && !problem && importing.error && <Notice tone="danger">{importing.error}</Notice>}
      <div className="row spread">
        <output className="muted">{pending ? 'Reading the files…' : describeSize(error ? null : inspection)}</output>
        <div className="row">
          {position > 0 && <Button onClick={() => goToStep(STEPS[position - 1])}>Back</Button>}
          <Button type="submit" variant="primary" disabled={!inspection || (last && (pending || Boolean(problem)))}>
            {last ? 'Import' : 'Continue'} <ArrowRight />
          </Button>
        </div>
      </div>
    </>
  );
  const bar = (
    <>
      <Stepper step={step} enabled={inspection !== null && !busy} />
      <EraseButton label="Discard" variant="quiet" disabled={busy} onErase={discardDraft} />
    </>
  );
  return (
    <Frame bar={bar}>
      <PageBody key={step} {...HEADINGS[step]} foot={busy ? <JobProgress /> : controls} onSubmit={advance}>
        <fieldset className="stack loose" disabled={busy}>
          {inspection?.readingQuestion && <ReadingCard question={inspection.readingQuestion} />}
          {fitted.absent.length > 0 && (
            <Notice tone="warning">
              Some choices are set aside, since these files have no column called {someOf(fitted.absent, 6)}. They apply
              again if you add a file that has one.
            </Notice>
          )}
          {step === 'Files' && <FilesStep inspection={inspection} />}
          {props && step === 'Links' && <LinksStep {...props} />}
          {props && step === 'Attributes' && <AttributesStep {...props} />}
          {props && last && (
            <SaveStep {...props} pending={pending} destination={destination} onChange={setDestination} />
          )}
        </fieldset>
      </PageBody>
    </Frame>
  );
}
