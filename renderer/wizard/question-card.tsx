import type { ReactNode } from 'react';
import { count } from '../../shared/findings/numbers.ts';
import type { ColumnChoice } from '../../shared/import/column-choices.ts';
import type { Question } from '../../shared/import/column-preview.ts';
import type { Inspection, ReadingQuestion } from '../../shared/import/inspection.ts';
import { Button } from '../design/button.tsx';
import { Notice } from '../design/notice.tsx';
import { chooseAll, chooseForColumn, chooseMeaning } from './choices.ts';
import { DATE_ORDER_OPTIONS, DECIMAL_MARK_OPTIONS } from './column-words.ts';
import { CountrySelect } from './country-select.tsx';
import { WordMeanings } from './word-meanings.tsx';

const ANSWERS: Record<
  Exclude<Question['kind'], 'unknown-words'>,
  { label: string; choice: Partial<ColumnChoice> }[]
> = {
  'date-order': DATE_ORDER_OPTIONS.map(({ label, value }) => ({ label, choice: { dateOrder: value } })),
  'decimal-mark': DECIMAL_MARK_OPTIONS.map(({ label, value }) => ({ label, choice: { decimalMark: value } })),
  'across-bands': [{ label: 'Do not cut into bands', choice: { bands: undefined } }],
  'numeric-codes': [{ label: 'They are all classes', choice: { missing: [] } }],
};

/** The questions that the dialog for preparing a column can answer too. */
const PREPARE_LABELS: Partial<Record<Question['kind'], string>> = {
  'across-bands': 'Move the cut, or mark the value as missing',
  'numeric-codes': 'Name them, or mark one as missing',
};

const WORDS_ASKED = 8;

function Card({ text, children }: { text: string; children: ReactNode }): ReactNode {
  return (
    <Notice tone="accent">
      <fieldset className="stack tight">
        <legend className="question">{text}</legend>
        {children}
      </fieldset>
    </Notice>
  );
}

function UnknownWords({ inspection }: { inspection: Inspection }): ReactNode {
  const words = inspection.columns.find(({ derived }) => derived)?.derived?.words;
  const column = words?.gender.some(({ means }) => !means) ? 'gender' : 'interests';
  const unknown = words?.[column].filter(({ means }) => !means) ?? [];
  const these = unknown.length > WORDS_ASKED ? `all ${count(unknown.length)}` : 'these';
  const settle = (): void =>
    chooseMeaning(
      column,
      unknown.map(({ value }) => value),
      column === 'gender' ? 'neither' : 'none',
    );
  return (
    <>
      <WordMeanings label="Words with no known meaning" column={column} words={unknown.slice(0, WORDS_ASKED)} />
      {unknown.length > 1 && (
        <div className="row">
          <Button size="small" onClick={settle}>
            Take {these} as {column === 'gender' ? 'neither female nor male' : 'not romantic'}
          </Button>
        </div>
      )}
    </>
  );
}

interface QuestionCardProps {
  question: Question;
  inspection: Inspection;
  onPrepare?: (column: string) => void;
}

/** Something that a column leaves open, and that must not be guessed. */
export function QuestionCard({
  question: { kind, column, text },
  inspection,
  onPrepare,
}: QuestionCardProps): ReactNode {
  return (
    <Card text={text}>
      {kind === 'unknown-words' ? (
        <UnknownWords inspection={inspection} />
      ) : (
        <div className="row">
          {ANSWERS[kind].map(({ label, choice }) => (
            <Button key={label} size="small" onClick={() => chooseForColumn({ ...choice, name: column })}>
              {label}
            </Button>
          ))}
          {PREPARE_LABELS[kind] && onPrepare && (
            <Button size="small" onClick={() => onPrepare(column)}>
              {PREPARE_LABELS[kind]}
            </Button>
          )}
        </div>
      )}
    </Card>
  );
}

/** The ways in which a table could be read, each with what it would give. */
export function ReadingCard({ question: { text, answers } }: { question: ReadingQuestion }): ReactNode {
  return (
    <Card text={text}>
      <div className="answers">
        {answers.map(({ label, examples, choices }) => (
          <div key={label} className="stack tight">
            <Button onClick={() => chooseAll(choices)}>{label}</Button>
            {examples.length > 0 && <pre className="muted">{examples.join('\n')}</pre>}
          </div>
        ))}
        {answers.some(({ choices }) => choices.country) && <CountrySelect label="Another country" value={undefined} />}
      </div>
    </Card>
  );
}
