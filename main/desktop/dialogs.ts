import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, extname, join } from 'node:path';
import { dialog, type BrowserWindow, type OpenDialogOptions } from 'electron';
import filenamify from 'filenamify';
import type { FileKind } from '../../shared/api.ts';
import { defaultFolder } from '../app/audit-list.ts';
import { EXTENSION } from '../archive/archive-file.ts';

const ANY_FILE = { name: 'All files', extensions: ['*'] };

const OPEN: Record<FileKind, OpenDialogOptions> = {
  network: { title: "Choose the network's files", properties: ['openFile', 'multiSelections'] },
  // On Windows and Linux one dialog cannot choose both files and folders.
  'network-folder': { title: 'Choose a folder of files', properties: ['openDirectory'] },
  recipe: {
    title: 'Choose a recipe',
    properties: ['openFile'],
    filters: [{ name: 'Recipes', extensions: ['json'] }, ANY_FILE],
  },
  archive: {
    title: 'Open an audit',
    properties: ['openFile'],
    filters: [{ name: 'Penumbra audits', extensions: [EXTENSION.slice(1)] }, ANY_FILE],
  },
  folder: { title: 'Choose where to keep the audit', properties: ['openDirectory', 'createDirectory'] },
};

/** Electron would open every dialog in Downloads. Held in memory only, since a folder's name can be telling. */
const lastFolder: { audits?: string; files?: string } = {};

const firstThatExists = (...folders: (string | undefined)[]): string =>
  folders.find((folder) => folder && existsSync(folder)) ?? homedir();

export async function choosePaths(window: BrowserWindow, kind: FileKind): Promise<string[]> {
  const { properties = [], ...options } = OPEN[kind];
  const place = kind === 'archive' || kind === 'folder' ? 'audits' : 'files';
  const { filePaths } = await dialog.showOpenDialog(window, {
    ...options,
    defaultPath: firstThatExists(lastFolder[place], place === 'audits' ? defaultFolder() : undefined),
    properties: [...properties, 'dontAddToRecent'],
  });
  if (filePaths.length > 0) lastFolder[place] = kind === 'folder' ? filePaths[0] : dirname(filePaths[0]);
  return filePaths;
}

/** The dialog asks before a file is replaced. `name` comes from the page, and may suggest no folder. */
export async function chooseSavePath(window: BrowserWindow, name: string): Promise<string | null> {
  const extension = extname(name).slice(1);
  const { canceled, filePath } = await dialog.showSaveDialog(window, {
    defaultPath: join(firstThatExists(lastFolder.files), filenamify(name, { replacement: '-', maxLength: 200 })),
    filters: [{ name: extension.toUpperCase(), extensions: [extension] }],
    properties: ['createDirectory', 'showOverwriteConfirmation', 'dontAddToRecent'],
  });
  if (canceled) return null;
  lastFolder.files = dirname(filePath);
  return filePath;
}
