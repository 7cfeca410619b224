import { BrowserWindow, nativeTheme, screen, type WebPreferences } from 'electron';
import { builtFile } from '../system/build.ts';
import { PAGE_URL, PARTITION } from './site.ts';

/** Most are Electron's defaults, stated so that no later default can loosen them. */
export const LOCKED_DOWN: WebPreferences = {
  partition: PARTITION,
  sandbox: true,
  contextIsolation: true,
  nodeIntegration: false,
  nodeIntegrationInWorker: false,
  nodeIntegrationInSubFrames: false,
  webSecurity: true,
  allowRunningInsecureContent: false,
  experimentalFeatures: false,
  webviewTag: false,
  navigateOnDragDrop: false,
  spellcheck: false,
  devTools: false,
};

export function openWindow(): BrowserWindow {
  const room = screen.getPrimaryDisplay().workAreaSize;
  const window = new BrowserWindow({
    width: Math.min(1280, room.width),
    height: Math.min(860, room.height),
    minWidth: Math.min(640, room.width),
    minHeight: Math.min(480, room.height),
    title: 'Penumbra',
    icon: builtFile('icon.png'),
    // Shown at once, in the page's colour: on Wayland a hidden window may never become ready to show.
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#16171d' : '#faf9f7',
    webPreferences: { ...LOCKED_DOWN, preload: builtFile('preload.cjs') },
  });
  // Window managers and activity logs record titles, so the title never names an audit.
  window.on('page-title-updated', (event) => event.preventDefault());
  // A run lives in other processes, so a fresh page carries on where a crashed one stood.
  window.webContents.on('render-process-gone', (_event, { reason }) => {
    if (reason === 'crashed' || reason === 'oom') window.reload();
  });
  void window.loadURL(PAGE_URL);
  return window;
}
