import { describe, expect, it } from 'vitest';
import { importFiles, inspect, linksOf, valuesOf, workbookOf, type Files } from './files.ts';

const PEOPLE = 'id,party\n1,Grüne\n2,Labour\n3,Grüne\n4,Labour\n5,Grüne\n';
const LINKS = 'source,target\n1,2\n1,3\n2,3\n4,1\n';

async function expectClean(files: Files, column = 'party') {
  const { network } = await importFiles(files);
  expect(linksOf(network)).toEqual(['0-1', '0-2', '0-3', '1-2']);
  expect(valuesOf(network, column)).toEqual(['Grüne', 'Labour', 'Grüne', 'Labour', 'Grüne']);
}

const eachRow = (text: string, change: (row: string, at: number) => string) =>
  text.trim().split('\n').map(change).join('\n');
const withoutHeader = (text: string) => text.slice(text.indexOf('\n') + 1);

describe('files as people save them', () => {
  const variants: Record<string, (text: string) => string | Uint8Array> = {
    'a byte order mark': (text) => `\ufeff${text}`,
    'UTF-16': (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
    'UTF-16, big-endian with no mark': (text) => Buffer.from(text, 'utf16le').swap16(),
    'Windows-1252': (text) => Buffer.from(text, 'latin1'),
    'Windows-1252 after a megabyte of ASCII': (text) =>
      Buffer.from(
        '\n'.repeat(1_100_000).replace(/^/, text.slice(0, text.indexOf('\n'))) + withoutHeader(text),
        'latin1',
      ),
    CRLF: (text) => text.replaceAll('\n', '\r\n'),
    CR: (text) => text.replaceAll('\n', '\r'),
    'a sep= line': (text) => `sep=;\n${text.replaceAll(',', ';')}`,
    bars: (text) => text.replaceAll(',', '|'),
    'spaces around cells': (text) => text.replaceAll(',', ' , '),
    'quotes around all': (text) => text.replaceAll(/[^,\n]+/g, '"$&"'),
    'a trailing separator': (text) => text.replaceAll('\n', ',\n'),
    'a title': (text) => `Members, March export\n\n${text}`,
    'export details': (text) => `Exported:,2020-01-01\nSource,CRM\n\n${text}`,
    'a column of row numbers called #': (text) => eachRow(text, (row, at) => `${at || '#'},${row}`),
    comments: (text) => `# It's "ours\n% more\n${text}# the end\n`,
    'the header as a comment': (text) => `# ${text}`,
    'a row of totals': (text) => `${text}Total,5\n`,
    'the header again': (text) => text + text,
    'capitals in the header': (text) => text.replace(/.*/, (header) => header.toUpperCase()),
    "pandas' row numbers": (text) => eachRow(text, (row, at) => `${at === 0 ? '' : at - 1},${row}`),
    "R's row names": (text) => eachRow(text, (row, at) => (at === 0 ? row : `"${at}",${row}`)),
    'columns in reverse': (text) => eachRow(text, (row) => row.split(',').toReversed().join()),
  };
  it.each(Object.entries(variants))('reads %s', (_, change) => expectClean({ a: change(LINKS), b: change(PEOPLE) }));

  it.each(['$&.0', '$&.000000', '$&.000000000000000000e+00'])('matches an id written as %s', (form) =>
    expectClean({ a: LINKS.replaceAll(/\d/g, form), b: PEOPLE }),
  );
  it('matches ids with marks between thousands, and as R writes them', async () => {
    await expectClean({ a: LINKS.replaceAll(/\d/g, '"$&,500"'), b: PEOPLE.replaceAll(/\d/g, '$&500') });
    await expectClean({ a: LINKS.replaceAll(/\d/g, '$&e+05'), b: PEOPLE.replaceAll(/\d/g, '$&00000') });
  });
  it('needs no headers', () => expectClean({ a: withoutHeader(PEOPLE), b: withoutHeader(LINKS) }, 'column 2'));
  it('needs no known names', () =>
    expectClean({ a: PEOPLE.replace('id', 'kennung'), b: LINKS.replace('source,target', 'wer,wen') }));
  it('joins several link files', () => expectClean({ a: 'from,to\n1,2\n1,3', b: PEOPLE, c: '2 3\n4 1\n2 1' }));
  it("reads NetworkX's edge lists", () =>
    expectClean({ a: "1 2 {'w': 1, 'x': 2}\n3 1 {}\n2 3 {'w': 3}\n4 1", b: PEOPLE }));
  it('is not misled by columns that are named like links', async () => {
    const b = eachRow(PEOPLE, (row, at) => `${row},${at === 0 ? 'source,following,start,end' : 'web,3,2001,2009'}`);
    await expectClean({ a: LINKS.replace('source,target', 'follower_id,following_id'), b });
  });
  it('reads lists of friends by name', async () => {
    expect((await importFiles({ a: 'a;b\nb;c;d\ne\nf; a ;g' })).ledger).toMatchObject({ people: 7, links: 5 });
  });
  it('reads lists of friends', () => expectClean({ a: '1;2;3;4\n2;3\n5', b: PEOPLE }));

  it('keeps a first link whose names never come again', async () => {
    const { ledger } = await importFiles({
      a: 'ann,bob\ncy,di\ndi,ed\ncy,ed',
      b: 'name,party\nann,x\nbob,y\ncy,x\ndi,y\ned,x',
    });
    expect([ledger.people, ledger.links]).toEqual([5, 4]);
  });

  it('reads a NodeXL workbook', async () => {
    const rows = (text: string) =>
      withoutHeader(text)
        .trim()
        .split('\n')
        .map((row) => row.split(','));
    const workbook = await workbookOf({
      Edges: [[null, null, 'Visual Properties'], ['Vertex 1', 'Vertex 2', 'Color'], ...rows(LINKS)],
      Vertices: [[null, 'Other Columns'], ['Vertex', 'party'], ...rows(PEOPLE)],
      'Group Vertices': [
        ['Group', 'Vertex'],
        ['G1', 1],
        ['G1', 2],
      ],
    });
    await expectClean({ 'a.xlsx': workbook });
  });

  it('passes over a sheet of notes', async () => {
    const rows = (text: string) =>
      text
        .trim()
        .split('\n')
        .map((row) => row.split(','));
    const notes = [
      ['Made by', 'the desk'],
      ['Checked', 'not yet'],
    ];
    await expectClean({ 'a.xlsx': await workbookOf({ A: notes, B: rows(PEOPLE), C: rows(LINKS) }) });
  });

  it('keeps count of lines across chunks and quoted line ends', async () => {
    const rows = Array.from({ length: 60_000 }, (_, at) => `${at + 1},"Lab\r\nour ${'x'.repeat(at % 7)}"`);
    const files = { 'people.csv': ['id,party', ...rows, '7,Other'].join('\r\n'), b: LINKS };
    await expect(importFiles(files)).rejects.toThrow('people.csv, line 120002: this id is also on line 14');
  });
});

describe('the id column', () => {
  const files = {
    'people.csv': 'id,handle,party\n1,ann,x\n2,bob,y\n3,cy,x',
    'links.csv': 'source,target\nann,bob\nbob,zed',
  };

  it('is the one that matches', async () => {
    const { recipe, matchShare, counts } = await inspect(files);
    expect([recipe.id, matchShare, counts]).toEqual(['handle', 0.75, { people: 4, links: 2 }]);
  });
  it('is named when the chosen one does not match', () =>
    expect(importFiles(files, { id: 'ID' })).rejects.toThrow(/"id" matches 0%.*"handle" matches 75%/));
  it('is asked for when there is none', () =>
    expect(importFiles({ a: LINKS, b: 'gender,age\nf,20\nm,30\nf,40' })).rejects.toThrow('no column holds an id'));
  it('is never a row number', () =>
    expect(importFiles({ a: ',id,party\n1,a,x\n2,b,y\n3,c,x', b: LINKS })).rejects.toThrow('"id" matches 0%'));
  it('may label only a few people of a large network', async () => {
    const links = Array.from({ length: 500 }, (_, at) => `${at},${at + 1}`).join('\n');
    const { network } = await importFiles({ a: PEOPLE, b: `source,target\n${links}` });
    expect(network.origin.warnings).toEqual([expect.stringContaining('Only 1% of the link ends')]);
  });
  it('joins two tables of people', async () => {
    const { network } = await importFiles({ a: PEOPLE, b: LINKS, c: 'user_id,age\n3,30\n1,20' });
    expect(valuesOf(network, 'age')).toEqual([20, null, 30, null, null]);
  });
});

describe('refusals', () => {
  it.each([
    ['', /a\.csv: the file is empty/],
    ['source,target\n', /a\.csv: the table of links is empty/],
    ['source,target\n1,2\n"1,3\n2,3\n', /a\.csv, line 3: a quotation mark/],
    ['source,target\n1,2\n"1,3\n"2,3\n', /a\.csv, line 3: a quotation mark/],
    ['source,target\n1,2\n1,3,4\n', /a\.csv, line 3: this row has 3 cells/],
    ['source,target\n1,2\n1.45001E+18,3\n', /a\.csv, line 3: .*scientific notation/],
    ['source,target\n1,2\n1.000,3\n', /a\.csv, line 3: .*one or a thousand/],
    ['0,1,1,0\n1,0,0,0\n1,0,0,1\n0,0,1,0', /matrix has no ids/],
    ['{"nodes": []}', /holds no table/],
  ])('of %j', (links, message) => expect(importFiles({ 'a.csv': links, b: PEOPLE })).rejects.toThrow(message));

  it.each([{ id: 'nope' }, { joinOrder: 'nope' }, { keep: ['nope'] }, { source: 'nope' }, { attribute: 'nope' }])(
    'of a missing column in %j',
    (recipe) => expect(importFiles({ a: LINKS, b: PEOPLE }, recipe)).rejects.toThrow(/no column "nope".*Choose one of/),
  );

  it('leave the preview standing', async () => {
    const { tables, problem } = await inspect({ b: PEOPLE });
    expect(tables.map(({ role }) => role)).toEqual(['people']);
    expect(problem).toContain('no table of links');
  });
});
