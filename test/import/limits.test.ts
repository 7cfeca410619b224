import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { CHUNK_BYTES } from '../../main/import/files/byte-stream.ts';
import { LIMITS } from '../../shared/import/limits.ts';
import { scratch } from '../support/scratch.ts';
import { importFiles, workbookOf, zipOf } from './files.ts';
import { parquetOf } from './writers.ts';

it.each([
  ['columns', () => `source,target${',a'.repeat(LIMITS.columns)}\n1,2`],
  ['columns', () => JSON.stringify([Object.fromEntries(Array.from({ length: 2001 }, (_, at) => [`c${at}`, 1]))])],
  ['bytes in one cell', () => `source,target\n1,2\n1,${'x'.repeat(LIMITS.cellBytes + 1)}`],
  ['bytes in one value', () => `[{"id": "${'x'.repeat(LIMITS.cellBytes + 1)}"}]`],
  ['bytes on one line', () => `source,target\n1,2\n${'1,'.repeat(LIMITS.rowBytes / 2 + CHUNK_BYTES)}`],
  ['bytes between two tags', () => `<graphml><graph>${'x'.repeat(LIMITS.rowBytes + 2 * CHUNK_BYTES)}`],
  ['people', () => '*Vertices 2000000000\n*Edges\n1 2'],
  ['people', () => 'dl n=2000000000\ndata:\n0'],
  ['levels of nesting', () => `<graphml>${'<a>'.repeat(LIMITS.nesting)}`],
  ['levels of nesting', () => `graph [ ${'a [ '.repeat(LIMITS.nesting)}`],
  ['levels of nesting', () => '['.repeat(LIMITS.nesting + 1)],
  ['archives inside one another', () => [1, 2, 3, 4, 5].reduce((inner) => zipOf({ inner }), zipOf({ a: '1,2' }))],
])('refuses too many %s', (what, content) => expect(importFiles({ a: content() })).rejects.toThrow(what));

describe('with the limit set low', () => {
  const real = { ...LIMITS };
  afterEach(() => {
    Object.assign(LIMITS, real);
    vi.restoreAllMocks();
  });
  const rows = [['source', 'target'], ...['a', 'b', 'c', 'd', 'e', 'f'].map((id) => [id, 'z'])];
  const csv = rows.join('\n');

  it.each([
    ['links', 'rows', () => csv],
    ['links', 'rows', () => parquetOf(rows)],
    ['sheetCells', 'cells in one sheet', () => workbookOf({ rows })],
    ['heldValues', 'values in one record', () => '{"a": [1, 2, 3, 4, 5, 6]}'],
    ['heldValues', 'values in one row group', () => parquetOf(rows)],
    ['files', 'files', () => zipOf(Object.fromEntries(rows.map(([name]) => [name, csv])))],
  ])('of %s, refuses too many %s', async (limit, what, content) => {
    LIMITS[limit] = 3;
    await expect(importFiles({ a: await content() })).rejects.toThrow(`more than 3 ${what}`);
  });

  it('of listBytes, still reads every part of a table', async () => {
    LIMITS.listBytes = 30;
    const parts = [1, 2, 3, 4, 5].map((part) => [`${part}.csv`, `source,target\n0,${part}`]);
    expect((await importFiles({ a: zipOf(Object.fromEntries(parts)) })).ledger.links).toBe(5);
  });

  it("refuses what needs more than the machine's memory", async () => {
    vi.spyOn(process, 'constrainedMemory').mockReturnValue(2 ** 26);
    await expect(importFiles({ a: '1,2\n'.repeat(2 ** 21 + 2) })).rejects.toThrow("this machine's 0.1 GB of memory");
  });
});

const IMPORT = `
  const { importNetwork } = await import(process.argv[1]);
  const message = await importNetwork([{ name: 'a', path: process.argv[2] }]).then(() => '', (error) => error.message);
  console.log(JSON.stringify({ message, megabytes: process.resourceUsage().maxRSS / 1024 }));`;

it.each([
  ['a line of 60 MB of commas', 'cells in one row', () => `source,target\n${','.repeat(60e6)}\n`],
  ['a line of 60 MB of numbers in Pajek', 'cells in one row', () => `*Vertices 2\n*Arcslist\n${'1 '.repeat(30e6)}\n`],
  ['60 MB of brackets in JSON', 'levels of nesting', () => `[${'[1,'.repeat(20e6)}`],
  ['60 MB of brackets in GML', 'levels of nesting', () => `graph [ ${'a ['.repeat(20e6)}`],
  [
    'a gzip of 4 GB of links',
    '500 times its size',
    () => Buffer.concat(Array(400).fill(gzipSync('1,2\n'.repeat(2.5e6)))),
  ],
  ['a zip of 70 MB of links', '500 times its size', () => zipOf({ a: '1,2\n'.repeat(17.5e6) })],
])('refuses %s within 600 MB of memory', (_, message, content) => {
  const path = join(scratch(), 'a');
  writeFileSync(path, content());
  const module = new URL('../../main/import/import-network.ts', import.meta.url).href;
  const options = ['--max-old-space-size=400', '--input-type=module', '--eval', IMPORT];
  const { stdout, stderr } = spawnSync(process.execPath, [...options, module, path], { encoding: 'utf8' });
  expect(stdout, stderr).toContain(message);
  expect(JSON.parse(stdout).megabytes).toBeLessThan(600);
});
