import { BookOpen, FilePlus2, Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { openSample } from '../app/actions.ts';
import { Frame } from '../app/frame.tsx';
import { JobProgress } from '../app/job-progress.tsx';
import { attempt, go, useHost, useStore } from '../app/store.ts';
import { Button } from '../design/button.tsx';

import { startDraft } from '../wizard/draft.ts';
import './home.css';
import { Illustration } from './illustration.tsx';
import { RecentAudits } from './recent-audits.tsx';
import { StillOpen } from './still-open.tsx';

const PROMISES = [
  ['Stays on this computer', 'Penumbra never goes online. An audit is one file, encrypted with your passphrase.'],
  ['About groups, never people', 'No guess about an individual is stored, shown or exported.'],
  ['Checked against chance', 'Each finding is weighed against the same network with its profiles shuffled.'],
];

export function Home(): ReactNode {
  const { audit, version } = useHost();
  const job = useStore((store) => store.job?.kind);
  const papers = (
    <Button variant="quiet" onClick={() => go({ kind: 'papers' })}>
      <BookOpen /> What the papers found
    </Button>
  );
  return (
    <Frame bar={papers}>
      <main className="page-scroll">
        <div className="page home">
          {audit && <StillOpen audit={audit} />}
          <div className="hero">
            <div className="stack">
              <h1>How much do friends give away?</h1>
              <p className="lead">
                Measure what a social network’s operator could infer about people from their friends alone: members who
                kept something private, and people who never joined.
              </p>
              <div className="row">
                <Button variant="primary" size="large" disabled={job !== undefined} onClick={() => attempt(openSample)}>
                  <Play /> {job === 'sample' ? 'Making the sample…' : 'Try the sample'}
                </Button>
                <Button size="large" onClick={startDraft}>
                  <FilePlus2 /> New audit
                </Button>
              </div>
              <p className="muted">Or drop a network’s files anywhere on this window.</p>
              {job === 'import' && <JobProgress />}
            </div>
            <Illustration />
          </div>
          <RecentAudits />
          <dl className="promises">
            {PROMISES.map(([title, text]) => (
              <div key={title}>
                <dt>{title}</dt>
                <dd className="muted">{text}</dd>
              </div>
            ))}
          </dl>
          <small className="muted">Version {version}</small>
        </div>
      </main>
    </Frame>
  );
}
