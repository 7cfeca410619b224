import { getCountries } from 'libphonenumber-js';
import type { ReactNode } from 'react';
import { SelectField } from '../design/select-field.tsx';
import { choose } from './choices.ts';

const NAMES = new Intl.DisplayNames('en', { type: 'region' });
const COUNTRIES = getCountries()
  .map((value) => ({ value, label: NAMES.of(value) ?? value }))
  .toSorted((a, b) => a.label.localeCompare(b.label, 'en'));

export function CountrySelect({ label, value }: { label: string; value: string | undefined }): ReactNode {
  return (
    <SelectField<string | undefined>
      label={label}
      hint="For numbers that are written with no country code."
      options={[{ value: undefined, label: 'Not chosen' }, ...COUNTRIES]}
      value={value?.toUpperCase()}
      onChange={(country) => choose({ country })}
    />
  );
}
