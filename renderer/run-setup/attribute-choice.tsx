import type { ReactNode } from 'react';
import { count, plural } from '../../shared/findings/numbers.ts';
import { attributeWords, classWords } from '../../shared/findings/words.ts';
import { namedAttribute } from '../../shared/naming.ts';
import type { AttributeSummary, ColumnSummary } from '../../shared/network-summary.ts';
import { useHost } from '../app/store.ts';
import { someOf } from '../app/words.ts';
import { RadioGroup } from '../design/choice.tsx';
import { NamingButton } from './naming-button.tsx';

export function UnusableColumns({ columns }: { columns: ColumnSummary[] }): ReactNode {
  const unusable = columns.filter((column) => !column.attribute);
  if (unusable.length === 0) return null;
  return (
    <details className="aside" open={unusable.length === columns.length}>
      <summary>{plural(unusable.length, 'column')} cannot be tested</summary>
      <ul>
        {unusable.map(({ name, unusable: reason }) => (
          <li key={name}>
            <strong>{name}</strong>: {reason}
          </li>
        ))}
      </ul>
    </details>
  );
}

interface AttributeChoiceProps {
  attributes: AttributeSummary[];
  chosen: AttributeSummary;
  onChange: (name: string) => void;
}

export function AttributeChoice({ attributes, chosen, onChange }: AttributeChoiceProps): ReactNode {
  const options = attributes.map(({ name, labelled, classes }) => ({
    value: name,
    label: name,
    hint: `${count(labelled)} people, ${classes.length} classes`,
  }));
  const named = namedAttribute(chosen, useHost().audit?.namings ?? []);
  const classes = chosen.classes.map(({ name }) => classWords(named, name) ?? name);
  return (
    <>
      <RadioGroup
        legend={<h2>Which attribute might friends give away?</h2>}
        layout="cards"
        options={options}
        value={chosen.name}
        onChange={onChange}
      />
      <div className="row">
        <NamingButton attribute={chosen} />
        <p className="aside">
          The classes of {attributeWords(named)}: {someOf(classes, 8)}.
        </p>
      </div>
    </>
  );
}
