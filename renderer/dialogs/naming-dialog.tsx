import { useState, type ReactNode } from 'react';
import { percent } from '../../shared/findings/numbers.ts';
import { attributeWords, classWords, quoted } from '../../shared/findings/words.ts';
import { LONGEST_NAME, namingOf } from '../../shared/naming.ts';
import type { AttributeSummary } from '../../shared/network-summary.ts';
import { call } from '../app/bridge.ts';
import { useHost } from '../app/store.ts';
import { SelectField } from '../design/select-field.tsx';
import { TextField } from '../design/text-field.tsx';
import { ActionDialog } from './action-dialog.tsx';

export function NamingDialog({ attribute }: { attribute: AttributeSummary }): ReactNode {
  const { audit } = useHost();
  const [naming, setNaming] = useState(namingOf(audit?.namings ?? [], attribute.name));
  const nameClass = (name: string, words: string): void =>
    setNaming({ ...naming, classes: [...naming.classes.filter((group) => group.name !== name), { name, words }] });
  const groups = attribute.classes.map(({ name }) => ({
    value: name,
    label: classWords({ ...attribute, naming }, name) ?? name,
  }));

  return (
    <ActionDialog title="Names and group" verb="Save" action={() => call('updateNaming', naming)}>
      <p className="muted">Your words go into every run of this attribute, and its exports. They change no number.</p>
      <TextField
        label={`What ${quoted(attribute.name)} is`}
        hint="As in “friends are a clue to gender”."
        placeholder={attributeWords({ ...attribute, naming: undefined })}
        maxLength={LONGEST_NAME}
        value={naming.attribute}
        onChange={(words) => setNaming({ ...naming, attribute: words })}
      />
      <SelectField
        label="The group that matters"
        hint="The findings lead with it, and the report says who chose it."
        options={[{ value: null, label: 'Let Penumbra choose a minority that leaks' }, ...groups]}
        value={groups.some(({ value }) => value === naming.group) ? naming.group : null}
        onChange={(group) => setNaming({ ...naming, group })}
      />
      <fieldset>
        <legend>
          Who is in each class <span className="muted">· in the plural, such as “women”</span>
        </legend>
        <div className="field-grid">
          {attribute.classes.map(({ name, words, share }) => (
            <TextField
              key={name}
              label={`${name} (${percent(share)})`}
              placeholder={words === name ? undefined : words}
              maxLength={LONGEST_NAME}
              value={naming.classes.find((group) => group.name === name)?.words ?? ''}
              onChange={(typed) => nameClass(name, typed)}
            />
          ))}
        </div>
      </fieldset>
    </ActionDialog>
  );
}
