// `npm start`: the desktop app, or the same interface for a browser where there cannot be one.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { ELECTRON_INSTALLER, findElectron, hasDisplay, ROOT_FLAGS } from './find-electron.ts';

const root = join(import.meta.dirname, '..');
const DOWNLOAD_TIMEOUT_MS = 10 * 60_000;
/** An app that ends in failure this soon never showed its window: a library or the sandbox is missing. */
const START_UP_MS = 5000;

let stopped = false;

async function run(command: string, args: string[]): Promise<number> {
  const child = spawn(command, args, { stdio: 'inherit' });
  for (const signal of ['SIGINT', 'SIGTERM'] as const) process.on(signal, () => (stopped = child.kill(signal)));
  const [code] = await once(child, 'exit');
  return code ?? 1;
}

/** Why the desktop app could not run, or null once it has. */
async function runDesktop(): Promise<string | null> {
  if (!hasDisplay) return 'There is no display';
  if (!findElectron())
    spawnSync(process.execPath, [ELECTRON_INSTALLER], {
      stdio: ['ignore', 'inherit', 'ignore'],
      timeout: DOWNLOAD_TIMEOUT_MS,
    });
  const electron = findElectron();
  if (!electron) return 'Electron could not be downloaded';
  const began = performance.now();
  process.exitCode = await run(electron, [...ROOT_FLAGS, root]);
  return process.exitCode !== 0 && !stopped && performance.now() - began < START_UP_MS
    ? 'Electron could not start'
    : null;
}

const obstacle = await runDesktop();
if (obstacle) {
  console.error(`${obstacle}, so Penumbra serves the same interface to a browser on this computer.`);
  process.exitCode = await run(process.execPath, [join(root, 'bin/penumbra.cjs'), 'serve', ...process.argv.slice(2)]);
}
