// Installs the app on this machine and removes it again, so it runs only with PENUMBRA_TEST_INSTALLER=1.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { listPackage } from '@electron/asar';
import { FuseState, FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import { unzipSync } from 'fflate';
import { chromium } from 'playwright-core';
import { beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { ROOT_FLAGS } from '../../scripts/find-electron.ts';
import { dropFromDisk, electron, takesDrops } from '../desktop/launch.ts';
import { startUser } from '../e2e/user.ts';
import { writePlantedNetwork } from '../support/planted.ts';
import { scratch } from '../support/scratch.ts';
import { made, thisSystemsInstaller } from './installers.ts';

const installer = thisSystemsInstaller();
const asar = join(installer.resources, 'app.asar');

/** The fuses shut the inspector, so only the page can be reached, and no dialog can be answered. */
async function launchInstalled(folder: string) {
  const profile = join(folder, 'profile');
  const flags = [...ROOT_FLAGS, `--user-data-dir=${profile}`, '--remote-debugging-port=0'];
  // A package that was built without Electron's release has no executable of its own.
  const [program, ...app] = process.env.ELECTRON_OVERRIDE_DIST_PATH ? [electron, asar] : [installer.executable];
  const child = spawn(program, [...flags, ...app], { env: { ...process.env, PENUMBRA_DIR: folder } });
  onTestFinished(() => void child.kill());
  const exited = once(child, 'exit');
  let logged = '';
  child.stderr.on('data', (text) => (logged += text));
  const address = await vi.waitFor(
    () => /ws:\/\/127\.0\.0\.1\S+(?=\s)/.exec(logged)?.[0] ?? expect.fail(logged),
    60_000,
  );

  // Playwright can hang if it attaches while the page is still being created.
  const targets = async () => (await fetch(`http://${new URL(address).host}/json/list`)).json();
  await expect
    .poll(targets, { timeout: 60_000 })
    .toContainEqual(expect.objectContaining({ url: 'penumbra://app/', title: 'Penumbra' }));
  const browser = await chromium.connectOverCDP(address, { noDefaults: true });
  const [page] = browser.contexts()[0].pages();
  async function close() {
    // The app quits before it can answer.
    void (await browser.newBrowserCDPSession()).send('Browser.close').catch(() => undefined);
    expect(await exited).toEqual([0, null]);
  }
  return { page, close };
}

describe.runIf(process.env.PENUMBRA_TEST_INSTALLER)('the installer', () => {
  beforeAll(() => expect(existsSync(asar), 'These tests would remove the Penumbra that is installed').toBe(false));

  test('installs the app, and makes it the one that opens audits', { timeout: 600_000 }, async () => {
    installer.install();
    await expect.poll(installer.opensAudits, { timeout: 60_000 }).toBe(true);
  });

  test('the app holds the build and the SQLite addon, and nothing else', () => {
    const contents = listPackage(asar, { isPack: false }).map((path) => path.replaceAll('\\', '/'));
    const built = ['desktop.cjs', 'preload.cjs', 'job.cjs', 'thread.cjs', 'report.js', 'renderer/index.html'];
    expect(contents).toEqual(expect.arrayContaining(built.map((name) => `/dist/${name}`)));
    const expected = /^\/(package\.json$|LICENSE$|dist|node_modules$|node_modules\/better-sqlite3)/;
    expect(contents.filter((path) => !expected.test(path))).toEqual([]);
    const addon = `node_modules/better-sqlite3/prebuilds/${process.platform}-${process.arch}.node`;
    expect(existsSync(join(`${asar}.unpacked`, addon))).toBe(true);
  });

  test('its fuses are set', async () => {
    expect(await getCurrentFuseWire(realpathSync(installer.executable))).toMatchObject({
      [FuseV1Options.RunAsNode]: FuseState.DISABLE,
      [FuseV1Options.EnableNodeOptionsEnvironmentVariable]: FuseState.DISABLE,
      [FuseV1Options.EnableNodeCliInspectArguments]: FuseState.DISABLE,
      [FuseV1Options.GrantFileProtocolExtraPrivileges]: FuseState.DISABLE,
      [FuseV1Options.EnableEmbeddedAsarIntegrityValidation]: FuseState.ENABLE,
      [FuseV1Options.OnlyLoadAppFromAsar]: FuseState.ENABLE,
    });
  });

  test('the zip holds the same app', () => {
    const wanted = /app\.asar$|start-penumbra$/;
    const zip = readFileSync(made('*.zip'));
    const files = Object.entries(unzipSync(zip, { filter: ({ name }) => wanted.test(name) && !/MACOSX/.test(name) }));
    expect(readFileSync(asar).equals(files.find(([name]) => name.endsWith('app.asar'))[1])).toBe(true);
    expect(files).toHaveLength(process.platform === 'linux' ? 2 : 1);
  });

  test('at its first start it audits the sample, and then quits', { timeout: 600_000 }, async () => {
    const user = await startUser(launchInstalled, scratch());
    user.page.setDefaultTimeout(500_000);
    await user.press('Try the sample');
    await user.runFinished();
    await user.quit();
  });

  test('dropped files become an encrypted audit', async ({ skip }) => {
    const folder = scratch();
    const user = await startUser(launchInstalled, folder);
    await user.arriveAt('How much do friends give away?');
    skip(!(await takesDrops(user.page)), 'this Electron has no webUtils');
    await dropFromDisk(user.page, writePlantedNetwork(scratch()));
    await user.see(/people and [\d,]+ links/);
    await user.finishImport('Case');
    await user.quit();
    expect(readFileSync(join(folder, 'Case.penumbra'), 'latin1')).not.toMatch(/^SQLite/);
  });

  test('uninstalling removes the app and its claim on audits', async () => {
    installer.uninstall();
    await expect.poll(() => [existsSync(asar), installer.opensAudits()], { timeout: 60_000 }).toEqual([false, false]);
  });
});
