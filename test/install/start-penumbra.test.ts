import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { scratch } from '../support/scratch.ts';

/** Runs the zip's launcher among stand-ins for the app and for the system's commands, and tells which of them ran. */
function start(system: Record<string, string>) {
  const folder = join(scratch(), 'my apps');
  mkdirSync(folder);
  copyFileSync('packaging/start-penumbra', join(folder, 'start-penumbra'));
  for (const [name, body] of Object.entries({ penumbra: 'echo "app $1"', 'chrome-sandbox': '', ...system }))
    writeFileSync(join(folder, name), `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  const { stdout, status } = spawnSync(join(folder, 'start-penumbra'), ['My case.penumbra'], {
    env: { PATH: `${folder}:${process.env.PATH}` },
    encoding: 'utf8',
  });
  return { ran: stdout.split('\n').filter(Boolean), status };
}

describe.runIf(process.platform === 'linux')('the launcher in the Linux zip', () => {
  const consent = 'echo "asked for ${4##*/}"';

  test('asks for nothing where the sandbox can start', () => {
    expect(start({ unshare: 'true', pkexec: consent }).ran).toEqual(['app My case.penumbra']);
    expect(start({ unshare: 'false', stat: 'echo 0:4755', pkexec: consent }).ran).toEqual(['app My case.penumbra']);
  });

  test('asks once it cannot, and never starts without a sandbox', () => {
    expect(start({ unshare: 'false', pkexec: consent }).ran).toEqual([
      'asked for chrome-sandbox',
      'app My case.penumbra',
    ]);
    expect(start({ unshare: 'false', pkexec: 'exit 126' })).toEqual({ ran: [], status: 126 });
  });
});
