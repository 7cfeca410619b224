// However a command ends, it says so and leaves nothing behind.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { expect, onTestFinished, test } from 'vitest';
import { cli } from '../support/cli.ts';
import { writePlantedNetwork } from '../support/planted.ts';
import { scratch } from '../support/scratch.ts';
import { serve } from '../support/serve.ts';

const onLinux = test.runIf(process.platform === 'linux');

onLinux.each([
  ['a file that fills the disk', 'prlimit --fsize=20000 "$@" --report - > report.html'],
  ['a summary that fills the disk', 'prlimit --fsize=20 "$@" > summary.txt'],
  ['a full device', '"$@" --json - > /dev/full'],
])('standard output into %s is a failure', async (_, script) => {
  const folder = scratch();
  const args = ['audit', ...writePlantedNetwork(folder), '--experiments', 'mixing'];
  expect(await cli(folder, args, { under: ['sh', '-c', script, 'sh'] })).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/standard output: the disk is full/),
  });
});

onLinux('closing the terminal closes the archive', async () => {
  const folder = scratch();
  // The shell turns the signal that stops it into a hang-up.
  const hangUp = '"$@" & trap "kill -HUP $!; wait" TERM; wait';
  const app = await serve(folder, { under: ['sh', '-c', hangUp, 'sh'] });
  await app.createAudit(writePlantedNetwork(scratch()));
  await app.call('updateSignOff', { case: 'Seven' });
  await app.stop();
  expect(readdirSync(folder)).toEqual(['Case.penumbra']);
});

test('killing the launcher under an old Node ends the command that it started', async () => {
  const old = 'data:text/javascript,Object.defineProperty(process.versions,"node",{value:"20.0.0"})';
  const launcher = join(import.meta.dirname, '../../bin/penumbra.cjs');
  const child = spawn(process.execPath, ['--import', old, launcher, 'serve', '--dir', scratch()]);
  onTestFinished(() => void child.kill());
  const [url] = await once(createInterface(child.stdout), 'line');
  child.kill('SIGKILL');
  // The command shares the launcher's output, which therefore closes only when both have ended.
  await once(child, 'close');
  await expect(fetch(url)).rejects.toThrow(/fetch failed/);
});
