import { describe, expect, it } from 'vitest';
import { importFiles, linksOf, zipOf, type Files } from './files.ts';
import { tablesOf } from './read-tables.ts';

const FRIENDS = {
  'Ada Lee': ['Bo Ng', 'Cy Oz'],
  'Bo Ng': ['Ada Lee', 'Di Fox'],
  'Cy Oz': ['Ada Lee', 'Di Fox'],
  'Di Fox': ['Bo Ng'],
};
const people = `id,party\n${Object.keys(FRIENDS)
  .map((id) => `${id},a\n`)
  .join('')}`;
const filesOf = (write: (owner: string, friends: string[]) => Files): Files =>
  Object.assign({}, ...Object.entries(FRIENDS).map(([owner, friends]) => write(owner, friends)));

const WRITERS: Record<string, Parameters<typeof filesOf>[0]> = {
  'with no header': (owner, friends) => ({ [`${owner}.txt`]: friends.join('\n') }),
  'with a header of its own': (owner, friends) => ({ [`${owner}.csv`]: `Konto\n${friends.join('\n')}` }),
  'under notes, named with a prefix': (owner, friends) => ({
    [`friends of ${owner} (export).csv`]: `Notes:\n\nWho,Since\n${friends.map((id) => `${id},2020`).join('\n')}`,
  }),
  'as an array': (owner, friends) => ({ [`${owner}.json`]: JSON.stringify(friends) }),
  'in a folder each': (owner, friends) => ({
    [`${owner}/friends.json`]: JSON.stringify({ friends_v2: friends.map((name) => ({ name, timestamp: 15e8 })) }),
  }),
};

describe.each(Object.entries(WRITERS))('lists %s', (_, write) => {
  const lists = filesOf(write);
  it.each([
    ['in a zip', { people, 'lists.zip': zipOf(lists) }],
    ['in one zip with the people', { 'all.zip': zipOf({ ...lists, 'people.csv': people }) }],
    ['given one by one', { people, ...lists }],
  ])('are linked to their owners %s, and the recipe replays', async (_, files) => {
    const { network, ledger, recipe } = await importFiles(files);
    expect(linksOf(network)).toEqual(['0-1', '0-2', '1-3', '2-3']);
    expect(ledger.tables.map(({ read }) => read)).toEqual([4, 7]);
    expect((await importFiles(files, recipe)).network).toEqual(network);
  });
});

it('reads vCards of every version', async () => {
  const cards = [
    'VERSION:2.1\r\nFN;CHARSET=UTF-8;ENCODING=QUOTED-PRINTABLE:Zo=\r\n=C3=AB\r\nTEL;CELL:+44 1\r\nTEL;HOME:+44 2',
    'VERSION:3.0\r\nFN:Lee\\, Ada\r\nPHOTO;ENCODING=b:AAAA\r\n TEL:9\r\nitem1.EMAIL;type=INTERNET:ada@\r\n example.org',
    'VERSION:4.0\r\nTEL;VALUE=uri;TYPE="voice,a:b":tel:+1-555;ext=5',
  ].map((card) => `BEGIN:VCARD\r\n${card}\r\nEND:VCARD\r\n`);
  const [{ names, rows }] = await tablesOf({ 'bo.vcf': cards.join('') });
  expect([names, ...rows]).toEqual([
    ['list owner', 'name', 'phone', 'email'],
    ['bo', 'Zoë', '+44 1', ''],
    ['bo', 'Zoë', '+44 2', ''],
    ['bo', 'Lee, Ada', '', 'ada@example.org'],
    ['bo', '', '+1-555', ''],
  ]);
  await expect(tablesOf({ 'bo.vcf': cards.join('').slice(0, -12) })).rejects.toThrow('damaged or cut short');
});

it('leaves the parts of one table apart', async () => {
  const parts = Object.fromEntries([1, 2, 3, 4].map((part) => [`${part}.txt`, `1 ${part}\n2 ${part}\n3 4`]));
  const tables = await tablesOf({ 'a.zip': zipOf(parts) });
  expect(tables.map(({ names }) => names.length)).toEqual([2, 2, 2, 2]);
});

it('takes more lists than an import may have tables', async () => {
  const ids = Array.from({ length: 1200 }, (_, at) => at);
  const lists = zipOf(Object.fromEntries(ids.map((id) => [`${id}.csv`, `friend\n${(id + 1) % 1200}`])));
  const { ledger } = await importFiles({ lists, people: `id,party\n${ids.map((id) => `${id},a`).join('\n')}` });
  expect([ledger.people, ledger.links]).toEqual([1200, 1200]);
});
