import type { ReactNode } from 'react';
import { attributeWords, capitalised } from '../../shared/findings/words.ts';
import type { Report } from '../../shared/report.ts';
import type { RunResult } from '../../shared/results/run.ts';
import { ActionsContext } from '../results/export-actions.ts';
import { FindingCards } from '../results/findings-view.tsx';
import { MethodView } from '../results/method-view.tsx';
import { NetworkFacts } from '../results/network-facts.tsx';
import { PaperWidthContext } from '../results/paper-width.ts';
import { SectionHeading, SectionView } from '../results/section-view.tsx';
import { networkSection, sectionsOf } from '../results/sections.ts';
import { AttributesPage, BriefPage } from './brief-page.tsx';
import { browserActions } from './browser-actions.ts';
import { SignOffBlock } from './sign-off-block.tsx';
import '../results/results.css';
import './report.css';

/** The width at which a figure is drawn. It shrinks with the text, to fit the screen or an A4 page. */
const PAPER_WIDTH = 860;

interface Chapter {
  title: string;
  content: ReactNode;
}

function evidence(result: RunResult): Chapter[] {
  const findings = (
    <section className="results-section">
      <SectionHeading title="The findings in full" introduction="Each comes with its uncertainty and its control." />
      <FindingCards result={result} />
    </section>
  );
  return [
    { title: 'The findings in full', content: findings },
    ...sectionsOf(result)
      .filter(({ main }) => main)
      .map((section) => ({
        title: section.title,
        content: <SectionView section={{ ...section, appendix: undefined }} result={result} />,
      })),
    { title: 'Method', content: <MethodView result={result} /> },
  ];
}

function appendix(result: RunResult): Chapter[] {
  const network = networkSection(result);
  return [...sectionsOf(result), network]
    .filter((section) => section.appendix)
    .map((section, index) => {
      const title = `Appendix ${String.fromCharCode(65 + index)}: ${section.title}`;
      const introduction = section.main
        ? 'The figures and tables of the papers. Further detail is on screen only.'
        : section.introduction;
      return {
        title,
        content: (
          <SectionView
            section={{ ...section, title, introduction, main: undefined }}
            result={result}
            prints={(exhibit) => !section.main || exhibit.after !== undefined}
          >
            {section === network && <NetworkFacts network={result.network} />}
          </SectionView>
        ),
      };
    });
}

function chaptersOf(report: Report): Chapter[] {
  const { runs, length } = report;
  if (length === 'brief') return [];
  const signOff = { title: 'Sign-off', content: <SignOffBlock report={report} /> };
  if (runs.length === 1) return [...evidence(runs[0].result), signOff, ...appendix(runs[0].result)];
  const briefs = runs.map((run) => ({
    title: run.result.attribute ? capitalised(attributeWords(run.result.attribute)) : 'Which attribute leaks most',
    content: <BriefPage run={run} report={report} />,
  }));
  return [signOff, ...briefs];
}

export function ReportPage({ report }: { report: Report }): ReactNode {
  const { runs } = report;
  const chapters = chaptersOf(report);
  return (
    <ActionsContext value={browserActions}>
      <PaperWidthContext value={PAPER_WIDTH}>
        <main className={runs.length > 1 ? 'report several' : 'report'}>
          {runs.length > 1 ? <AttributesPage report={report} /> : <BriefPage run={runs[0]} report={report} />}
          {chapters.length > 0 && (
            <nav className="contents" aria-labelledby="contents">
              <h2 id="contents">Contents</h2>
              <ul>
                {chapters.map(({ title }, index) => (
                  <li key={index}>
                    <a href={`#chapter-${index}`}>{title}</a>
                  </li>
                ))}
              </ul>
            </nav>
          )}
          {chapters.map(({ content }, index) => (
            <div key={index} id={`chapter-${index}`} className="chapter">
              {content}
            </div>
          ))}
        </main>
      </PaperWidthContext>
    </ActionsContext>
  );
}
