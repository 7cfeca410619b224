// Renaming an archive, by us or behind our back, and the refusals that Windows adds. Those are simulated.
import * as fs from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Archive } from '../../main/archive/archive.ts';
import { readDocument, writeDocuments } from '../../main/archive/network-store.ts';
import { sweep } from '../../main/archive/sweep.ts';
import { makeFolder } from '../../main/system/files.ts';
import { cli, PASSPHRASE } from '../support/cli.ts';
import { scratch } from '../support/scratch.ts';

vi.mock('node:fs', async (original) => {
  const real = await original();
  return { ...real, renameSync: vi.fn(real.renameSync) };
});
vi.mock('node:fs/promises', async (original) => ({ ...(await original()), mkdir: vi.fn() }));
vi.mock('node:timers/promises', async (original) => ({ ...(await original()), setTimeout: async () => {} }));

const signOff = { case: 'Seven' };
const stored = (archive: Archive) => archive.use((db) => readDocument(db, 'signOff'));

async function create(folder: string, name = 'case.penumbra') {
  const archive = await Archive.create(join(folder, name), null, async (db) => writeDocuments(db, { signOff }));
  onTestFinished(() => archive.close());
  return archive;
}

/** The next `times` renames fail as they do on Windows while a virus scanner reads the file. */
function scannerHolds(times: number) {
  const { platform } = process;
  Object.defineProperty(process, 'platform', { value: 'win32' });
  for (let time = 0; time < times; time++) {
    vi.mocked(fs.renameSync).mockImplementationOnce(() => {
      throw Object.assign(new Error('operation not permitted'), { code: 'EPERM' });
    });
  }
  const release = () => {
    vi.mocked(fs.renameSync).mockReset();
    Object.defineProperty(process, 'platform', { value: platform });
  };
  onTestFinished(release);
  return release;
}

test('an open archive can be renamed, stays locked, and replaces no other', async () => {
  const folder = scratch();
  (await create(folder, 'other.penumbra')).close();
  const archive = await create(folder);
  await expect(archive.rename(join(folder, 'other.penumbra'))).rejects.toThrow(/already exists/);
  await archive.rename(join(folder, 'new.penumbra'));
  expect(stored(archive)).toEqual(signOff);
  expect(fs.readdirSync(folder).toSorted()).toEqual(['new.penumbra', 'other.penumbra']);
  expect((await cli(folder, ['runs', 'new.penumbra'])).stderr).toMatch(/open in another/);
});

test.skipIf(process.platform === 'win32')(
  'a file that was renamed while open is neither copied nor changed',
  async () => {
    const folder = scratch();
    const archive = await create(folder);
    fs.renameSync(archive.path, join(folder, 'moved.penumbra'));
    await expect(archive.changePassphrase(PASSPHRASE)).rejects.toThrow(/renamed, moved or deleted/);
    expect(() => archive.use((db) => writeDocuments(db, { signOff: {} }))).toThrow(/renamed, moved or deleted/);
    expect(stored(archive)).toEqual(signOff);
    expect(fs.readdirSync(folder)).toEqual(['moved.penumbra']);

    await expect(Archive.open(join(folder, 'moved.penumbra'), async () => undefined)).rejects.toThrow(
      /open in another/,
    );
    expect((await cli(folder, ['runs', 'moved.penumbra'])).stderr).toMatch(/open in another/);
  },
);

test('an import and a change of passphrase wait for a scanner', async () => {
  const folder = scratch();
  const release = scannerHolds(10);
  const archive = await create(folder);
  release();
  scannerHolds(10);
  await archive.changePassphrase(PASSPHRASE);
  expect([archive.encrypted, stored(archive), fs.readdirSync(folder)]).toEqual([true, signOff, ['case.penumbra']]);
});

test('a finished import outlasts a scanner that never lets go, and the next start puts it in place', async () => {
  const folder = scratch();
  const release = scannerHolds(1000);
  await expect(create(folder)).rejects.toThrow(/finished import is kept as .*case\.penumbra-partial/);
  await sweep(folder);
  await expect(create(folder)).rejects.toThrow(/finished import is kept/);
  release();

  await sweep(folder);
  expect(fs.readdirSync(folder)).toEqual(['case.penumbra']);
  const archive = await Archive.open(join(folder, 'case.penumbra'), async () => undefined);
  onTestFinished(() => archive.close());
  expect(stored(archive)).toEqual(signOff);
});

test("a folder that is there, such as a drive's root, is not made again", async () => {
  const folder = scratch();
  await makeFolder(folder);
  await makeFolder(join(folder, 'new'));
  expect(vi.mocked(mkdir).mock.calls.map(([path]) => path)).toEqual([join(folder, 'new')]);
});
