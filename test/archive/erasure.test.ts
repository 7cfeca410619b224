// Nothing deleted, replaced or under an old key may outlive the action. The files are searched while the archive is
// still open, which is how a kill would leave them.
import { copyFileSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { Archive } from '../../main/archive/archive.ts';
import { writeDocuments } from '../../main/archive/network-store.ts';
import { addRun, deleteRun, labelRun, listRuns, reclaimUnits, saveProgress } from '../../main/archive/run-store.ts';
import { sweep } from '../../main/archive/sweep.ts';
import { runSettingsSchema } from '../../shared/settings.ts';
import { PASSPHRASE } from '../support/cli.ts';
import { filesUnder, occurrences, scratch } from '../support/scratch.ts';

const settings = runSettingsSchema.parse({});
const SECRET = 'the source is Orsolya';
/** Windows lets nobody read the locked part of an open file. */
const whileOpen = test.skipIf(process.platform === 'win32');

async function create(passphrase: string | null = null) {
  const folder = scratch();
  const archive = await Archive.create(join(folder, 'case.penumbra'), passphrase, async () => {});
  onTestFinished(() => archive.close());
  return { folder, archive };
}

whileOpen('no trace stays of deleted runs and replaced notes, and the other runs keep their work', async () => {
  const step = fc.tuple(fc.constantFrom('add', 'add', 'note', 'delete'), fc.nat(), fc.integer({ min: 1, max: 300 }));
  const property = fc.property(fc.array(step, { minLength: 100, maxLength: 100 }), async (steps) => {
    const { folder, archive } = await create();
    archive.use((db) => db.pragma('synchronous = OFF'));
    const runs: { id: number; mark: string; note?: string }[] = [];
    const gone: string[] = [];
    for (const [index, [action, pick, length]] of steps.entries()) {
      const mark = `<mark ${index}>`;
      const run = runs[pick % runs.length];
      archive.use((db) => {
        if (action === 'add' || !run) {
          const id = addRun(db, mark, { features: [mark.repeat(length)] }, settings);
          saveProgress(db, id, [{ key: 'unit', json: JSON.stringify(mark.repeat(length)) }], null);
          runs.push({ id, mark });
          return;
        }
        if (run.note) gone.push(run.note);
        if (action === 'note') labelRun(db, run.id, { note: (run.note = mark).repeat(length) });
        else deleteRun(db, run.id);
        if (action === 'delete') gone.push(runs.splice(runs.indexOf(run), 1)[0].mark);
      });
    }
    expect(archive.use(listRuns).map(({ name }) => name)).toEqual(runs.map(({ mark }) => mark).toReversed());
    for (const { id } of runs) expect(archive.use((db) => reclaimUnits(db, id))).toHaveLength(1);
    expect(occurrences(filesUnder(folder), gone)).toEqual([]);
  });
  await fc.assert(property, { numRuns: 20, seed: 1, endOnFailure: true });
});

whileOpen('a sign-off that was typed over is gone', async () => {
  const { folder, archive } = await create();
  for (const dataSource of [SECRET, 'withheld']) archive.use((db) => writeDocuments(db, { signOff: { dataSource } }));
  expect(occurrences(filesUnder(folder), [SECRET])).toEqual([]);
});

test('the journal is empty between writes, so it holds nothing under an old key', async () => {
  const { archive } = await create(PASSPHRASE);
  archive.use((db) => deleteRun(db, addRun(db, SECRET, {}, settings)));
  expect(statSync(`${archive.path}-journal`).size).toBe(0);
});

const spentJournal = Buffer.concat([Buffer.alloc(512), Buffer.from(SECRET)]);

test('opening an archive removes a spent journal, and the copy that a killed change of passphrase left', async () => {
  const { folder, archive } = await create();
  archive.close();
  writeFileSync(`${archive.path}-journal`, spentJournal);
  copyFileSync(archive.path, `${archive.path}-partial`);
  const reopened = await Archive.open(archive.path, async () => undefined);
  onTestFinished(() => reopened.close());
  expect(readdirSync(folder)).toEqual(['case.penumbra']);
});

test('starting removes a spent journal without the passphrase, and keeps one that is still needed', async () => {
  const { folder, archive } = await create(PASSPHRASE);
  archive.close();
  const journal = `${archive.path}-journal`;
  const needed = Buffer.concat([Buffer.from('d9d505f920a163d7', 'hex'), spentJournal]);
  writeFileSync(journal, needed);
  await sweep(folder);
  expect(readFileSync(journal)).toEqual(needed);

  writeFileSync(journal, spentJournal);
  await sweep(folder);
  expect(readdirSync(folder)).toEqual(['case.penumbra']);
});
