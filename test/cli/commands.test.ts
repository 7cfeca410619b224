import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { recipeSchema } from '../../shared/import/recipe.ts';
import { runSettingsSchema } from '../../shared/settings.ts';
import { cli, penumbra, SMALL_RUN } from '../support/cli.ts';
import { writePlantedNetwork } from '../support/planted.ts';
import { scratch } from '../support/scratch.ts';

const FILES = ['people.csv', 'links.csv'];
const read = (folder: string, name: string) => readFileSync(join(folder, name), 'utf8');

async function withSample() {
  const folder = scratch();
  await penumbra(folder, ['sample', '--people', '1500', '--seed', '3', '--out', '.']);
  return folder;
}

test('audit gives the numbers and the report of import, run and report', async () => {
  const folder = await withSample();
  const run = [...SMALL_RUN, '--experiments', 'partial,full,hypothesis,mixing', '--samples', '3', '--resamples', '20'];
  const audit = await penumbra(folder, [
    'audit',
    ...FILES,
    ...run,
    '--json',
    '-',
    '--report',
    'a.html',
    '--case',
    'One',
  ]);
  expect(JSON.parse(audit.stdout)).toMatchObject({
    complete: true,
    network: { people: 1500 },
    attribute: { name: 'orientation' },
  });
  expect(audit.stderr).toMatch(/SHA-256/);
  expect(readdirSync(folder).toSorted()).toEqual(['a.html', 'links.csv', 'people.csv']);

  expect((await penumbra(folder, ['import', ...FILES, '--archive', 'a.penumbra'])).stdout).toMatch(/1,500 rows read/);
  const stored = await penumbra(folder, ['run', 'a.penumbra', ...run, '--threads', '2', '--json', '-']);
  expect(JSON.parse(stored.stdout)).toEqual(JSON.parse(audit.stdout));
  await penumbra(folder, ['report', 'a.penumbra', '--out', 'b.html', '--case', 'One']);
  expect(read(folder, 'b.html') === read(folder, 'a.html')).toBe(true);
});

test('every setting of a run has an option', async () => {
  const { stdout } = await penumbra(scratch(), ['audit', '--help']);
  for (const key of Object.keys(runSettingsSchema.shape)) {
    expect(stdout).toMatch(new RegExp(`--(no-)?${key.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}\\s`));
  }
});

test('a saved recipe replays an import, and options override it', async () => {
  const folder = await withSample();
  const mixing = ['audit', ...FILES, '--experiments', 'mixing', '--json', '-'];
  const first = await penumbra(folder, [
    ...mixing,
    '--attribute',
    'gender',
    '--no-join-order',
    '--save-recipe',
    'r.json',
  ]);
  expect(recipeSchema.parse(JSON.parse(read(folder, 'r.json')))).toMatchObject({
    joinOrder: null,
    attribute: 'gender',
  });
  expect((await penumbra(folder, [...mixing, '--recipe', 'r.json'])).stdout).toBe(first.stdout);
  const overridden = await penumbra(folder, [...mixing, '--recipe', 'r.json', '--join-order', 'id']);
  expect([first, overridden].map(({ stdout }) => JSON.parse(stdout).network.simulatedJoiningOrder)).toEqual([
    true,
    false,
  ]);
});

test('verify accepts the inputs under any name and order, and notices a changed input or number', async () => {
  const folder = await withSample();
  await penumbra(folder, ['audit', '--people', FILES[0], '--links', FILES[1], ...SMALL_RUN, '--receipt', 'r.json']);
  for (const [index, name] of FILES.entries())
    copyFileSync(join(folder, name), join(folder, FILES[1 - index] + '.copy'));
  expect((await penumbra(folder, ['verify', 'r.json', 'people.csv.copy', 'links.csv.copy'])).stdout).toMatch(
    /^Verified/,
  );

  const receipt = JSON.parse(read(folder, 'r.json'));
  receipt.result.partial.points[0].kappa += 0.01;
  writeFileSync(join(folder, 'edited.json'), JSON.stringify(receipt));
  expect(await cli(folder, ['verify', 'edited.json', ...FILES])).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/points\.0\.kappa/),
  });
  writeFileSync(join(folder, 'links.csv'), '7,1400\n', { flag: 'a' });
  expect(await cli(folder, ['verify', 'r.json', ...FILES])).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/inputs differ/),
  });
  // A file that no longer imports is still just a different file.
  writeFileSync(join(folder, 'links.csv'), '');
  expect(await cli(folder, ['verify', 'r.json', ...FILES])).toEqual({
    status: 1,
    stdout: expect.stringMatching(/^Not verified: the inputs differ.*\n.*recorded for links\.csv/),
    stderr: '',
  });
});

test('runs can be named, annotated and deleted, and so can the archive', async () => {
  const folder = scratch();
  await penumbra(folder, ['import', ...writePlantedNetwork(scratch()), '--archive', 'a.penumbra']);
  await penumbra(folder, ['run', 'a.penumbra', '--experiments', 'mixing', '--name', 'First']);
  await penumbra(folder, ['label', 'a.penumbra', '--run', '1', '--note', 'Red \x1b[31m alert']);
  const next = { env: { PENUMBRA_PASSPHRASE: 'the next passphrase' } };
  await penumbra(folder, ['passphrase', 'a.penumbra'], {
    env: { PENUMBRA_NEW_PASSPHRASE: next.env.PENUMBRA_PASSPHRASE },
  });
  expect((await penumbra(folder, ['runs', 'a.penumbra'], next)).stdout).toMatch(
    /First {2}party: mixing {2}complete\n +Red \ufffd\[31m/,
  );
  await penumbra(folder, ['delete', 'a.penumbra', '--run', '1'], next);
  expect((await penumbra(folder, ['runs', 'a.penumbra'], next)).stdout).toMatch(/No runs/);
  await penumbra(folder, ['delete', 'a.penumbra', '--all'], next);
  expect(readdirSync(folder)).toEqual([]);
});
