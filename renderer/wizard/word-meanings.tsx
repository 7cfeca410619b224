import type { ReactNode } from 'react';
import { plural } from '../../shared/findings/numbers.ts';
import { WORD_MEANINGS, type WordColumn, type WordMeaning } from '../../shared/import/column-choices.ts';
import type { WordPreview } from '../../shared/import/column-preview.ts';
import { Select } from '../design/select-field.tsx';
import { chooseMeaning } from './choices.ts';
import { useDraft } from './draft.ts';

const LABELS: Record<WordMeaning, string> = {
  female: 'Female',
  male: 'Male',
  neither: 'Neither',
  men: 'Dating men',
  women: 'Dating women',
  both: 'Dating men and women',
  'same-gender': 'Dating the same gender',
  'other-gender': 'Dating the other gender',
  none: 'Not a romantic interest',
};

const UNDECIDED = { value: null, label: 'Choose a meaning', disabled: true };

interface WordMeaningsProps {
  label: string;
  column: WordColumn;
  words: WordPreview[];
}

/** Values of the gender or the interests column, each with a choice of what it means. */
export function WordMeanings({ label, column, words }: WordMeaningsProps): ReactNode {
  const chosen = useDraft(({ choices }) => choices.meanings);
  const options = WORD_MEANINGS[column].map((value) => ({ value, label: LABELS[value] }));
  return (
    <table className="values" aria-label={label}>
      <tbody>
        {words.map(({ value, people, means: proposed }) => {
          const own = chosen?.findLast(
            (each) => each.value === value && options.some((option) => option.value === each.means),
          );
          const means = own?.means ?? proposed;
          return (
            <tr key={value}>
              <th scope="row">{value}</th>
              <td className="numeric muted">{plural(people, 'person', 'people')}</td>
              <td className="numeric">
                <Select<WordMeaning | null>
                  aria-label={`Meaning of ${value}`}
                  options={means ? options : [UNDECIDED, ...options]}
                  value={means}
                  onChange={(next) => next && chooseMeaning(column, [value], next)}
                />
              </td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
