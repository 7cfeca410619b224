import { useState, type ReactNode } from 'react';
import { z } from 'zod';
import { DEFAULT_MISSING } from '../../shared/import/column-choices.ts';
import { recipeSchema } from '../../shared/import/recipe.ts';
import { Field } from '../design/field.tsx';
import { Notice } from '../design/notice.tsx';
import { ParsedField } from '../design/parsed-field.tsx';
import { choose, type StepProps } from './choices.ts';
import { ColumnSelect } from './column-select.tsx';
import { ColumnTable } from './column-table.tsx';
import { OrientationSection } from './orientation-section.tsx';
import { PrepareDialog } from './prepare-dialog.tsx';
import { QuestionCard } from './question-card.tsx';

const readMarkers = (text: string): string[] => text.split(',').flatMap((marker) => marker.trim() || []);

export function AttributesStep(props: StepProps): ReactNode {
  const { inspection, recipe } = props;
  const [preparing, prepare] = useState<string>();
  const { columns, questions } = inspection;
  const prepared = columns.find(({ name }) => name === preparing);
  const codes = questions.filter(({ kind }) => kind === 'numeric-codes');
  // A table can hold dozens of coded columns, so they are asked about one at a time.
  const nextCodes = codes.find(({ column }) => column === recipe.attribute) ?? codes[0];
  const asked = questions.filter((question) => question.kind !== 'numeric-codes' || question === nextCodes);
  if (columns.length === 0 && inspection.problem) {
    return <p className="muted">The columns show here once the fault below is mended, under Files or Links.</p>;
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
          <QuestionCard key={question.kind + question.column} question={question} onPrepare={prepare} />
        ))}
        <ColumnTable {...props} onPrepare={prepare} />
        <div className="field-grid halves">
          <ColumnSelect
            label="The attribute to test first"
            hint="You can test any kept column later."
            names={columns.filter((column) => column.canBeAttribute && column.kept).map(({ storedAs }) => storedAs)}
            value={recipe.attribute}
            onChange={(attribute) => choose({ attribute })}
          />
          <ParsedField
            label="Values that mean “missing”"
            hint="Between commas. Take out NA if it is a real value."
            initial={(recipe.missing ?? DEFAULT_MISSING).join(', ')}
            read={readMarkers}
            schema={recipeSchema.shape.missing}
            expects="List at most 1,000 values."
            onChange={(missing) => choose({ missing })}
          />
          {columns.some(({ kind }) => kind === 'date') && (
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
      {prepared && <PrepareDialog inspection={inspection} column={prepared} onClose={() => prepare(undefined)} />}
    </>
  );
}
