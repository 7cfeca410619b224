import { EyeOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { count } from '../../shared/findings/numbers.ts';
import { IDENTIFYING_WORDS, type ColumnPreview } from '../../shared/import/column-preview.ts';
import type { Recipe } from '../../shared/import/recipe.ts';
import { Badge } from '../design/badge.tsx';
import { Button } from '../design/button.tsx';
import { choose, toggled, type StepProps } from './choices.ts';
import { describeContent } from './column-words.ts';
import { useDraft } from './draft.ts';

/** As the next inspection will have it, so that a tick shows at once. */
function isKept({ name, kept, keepable, identifying }: ColumnPreview, { keep, leaveOut }: Recipe): boolean {
  if (!keepable) return kept;
  return !leaveOut?.includes(name) && (kept || keep?.includes(name) || !identifying);
}

/** Ticking a column again only undoes leaving it out, since asking for it by name would also pin that name. */
function setKept({ name, storedAs }: ColumnPreview, kept: boolean): void {
  const { keep, leaveOut, attribute } = useDraft.getState().choices;
  if (kept && !leaveOut?.includes(name)) return choose({ keep: toggled(keep, name, true) });
  choose({ leaveOut: toggled(leaveOut, name, !kept), attribute: attribute === storedAs ? undefined : attribute });
}

const singlesOut = ({ identifying }: ColumnPreview): boolean => identifying !== null && identifying !== 'date';

function Content({ column, kept }: { column: ColumnPreview; kept: boolean }): ReactNode {
  if (!column.identifying) return describeContent(column);
  if (!column.keepable)
    return (
      <>
        <EyeOff /> Holds ids or contact keys, which are never stored
      </>
    );
  if (kept && column.kind === 'date') return `${describeContent(column)}. The dates themselves are not stored.`;
  const words = IDENTIFYING_WORDS[column.identifying];
  if (kept) return <Badge tone="warning">Kept, though it looks like {words}</Badge>;
  return (
    <>
      <EyeOff /> Looks like {words}, so it is masked and left out
    </>
  );
}

export function ColumnTable({ inspection, onPrepare }: StepProps & { onPrepare: (name: string) => void }): ReactNode {
  const choices = useDraft((draft) => draft.choices);
  return (
    <div className="card column-table">
      <table aria-label="Columns">
        <thead>
          <tr>
            <th scope="col">Keep</th>
            <th scope="col">Column</th>
            <th scope="col" className="numeric">
              People
            </th>
            <th scope="col">Holds</th>
            <th scope="col">
              <span className="visually-hidden">Prepare</span>
            </th>
          </tr>
        </thead>
        <tbody>
          {inspection.columns
            .toSorted((a, b) => Number(singlesOut(a)) - Number(singlesOut(b)))
            .map((column) => {
              const { name, storedAs, derived, keepable, filled } = column;
              const kept = isKept(column, choices);
              return (
                <tr key={derived ? '' : name} className={kept ? undefined : 'muted'}>
                  <td>
                    <input
                      type="checkbox"
                      aria-label={`Keep ${name}`}
                      checked={kept}
                      disabled={!keepable}
                      onChange={(event) => setKept(column, event.target.checked)}
                    />
                  </td>
                  <th scope="row">
                    <strong>{name}</strong> {storedAs !== name && <span className="muted">as {storedAs}</span>}
                    {derived && <Badge tone="accent">Derived</Badge>}
                  </th>
                  <td className="numeric">{count(filled)}</td>
                  <td className="muted">
                    <Content column={column} kept={kept} /> {kept && column.unusable && <Badge>Cannot be tested</Badge>}
                  </td>
                  <td className="numeric">
                    {!derived && kept && (
                      <Button size="small" aria-label={`Prepare ${name}`} onClick={() => onPrepare(name)}>
                        Prepare
                      </Button>
                    )}
                  </td>
                </tr>
              );
            })}
        </tbody>
      </table>
    </div>
  );
}
