import type { ReactNode } from 'react';
import { answerOf } from '../../shared/findings/answer.ts';
import { attributeWords } from '../../shared/findings/words.ts';
import type { RunResult } from '../../shared/results/run.ts';
import { ExhibitView } from './exhibit-view.tsx';
import { comparisonExhibits, sourceOfComparison } from './exhibits/comparison.ts';
import { ActionsContext, type ExportActions } from './export-actions.ts';
import { VerdictBadge } from './verdict-badge.tsx';
import './results.css';

interface RunComparisonProps {
  runs: { id: number; result: RunResult }[];
  actions: ExportActions;
}

/** Two runs on the same network. They go by number, since the names that users give them are private. */
export function RunComparison({ runs, actions }: RunComparisonProps): ReactNode {
  const compared = runs.map(({ id, result }) => ({
    label: `Run ${id} (${result.attribute ? attributeWords(result.attribute) : 'all attributes'})`,
    result,
  }));
  return (
    <ActionsContext value={actions}>
      <section className="results-section">
        <div className="two-up">
          {compared.map(({ label, result }) => {
            const { headline, paragraphs } = answerOf(result);
            return (
              <div key={label} className="card text-card">
                <div className="row">
                  <span className="run-name">{label}</span>
                  {result.verdict && result.complete && <VerdictBadge verdict={result.verdict} />}
                </div>
                <h2>{headline}</h2>
                <p>{paragraphs.join(' ')}</p>
              </div>
            );
          })}
        </div>
        {comparisonExhibits(compared).map((exhibit) => (
          <ExhibitView key={exhibit.title} of={exhibit} source={sourceOfComparison(compared)} />
        ))}
      </section>
    </ActionsContext>
  );
}
