// However a command ends, it says so and leaves nothing behind.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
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

test('an older Node is named, and runs nothing', () => {
  const old = 'data:text/javascript,Object.defineProperty(process.versions,"node",{value:"24.1.0"})';
  const launch = (...flags) =>
    spawnSync(process.execPath, [...flags, join(import.meta.dirname, '../../bin/penumbra.cjs'), '--help'], {
      encoding: 'utf8',
    });
  expect(launch('--import', old)).toMatchObject({
    status: 2,
    stdout: '',
    stderr: 'Penumbra needs Node 26 or later, and this is Node 24.1.0.\n',
  });
  expect(launch()).toMatchObject({ status: 0, stdout: expect.stringContaining('Usage: penumbra') });
});
