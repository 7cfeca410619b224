import { FileDown } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { addFilesOrRecipe } from '../wizard/draft.ts';
import { unwrap } from './bridge.ts';
import { withFoldersPacked } from './folder-file.ts';
import { attempt, useStore } from './store.ts';

const isArchive = ({ name }: { name: string }): boolean => /\.penumbra$/i.test(name);

async function takeFiles(transfer: DataTransfer): Promise<void> {
  const { host, job } = useStore.getState();
  if (job?.kind === 'import') throw new Error('An import is under way. Wait for it, or cancel it, then drop again.');
  const dropped = host!.host === 'browser' ? await withFoldersPacked(transfer) : [...transfer.files];
  if (host!.host === 'browser' && dropped.some(isArchive)) {
    throw new Error(`A browser cannot open an audit in place. Move it into ${host!.folder}, then reload this page.`);
  }
  if (dropped.length > 1 && dropped.some(isArchive)) throw new Error('Drop an audit on its own, with no other file.');
  const files = await unwrap(window.penumbra.addDroppedFiles(dropped));
  // The host opens an audit itself, and hands back no file.
  if (files.length === 0) return;
  await addFilesOrRecipe(files);
}

/** Takes a network's files or folder, a recipe or an audit, dropped anywhere on the window. */
export function DropTarget(): ReactNode {
  // Entering a child comes before leaving its parent, so only a count tells when the window is left.
  const [depth, setDepth] = useState(0);
  useEffect(() => {
    const stop = new AbortController();
    const on = (
      type: 'dragenter' | 'dragleave' | 'dragover' | 'drop',
      handle?: (transfer: DataTransfer) => void,
    ): void =>
      window.addEventListener(
        type,
        (event) => {
          if (!event.dataTransfer?.types.includes('Files')) return;
          event.preventDefault();
          handle?.(event.dataTransfer);
        },
        { signal: stop.signal },
      );
    on('dragenter', () => setDepth((now) => now + 1));
    on('dragleave', () => setDepth((now) => Math.max(0, now - 1)));
    on('dragover');
    on('drop', (transfer) => {
      setDepth(0);
      attempt(() => takeFiles(transfer));
    });
    return () => stop.abort();
  }, []);

  if (depth === 0) return null;
  return (
    <div className="drop-veil">
      <FileDown />
      <h2>Drop to open</h2>
      <p className="muted">The files stay on this computer.</p>
    </div>
  );
}
