import type { ReactNode } from 'react';
import type { RunResult } from '../../shared/results/run.ts';
import { exhibitAt, type Exhibit } from '../charts/figure.ts';
import { ExhibitView } from './exhibit-view.tsx';
import { withGapNote } from './exhibits/footnotes.ts';

import { exhibitsOf, sourceOfRun, type Section } from './sections.ts';
import { Glossed } from './term.tsx';

export function SectionHeading({ title, introduction }: Pick<Section, 'title' | 'introduction'>): ReactNode {
  return (
    <div className="section-heading">
      <h2>{title}</h2>
      <p className="muted">
        <Glossed text={introduction} />
      </p>
    </div>
  );
}

export function SectionView({
  section,
  result,
  prints = () => true,
  children,
}: {
  section: Section;
  result: RunResult;
  /** Whether an exhibit goes on paper too. */
  prints?: (exhibit: Exhibit) => boolean;
  children?: ReactNode;
}): ReactNode {
  const exhibits = exhibitsOf(section);
  return (
    <section className="results-section">
      <SectionHeading {...section} />
      {children}
      {exhibits.length === 0 && (
        <p className="card muted">
          {result.complete ? 'This run has nothing to show here.' : 'This part of the run has no results yet.'}
        </p>
      )}
      {exhibits.map((exhibit, index) => (
        <div key={index} className={prints(exhibitAt(exhibit, 0)) ? undefined : 'no-print'}>
          <ExhibitView of={exhibit} source={sourceOfRun(result)} annotate={(shown) => withGapNote(shown, result)} />
        </div>
      ))}
    </section>
  );
}
