import { useDeferredValue, useMemo, type ReactNode } from 'react';
import type { RunResult } from '../../shared/results/run.ts';
import { Tabs } from '../design/tabs.tsx';
import { ActionsContext, type ExportActions } from './export-actions.ts';
import { FindingsView } from './findings-view.tsx';
import { MethodView } from './method-view.tsx';
import { SectionView } from './section-view.tsx';
import { sectionsOf } from './sections.ts';
import './results.css';

interface RunResultsProps {
  result: RunResult;
  actions: ExportActions;
  /** The app's own buttons, beside the answer. */
  tools?: ReactNode;
}

export function RunResults({ result: latest, actions, tools }: RunResultsProps): ReactNode {
  // Points can arrive faster than they are worth drawing, and must never hold up a click.
  const result = useDeferredValue(latest);
  const tabs = useMemo(
    () => [
      { label: 'Findings', content: <FindingsView result={result} tools={tools} /> },
      ...sectionsOf(result).map((section) => ({
        label: section.tab,
        content: <SectionView section={section} result={result} />,
      })),
      { label: 'Method', content: <MethodView result={result} /> },
    ],
    [result, tools],
  );
  return (
    <ActionsContext value={actions}>
      <div className="run-results">
        <Tabs label="Results" tabs={tabs} />
      </div>
    </ActionsContext>
  );
}
