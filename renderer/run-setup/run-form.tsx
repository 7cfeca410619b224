import { ListOrdered, Play } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import type { Audit } from '../../shared/api/state.ts';
import { estimateSeconds, resolveChoices } from '../../shared/choices.ts';
import { settingsInUse } from '../../shared/experiments.ts';
import { count, percent } from '../../shared/findings/numbers.ts';
import { METHOD_DESCRIPTORS } from '../../shared/methods.ts';
import { namedAttribute } from '../../shared/naming.ts';
import type { AttributeSummary, NetworkSummary } from '../../shared/network-summary.ts';
import { METHODS, type RunSettings, type RunSettingsInput } from '../../shared/settings.ts';
import { startRun } from '../app/actions.ts';
import { PageBody } from '../app/page-body.tsx';
import { useHost } from '../app/store.ts';
import { useAction } from '../app/use-action.ts';
import { duration } from '../app/words.ts';
import { Warnings } from '../audit/warnings.tsx';
import { Button } from '../design/button.tsx';
import { CheckGroup, Choice, RadioGroup } from '../design/choice.tsx';
import { Notice } from '../design/notice.tsx';
import { Term } from '../results/term.tsx';
import { AttributeChoice, UnusableColumns } from './attribute-choice.tsx';
import { CustomSettings } from './custom-settings.tsx';
import { DEPTH_WORDS, observedSharing, PRESETS, type Depth, type Topic } from './depth.ts';
import { QuestionChoice } from './question-choice.tsx';
import { attributeNamed, orderOf, startingDraft, type Order, type RunDraft } from './run-draft.ts';
import './run-setup.css';

const RANKING: RunSettings = { ...PRESETS.quick, experiments: ['ranking'] };

const LABEL_SOURCES = [
  { value: 'stated', label: 'People stated it themselves' },
  { value: 'inferred', label: 'Someone inferred it' },
  { value: 'unknown', label: 'I do not know' },
] as const;

const METHOD_OPTIONS = METHODS.map((value) => {
  const { name, description } = METHOD_DESCRIPTORS[value];
  return { value, label: name, hint: description };
});

/** How long a run would take, or why it cannot start. */
function weigh(
  network: NetworkSummary,
  { settings, threads, misread }: Order,
  cores: number,
): { takes?: string; refusal?: string } {
  if (misread) return { refusal: misread };
  // Only a form can be left with nothing ticked. Every other rule is the resolver's.
  if (settings.experiments.length === 0) return { refusal: 'Choose at least one question.' };
  if (settings.methods.length === 0) return { refusal: 'Choose at least one method.' };
  const choices = resolveChoices(network, settings);
  if ('refusal' in choices) return choices;
  if (settingsInUse(settings).has('positive') && settings.positive.length === 0)
    return {
      refusal: `The growth test needs a class of at least ${count(settings.smallestGroup)} people on each side.`,
    };
  return { takes: duration(estimateSeconds(choices, settings, threads ?? cores)) };
}

interface RunFormProps {
  audit: Audit;
  attributes: AttributeSummary[];
  from?: RunSettingsInput;
}

/** The form as it was left, for a user who looks at another page before starting. */
let unstarted: { key: string; from?: RunSettingsInput; draft: RunDraft } | undefined;

export function RunForm({ audit: { token, network, runs, namings }, attributes, from }: RunFormProps): ReactNode {
  const { cores } = useHost();
  const key = JSON.stringify([token, runs.length]);
  const [draft, setDraft] = useState(() =>
    unstarted?.key === key && [undefined, unstarted.from].includes(from)
      ? unstarted.draft
      : startingDraft(attributes, network.origin, from),
  );
  useEffect(() => void (unstarted = { key, from, draft }), [key, from, draft]);
  const start = useAction();

  const edit = (change: Partial<RunDraft>): void => setDraft({ ...draft, ...change });
  const editTopic = (change: Partial<Topic>): void => edit({ topic: { ...draft.topic, ...change } });
  const attribute = attributeNamed(attributes, draft.topic.attribute);
  const observed = observedSharing(network.origin);
  const orderAt = (depth: Depth): Order => orderOf({ ...draft, depth }, attribute, network.origin, cores);
  const order = orderAt(draft.depth);
  const { settings, threads } = order;
  const { takes, refusal } = weigh(network, order, cores);
  const timeOf = (other: Order): string => {
    const time = weigh(network, other, cores).takes;
    return time ? ` Takes ${time}.` : '';
  };

  const busy = runs.some(({ status }) => status === 'running');
  const depthHints: Record<Depth, string> = {
    quick: `Fewer levels and repeats, so wider intervals.${timeOf(orderAt('quick'))}`,
    paper: `Every level and repeat: the one to publish.${timeOf(orderAt('paper'))}`,
    custom: 'Choose the levels, features, engine and seed yourself.',
  };

  const foot = (
    <>
      {start.error && <Notice tone="danger">{start.error}</Notice>}
      {refusal && <Notice tone="warning">{refusal}</Notice>}
      <div className="row spread">
        <output className="muted">
          {busy
            ? 'One run at a time: wait for the current one, or cancel it.'
            : takes && `Takes ${takes}. You can stop it and resume later.`}
        </output>
        <Button type="submit" variant="primary" disabled={busy || start.busy || refusal !== undefined}>
          <Play /> Start run
        </Button>
      </div>
    </>
  );
  return (
    <PageBody
      title="New run"
      about={
        <>
          Penumbra hides what some people said, guesses it from their friends as an operator building{' '}
          <Term name="shadowProfile">shadow profiles</Term> could, and counts how often it is right.
        </>
      }
      foot={foot}
      onSubmit={() => start.perform(() => startRun(settings, threads))}
    >
      <Warnings warnings={network.origin.warnings} />
      <div className="stack loose">
        <div className="run-section">
          <AttributeChoice
            attributes={attributes}
            chosen={attribute}
            onChange={(name) =>
              editTopic({ attribute: name, positive: attributeNamed(attributes, name).defaultPositive })
            }
          />
          <UnusableColumns columns={network.columns} />
          {attributes.length > 1 && (
            <div className="row">
              <Button size="small" disabled={busy} onClick={() => start.perform(() => startRun(RANKING))}>
                <ListOrdered /> Find which attribute leaks most
              </Button>
              <span className="aside">Not sure where to look? This tries each.{timeOf({ settings: RANKING })}</span>
            </div>
          )}
        </div>
        <QuestionChoice
          attribute={namedAttribute(attribute, namings)}
          topic={settings}
          smallestGroup={settings.smallestGroup}
          onChange={editTopic}
        />
        {settingsInUse(settings).has('methods') && (
          <CheckGroup
            legend={<h2>How does the operator guess?</h2>}
            layout="columns"
            options={METHOD_OPTIONS}
            values={settings.methods}
            onChange={(methods) => editTopic({ methods })}
          />
        )}
        <div className="stack">
          <RadioGroup
            legend={<h2>How thorough?</h2>}
            layout="cards"
            options={(['quick', 'paper', 'custom'] as const).map((value) => ({
              value,
              label: DEPTH_WORDS[value],
              hint: depthHints[value],
            }))}
            value={draft.depth}
            onChange={(depth) => edit(depth === 'custom' ? { depth } : { depth, preset: depth })}
          />
          {observed > 0 && settingsInUse(settings).has('sharing') && (
            <Choice
              label={`Also run at the observed sharing rate, ${percent(observed)}`}
              hint="That is the share of members in your data who uploaded contacts (rho)."
              checked={draft.atObserved}
              onChange={(atObserved) => edit({ atObserved })}
            />
          )}
          {draft.depth === 'custom' && <CustomSettings columns={network.columns} draft={draft} onEdit={edit} />}
        </div>
        <div className="stack tight">
          <RadioGroup
            legend={<h2>How did the attribute get into the data?</h2>}
            layout="inline"
            options={LABEL_SOURCES}
            value={settings.labelSource}
            onChange={(labelSource) => editTopic({ labelSource })}
          />
          <p className="aside">This changes a caveat in the findings, and no number.</p>
        </div>
      </div>
    </PageBody>
  );
}
