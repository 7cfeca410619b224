import { once } from 'node:events';
import { createSocket } from 'node:dgram';
import { createServer } from 'node:net';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { newFolder, removeFolder } from '../support/scratch.ts';
import { launchDesktop, noDesktop } from './launch.ts';

/** A TCP and a UDP server on loopback that count whoever reaches them. */
async function listen() {
  const heard = [];
  const tcp = createServer((socket) => heard.push(socket.destroy())).listen(0, '127.0.0.1');
  const udp = createSocket('udp4', (message) => heard.push(message)).bind(0, '127.0.0.1');
  await Promise.all([once(tcp, 'listening'), once(udp, 'listening')]);
  onTestFinished(() => void (tcp.close(), udp.close()));
  return { heard, tcp: `127.0.0.1:${tcp.address().port}`, udp: `127.0.0.1:${udp.address().port}` };
}

describe.skipIf(noDesktop)(`the desktop app is locked down${noDesktop ? ` (skipped: ${noDesktop})` : ''}`, () => {
  let folder: string;
  let host: Awaited<ReturnType<typeof launchDesktop>>;
  beforeAll(async () => void (host = await launchDesktop((folder = newFolder()))));
  afterAll(async () => {
    await host.close();
    removeFolder(folder);
  });

  test('the page is sandboxed, and has the bridge and nothing of Node', async () => {
    expect(
      await host.page.evaluate(() => [location.href, typeof require, typeof process, Object.keys(penumbra).toSorted()]),
    ).toEqual([
      'penumbra://app/',
      'undefined',
      'undefined',
      ['addDroppedFiles', 'call', 'chooseFiles', 'saveFile', 'savePdf', 'subscribe'],
    ]);
    const settings = await host.app.evaluate(({ BrowserWindow }) => {
      const [{ webContents }] = BrowserWindow.getAllWindows();
      const { session } = webContents;
      return {
        ...webContents.getLastWebPreferences(),
        persistent: session.isPersistent(),
        spelling: session.isSpellCheckerEnabled(),
      };
    });
    expect(settings).toMatchObject({
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      webSecurity: true,
      webviewTag: false,
      persistent: false,
      spelling: false,
    });
  });

  test('injected script does not run, and files cannot be read', async () => {
    const file = pathToFileURL(import.meta.filename).href;
    const got = await host.page.evaluate(
      async (urls) => {
        document.head.append(
          Object.assign(document.createElement('script'), { textContent: 'window.injected = true' }),
        );
        const fetched = await Promise.all(
          urls.map((url) =>
            fetch(url).then(
              ({ ok }) => ok,
              () => false,
            ),
          ),
        );
        return { injected: 'injected' in window, fetched };
      },
      ['index.html', file, '../desktop.cjs', 'assets/..%2f..%2fdesktop.cjs'],
    );
    expect(got).toEqual({ injected: false, fetched: [true, false, false, false] });
  });

  test('permissions are denied', async () => {
    const states = await host.page.evaluate(() =>
      Promise.all(
        ['geolocation', 'camera', 'notifications', 'clipboard-read'].map(
          async (name) => (await navigator.permissions.query({ name })).state,
        ),
      ),
    );
    expect(new Set(states)).toEqual(new Set(['denied']));
  });

  test('the page cannot name a path', async () => {
    const outcomes = await host.page.evaluate(
      (path) =>
        Promise.all([
          penumbra.call('inspectFiles', { files: [path] }),
          penumbra.call('openAudit', { file: path }),
          penumbra.chooseFiles(path),
          penumbra.saveFile({ name: 'run-me.sh', content: '' }),
          penumbra
            .addDroppedFiles([Object.defineProperty(new File([], path), 'path', { value: path })])
            .catch(() => ({ ok: false })),
        ]),
      import.meta.filename,
    );
    expect(outcomes.map(({ ok }) => ok)).toEqual([false, false, false, false, false]);
  });

  test('another window gets no answer, even with the preload and the same page', async () => {
    const outcome = await host.app.evaluate(async ({ app, BrowserWindow }) => {
      const preload = `${app.getAppPath()}/dist/preload.cjs`;
      const other = new BrowserWindow({ show: false, webPreferences: { partition: 'penumbra', preload } });
      await other.loadURL('penumbra://app/');
      return other.webContents.executeJavaScript("penumbra.call('getState', {})").finally(() => other.destroy());
    });
    expect(outcome).toMatchObject({ ok: false, error: { message: expect.stringMatching(/refused/) } });
  });

  test('neither session can make a request, whatever the policy of the page', async () => {
    const { heard, tcp } = await listen();
    const reached = await host.app.evaluate(
      ({ session }, url) =>
        Promise.all(
          [session.defaultSession, session.fromPartition('penumbra')].map((one) =>
            one.fetch(url).then(
              () => true,
              () => false,
            ),
          ),
        ),
      `http://${tcp}/`,
    );
    expect({ reached, heard }).toEqual({ reached: [false, false], heard: [] });
  });

  test('the page cannot reach a server on loopback by any means', async () => {
    const { heard, tcp, udp } = await listen();
    await host.page.evaluate(
      async ({ tcp, udp }) => {
        const url = `http://${tcp}/`;
        const add = (tag, properties) =>
          document.body.appendChild(Object.assign(document.createElement(tag), properties));
        const ways = [
          () => fetch(url, { mode: 'no-cors' }),
          () => new WebSocket(`ws://${tcp}/`),
          () => new EventSource(url),
          () => navigator.sendBeacon(url),
          () => ['img', 'script', 'iframe', 'video'].map((tag) => add(tag, { src: url })),
          () => ['stylesheet', 'preconnect', 'prefetch'].map((rel) => add('link', { rel, href: url })),
          () => add('form', { action: url }).submit(),
          () => window.open(url),
          () => {
            const turn = { urls: [`turn:${udp}`, `turn:${tcp}?transport=tcp`], username: 'a', credential: 'a' };
            window.peer = new RTCPeerConnection({ iceServers: [{ urls: `stun:${udp}` }, turn] });
            peer.createDataChannel('');
            return peer.setLocalDescription();
          },
          () => location.assign(url),
        ];
        await Promise.allSettled(ways.map(async (way) => way()));
        await new Promise((resolve) => setTimeout(resolve, 2000));
      },
      { tcp, udp },
    );

    expect(heard).toEqual([]);
    const windows = await host.app.evaluate(({ BrowserWindow }) =>
      BrowserWindow.getAllWindows().map(({ webContents }) => webContents.getURL()),
    );
    expect(windows).toEqual(['penumbra://app/']);
    // The server would have noticed.
    await fetch(`http://${tcp}/`).catch(() => undefined);
    expect(heard).toHaveLength(1);
  });
});
