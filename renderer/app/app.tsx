import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Workspace } from '../audit/workspace.tsx';
import { IconButton } from '../design/button.tsx';
import { Notice } from '../design/notice.tsx';
import { OpenDialog } from '../dialogs/open-dialog.tsx';
import { Cover } from '../home/cover.tsx';
import { Home } from '../home/home.tsx';
import { useDraft } from '../wizard/draft.ts';
import { Wizard } from '../wizard/wizard.tsx';
import './app.css';
import { DropTarget } from './drop-target.tsx';
import { PapersScreen } from './papers-screen.tsx';
import { showFailure, useHost, useStore } from './store.ts';

function Screen(): ReactNode {
  const { audit } = useHost();
  const page = useStore((store) => store.page);
  const importing = useDraft((draft) => draft.active);
  if (page.kind === 'papers' && (importing || !audit)) return <PapersScreen standalone />;
  if (importing) return <Wizard />;
  return audit ? <Workspace key={audit.token} audit={audit} page={page} /> : <Home />;
}

function Failure(): ReactNode {
  const failure = useStore((store) => store.failure);
  if (!failure) return null;
  return (
    <aside className="failure" aria-label="Failure">
      <Notice tone="danger">{failure}</Notice>
      <IconButton icon={X} label="Dismiss" onClick={() => showFailure(undefined)} />
    </aside>
  );
}

export function App(): ReactNode {
  const connected = useStore((store) => store.host !== null);
  const cover = useStore((store) => store.cover);
  return (
    <>
      {cover && <Cover reason={cover} />}
      {connected && !cover && (
        <>
          <Screen />
          <OpenDialog />
          <DropTarget />
        </>
      )}
      <Failure />
    </>
  );
}
