import { useState, type ReactNode } from 'react';
import { z } from 'zod';
import { DEFAULT_MISSING } from '../../shared/import/column-choices.ts';
import { someOf } from '../app/words.ts';
import { Field } from '../design/field.tsx';
import { Notice } from '../design/notice.tsx';
import { TextField } from '../design/text-field.tsx';
import { choose, type StepProps } from './choices.ts';
import { ColumnSelect } from './column-select.tsx';
import { ColumnTable } from './column-table.tsx';
import { OrientationSection } from './orientation-section.tsx';
import { PrepareDialog } from './prepare-dialog.tsx';
import { QuestionCard } from './question-card.tsx';

const readMarkers = (text: string): string[] => text.split(',').flatMap((marker) => marker.trim() || []);

const MOST_MARKERS = 1000;

function MissingMarkers({ markers }: { markers: string[] }): ReactNode {
  const [text, setText] = useState(markers.join(', '));
  function take(typed: string): void {
    setText(typed);
    choose({ missing: readMarkers(typed).slice(0, MOST_MARKERS) });
  }
  return (
    <details className="markers">
      <summary>Taken as missing in every column: {someOf(markers, 4) || 'only empty cells'}</summary>
      <TextField
        label="Values that mean “missing”"
        hint="Between commas. To count one in a single column, such as NA for a region, use Prepare."
        rows={6}
        maxLength={4000}
        value={text}
        onChange={take}
      />
    </details>
  );
}

export function AttributesStep(props: StepProps): ReactNode {
  const { inspection, recipe } = props;
  const [preparing, prepare] = useState<string>();
  const { columns, questions } = inspection;
  const prepared = columns.find(({ name, derived }) => name === preparing && !derived);
  const codes = questions.filter(({ kind }) => kind === 'numeric-codes');
  // A table can hold dozens of coded columns, so they are asked about one at a time.
  const nextCodes = codes.find(({ column }) => column === recipe.attribute) ?? codes[0];
  const asked = questions.filter((question) => question.kind !== 'numeric-codes' || question === nextCodes);
  const testable = columns.filter((column) => column.canBeAttribute).map(({ storedAs }) => storedAs);
  const attribute = columns.find(({ storedAs, kept }) => kept && storedAs === recipe.attribute);
  const untestable = attribute ?? (testable.length === 0 ? columns.find(({ unusable }) => unusable) : undefined);
  if (columns.length === 0 && inspection.problem) {
    return <p className="muted">The columns show here once the files can be read together. See Files and Links.</p>;
  }
  if (columns.length === 0) {
    return (
      <Notice tone="warning" title="These files say nothing about the people">
        Links alone leave nothing to test. Go back to Files and add a table with a row for each person.
      </Notice>
    );
  }
  return (
    <>
      <div className="stack">
        {asked.map((question) => (
          <QuestionCard
            key={question.kind + question.column}
            question={question}
            inspection={inspection}
            onPrepare={prepare}
          />
        ))}
        <ColumnTable {...props} onPrepare={prepare} />
        <div className="field-grid halves">
          <ColumnSelect
            label="The attribute to test first"
            hint={untestable?.unusable ?? (testable.length > 1 ? 'You can test any other of these later.' : undefined)}
            names={testable}
            value={recipe.attribute}
            onChange={(name) => choose({ attribute: name })}
          />
          {columns.some(({ kind, kept }) => kind === 'date' && kept) && (
            <Field label="Count ages on" hint="The day the data was collected.">
              {(control) => (
                <input
                  {...control}
                  type="date"
                  defaultValue={recipe.agesOn}
                  onChange={(event) => choose({ agesOn: z.iso.date().safeParse(event.target.value).data })}
                />
              )}
            </Field>
          )}
        </div>
      </div>
      <OrientationSection {...props} />
      <MissingMarkers markers={recipe.missing ?? DEFAULT_MISSING} />
      {prepared && <PrepareDialog inspection={inspection} column={prepared} onClose={() => prepare(undefined)} />}
    </>
  );
}
