import { constants, gzipSync, zstdCompressSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { CHUNK_BYTES } from '../../main/import/files/byte-stream.ts';
import { LIMITS } from '../../shared/import/limits.ts';
import { importFiles, linksOf, tarOf, valuesOf, zipOf } from './files.ts';

describe('graph files', () => {
  it('applies declared defaults, and takes empty values as missing', async () => {
    const graphml = `<g:graphml xmlns:g="urn:g"><g:key id="k" attr.name="side"><g:default>left</g:default></g:key><g:graph>
      <g:node id="a"/><g:node id="b"><g:data key="k"><![CDATA[right]]></g:data></g:node><g:node id="c"><g:data key="k"/></g:node>
      <g:edge source="a" target="b"/></g:graph></g:graphml>`;
    expect(valuesOf((await importFiles({ graphml })).network, 'side')).toEqual(['left', 'right', null]);
    const gexf = `<gexf><graph><attributes class="node"><attribute id="0" title="tags"><default>[a, b]</default></attribute></attributes>
      <node id="a"/><node id="b"><attvalues><attvalue for="0" value="['b']"/></attvalues></node><edge source="a" target="b"/></graph></gexf>`;
    expect(valuesOf((await importFiles({ gexf })).network, 'tags')).toEqual([['a', 'b'], ['b']]);
  });

  it('reads GML strings over several lines, and keeps count of the lines', async () => {
    // The comment puts the string across the first two chunks.
    const head = `graph [\r\n# "${'x'.repeat(CHUNK_BYTES - 50)}\r\nnode [ id 1 side "far  \r\n${' '.repeat(50)}left #1" ]\r\n`;
    const { network } = await importFiles({ gml: `${head}node [ id 2 side "right" ] edge [ source 1 target 2 ] ]` });
    expect(valuesOf(network, 'side')).toEqual(['far left #1', 'right']);
    await expect(importFiles({ gml: `${head}node [ id ] ]` })).rejects.toThrow(/line 5: .*a key has no value/);
    await expect(importFiles({ gml: `${head}node [ id "2 ]\n]` })).rejects.toThrow(/line 5: .*never closes/);
  });

  it('never resolves an entity', () => {
    const graphml =
      '<!DOCTYPE graphml [<!ENTITY x SYSTEM "other.txt">]><graphml><graph><node id="&x;"/></graph></graphml>';
    return expect(importFiles({ graphml })).rejects.toThrow('undefined entity');
  });

  it('reads every kind of Pajek section', async () => {
    const paj = `% note\n*Network n\n*Vertices 5\n1 "a b" 0.1 0.2\n*Arcs\n1 2 3 c Blue\n*Edgeslist\n2 3 4\n*Matrix
      0 0 0 0 1\n${'0 0 0 0 0\n'.repeat(4)}*Partition "the side"\n*Vertices 5\n1\n2\n1\n9999998\n2\n*Permutation p\n*Vertices 5\n5\n4\n3\n2\n1`;
    const { network } = await importFiles({ paj });
    expect(linksOf(network)).toEqual(['0-1', '0-4', '1-2', '1-3']);
    expect(valuesOf(network, 'the side')).toEqual(['1', '2', '1', null, '2']);
  });

  it("takes a Pajek partition from a file of its own, and uses the file's name only if the user does", async () => {
    const files = {
      'a.paj': '*Vertices 3\n*Edges\n1 2\n*Partition C:\\leak\\from Ann.clu\n*Vertices 3\n3\n3\n4',
      'side.clu': '*Vertices 3\n1\n1\n2',
    };
    const { network } = await importFiles(files);
    expect(network.columns.map(({ name }) => name)).toEqual(['partition', 'partition 2']);
    expect(valuesOf(network, 'partition 2')).toEqual(['1', '1', '2']);
    expect(valuesOf((await importFiles(files, { attribute: 'side' })).network, 'side')).toEqual(['1', '1', '2']);
  });
});

describe('research data', () => {
  it('reads SNAP Pokec', async () => {
    const profile = (id: number, gender: string, year: number, age: number) =>
      `${id}\t1\t14\t${gender}\tzilinsky kraj, zilina\t2012-05-25 11:20:00.0\t${year}-04-03 00:00:00.0\t${age}\t"185 cm\tnull\t`;
    const profiles = [profile(1, '1', 2007, 26), profile(2, '0', 2005, 0), profile(3, 'null', 2009, 31)].join('\n');
    const { network } = await importFiles({ a: gzipSync(profiles), b: gzipSync('1\t2\n2\t1\n1\t3\n') });
    expect(linksOf(network)).toEqual(['0-1', '0-2']);
    expect(valuesOf(network, 'gender')).toEqual(['1', '0', null]);
    expect(valuesOf(network, 'age')).toEqual([26, null, 31]);
    expect([...network.joiningRank!]).toEqual([1, 0, 2]);
  });

  it("reads Friendster's lists, with the papers' restrictions", async () => {
    const files = { a: '0:1,2\n1:0,3,25000000\n2:private\n3:\n', b: '4:notfound\n5:0,9\n' };
    const counts = async (recipe = {}) => {
      const { ledger } = await importFiles(files, recipe);
      return [ledger.people, ledger.links];
    };
    expect(await counts()).toEqual([7, 6]);
    expect(await counts({ idsBelow: 20_000_000 })).toEqual([6, 5]);
    expect(await counts({ publicOnly: true })).toEqual([4, 3]);
  });

  it("reads Friendster's crawl by the labels on its pages", async () => {
    const page = (summary: string, interests: string) =>
      `<html><title>Male, 99</title><li>${summary}</li><li><b>Interested In:</b> ${interests}</li><li>Member Since: Mar 2003</li>`;
    const friend = (id: number) =>
      `<div class="friendDetailsTab"><a href="http://profiles.friendster.com/${id}">x</a><a href="http://profiles.friendster.com/99">y</a></div>`;
    const crawl = await tarOf({
      'data/0/0/7/7/friends_0.html': `<a href="http://profiles.friendster.com/98">me</a>${friend(5)}${friend(8)}`,
      'data/0/0/7/7/inverse_friends_0.html': friend(97),
      'data/0/0/7/7/profile.html': page('Female, 27, Single', 'Dating Women, Friends'),
      'data/000/000/005/5/profile.html': page('<span>Male</span>, It&#39;s Complicated', 'Relationship with Women'),
      'data/0/0/8/8/profile.html': "<p>This user's profile is not available.</p>",
      'data/0/0/9/9/profile.html': '<p>Service unavailable</p>',
    });
    const { network, ledger } = await importFiles({ crawl });
    expect(linksOf(network)).toEqual(['0-1', '0-2']);
    expect(valuesOf(network, 'orientation')).toEqual(['HoF', 'HeM', null]);
    expect(valuesOf(network, 'age')).toEqual([27, null, null]);
    expect(valuesOf(network, 'relationship_status')).toEqual(['Single', "It's Complicated", null]);
    expect([...network.joiningRank!]).toEqual([1, 0, 2]);
    expect(ledger.tables[0].skipped).toEqual([{ reason: 'not-understood', rows: 1, firstLines: [5] }]);
    expect((await importFiles({ crawl }, { publicOnly: true })).ledger.people).toBe(2);
  });
});

describe('packed files', () => {
  // "source,target\n1,2\n2,3\n", as the bzip2 and xz programs pack it.
  const bz2 = Buffer.from(
    'QlpoOTFBWSZTWZeyNKkAAAlZgAAQAAQ4ACqAngAgADEAAApkek2jSLoDyIZos06xSTnxdyRThQkJeyNKkA==',
    'base64',
  );
  const xz = Buffer.from(
    '/Td6WFoAAATm1rRGAgAhARYAAAB0L+WjAQAVc291cmNlLHRhcmdldAoxLDIKMiwzCgAAAD5X1ybz76YPAAEuFlYJVd8ftvN9AQAAAAAEWVo=',
    'base64',
  );
  const zst = zstdCompressSync('source,target\n1,2\n2,3\n');
  const gz = gzipSync('source,target\n1,2\n2,3\n');

  it.each(Object.entries({ bz2, xz, gz, zst }))('reads %s, and refuses it when it is cut short', async (_, bytes) => {
    expect(linksOf((await importFiles({ bytes })).network)).toEqual(['0-1', '1-2']);
    for (let length = 12; length < bytes.length; length += 5) {
      await expect(importFiles({ bytes: bytes.subarray(0, length) })).rejects.toThrow('damaged, cut short');
    }
  });

  it('reads Zstandard frames of many blocks, passes over skippable ones, and heeds the checksum', async () => {
    const rows = Array.from({ length: 40_000 }, (_, at) => `${at},${(at * 7919) % 40_001}\n`).join('');
    const params = { [constants.ZSTD_c_checksumFlag]: 1, [constants.ZSTD_c_contentSizeFlag]: 0 };
    const checked = zstdCompressSync(rows + '\n'.repeat(400_000), { params });
    const skippable = Buffer.from('532a4d1802000000ffff', 'hex');
    const bytes = Buffer.concat([skippable, zst, checked, skippable, zstdCompressSync(rows)]);
    expect((await importFiles({ bytes })).ledger.tables[0].read).toBe(80_002);
    checked[checked.length - 1] ^= 1;
    await expect(importFiles({ checked })).rejects.toThrow('damaged');
  });

  it.each(Object.entries({ bz2, xz, gz, zst }))('reads all the streams of a %s file', async (_, bytes) => {
    const { ledger } = await importFiles({ bytes: Buffer.concat([bytes, bytes]) });
    expect(ledger.tables[0].read).toBe(5);
  });
});

describe('limits', () => {
  it.each([
    ['columns', () => `source,target${',a'.repeat(LIMITS.columns)}\n1,2`],
    ['bytes in one cell', () => `source,target\n1,2\n1,${'x'.repeat(LIMITS.cellBytes + 1)}`],
    ['bytes on one line', () => `source,target\n1,2\n${'1,'.repeat(LIMITS.rowBytes / 2 + CHUNK_BYTES)}`],
    ['bytes between two tags', () => `<graphml><graph>${'x'.repeat(LIMITS.rowBytes + 2 * CHUNK_BYTES)}`],
    ['people', () => '*Vertices 2000000000\n*Edges\n1 2'],
    ['levels of nesting', () => `<graphml>${'<a>'.repeat(LIMITS.nesting)}`],
    ['levels of nesting', () => `graph [ ${'a [ '.repeat(LIMITS.nesting)}`],
    ['archives inside one another', () => [1, 2, 3, 4, 5].reduce((inner) => zipOf({ inner }), zipOf({ a: '1,2' }))],
    ['times its size', () => gzipSync(`source,target\n${`${' '.repeat(100_000)}\n`.repeat(700)}`)],
  ])('refuses too many %s', (what, content) => expect(importFiles({ a: content() })).rejects.toThrow(what));
});
