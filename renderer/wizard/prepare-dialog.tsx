import { useState, type ReactNode } from 'react';
import { createPortal } from 'react-dom';
import { z } from 'zod';
import type { ColumnPreview } from '../../shared/import/column-preview.ts';
import type { Inspection } from '../../shared/import/inspection.ts';
import { LIMITS } from '../../shared/import/limits.ts';
import type { ColumnChoice } from '../../shared/import/column-choices.ts';
import { sameName } from '../../shared/names.ts';
import { MOST_CLASSES } from '../../shared/settings.ts';
import { Button } from '../design/button.tsx';
import { Dialog } from '../design/dialog.tsx';
import { orNothing, ParsedField } from '../design/parsed-field.tsx';
import { readNumbers, readWhole } from '../design/typed-numbers.ts';
import { SelectField } from '../design/select-field.tsx';
import { TextField } from '../design/text-field.tsx';
import { choose, chooseForColumn, faultOf, useColumnChoice } from './choices.ts';
import { DATE_ORDER_OPTIONS, DECIMAL_MARK_OPTIONS, describeContent, KIND_OPTIONS } from './column-words.ts';
import { useDraft } from './draft.ts';
import { ValueTable } from './value-table.tsx';

const AS_FOUND = { value: undefined, label: 'As the file shows' };

const bandsSchema = z
  .array(z.number())
  .max(MOST_CLASSES - 1)
  .refine((bands) => bands.every((start, at) => at === 0 || start > bands[at - 1]))
  .optional();

interface PrepareDialogProps {
  inspection: Inspection;
  column: ColumnPreview;
  onClose: () => void;
}

function NameField({ inspection, column }: Omit<PrepareDialogProps, 'onClose'>): ReactNode {
  const { storeAs } = useColumnChoice(column.name);
  const [text, setText] = useState(storeAs ?? '');
  const isTaken = (name: string): boolean =>
    inspection.columns.some((other) => other !== column && other.kept && sameName(name.trim(), other.storedAs));
  function rename(typed: string): void {
    setText(typed);
    if (isTaken(typed)) return;
    const name = typed.trim() || undefined;
    const isAttribute = useDraft.getState().choices.attribute === (storeAs ?? column.storedAs);
    if (isAttribute) choose({ attribute: name ?? column.name });
    chooseForColumn({ name: column.name, storeAs: name });
  }
  return (
    <TextField
      label="Call it"
      hint="The name in findings and reports."
      placeholder={storeAs ? column.name : column.storedAs}
      maxLength={200}
      refusal={isTaken(text) ? 'Another column has that name.' : undefined}
      value={text}
      onChange={rename}
    />
  );
}

/** Changes take effect as they are made, so that the dialog can show their result. Cancel takes them back. */
export function PrepareDialog({ inspection, column, onClose }: PrepareDialogProps): ReactNode {
  const choice = useColumnChoice(column.name);
  const [before] = useState(useDraft.getState().choices);
  const change = (changed: Partial<ColumnChoice>): void => chooseForColumn({ ...changed, name: column.name });
  const kind = choice.kind ?? column.kind;
  const question = inspection.questions.find((asked) => asked.column === column.name);
  const fault = faultOf(inspection) ?? (question?.kind === 'across-bands' ? question.text : undefined);
  const measured = kind === 'numeric' || kind === 'date';
  function cancel(): void {
    useDraft.setState({ choices: before });
    onClose();
  }
  function finish(): void {
    // Whoever has looked at the codes here need not be asked about them again.
    if (question?.kind === 'numeric-codes') change({ missing: choice.missing ?? [] });
    onClose();
  }

  const dialog = (
    <Dialog
      title={`Prepare ${column.name}`}
      wide
      actions={
        <Button type="submit" variant="primary">
          Done
        </Button>
      }
      error={fault}
      status={fault ? undefined : describeContent(column)}
      onClose={cancel}
      onSubmit={finish}
    >
      <div className="field-grid">
        <NameField inspection={inspection} column={column} />
        <SelectField
          label="It holds"
          options={KIND_OPTIONS}
          value={kind}
          onChange={(next) => change({ kind: next, separator: undefined, bands: undefined, mostClasses: undefined })}
        />
        {kind === 'multi-valued' && (
          <TextField
            label="Split cells at"
            hint="Such as a comma, ; or |."
            maxLength={10}
            value={choice.separator ?? ''}
            onChange={(separator) => change({ separator: separator || undefined })}
          />
        )}
        {kind === 'date' && (
          <SelectField
            label="Order of day and month"
            options={[AS_FOUND, ...DATE_ORDER_OPTIONS]}
            value={choice.dateOrder}
            onChange={(dateOrder) => change({ dateOrder })}
          />
        )}
        {kind === 'numeric' && (
          <SelectField
            label="Decimal mark"
            options={[AS_FOUND, ...DECIMAL_MARK_OPTIONS]}
            value={choice.decimalMark}
            onChange={(decimalMark) => change({ decimalMark })}
          />
        )}
        {measured ? (
          <ParsedField
            key={kind}
            label={kind === 'date' ? 'Cut into age bands at' : 'Cut into bands at'}
            hint="18, 30 gives under 18, 18 to 29, and 30 and over."
            initial={choice.bands?.join(', ')}
            read={orNothing(readNumbers)}
            schema={bandsSchema}
            expects={`Type up to ${MOST_CLASSES - 1} rising numbers, such as 18, 30, 50.`}
            onChange={(bands) => change({ bands })}
          />
        ) : (
          <ParsedField
            key={kind}
            label="At most this many classes"
            hint="Groups the rarest as “other”."
            initial={choice.mostClasses}
            read={orNothing(readWhole)}
            schema={z.int().min(2).max(LIMITS.classes).optional()}
            expects="Type a whole number from 2, or leave it empty."
            onChange={(mostClasses) => change({ mostClasses })}
          />
        )}
      </div>
      {column.unusable && !fault && <p className="muted">{column.unusable}</p>}
      <ValueTable values={column.values} choice={choice} renamable={!measured} onChange={change} />
    </Dialog>
  );
  // Forms do not nest, and the wizard's page is one.
  return createPortal(dialog, document.body);
}
