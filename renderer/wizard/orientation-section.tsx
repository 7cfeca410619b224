import { useState, type ReactNode } from 'react';
import type { WordColumn } from '../../shared/import/column-choices.ts';
import { Notice } from '../design/notice.tsx';
import { choose, type StepProps } from './choices.ts';
import { ColumnSelect } from './column-select.tsx';
import { WordMeanings } from './word-meanings.tsx';

const SIDES: { column: WordColumn; label: string }[] = [
  { column: 'gender', label: 'Gender' },
  { column: 'interests', label: 'Interested in' },
];

/** Maps the user's own words onto gender and interests, from which orientation is derived. */
export function OrientationSection({ inspection, recipe }: StepProps): ReactNode {
  // One column alone is no choice that a recipe could hold.
  const [half, setHalf] = useState<Partial<Record<WordColumn, string>>>({});
  const picked = recipe.orientation ?? half;
  const candidates = inspection.columns.filter(({ derived, classes }) => !derived && classes.length > 0);
  const derivation = recipe.orientation && inspection.columns.find(({ derived }) => derived)?.derived;
  if (candidates.length < 2 && !recipe.orientation) return null;

  function pick(column: WordColumn, name: string | undefined): void {
    const next: typeof half = { ...picked, [column]: name };
    const { gender, interests } = next;
    setHalf({ gender, interests });
    choose({ orientation: gender && interests ? { gender, interests } : null });
  }
  return (
    <details open={Object.keys(picked).length > 0}>
      <summary>Derive sexual orientation from gender and interests</summary>
      <div className="stack">
        <p className="muted">As the papers did. Choose both columns, then check what each of their values means.</p>
        <div className="field-grid halves">
          {SIDES.map(({ column, label }) => (
            <div key={column} className="stack tight">
              <ColumnSelect
                label={label}
                none="None: do not derive it"
                names={candidates.map(({ name }) => name)}
                value={picked[column]}
                onChange={(name) => pick(column, name)}
              />
              {derivation && (
                <WordMeanings
                  label={`${label}: what each value means`}
                  column={column}
                  words={derivation.words[column].toSorted(
                    (a, b) => b.people - a.people || a.value.localeCompare(b.value),
                  )}
                />
              )}
            </div>
          ))}
        </div>
        {derivation && <Notice>{derivation.coverage}</Notice>}
      </div>
    </details>
  );
}
