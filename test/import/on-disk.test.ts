import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, test } from 'vitest';
import { sha256Of } from '../../main/import/files/folder.ts';
import { importNetwork } from '../../main/import/import-network.ts';
import { scratch } from '../support/scratch.ts';
import { linksOf, workbookOf, zipOf } from './files.ts';
import { databaseOf, parquetOf } from './writers.ts';

const PEOPLE = [
  ['id', 'party'],
  ['1', 'a'],
  ['2', 'b'],
  ['3', 'a'],
];
const LINKS = [
  ['source', 'target'],
  ['1', '2'],
  ['3', '2'],
];

function importFromDisk(bytes: Uint8Array) {
  const path = join(scratch(), 'network');
  writeFileSync(path, bytes);
  return importNetwork([{ name: 'network', path }]);
}

test.each([
  ['zip', async () => zipOf({ 'people.csv': PEOPLE.join('\n'), 'links.csv': LINKS.join('\n') })],
  ['database', async () => databaseOf({ people: PEOPLE, links: LINKS })],
  ['workbook', () => workbookOf({ People: PEOPLE, Links: LINKS })],
])('a %s is read in place and hashed whole, and refused if cut short', async (_, write) => {
  const bytes = await write();
  const { network, ledger } = await importFromDisk(bytes);
  expect(linksOf(network)).toEqual(['0-1', '1-2']);
  expect(ledger.inputs[0].sha256).toBe(createHash('sha256').update(bytes).digest('hex'));
  await expect(importFromDisk(bytes.subarray(0, bytes.length / 2))).rejects.toThrow(/damaged/);
});

test('a database with a log is read without a side file, and refused while the log holds changes', async () => {
  const folder = scratch();
  const sources = [{ name: 'site.db', path: join(folder, 'site.db') }];
  writeFileSync(sources[0].path, databaseOf({ people: PEOPLE, links: LINKS }));
  const db = new Sqlite(sources[0].path);
  db.exec("PRAGMA journal_mode = WAL; INSERT INTO links VALUES ('1', '3')");
  await expect(importNetwork(sources)).rejects.toThrow('"-wal" file');
  db.close();

  const before = readFileSync(sources[0].path);
  expect(linksOf((await importNetwork(sources)).network)).toEqual(['0-1', '0-2', '1-2']);
  expect(readdirSync(folder)).toEqual(['site.db']);
  expect(readFileSync(sources[0].path)).toEqual(before);
});

test('a folder is read like a zip, and its hash follows the names of its files too', async () => {
  const folderWith = (linksName: string) => {
    const path = scratch();
    mkdirSync(join(path, 'inner'));
    writeFileSync(join(path, 'people.csv'), PEOPLE.join('\n'));
    writeFileSync(join(path, 'inner', linksName), parquetOf(LINKS));
    writeFileSync(join(path, 'README.md'), 'Read me.');
    return path;
  };
  const path = folderWith('a.parquet');
  const { network, ledger } = await importNetwork([{ name: 'case', path }]);
  expect(linksOf(network)).toEqual(['0-1', '1-2']);
  expect(ledger.tables.map(({ name }) => name)).toEqual(['case › inner/a.parquet', 'case › people.csv']);
  expect(await sha256Of(folderWith('a.parquet'))).toBe(ledger.inputs[0].sha256);
  expect(await sha256Of(folderWith('b.parquet'))).not.toBe(ledger.inputs[0].sha256);
  await expect(importNetwork([{ name: 'empty', path: scratch() }])).rejects.toThrow('there is no file in it');
});
