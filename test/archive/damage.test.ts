import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Archive } from '../../main/archive/archive.ts';
import { readDocument, writeDocuments } from '../../main/archive/network-store.ts';
import { addRun, labelRun, listRuns, readRun, reclaimUnits, saveProgress } from '../../main/archive/run-store.ts';
import { audit, groupedNetwork } from '../support/audits.ts';
import { scratch } from '../support/scratch.ts';

const UNIT = { key: 'partial 1', json: '[1234,5678]' };

async function plainArchive() {
  const network = groupedNetwork(Object.entries({ red: 40, blue: 40 }), 0.5);
  const result = await audit(network, { attribute: 'group', experiments: ['mixing'] });
  const archive = await Archive.create(join(scratch(), 'case.penumbra'), null, async (db) => {
    writeDocuments(db, { recipe: { idsBelow: 4321 }, signOff: { author: 'The auditor' } });
    saveProgress(db, addRun(db, 'First', result, result.settings), [], result);
    saveProgress(db, addRun(db, 'Second', result, result.settings), [UNIT], null);
  });
  archive.close();
  return { path: archive.path, sound: readFileSync(archive.path) };
}

async function opened(path: string, queries) {
  const archive = await Archive.open(path, async () => undefined);
  try {
    return archive.use(queries);
  } finally {
    archive.close();
  }
}

const everything = (db) => [
  readDocument(db, 'recipe'),
  readDocument(db, 'signOff'),
  listRuns(db).map(({ id }) => readRun(db, id)),
];

test('a flipped bit in a plain archive is refused or harmless, and never changes what is read', async () => {
  const { path, sound } = await plainArchive();
  const expected = await opened(path, everything);
  // The start of each page, where its structure is, and a sample of what the pages hold.
  const places = [...sound.keys()].filter((at) => at % 4096 < 14 || (sound[at] !== 0 && at % 7 === 0));
  let refused = 0;
  for (const at of places) {
    writeFileSync(path, sound.with(at, sound[at] ^ 1));
    const found = await opened(path, everything).catch(() => void refused++);
    if (found) expect(found, `byte ${at}`).toEqual(expected);
  }
  expect(refused).toBeGreaterThan(places.length / 2);
});

test('a damaged unit is done again, and a new note does not vouch for a damaged run', async () => {
  const { path, sound } = await plainArchive();
  expect(await opened(path, (db) => reclaimUnits(db, 2))).toEqual([UNIT]);
  writeFileSync(path, sound.with(sound.indexOf('1234,5678'), 0x30).with(sound.indexOf('First'), 0x47));
  expect(await opened(path, (db) => reclaimUnits(db, 2))).toEqual([]);
  await expect(opened(path, (db) => labelRun(db, 1, { note: 'A note' }))).rejects.toThrow(/damaged/);
});
