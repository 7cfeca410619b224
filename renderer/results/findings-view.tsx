import { Copy } from 'lucide-react';
import { use, type ReactNode } from 'react';
import { commonCaveats } from '../../shared/findings/caveats.ts';
import type { Topic } from '../../shared/findings/finding.ts';
import { findingsOf } from '../../shared/findings/findings.ts';
import { summaryOf } from '../../shared/findings/summary.ts';
import { findingsText, findingText } from '../../shared/findings/text.ts';
import type { RunResult } from '../../shared/results/run.ts';
import type { Figure } from '../charts/figure.ts';
import { ActionButton } from './action-button.tsx';
import { ExhibitView } from './exhibit-view.tsx';
import { withGapNote } from './exhibits/footnotes.ts';
import { fullKappaFigure } from './exhibits/full.ts';
import { studyOf } from './exhibits/groups.ts';
import { aucGridFigure } from './exhibits/hypothesis.ts';
import { partialKappaFigure } from './exhibits/partial.ts';
import { rankingFigure } from './exhibits/ranking.ts';
import { FindingCard } from './finding-card.tsx';
import { PaperWidthContext } from './paper-width.ts';
import { sourceOfRun } from './sections.ts';

/** The one figure that best shows a finding. */
function illustration(topic: Topic, result: RunResult): Figure | null {
  const study = studyOf(result);
  if (topic === 'ranking' && result.ranking) return rankingFigure(result.ranking);
  if (study && topic === 'partial') return partialKappaFigure(study);
  if (study && topic === 'full') return fullKappaFigure(study);
  return study && topic === 'hypothesis' ? aucGridFigure(study) : null;
}

/** The figure of the experiment under way or, before any has a point, the empty axes of the first. */
function liveFigure(result: RunResult): Figure | null {
  const { experiments } = result.settings;
  const started = experiments.filter((name) => result[name]).toReversed();
  for (const name of [...started, ...experiments]) {
    const figure = illustration(name, result);
    if (figure) return figure;
  }
  return null;
}

export function FindingsView({ result, tools }: { result: RunResult; tools?: ReactNode }): ReactNode {
  const summary = summaryOf(result);
  const source = sourceOfRun(result);
  // In the report, the same figures follow on the next pages.
  const onScreen = use(PaperWidthContext) === null;
  // During a run one chart stands still at the top, where the text that grows below it cannot push it about.
  const live = onScreen && !result.complete && liveFigure(result);
  return (
    <section className="results-section">
      {live && (
        <div className="live-figure">
          <h2 className="visually-hidden">Results so far</h2>
          <ExhibitView of={live} source={source} />
        </div>
      )}
      <div className="section-heading findings-summary">
        <div className="row spread">
          <h2>{summary.headline}</h2>
          {tools}
          <ActionButton act={(actions) => actions.copy(findingsText(result))} done="Copied">
            <Copy /> Copy all
          </ActionButton>
        </div>
        <p>{summary.text}</p>
      </div>
      {findingsOf(result).map((finding) => {
        const figure = onScreen && result.complete && illustration(finding.topic, result);
        return (
          <FindingCard
            key={finding.topic}
            finding={finding}
            synthetic={source.synthetic}
            text={() => findingText(finding, result)}
          >
            {figure && <ExhibitView nested of={withGapNote(figure, result)} source={source} />}
          </FindingCard>
        );
      })}
      <div className="card text-card caveats">
        <h3>Before you quote any of this</h3>
        <ul>
          {commonCaveats(result).map((caveat) => (
            <li key={caveat}>{caveat}</li>
          ))}
        </ul>
      </div>
    </section>
  );
}
