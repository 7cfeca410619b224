import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync } from 'node:fs';
import { join, resolve, sep } from 'node:path';
import { _electron, type Page } from 'playwright-core';
import { vi } from 'vitest';
import { findElectron, hasDisplay, ROOT_FLAGS } from '../../scripts/find-electron.ts';

export const electron = findElectron();

/** Why the desktop tests are skipped, or null if they run. */
export const noDesktop = !electron ? 'no Electron (npx install-electron)' : !hasDisplay ? 'no display' : null;

if (noDesktop && process.env.PENUMBRA_REQUIRE_DESKTOP) throw new Error(`The desktop tests cannot run: ${noDesktop}`);

/** The checkout, or the packaged app.asar that PENUMBRA_APP names. */
const APP = resolve(process.env.PENUMBRA_APP ?? join(import.meta.dirname, '../..'));

/** The desktop app, with its audits, its profile and its temporary files all inside `folder`. */
export async function launchDesktop(folder: string, { args = [] as string[], env = {} } = {}) {
  const temporary = join(folder, 'temporary');
  mkdirSync(temporary, { recursive: true });
  const command = [...ROOT_FLAGS, `--user-data-dir=${join(folder, 'profile')}`, APP];
  const app = await _electron.launch({
    args: [...command, ...args],
    env: { ...process.env, PENUMBRA_DIR: folder, TMPDIR: temporary, ...env },
  });
  const page = await app.firstWindow();
  await page.waitForFunction(() => 'penumbra' in window);

  return {
    app,
    page,
    /** Does something that opens a file dialog, and answers that dialog. */
    async choose(paths: string[], open: () => Promise<unknown>) {
      await app.evaluate(({ dialog }, filePaths) => {
        dialog.showOpenDialog = async () => ({ canceled: false, filePaths });
      }, paths);
      await open();
    },
    /** Does something that saves a file, and gives the file's path once it is there. */
    async save(action: () => Promise<unknown>) {
      const into = mkdtempSync(join(folder, 'saved-'));
      await app.evaluate(({ dialog }, prefix) => {
        dialog.showSaveDialog = async (_window, { defaultPath }) => ({
          canceled: false,
          filePath: prefix + defaultPath.split(/[\\/]/).at(-1),
        });
      }, into + sep);
      await action();
      const saved = () => readdirSync(into).find((name) => !name.startsWith('.'));
      return join(into, await vi.waitUntil(saved, { timeout: 60_000 }));
    },
    /** Clicks the item of the native menu that has this command as its id. */
    menu: (command: string) =>
      app.evaluate(({ Menu }, id) => Menu.getApplicationMenu().getMenuItemById(id).click(), command),
    /** Starts a second instance, as a double click on the app or on a file does, and waits for it to end. */
    startAgain: (...paths: string[]) => once(spawn(electron, [...command, ...paths], { stdio: 'ignore' }), 'exit'),
    close: () => app.close(),
  };
}

/** Drops files from the disk as the system does, so that they have paths. */
export async function dropFromDisk(page: Page, files: string[]) {
  const session = await page.context().newCDPSession(page);
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
    await session.send('Input.dispatchDragEvent', {
      type,
      x: 200,
      y: 200,
      data: { items: [], files, dragOperationsMask: 1 },
    });
}

/** `webUtils`, which tells a dropped file's path, came with Electron 29. */
export const takesDrops = async (page: Page) =>
  Number(/Electron\/(\d+)/.exec(await page.evaluate(() => navigator.userAgent))[1]) >= 29;
