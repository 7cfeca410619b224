import { clsx } from 'clsx';
import { useId, type ReactNode } from 'react';
import type { Option } from './select-field.tsx';

interface ChoiceProps {
  label: ReactNode;
  hint?: ReactNode;
  checked: boolean;
  disabled?: boolean;
  /** The name of a radio group; without one this is a checkbox. */
  group?: string;
  onChange: (checked: boolean) => void;
}

export function Choice({ label, hint, group, onChange, ...state }: ChoiceProps): ReactNode {
  const id = useId();
  return (
    <label className="choice">
      <input
        {...state}
        type={group ? 'radio' : 'checkbox'}
        name={group}
        aria-labelledby={id}
        aria-describedby={hint ? `${id}-hint` : undefined}
        onChange={(event) => onChange(event.target.checked)}
      />
      <span id={id}>{label}</span>
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </label>
  );
}

interface GroupProps<Value> {
  legend: ReactNode;
  options: readonly (Option<Value> & { hint?: ReactNode; disabled?: boolean })[];
  /** Side by side in boxes, in two columns or in a wrapping line. The default is a list. */
  layout?: 'cards' | 'columns' | 'inline';
}

type RadioGroupProps<Value> = GroupProps<Value> & { value: Value; onChange: (value: Value) => void };

export function RadioGroup<Value>({ legend, options, layout, value, onChange }: RadioGroupProps<Value>): ReactNode {
  const group = useId();
  return (
    <fieldset>
      <legend>{legend}</legend>
      <div className={clsx('choices', layout)}>
        {options.map(({ value: own, ...option }, index) => (
          <Choice key={index} {...option} group={group} checked={own === value} onChange={() => onChange(own)} />
        ))}
      </div>
    </fieldset>
  );
}

type CheckGroupProps<Value> = GroupProps<Value> & { values: readonly Value[]; onChange: (values: Value[]) => void };

export function CheckGroup<Value>({ legend, options, layout, values, onChange }: CheckGroupProps<Value>): ReactNode {
  return (
    <fieldset>
      <legend>{legend}</legend>
      <div className={clsx('choices', layout)}>
        {options.map(({ value: own, ...option }, index) => (
          <Choice
            key={index}
            {...option}
            checked={values.includes(own)}
            onChange={(checked) => onChange(checked ? [...values, own] : values.filter((value) => value !== own))}
          />
        ))}
      </div>
    </fieldset>
  );
}
