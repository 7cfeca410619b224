import { useState, type ReactNode } from 'react';
import type { z } from 'zod';
import { InputError } from '../../shared/input-error.ts';
import { Field } from './field.tsx';

/** Lets a field be left empty. */
export const orNothing =
  (read: (text: string) => unknown) =>
  (text: string): unknown =>
    text.trim() === '' ? undefined : read(text);

/** How text stands for a value. */
export interface Notation<Value> {
  read: (text: string) => unknown;
  schema: z.ZodType<Value>;
  write?: (value: Value) => string;
  /** What to type, said when the text does not fit the schema. */
  expects: string;
}

export type Reading<Value> = { value: Value; refusal?: undefined } | { refusal: string };

export function readTyped<Value>(text: string, { read, schema, expects }: Notation<Value>): Reading<Value> {
  try {
    const parsed = schema.safeParse(read(text));
    return parsed.success ? { value: parsed.data } : { refusal: expects };
  } catch (error) {
    if (error instanceof InputError) return { refusal: error.message };
    throw error;
  }
}

export const writePlainly = (value: unknown): string => [value ?? []].flat().join(', ');

interface Labels {
  label: ReactNode;
  hint?: ReactNode;
  placeholder?: string;
}

type TypedFieldProps<Value> = Labels & Notation<Value> & { text: string; onText: (text: string) => void };

/** Shows what it understood wherever that is not what was typed. Text that it refuses holds up its form. */
export function TypedField<Value>(props: TypedFieldProps<Value>): ReactNode {
  const { label, hint, placeholder, text, write = writePlainly, onText } = props;
  const reading = readTyped(text, props);
  const understood = reading.refusal === undefined ? write(reading.value) : '';
  const help = (
    <>
      {understood !== '' && understood !== text.trim() && <strong className="understood">Read as {understood}</strong>}
      {hint}
    </>
  );
  return (
    <Field label={label} hint={help} error={reading.refusal}>
      {(control) => (
        <input
          {...control}
          ref={(input) => input?.setCustomValidity(reading.refusal ?? '')}
          autoComplete="off"
          spellCheck={false}
          placeholder={placeholder}
          value={text}
          onChange={(event) => onText(event.target.value)}
        />
      )}
    </Field>
  );
}

type ParsedFieldProps<Value> = Labels &
  Notation<Value> & { initial: string | number | undefined; onChange: (value: Value) => void };

/** A typed field that holds its own text, and lets out only valid values. */
export function ParsedField<Value>({ initial, onChange, ...rest }: ParsedFieldProps<Value>): ReactNode {
  const [text, setText] = useState(String(initial ?? ''));
  function take(typed: string): void {
    setText(typed);
    const reading = readTyped(typed, rest);
    if (reading.refusal === undefined) onChange(reading.value);
  }
  return <TypedField {...rest} text={text} onText={take} />;
}
