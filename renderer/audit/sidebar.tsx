import { BookOpen, KeyRound, Lock, LogOut, Menu, Pencil, Plus, ScrollText, Trash2, Waypoints } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Audit } from '../../shared/api/state.ts';
import { plural } from '../../shared/findings/numbers.ts';
import { lockAudit } from '../app/actions.ts';
import { Brand } from '../app/frame.tsx';
import { attempt, go, showModal, type Page } from '../app/store.ts';
import { Badge } from '../design/badge.tsx';
import { Button, IconButton } from '../design/button.tsx';
import { DEPTH_WORDS, depthOf } from '../run-setup/depth.ts';
import { RunStatus } from '../runs/run-status.tsx';
import { runTitle } from '../runs/run-words.ts';

function Item({
  onClick,
  current,
  children,
}: {
  onClick: () => void;
  current: boolean;
  children: ReactNode;
}): ReactNode {
  return (
    <button type="button" className="nav-item" aria-current={current ? 'page' : undefined} onClick={onClick}>
      {children}
    </button>
  );
}

export function Sidebar({ audit, page }: { audit: Audit; page: Page }): ReactNode {
  const { network, encrypted } = audit;
  // In a narrow window it folds into a bar.
  const [unfolded, setUnfolded] = useState(false);
  function visit(to: Page): void {
    setUnfolded(false);
    go(to);
  }
  const item = (kind: 'new-run' | 'network' | 'ledger' | 'papers', icon: ReactNode, label: string): ReactNode => (
    <Item onClick={() => visit({ kind })} current={page.kind === kind}>
      {icon} {label}
    </Item>
  );
  return (
    <nav className="sidebar" aria-label="Audit">
      <div className="sidebar-head">
        <Brand />
        <Button variant="quiet" aria-expanded={unfolded} onClick={() => setUnfolded(!unfolded)}>
          <Menu /> Menu
        </Button>
      </div>
      <div className="audit-title">
        <div className="row tight">
          <strong>{audit.name}</strong>
          <IconButton
            icon={Pencil}
            label="Rename audit"
            onClick={() => showModal({ kind: 'rename-audit', file: audit })}
          />
        </div>
        <small className="muted">
          {plural(network.people, 'person', 'people')} · {plural(network.links, 'link')}
        </small>
        {network.origin.synthetic && <Badge tone="warning">Synthetic data</Badge>}
      </div>
      <div>
        {item('new-run', <Plus />, 'New run')}
        {item('network', <Waypoints />, 'The network')}
        {audit.ledger && item('ledger', <ScrollText />, 'Import ledger')}
        {item('papers', <BookOpen />, 'What the papers found')}
      </div>
      <div className="run-list">
        <p id="runs-title" className="eyebrow">
          Runs
        </p>
        {audit.runs.length === 0 && <p className="muted">Each run that you start is kept here.</p>}
        <ul aria-labelledby="runs-title">
          {audit.runs.map((run) => (
            <li key={run.id}>
              <Item
                onClick={() => visit({ kind: 'run', runId: run.id })}
                current={'runId' in page && page.runId === run.id}
              >
                <span>{runTitle(run)}</span>
                <span className="row">
                  <RunStatus run={run} />{' '}
                  <small className="muted">{DEPTH_WORDS[depthOf(run.settings, network.origin)]}</small>
                </span>
              </Item>
            </li>
          ))}
        </ul>
      </div>
      <div className="sidebar-foot">
        <Button variant="quiet" onClick={() => attempt(lockAudit)}>
          {encrypted ? <Lock /> : <LogOut />} {encrypted ? 'Lock audit' : 'Close audit'}
        </Button>
        <IconButton
          icon={KeyRound}
          label={encrypted ? 'Change passphrase' : 'Set a passphrase'}
          onClick={() => showModal({ kind: 'change-passphrase', file: audit })}
        />
        <IconButton
          icon={Trash2}
          label="Delete audit"
          onClick={() => showModal({ kind: 'delete-audit', file: audit })}
        />
      </div>
    </nav>
  );
}
