import type { ReactNode } from 'react';
import type { Question } from '../../shared/import/column-preview.ts';
import type { ColumnChoice } from '../../shared/import/column-choices.ts';
import { Button } from '../design/button.tsx';
import { Notice } from '../design/notice.tsx';
import { chooseForColumn } from './choices.ts';
import { DATE_ORDER_OPTIONS, DECIMAL_MARK_OPTIONS } from './column-words.ts';

const ANSWERS: Record<Question['kind'], { label: string; choice: Partial<ColumnChoice> }[]> = {
  'date-order': DATE_ORDER_OPTIONS.map(({ label, value }) => ({ label, choice: { dateOrder: value } })),
  'decimal-mark': DECIMAL_MARK_OPTIONS.map(({ label, value }) => ({ label, choice: { decimalMark: value } })),
  'numeric-codes': [{ label: 'They are all classes', choice: { missing: [] } }],
};

interface QuestionCardProps {
  question: Question;
  onPrepare?: (column: string) => void;
}

/** Something that the files leave open, and that must not be guessed. */
export function QuestionCard({ question: { kind, column, text }, onPrepare }: QuestionCardProps): ReactNode {
  return (
    <Notice tone="accent">
      <fieldset>
        <legend className="question">{text}</legend>
        <div className="row">
          {ANSWERS[kind].map(({ label, choice }) => (
            <Button key={label} size="small" onClick={() => chooseForColumn({ ...choice, name: column })}>
              {label}
            </Button>
          ))}
          {kind === 'numeric-codes' && onPrepare && (
            <Button size="small" onClick={() => onPrepare(column)}>
              Name them, or mark one as missing
            </Button>
          )}
        </div>
      </fieldset>
    </Notice>
  );
}
