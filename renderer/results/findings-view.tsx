import { Copy } from 'lucide-react';
import type { ReactNode } from 'react';
import { answerOf, type Answer } from '../../shared/findings/answer.ts';
import { commonCaveats, runMarks } from '../../shared/findings/caveats.ts';
import { findingsOf } from '../../shared/findings/findings.ts';
import { findingsText, findingText } from '../../shared/findings/text.ts';
import { capitalised } from '../../shared/findings/words.ts';
import type { RunResult } from '../../shared/results/run.ts';
import { Badge } from '../design/badge.tsx';
import { ActionButton } from './action-button.tsx';
import { ExhibitView } from './exhibit-view.tsx';
import { FindingCard } from './finding-card.tsx';
import { answerFigure, liveFigure, sourceOfRun } from './sections.ts';
import { Glossed } from './term.tsx';

export const RunMarks = ({ result }: { result: RunResult }): ReactNode =>
  runMarks(result).map((mark) => (
    <Badge key={mark} tone="warning">
      {capitalised(mark)}
    </Badge>
  ));

export const AnswerText = ({ answer }: { answer: Answer }): ReactNode => (
  <div className="answer-text">
    {answer.paragraphs.map((text) => (
      <p key={text}>
        <Glossed text={text} />
      </p>
    ))}
  </div>
);

/** Every finding with its uncertainty and control, and then the caveats of them all. */
export function FindingCards({ result }: { result: RunResult }): ReactNode {
  return (
    <>
      {findingsOf(result).map((finding) => (
        <FindingCard
          key={finding.topic}
          finding={finding}
          synthetic={result.network.origin.synthetic}
          text={() => findingText(finding, result)}
        />
      ))}
      <div className="card text-card caveats">
        <h3>Before you quote any of this</h3>
        <ul>
          {commonCaveats(result).map((caveat) => (
            <li key={caveat}>{caveat}</li>
          ))}
        </ul>
      </div>
    </>
  );
}

export function FindingsView({ result, tools }: { result: RunResult; tools?: ReactNode }): ReactNode {
  const answer = answerOf(result);
  const source = sourceOfRun(result);
  // During a run one chart stands still at the top, where the text that grows below it cannot push it about.
  const live = !result.complete && liveFigure(result);
  const picture = result.complete && answerFigure(result);
  return (
    <section className="results-section">
      {live && (
        <div className="live-figure">
          <h2 className="visually-hidden">Results so far</h2>
          <ExhibitView of={live} source={source} />
        </div>
      )}
      <div className="answer card">
        <div className="row spread">
          <div className="row">
            <span className="eyebrow">The answer</span>
            <RunMarks result={result} />
          </div>
          <div className="row tight">
            <ActionButton act={(actions) => actions.copy(findingsText(result))} done="Copied">
              <Copy /> Copy all
            </ActionButton>
            {tools}
          </div>
        </div>
        <h2>{answer.headline}</h2>
        <AnswerText answer={answer} />
        {picture && <ExhibitView nested of={picture} source={source} />}
      </div>
      <FindingCards result={result} />
    </section>
  );
}
