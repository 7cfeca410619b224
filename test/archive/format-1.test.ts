// The fixture is `penumbra sample --people 1500 --seed 1`, imported, with one run of every experiment and one that was
// stopped. Users have archives like it: if this test fails, add a migration and leave the fixture as it is.
import { chmodSync, copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import SqlCipher from '@signalapp/sqlcipher';
import { expect, onTestFinished, test } from 'vitest';
import { Archive } from '../../main/archive/archive.ts';
import { isSound } from '../../main/archive/checksums.ts';
import { readDocument } from '../../main/archive/network-store.ts';
import { readRun } from '../../main/archive/run-store.ts';
import { cli, PASSPHRASE, penumbra } from '../support/cli.ts';
import { scratch } from '../support/scratch.ts';

const FIXTURE = join(import.meta.dirname, '../fixtures/format-1.penumbra');

test('an archive of format 1 opens, reports and takes new runs', async () => {
  const folder = scratch();
  copyFileSync(FIXTURE, join(folder, 'old.penumbra'));
  expect((await penumbra(folder, ['runs', 'old.penumbra'])).stdout).toMatch(
    /^2 .*Stopped.*stopped\n1 .*Every experiment.*\n +Synthetic data/,
  );

  const report = await penumbra(folder, [
    'report',
    'old.penumbra',
    '--json',
    '-',
    '--out',
    'old.html',
    '--receipt',
    'receipt.json',
  ]);
  const stored = JSON.parse(report.stdout);
  expect(stored).toMatchObject({ complete: true, network: { people: 1500, links: 4719 } });
  expect(report.stderr).toMatch(/sexual orientation/);

  const fresh = JSON.parse(
    (await penumbra(folder, ['run', 'old.penumbra', '--experiments', 'mixing', '--json', '-'])).stdout,
  );
  expect(fresh.attribute.classes).toEqual(stored.attribute.classes);
  expect(fresh.mixing.assortativity).toBeCloseTo(stored.mixing.assortativity, 12);
  // It was imported from files, so its people are not drawn, whatever those files said of themselves.
  expect([stored.mixing.picture, fresh.mixing.picture]).toEqual([null, null]);
});

const QUERIES = ['* FROM documents', 'array, start, hex(bytes) FROM chunks', '* FROM runs', '* FROM units'];
const rowsOf = (db) => QUERIES.map((query) => db.prepare(`SELECT ${query}`).all());

test('the migration changes no row, and gives each its checksum', async () => {
  const path = join(scratch(), 'old.penumbra');
  copyFileSync(FIXTURE, path);
  const old = new SqlCipher(path);
  old.pragma(`key = '${PASSPHRASE}'`);
  const before = JSON.stringify(rowsOf(old));
  old.close();

  const archive = await Archive.open(path, async () => PASSPHRASE);
  onTestFinished(() => archive.close());
  archive.use((db) => {
    expect(db.pragma('user_version', { simple: true })).toBe(2);
    const after = rowsOf(db);
    expect(JSON.stringify(after) === before).toBe(true);
    const [documents, , runs, units] = after;
    expect(units.length).toBeGreaterThan(0);
    for (const { run, key, json } of units) expect(isSound(db, `units/${run}/${key}`, json)).toBe(true);
    for (const { name } of documents) expect(readDocument(db, name)).toBeTypeOf('object');
    for (const { id, name } of runs) expect(readRun(db, id).name).toBe(name);
  });
});

test.runIf(process.platform === 'linux').each(['.', 'old.penumbra'])(
  'it can be read where %s is read-only, and is left as it was',
  async (locked) => {
    const folder = scratch();
    copyFileSync(FIXTURE, join(folder, 'old.penumbra'));
    chmodSync(join(folder, locked), 0o500);
    onTestFinished(() => chmodSync(folder, 0o700));
    // Root ignores permissions unless it gives up that power.
    const under = process.getuid() === 0 ? ['setpriv', '--bounding-set=-dac_override', '--inh-caps=-dac_override'] : [];
    const { stdout } = await penumbra(folder, ['report', 'old.penumbra', '--json', '-'], { under });
    expect(JSON.parse(stdout).network.people).toBe(1500);
    expect((await cli(folder, ['delete', 'old.penumbra', '--run', '1'], { under })).stderr).toMatch(/read-only/);
    expect(readFileSync(join(folder, 'old.penumbra')).equals(readFileSync(FIXTURE))).toBe(true);
  },
);

test('its runs are marked as the forest’s alone, and the stopped one finishes as an unbroken one would', async () => {
  const folder = scratch();
  const path = join(folder, 'old.penumbra');
  copyFileSync(FIXTURE, path);
  const archive = await Archive.open(path, async () => PASSPHRASE);
  const [finished, stopped] = archive.use((db) => [1, 2].map((id) => readRun(db, id)));
  archive.close();
  expect([finished, stopped].map(({ settings }) => settings.methods)).toEqual([['forest'], ['forest']]);
  const { partial } = finished.result;
  expect(partial).toMatchObject({ method: 'forest', methods: { forest: { statistic: partial.statistic } } });

  const options = ['experiments', 'methods', 'levels', 'sharing', 'repeats', 'trees', 'samples', 'resamples', 'seed'];
  const command = [
    'run',
    path,
    '--json',
    '-',
    ...options.flatMap((name) => [`--${name}`, String(stopped.settings[name])]),
  ];
  const [resumed, again] = [await penumbra(folder, command), await penumbra(folder, [...command, '--bins', '32'])];
  expect(resumed.stderr).toMatch(/Resuming run 2/);
  expect(JSON.parse(resumed.stdout)).toEqual(JSON.parse(again.stdout));
});
