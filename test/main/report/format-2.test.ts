// The fixture was written by a release whose runs did not record their bins, with both methods. Users have receipts like
// it: if this test fails, a measurement has changed. Leave the fixture as it is.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { penumbra } from '../../support/cli.ts';
import { scratch } from '../../support/scratch.ts';

test('a receipt that records no bins is rerun with the 32 that it had', async () => {
  const folder = scratch();
  await penumbra(folder, ['sample', '--people', '2000', '--seed', '1', '--out', '.']);
  const receipt = join(import.meta.dirname, '../../fixtures/format-2.receipt');
  const { stdout } = await penumbra(folder, ['verify', receipt, 'people.csv', 'links.csv']);
  expect(stdout).toMatch(/^Verified: the rerun matches the receipt\.\n/);
});
