import type { ReactNode } from 'react';
import type { Audit } from '../../shared/api/state.ts';
import { PapersScreen } from '../app/papers-screen.tsx';
import { firstPage, type Page } from '../app/store.ts';
import { NewRun } from '../run-setup/new-run.tsx';
import { ComparePage } from '../runs/compare-page.tsx';
import { RunPage } from '../runs/run-page.tsx';
import './audit.css';
import { LedgerPage } from './ledger-page.tsx';
import { NetworkPage } from './network-page.tsx';
import { Sidebar } from './sidebar.tsx';

interface WorkspaceProps {
  audit: Audit;
  page: Page;
}

function Content({ audit, page }: WorkspaceProps): ReactNode {
  if ('runId' in page) {
    const run = audit.runs.find(({ id }) => id === page.runId)!;
    const comparing = page.kind === 'compare' && audit.runs.length > 1;
    return comparing ? <ComparePage runs={audit.runs} first={run} /> : <RunPage audit={audit} run={run} />;
  }
  if (page.kind === 'new-run') return <NewRun audit={audit} from={page.from} />;
  if (page.kind === 'papers') return <PapersScreen />;
  if (page.kind === 'ledger' && audit.ledger) return <LedgerPage ledger={audit.ledger} />;
  return <NetworkPage network={audit.network} />;
}

export function Workspace({ audit, page: wanted }: WorkspaceProps): ReactNode {
  const deleted = 'runId' in wanted && !audit.runs.some(({ id }) => id === wanted.runId);
  const page = deleted ? firstPage(audit) : wanted;
  return (
    <div className="workspace">
      <Sidebar audit={audit} page={page} />
      <Content key={JSON.stringify(page)} audit={audit} page={page} />
    </div>
  );
}
