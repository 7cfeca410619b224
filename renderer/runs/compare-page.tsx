import type { ReactNode } from 'react';
import type { RunEntry } from '../../shared/api/state.ts';
import { exportActions } from '../app/bridge.ts';
import { PageBody } from '../app/page-body.tsx';
import { SelectField } from '../design/select-field.tsx';
import { useEntryState } from '../design/use-entry-state.ts';
import { RunComparison } from '../results/run-comparison.tsx';
import { runTitle } from './run-words.ts';
import { useRunResult } from './use-run-result.ts';

/** Starts with `first` beside the latest other run of its attribute. There must be another run. */
export function ComparePage({ runs, first }: { runs: RunEntry[]; first: RunEntry }): ReactNode {
  const others = runs.filter(({ id }) => id !== first.id);
  const alike = others.find(({ settings }) => settings.attribute === first.settings.attribute);
  const [chosen, setIds] = useEntryState<number[] | null>('compared', null);
  const ids = chosen?.every((id) => runs.some((run) => run.id === id)) ? chosen : [first.id, (alike ?? others[0]).id];
  const [left, right] = ids.map((id) => runs.find((run) => run.id === id)!);
  const leftResult = useRunResult(left);
  const rightResult = useRunResult(right);

  return (
    <PageBody title="Compare two runs">
      <div className="field-grid halves">
        {['First run', 'Second run'].map((label, side) => (
          <SelectField
            key={label}
            label={label}
            options={runs.map((run) => ({
              value: run.id,
              label: run.name ? `Run ${run.id}: ${run.name}` : runTitle(run),
            }))}
            value={ids[side]}
            onChange={(id) => setIds(id === ids[1 - side] ? ids.toReversed() : ids.with(side, id))}
          />
        ))}
      </div>
      {leftResult && rightResult && (
        <RunComparison
          runs={[
            { id: left.id, result: leftResult },
            { id: right.id, result: rightResult },
          ]}
          actions={exportActions}
        />
      )}
    </PageBody>
  );
}
