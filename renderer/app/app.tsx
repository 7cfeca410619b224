import type { ReactNode } from 'react';
import { Workspace } from '../audit/workspace.tsx';
import { OpenDialog } from '../dialogs/open-dialog.tsx';
import { Cover } from '../home/cover.tsx';
import { Home } from '../home/home.tsx';
import { useDraft } from '../wizard/draft.ts';
import { Wizard } from '../wizard/wizard.tsx';
import './app.css';
import { DropTarget } from './drop-target.tsx';
import { PapersScreen } from './papers-screen.tsx';
import { useHost, useStore } from './store.ts';
import { Toast } from './toast.tsx';

function Screen(): ReactNode {
  const { audit } = useHost();
  const page = useStore((store) => store.page);
  const importing = useDraft((draft) => draft.active);
  if (page.kind === 'papers' && (importing || !audit)) return <PapersScreen standalone />;
  if (importing) return <Wizard />;
  return audit && page.kind !== 'home' ? <Workspace key={audit.token} audit={audit} page={page} /> : <Home />;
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
      <Toast />
    </>
  );
}
