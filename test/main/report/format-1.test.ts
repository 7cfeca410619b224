// The fixture was written by 0.1.0, with every experiment, on the planted network. Users have receipts like it: if this
// test fails, a measurement has changed, or `verify` must learn of a new rule. Leave the fixture as it is.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { publishResult } from '../../../main/publication/publish.ts';
import { upgradeResult } from '../../../shared/upgrade.ts';
import { cli, penumbra } from '../../support/cli.ts';
import { writePlantedNetwork } from '../../support/planted.ts';
import { scratch } from '../../support/scratch.ts';

async function verifyEdited(edit: (receipt) => unknown) {
  const folder = scratch();
  const receipt = JSON.parse(readFileSync(join(import.meta.dirname, '../../fixtures/format-1.receipt'), 'utf8'));
  edit(receipt);
  writeFileSync(join(folder, 'receipt.json'), JSON.stringify(receipt));
  return cli(folder, ['verify', 'receipt.json', ...writePlantedNetwork(folder)]);
}

test('a receipt of format 1 verifies', async () => {
  expect(await verifyEdited(() => {})).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^Verified[^]*All 1,\d{3} numbers match/),
  });
});

test('so does the receipt that is written today for a run of 0.1.0', async () => {
  const { status, stdout } = await verifyEdited((receipt) => {
    const result = publishResult(upgradeResult(receipt.result));
    Object.assign(receipt, { format: 2, result, settings: result.settings });
  });
  expect([status, stdout]).toEqual([0, expect.stringMatching(/Only the verdict rules have changed/)]);
});

test('a verdict that goes against the receipt’s own figures is an edit, and not an earlier rule', async () => {
  const { status, stdout } = await verifyEdited(({ result }) => (result.verdict = result.partial.verdict = 'none'));
  expect(status).toBe(1);
  expect(stdout).toMatch(/2 places:\n.*result\.partial\.verdict.*\n.*result\.verdict/);
});

test('a ranking with own fields is rerun on the columns that 0.1.0 read, numbers among them', async () => {
  const folder = scratch();
  const [people, links] = writePlantedNetwork(folder);
  const rows = readFileSync(people, 'utf8').trimEnd().split('\n');
  writeFileSync(people, rows.map((row, at) => `${row},${at === 0 ? 'age' : 20 + ((at * 7) % 45)}\n`).join(''));
  const receipt = join(import.meta.dirname, '../../fixtures/format-1-ranking.receipt');
  expect((await penumbra(folder, ['verify', receipt, people, links])).stdout).toMatch(/^Verified/);
});

test('with an edited ledger, measurement or safeguard it does not', async () => {
  const { status, stdout } = await verifyEdited(({ ledger, result }) => {
    ledger.tables[0].kept--;
    result.full.points[0].kappa += 0.001;
    result.safeguards.points[0].before += 0.001;
  });
  expect(status).toBe(1);
  expect(stdout).toMatch(/3 places:\n.*tables\.0\.kept.*\n.*full\.points\.0\.kappa.*\n.*points\.0\.before/);
});
