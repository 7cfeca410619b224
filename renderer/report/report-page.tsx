import type { ReactNode } from 'react';
import { count } from '../../shared/findings/numbers.ts';
import { reportTitle, type Report } from '../../shared/report.ts';
import { Notice } from '../design/notice.tsx';
import { ActionsContext } from '../results/export-actions.ts';
import { FindingsView } from '../results/findings-view.tsx';
import { MethodView } from '../results/method-view.tsx';
import { NetworkFacts } from '../results/network-facts.tsx';
import { PaperWidthContext } from '../results/paper-width.ts';
import { SectionView } from '../results/section-view.tsx';
import { networkSection, sectionsOf } from '../results/sections.ts';
import { browserActions } from './browser-actions.ts';
import { SignOffBlock } from './sign-off-block.tsx';
import '../results/results.css';
import './report.css';

/** The width of a figure on the screen. In print it shrinks with the text, to fit an A4 page. */
const PAPER_WIDTH = 782;

export function ReportPage({ report }: { report: Report }): ReactNode {
  const {
    runs: [{ result, version }],
    signOff,
  } = report;
  const { people, links, origin } = result.network;
  const chapters = [
    { title: 'Findings', content: <FindingsView result={result} /> },
    ...sectionsOf(result).map((section) => ({
      title: section.tab,
      content: <SectionView section={section} result={result} />,
    })),
    {
      title: 'Network',
      content: (
        <SectionView section={networkSection(result)} result={result}>
          <NetworkFacts network={result.network} />
        </SectionView>
      ),
    },
    { title: 'Method', content: <MethodView result={result} /> },
    { title: 'Sign-off', content: <SignOffBlock report={report} /> },
  ];
  const byline = [signOff.case, signOff.author, signOff.date].filter(Boolean).join(' · ');

  return (
    <ActionsContext value={browserActions}>
      <PaperWidthContext value={PAPER_WIDTH}>
        <main className="report">
          <header className="report-header">
            <p className="eyebrow">Privacy audit</p>
            <h1>{reportTitle(report)}</h1>
            {byline && <p>{byline}</p>}
            <p className="muted">
              {count(people)} people · {count(links)} links · Penumbra {version} · seed {result.settings.seed}
            </p>
            {origin.synthetic && (
              <Notice tone="warning">This report is on synthetic data. It describes no real person or network.</Notice>
            )}
            {!result.complete && (
              <Notice tone="warning">This run was not finished. Its figures are provisional.</Notice>
            )}
            <nav className="row no-print" aria-label="Contents">
              {chapters.map(({ title }, index) => (
                <a key={title} href={`#chapter-${index}`}>
                  {title}
                </a>
              ))}
            </nav>
          </header>
          {chapters.map(({ title, content }, index) => (
            <div key={title} id={`chapter-${index}`} className="chapter">
              {content}
            </div>
          ))}
        </main>
      </PaperWidthContext>
    </ActionsContext>
  );
}
