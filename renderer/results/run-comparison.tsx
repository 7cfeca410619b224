import type { ReactNode } from 'react';
import { answerOf } from '../../shared/findings/answer.ts';
import { ExhibitView } from './exhibit-view.tsx';
import { comparisonExhibits, type NamedRun } from './exhibits/comparison.ts';
import { ActionsContext, type ExportActions } from './export-actions.ts';
import { sourceOfNetwork } from './sections.ts';
import { VerdictBadge } from './verdict-badge.tsx';
import './results.css';

/** Two runs on the same network. */
export function RunComparison({ runs, actions }: { runs: NamedRun[]; actions: ExportActions }): ReactNode {
  return (
    <ActionsContext value={actions}>
      <section className="results-section">
        <div className="two-up">
          {runs.map(({ name, result }, index) => {
            const { headline, paragraphs } = answerOf(result);
            return (
              <div key={index} className="card text-card">
                <div className="row">
                  <span className="run-name">{name}</span>
                  {result.verdict && result.complete && <VerdictBadge verdict={result.verdict} />}
                </div>
                <h2>{headline}</h2>
                <p>{paragraphs.join(' ')}</p>
              </div>
            );
          })}
        </div>
        {comparisonExhibits(
          runs.map(({ name, result }) => ({ name: result.complete ? name : `${name} (not finished)`, result })),
        ).map((exhibit) => (
          <ExhibitView key={exhibit.title} of={exhibit} source={sourceOfNetwork(runs[0].result.network)} />
        ))}
      </section>
    </ActionsContext>
  );
}
