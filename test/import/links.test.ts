import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { describeLedger } from '../../shared/import/ledger.ts';
import { importFiles, inspect, linksOf } from './files.ts';

const people = (count: number) =>
  ['id,party', ...Array.from({ length: count }, (_, at) => `${at},p${at % 2}`)].join('\n');
const table = (header: string, rows: (number | string)[][]) => [header, ...rows.map((row) => row.join())].join('\n');

describe('the ledger', () => {
  it('accounts for every row, with its lines', async () => {
    const links = 'source,target\n0,1\n1,0\n\n2,2\n7,\n,1\n0,1\n1,2\n';
    const { ledger } = await importFiles({ 'links.csv': links, 'people.csv': `${people(3)}\n1,P1\n,p0` });
    expect(describeLedger(ledger).split('\n').slice(2)).toEqual([
      'links.csv (Text table, links): 7 rows read',
      '  2 kept',
      '  2 repeated (lines 3, 8)',
      '  1 linking a person to themselves (line 5)',
      '  1 skipped: a person with no link (line 6)',
      '  1 skipped: nobody at the start of the link (line 7)',
      '  1 not read: empty (line 4)',
      '  1 not read: the header (line 1)',
      '  Links go from "source" to "target". Matched to "id", 100% of the links have both ends known.',
      'people.csv (Text table, people): 5 rows read',
      '  3 kept',
      '  1 repeated (line 5)',
      '  1 skipped: no id (line 6)',
      '  1 not read: the header (line 1)',
      'Network: 4 people (1 only in the links), 2 links',
      'Columns kept: party',
      'Columns left out: id (ids)',
      'Text read as utf-8: links.csv, people.csv.',
      expect.stringContaining('Too few people are labelled in "party"'),
    ]);
  });

  it('holds the SHA-256 that sha256sum gives', async () => {
    expect((await importFiles({ a: '1,2\n2,3\n1,3\n' })).ledger.inputs).toEqual([
      { name: 'a', bytes: 12, sha256: '1fe4b4fcceb323756504908782b1be0f04371620573e3c9d3bdff0b43887887c' },
    ]);
  });

  it('counts a few repeats among many links', async () => {
    const rows = Array.from({ length: 1000 }, (_, at) => [at, at + 1]);
    const { ledger } = await importFiles({ a: table('source,target', [...rows, ...rows.slice(0, 7)]) });
    expect(ledger.tables[0]).toMatchObject({
      kept: 1000,
      repeated: { rows: 7, firstLines: [1002, 1003, 1004, 1005, 1006] },
    });
  });
});

describe('what a link means', () => {
  const rows = fc.array(fc.tuple(fc.nat(7), fc.nat(7), fc.nat(3)), { maxLength: 60 });

  it('keeps mutual links over a threshold, as brute force does', () =>
    fc.assert(
      fc.property(rows, async (random) => {
        const all = [[0, 1, 2], [1, 0, 2], ...random];
        const has = (a: number, b: number) => all.some(([from, to, weight]) => from === a && to === b && weight >= 2);
        const expected = all.filter(([a, b]) => a < b && has(a, b) && has(b, a)).map(([a, b]) => `${a}-${b}`);
        const { network, ledger } = await importFiles(
          { a: table('source,target,w', all), b: people(8) },
          { linkMeaning: 'mutual-following', weight: { column: 'w', atLeast: 2 } },
        );
        expect(new Set(linksOf(network))).toEqual(new Set(expected));
        expect(ledger.tables[0]).toMatchObject({ read: all.length, kept: new Set(expected).size });
      }),
      { seed: 3 },
    ));

  it('offers numeric columns as weights', async () => {
    const { weights } = await inspect({ a: 'source,target,kind,calls\n1,2,x,0.5\n2,3,y,7' });
    expect(weights).toEqual([{ column: 'calls', least: 0.5, most: 7 }]);
  });

  it('counts the non-members in uploaded contacts, and leaves them out', async () => {
    const members = table(
      'member_id,party,phone_hash',
      Array.from({ length: 20 }, (_, at) => [at, `p${at % 2}`, `h${at}`]),
    );
    const uploads = [
      ...Array.from({ length: 10 }, (_, at) => [at, 'popular']),
      [0, 'twice'],
      [1, 'twice'],
      [2, 'once'],
      [2, 'once'],
      [0, 'h19'],
      [1, 'h0'],
      [3, 'h3'],
      [99, 'h1'],
    ];
    const { network, recipe, ledger } = await importFiles({ members, uploads: table('uploader,contact', uploads) });
    expect(recipe).toMatchObject({ linkMeaning: 'contact', id: 'member_id', contactKey: 'phone_hash' });
    expect(linksOf(network)).toEqual(['0-1', '0-19']);
    expect(ledger).toMatchObject({ people: 20, keptColumns: ['party'] });
    expect(network.origin.contacts).toEqual({
      nonMembers: 3,
      uploadingShare: 0.5,
      uploadedBy: [
        { atLeast: 1, nonMembers: 3 },
        { atLeast: 2, nonMembers: 2 },
        { atLeast: 5, nonMembers: 1 },
        { atLeast: 10, nonMembers: 1 },
      ],
    });
  });
});

describe('warnings', () => {
  const ring = Array.from({ length: 20 }, (_, at) => [at, (at + 1) % 20]);
  const warnings = async (header: string, rows: number[][], listed = 20) =>
    (await importFiles({ a: table(header, rows), ...(listed && { b: people(listed) }) })).network.origin.warnings;

  it('has none for an ordinary network', async () => expect(await warnings('source,target', ring)).toEqual([]));
  it.each([
    ['90% of the links go one way', 'follower,followee', [...ring, [1, 0], [2, 1]], 20],
    ['50% of the people have no link', 'source,target', ring, 40],
    ['100% of all possible links', 'source,target', ring.flatMap(([a]) => ring.map(([b]) => [a, b])), 20],
    ['One account is linked to 100%', 'source,target', ring.map(([a]) => [0, a]), 20],
    ['no attribute', 'source,target', ring, 0],
  ])('says "%s"', async (text, header, rows, listed) =>
    expect(await warnings(header, rows, listed)).toEqual([expect.stringContaining(text)]),
  );
});

it('previews only the start of a long table of links', async () => {
  const links = `source,target\n${'0,1\n1,2\n'.repeat(900_000)}`;
  expect(await inspect({ links, b: people(3) })).toMatchObject({
    complete: false,
    counts: null,
    matchShare: 1,
    problem: null,
  });
});

it('replays a recipe on other files of the same shape', async () => {
  const first = { 'a.csv': 'x,who,whom\n9,0,1\n8,1,2', 'b.csv': people(3) };
  const choices = { source: 'who', target: 'whom', columns: [{ name: 'party', rename: [{ from: 'p0', to: 'Left' }] }] };
  const { recipe } = await importFiles(first, choices);
  const { network } = await importFiles({ 'c.csv': people(5), 'd.csv': 'x,who,whom\n7,3,4' }, recipe);
  expect(linksOf(network)).toEqual(['3-4']);
  expect(network.columns[0]).toMatchObject({ values: ['Left', 'p1'] });
});
