import type { ReactNode } from 'react';
import { answerOfSeveral } from '../../shared/findings/several-runs.ts';
import type { Report, ReportedRun } from '../../shared/report.ts';
import { Badge } from '../design/badge.tsx';
import { ExhibitView } from '../results/exhibit-view.tsx';
import { attributesTable } from '../results/exhibits/several-runs.ts';
import { FigureChart } from '../results/figure-body.tsx';
import { AnswerText, RunMarks } from '../results/findings-view.tsx';
import { sourceOfNetwork, sourceOfRun } from '../results/sections.ts';
import { briefOf, bylineOf } from './brief.ts';

interface MastheadProps {
  headline: string;
  byline: string;
  synthetic: boolean;
  children?: ReactNode;
}

const Masthead = ({ headline, byline, synthetic, children }: MastheadProps): ReactNode => (
  <header>
    <div className="row">
      <span className="eyebrow">Privacy audit</span>
      {synthetic && <Badge tone="warning">Synthetic data</Badge>}
      {children}
    </div>
    <h1>{headline}</h1>
    {byline && <p className="muted">{byline}</p>}
  </header>
);

export function BriefPage({ run, report }: { run: ReportedRun; report: Report }): ReactNode {
  const { byline, answer, picture, safeguards, caveats, source } = briefOf(run, report);
  const ofRun = sourceOfRun(run.result);
  return (
    <article className="brief">
      <Masthead headline={answer.headline} byline={byline} synthetic={ofRun.synthetic}>
        <RunMarks result={run.result} />
      </Masthead>
      <AnswerText answer={answer} />
      {picture && (
        <figure className="exhibit">
          <figcaption>
            <h2>{picture.title}</h2>
            <p className="muted">{picture.subtitle}</p>
          </figcaption>
          <FigureChart figure={picture} source={ofRun} />
          <p className="exhibit-notes">{picture.notes.join(' ')}</p>
        </figure>
      )}
      {safeguards.length > 0 && (
        <section>
          <h2>What would help most</h2>
          {safeguards.map((text) => (
            <p key={text}>{text}</p>
          ))}
        </section>
      )}
      <section>
        <h2>Before you quote this</h2>
        <ul>
          {caveats.map((caveat) => (
            <li key={caveat}>{caveat}</li>
          ))}
        </ul>
      </section>
      <p className="exhibit-notes">{source}</p>
    </article>
  );
}

/** The first page of a report on several runs. */
export function AttributesPage({ report }: { report: Report }): ReactNode {
  const results = report.runs.map(({ result }) => result);
  const answer = answerOfSeveral(results, report.attributesTried);
  const source = sourceOfNetwork(results[0].network);
  return (
    <article className="brief">
      <Masthead headline={answer.headline} byline={bylineOf(report)} synthetic={source.synthetic} />
      <AnswerText answer={answer} />
      <ExhibitView nested of={attributesTable(results)} source={source} />
    </article>
  );
}
