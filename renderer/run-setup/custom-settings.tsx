import type { ReactNode } from 'react';
import { settingsInUse } from '../../shared/experiments.ts';
import type { ColumnSummary } from '../../shared/network-summary.ts';
import type { RunSettings } from '../../shared/settings.ts';
import { useHost } from '../app/store.ts';
import { CheckGroup, Choice } from '../design/choice.tsx';
import { TypedField } from '../design/parsed-field.tsx';
import { SelectField } from '../design/select-field.tsx';
import { numberSettingsOf } from './number-settings.ts';
import { customOf, threadsNotation, type RunDraft } from './run-draft.ts';

const ENGINE_OPTIONS = [
  { value: 'builtin', label: 'Built-in forest' },
  { value: 'ml-random-forest', label: 'ml-random-forest' },
] as const;

interface CustomSettingsProps {
  columns: ColumnSummary[];
  draft: RunDraft;
  onEdit: (change: Partial<RunDraft>) => void;
}

export function CustomSettings({ columns, draft, onEdit }: CustomSettingsProps): ReactNode {
  const { cores } = useHost();
  const settings = customOf(draft);
  const onChange = (change: Partial<RunSettings>): void => onEdit({ custom: { ...settings, ...change } });
  const onText = (change: RunDraft['typed']): void =>
    onEdit({ custom: settings, typed: { ...draft.typed, ...change } });
  const used = settingsInUse(settings);
  const features = columns.filter(({ name, featureCount }) => featureCount > 0 && name !== settings.attribute);
  const defaults = features.filter((column) => column.isDefaultFeature).map(({ name }) => name);
  return (
    <div className="card stack loose">
      <div className="field-grid">
        {numberSettingsOf(settings).map(({ key, ...field }) => (
          <TypedField
            key={key}
            {...field}
            text={draft.typed[key] ?? field.write(settings[key])}
            onText={(text) => onText({ [key]: text })}
          />
        ))}
        {used.has('engine') && (
          <SelectField
            label="Engine"
            hint="ml-random-forest is a second opinion, and suits small networks only."
            options={ENGINE_OPTIONS}
            value={settings.engine}
            onChange={(engine) => onChange({ engine })}
          />
        )}
        <TypedField
          label="Threads"
          hint="Fewer leave room for other work. The results are the same."
          placeholder="Automatic"
          {...threadsNotation(cores)}
          text={draft.typed.threads ?? ''}
          onText={(threads) => onText({ threads })}
        />
      </div>
      {used.has('features') && features.length > 0 && (
        <CheckGroup
          legend="What else the operator reads from friends’ profiles"
          layout="inline"
          options={features.map(({ name }) => ({ value: name, label: name }))}
          values={settings.features ?? defaults}
          onChange={(chosen) => onChange({ features: chosen })}
        />
      )}
      <div className="choices">
        {used.has('control') && (
          <Choice
            label="Check against shuffled profiles"
            hint="The control. Without it, no finding can be told from chance."
            checked={settings.control}
            onChange={(control) => onChange({ control })}
          />
        )}
        {used.has('ownFields') && (
          <Choice
            label="Also read a private member’s own other fields"
            hint="The result then no longer comes from friends alone. The attribute itself is never read."
            checked={settings.ownFields}
            onChange={(ownFields) => onChange({ ownFields })}
          />
        )}
      </div>
    </div>
  );
}
