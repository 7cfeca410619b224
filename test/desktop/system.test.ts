// Where the app meets the system: the window, drops, file dialogs and quitting.
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { startUser } from '../e2e/user.ts';
import { PASSPHRASE, penumbra as command } from '../support/cli.ts';
import { writePlantedNetwork } from '../support/planted.ts';
import { scratch } from '../support/scratch.ts';
import { SMALL_SETTINGS } from '../support/serve.ts';
import { dropFromDisk, launchDesktop, noDesktop, takesDrops } from './launch.ts';

const start = (folder: string, ...args: string[]) => startUser(() => launchDesktop(folder, { args }), folder);

async function startWithAudit(folder: string) {
  await command(folder, ['import', ...writePlantedNetwork(scratch()), '--archive', 'Tip.penumbra']);
  const user = await start(folder);
  await user.unlock('Tip', PASSPHRASE);
  await user.arriveAt('New run');
  return user;
}

const windowOf = (app) =>
  app.evaluate(({ BrowserWindow, screen }) => {
    const [window] = BrowserWindow.getAllWindows();
    const { width, height } = screen.getPrimaryDisplay().workAreaSize;
    return {
      visible: window.isVisible(),
      size: window.getSize(),
      least: window.getMinimumSize(),
      room: [width, height],
    };
  });

/** Answers every file dialog with `path`, or cancels it, and gives the place at which `action`'s dialog opened. */
async function dialogStart(app, path: string | null, action: () => Promise<unknown>) {
  await app.evaluate(({ dialog }, path) => {
    dialog.showOpenDialog = dialog.showSaveDialog = async (_window, { defaultPath }) => {
      globalThis.openedAt = defaultPath;
      return { canceled: !path, filePath: path ?? '', filePaths: path ? [path] : [] };
    };
  }, path);
  await action();
  return app.evaluate(() => globalThis.openedAt);
}

describe.skipIf(noDesktop)(`the desktop app and the system${noDesktop ? ` (skipped: ${noDesktop})` : ''}`, () => {
  test('the window fits a scaled screen, and a second start shows it', async () => {
    const user = await start(scratch(), '--force-device-scale-factor=2');
    const { visible, size, least, room } = await windowOf(user.app);
    expect(visible).toBe(true);
    for (const side of [0, 1]) expect(Math.max(size[side], least[side])).toBeLessThanOrEqual(room[side]);

    await user.app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].hide());
    await user.startAgain();
    await expect.poll(async () => (await windowOf(user.app)).visible, { timeout: 30_000 }).toBe(true);
  });

  test('dropped files start an import, and a dropped audit asks for its passphrase', async ({ skip }) => {
    const [user, elsewhere] = [await start(scratch()), scratch()];
    skip(!(await takesDrops(user.page)), 'this Electron has no webUtils');
    const files = writePlantedNetwork(elsewhere);
    await user.arriveAt('How much do friends give away?');
    await dropFromDisk(user.page, files);
    await user.see(/people and [\d,]+ links/);

    await command(elsewhere, ['import', ...files, '--archive', 'Tip.penumbra']);
    await dropFromDisk(user.page, [join(elsewhere, 'Tip.penumbra')]);
    await user.page.getByRole('dialog', { name: /Tip/ }).waitFor();
  });

  test('dialogs open among the audits, or where files were last chosen or saved', async () => {
    const [folder, inputs, exports] = [scratch(), scratch(), scratch()];
    const { app, page } = await start(folder);
    const choose = (kind: string) => () => page.evaluate((kind) => penumbra.chooseFiles(kind), kind);
    const save = (name: string) => () => page.evaluate((name) => penumbra.saveFile({ name, content: 'a' }), name);

    expect(await dialogStart(app, null, choose('archive'))).toBe(folder);
    expect(await dialogStart(app, writePlantedNetwork(inputs)[0], choose('network'))).toBe(homedir());
    expect(await dialogStart(app, null, choose('recipe'))).toBe(inputs);
    expect(await dialogStart(app, null, choose('folder'))).toBe(folder);
    expect(await dialogStart(app, join(exports, 'b.csv'), save('a.csv'))).toBe(join(inputs, 'a.csv'));
    expect(await dialogStart(app, null, save('c.csv'))).toBe(join(exports, 'c.csv'));
    // The page suggests a name, never a place.
    expect(dirname(await dialogStart(app, null, save('../../up.csv')))).toBe(exports);
    expect(readdirSync(exports)).toEqual(['b.csv']);
    expect(readFileSync(join(exports, 'b.csv'), 'utf8')).toBe('a');
  });

  test('closing the window during a run ends every process, and leaves one whole file', async () => {
    const folder = scratch();
    const { app, page } = await startWithAudit(folder);
    const settings = { ...SMALL_SETTINGS, repeats: 100, trees: 2000 };
    await page.evaluate((settings) => penumbra.call('startRun', { settings, threads: 1 }), settings);
    const processes = () => app.evaluate(({ app }) => app.getAppMetrics().map(({ pid, name }) => ({ pid, name })));
    await expect.poll(processes).toContainEqual({ pid: expect.any(Number), name: 'Penumbra job' });
    const started = await processes();

    const exited = once(app.process(), 'exit');
    await app.evaluate(({ BrowserWindow }) => void setImmediate(() => BrowserWindow.getAllWindows()[0].close()));
    expect(await exited).toEqual([0, null]);
    await expect.poll(() => started.filter(({ pid }) => isRunning(pid)), { timeout: 30_000 }).toEqual([]);
    expect(readdirSync(folder).filter((name) => name.includes('Tip'))).toEqual(['Tip.penumbra']);

    const again = await start(folder);
    await again.unlock('Tip', PASSPHRASE);
    await again.see('This run stopped before the end');
  });
});

function isRunning(pid: number) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
