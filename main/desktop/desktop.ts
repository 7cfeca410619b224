// The entry of the desktop app's main process.
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { app, Menu } from 'electron';
import type { AppEvent } from '../../shared/api/state.ts';
import { createApp } from '../app/app.ts';
import { defaultFolder } from '../app/audit-list.ts';
import { EXTENSION } from '../archive/archive-file.ts';
import { VERSION } from '../system/build.ts';
import { keepPrivate } from '../system/keep-private.ts';
import { EVENT_CHANNEL } from './channels.ts';
import { openGate } from './gate.ts';
import { buildMenu, type MenuActions } from './menu.ts';
import { goOffline } from './offline.ts';
import { registerScheme, serveSite } from './site.ts';
import { spawnUtility } from './spawn-utility.ts';
import { servedInstaller } from './squirrel.ts';
import { openWindow } from './window.ts';

/** A Linux launcher may pass a file as a URL. */
function archiveAmong(argv: string[], folder: string): string | undefined {
  const found = argv.slice(1).findLast((argument) => argument.endsWith(EXTENSION));
  return found && (found.startsWith('file:') ? fileURLToPath(found) : resolve(folder, found));
}

/** Gives the function that brings the window forward, with the archive at `path` if there is one. */
function showWindow(): (path?: string) => void {
  serveSite();
  const window = openWindow();
  const actions: MenuActions = {
    command: (command) => emit({ type: 'command', command }),
    open: ({ token }) => void penumbra.request(penumbra.files.path('archive', token)),
  };
  function emit(event: AppEvent): void {
    if (window.isDestroyed()) return;
    window.webContents.send(EVENT_CHANNEL, event);
    if (event.type === 'progress') window.setProgressBar(event.job.fraction);
    if (event.type !== 'state') return;
    Menu.setApplicationMenu(buildMenu(event.state, actions));
    if (!event.state.job) window.setProgressBar(-1);
  }

  const recentFile = join(app.getPath('userData'), 'recent-audits.json');
  const penumbra = createApp({ kind: 'desktop', spawn: spawnUtility, folder: defaultFolder(), recentFile, emit });
  penumbra.announce();
  openGate(window, penumbra);

  window.on('closed', () => app.quit());
  app.once('will-quit', (event) => {
    // Commits what a run has finished, and removes the draft of an import.
    event.preventDefault();
    void penumbra.call('closeAudit', {}).then(() => app.exit());
  });

  return (path) => {
    if (window.isMinimized()) window.restore();
    window.show();
    if (path) void penumbra.request(path);
  };
}

function start(privacy: Promise<void>): void {
  goOffline();
  registerScheme();
  // Flat charts need no graphics driver, which would keep caches of its own on disk.
  app.disableHardwareAcceleration();
  app.setAboutPanelOptions({ applicationName: 'Penumbra', applicationVersion: VERSION });

  const shown = Promise.all([privacy, app.whenReady()]).then(showWindow);
  const open = (path?: string): void => void shown.then((bringForward) => bringForward(path));
  const first = archiveAmong(process.argv, process.cwd());
  if (first) open(first);
  app.on('second-instance', (_event, argv, folder) => open(archiveAmong(argv, folder)));
  app.on('open-file', (event, path) => {
    event.preventDefault();
    open(path);
  });
}

const privacy = keepPrivate();
if (servedInstaller() || !app.requestSingleInstanceLock()) app.quit();
else start(privacy);
