import { useState, type ReactNode } from 'react';
import { count } from '../../shared/findings/numbers.ts';
import type { ValueCount } from '../../shared/import/column-preview.ts';
import type { OrientationChoice } from '../../shared/import/column-choices.ts';
import { Select } from '../design/select-field.tsx';
import { choose, toggled, type StepProps } from './choices.ts';
import { ColumnSelect } from './column-select.tsx';

type WordList = Exclude<keyof OrientationChoice, 'gender' | 'interests'>;

interface Side {
  column: 'gender' | 'interests';
  label: string;
  lists: WordList[];
  /** Each meaning, and the lists that a value with that meaning stands in. */
  meanings: { label: string; lists: WordList[] }[];
}

const SIDES: Side[] = [
  {
    column: 'gender',
    label: 'Gender',
    lists: ['female', 'male'],
    meanings: [
      { label: 'Female', lists: ['female'] },
      { label: 'Male', lists: ['male'] },
      { label: 'Neither, or not stated', lists: [] },
    ],
  },
  {
    column: 'interests',
    label: 'Interested in',
    lists: ['likesMen', 'likesWomen'],
    meanings: [
      { label: 'Dating men', lists: ['likesMen'] },
      { label: 'Dating women', lists: ['likesWomen'] },
      { label: 'Dating men and women', lists: ['likesMen', 'likesWomen'] },
      { label: 'Something else', lists: [] },
    ],
  },
];

interface MeaningsProps {
  side: Side;
  values: ValueCount[];
  orientation: OrientationChoice;
}

function Meanings({ side, values, orientation }: MeaningsProps): ReactNode {
  const options = side.meanings.map(({ label, lists }) => ({ label, value: lists.join() }));
  function setMeaning(value: string, meaning: string): void {
    const lists = side.lists.map((list) => [
      list,
      toggled(orientation[list], value, meaning.split(',').includes(list)),
    ]);
    choose({ orientation: { ...orientation, ...Object.fromEntries(lists) } });
  }
  return (
    <table className="values" aria-label={`${side.label}: what each value means`}>
      <tbody>
        {values.map(({ value, people }) => (
          <tr key={value}>
            <th scope="row">{value}</th>
            <td className="numeric muted">{count(people)}</td>
            <td className="numeric">
              <Select
                aria-label={`Meaning of ${value}`}
                options={options}
                value={side.lists.filter((list) => orientation[list]?.includes(value)).join()}
                onChange={(meaning) => setMeaning(value, meaning)}
              />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** Maps the user's own words onto gender and interests, from which orientation is derived. */
export function OrientationSection({ inspection, recipe }: StepProps): ReactNode {
  const [picked, setPicked] = useState({
    gender: recipe.orientation?.gender,
    interests: recipe.orientation?.interests,
  });
  const [startsOpen] = useState(Boolean(recipe.orientation));
  const candidates = inspection.columns.filter(({ derived, classes }) => !derived && classes.length > 0);
  const orientation = recipe.orientation && { ...inspection.recipe.orientation, ...recipe.orientation };
  if (candidates.length < 2) return null;

  function pick(change: Partial<typeof picked>): void {
    const { gender, interests } = { ...picked, ...change };
    setPicked({ gender, interests });
    choose({ orientation: gender && interests ? { gender, interests } : null });
  }
  return (
    <details open={startsOpen}>
      <summary>Derive sexual orientation from gender and interests</summary>
      <div className="stack">
        <p className="muted">As the papers did. Choose both columns, then check what each of their values means.</p>
        <div className="field-grid halves">
          {SIDES.map((side) => (
            <div key={side.column} className="stack tight">
              <ColumnSelect
                label={side.label}
                none="None: do not derive it"
                names={candidates.map(({ name }) => name)}
                value={picked[side.column]}
                onChange={(name) => pick({ [side.column]: name })}
              />
              {orientation && (
                <Meanings
                  side={side}
                  values={candidates.find(({ name }) => name === orientation[side.column])?.classes ?? []}
                  orientation={orientation}
                />
              )}
            </div>
          ))}
        </div>
      </div>
    </details>
  );
}
