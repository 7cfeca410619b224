import { constants, gzipSync, zstdCompressSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { CHUNK_BYTES } from '../../main/import/files/byte-stream.ts';
import { importFiles, linksOf, tarOf, valuesOf } from './files.ts';
import { tablesOf } from './read-tables.ts';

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

describe('graph files, edge by edge', () => {
  const nodes = '<node id="1"/><node id="2"/><node id="3"/>';

  it.each([
    [
      'GraphML',
      `<graphml><graph edgedefault="directed">${nodes}<edge source="1" target="2"/><edge source="2" target="3" directed="false"/></graph></graphml>`,
    ],
    [
      'GraphML, undirected',
      `<graphml><graph edgedefault="undirected">${nodes}<edge source="1" target="2" directed="true"/><edge source="2" target="3"/></graph></graphml>`,
    ],
    [
      'GEXF',
      `<gexf><graph defaultedgetype="directed">${nodes}<edge source="1" target="2"/><edge source="2" target="3" type="mutual"/></graph></gexf>`,
    ],
    ['GML', 'graph [ directed 1 node [ id 1 ] edge [ source 1 target 2 ] edge [ source 2 target 3 directed 0 ] ]'],
    ['Pajek', '*Vertices 3\n*Arcs :1 "advice"\n1: 1 2\n*Edges\n2:  2 3 1'],
    [
      'Graphology',
      '{"options":{"type":"mixed"},"nodes":[{"key":1},{"key":2},{"key":3}],"edges":[{"source":1,"target":2},{"source":2,"target":3,"undirected":true}]}',
    ],
  ])('%s says which edges go both ways', async (_, a) => {
    const [, { table, rows }] = await tablesOf({ a });
    expect(rows.map((row) => row.slice(0, 2).join())).toEqual(['1,2', '2,3']);
    expect([table.directed, table.undirected, ...table.bothWays.view()]).toEqual([true, false, 1]);
  });

  it.each([
    `<graphml><graph><node id="g" yfiles.foldertype="group"><graph>${nodes}</graph></node><edge source="1" target="2"/><edge source="g" target="3"/></graph></graphml>`,
    'graph [ node [ id 0 isGroup 1 ] node [ id 1 gid 0 ] node [ id 2 ] node [ id 3 ] edge [ source 1 target 2 ] edge [ source 0 target 3 ] ]',
  ])("does not count yEd's groups as people", async (a) => {
    const { ledger } = await importFiles({ a });
    expect([ledger.people, ledger.links]).toEqual([3, 1]);
    expect(ledger.tables.map(({ skipped }) => skipped[0])).toMatchObject([{ reason: 'group' }, { reason: 'group' }]);
  });

  it.each([
    ['start="2010" end="2012"', 'start="998" end="2009"'],
    ['start="2020-03-01"', 'start="2001-01-01" end="2024-01-01"'],
    ['timestamp="10"', 'timestamp="9"'],
    ['start="5" end="INF"', 'start="-INF" end="Infinity"'],
  ])('takes the latest spell of a value in GEXF: %s', async (late, early) => {
    const values = [`<attvalue for="side" value="new" ${late}/>`, `<attvalue for="side" value="old" ${early}/>`];
    const node = (id, order) => `<node id="${id}"><attvalues>${order.join('')}</attvalues></node>`;
    const [{ rows }] = await tablesOf({
      a: `<gexf><graph>${node(1, values)}${node(2, values.toReversed())}</graph></gexf>`,
    });
    expect(rows.map(([, side]) => side)).toEqual(['new', 'new']);
  });
});

describe('DL, SIF and Matrix Market', () => {
  const linksIn = async (a: string, name = 'a') =>
    (await tablesOf({ [name]: a }))[0].rows.map(([from, to]) => `${from}>${to}`).join(' ');

  it.each([
    ['dl n=3\ndata:\n0 1 0\n0 0\n2 0 0 0', '1>2 2>3'],
    ['DL\nN = 3, FORMAT = FULLMATRIX DIAGONAL ABSENT\nLABELS: a,"b c"\nd\nDATA:\n1 0\n0 1\n0 .', 'a>b c b c>d'],
    [
      'dl n=2 nm=2\nrow labels:\na\nb\ncolumn labels:\na\nb\nlevel labels:\nx\ny\ndata:\n0 1 0 0\n0 0 1 1E38',
      'a>b b>a',
    ],
    ['dl n=2 labels embedded data:\n a b\na 0 1\nb 0 0', 'a>b'],
    ['dl n 3 format lowerhalf diagonal absent\ndata:\n1\n0 1', '2>1 3>2'],
    ['dl n=3 format=uh\ndata:\n0 0 1\n0 1\n0', '1>3 2>3'],
    ['dl n=3 format=nodelist1\nlabels:\na,b,c\ndata:\n1 2 3\n2', 'a>b a>c b>'],
    ['dl n=3 nm=2 format=edgelist1\nlabels embedded:\ndata:\n7 x 2\n!\nx y', '7>x x>y'],
    ['dl nr=2 nc=1 format=edgelist2\nrow labels:\na b\ncol labels:\nclub\ndata:\n2 1', 'b>club'],
    ['%%MatrixMarket matrix coordinate real symmetric\n% note\n3 3 3\n2 1 .5\n3 1 0\n3 2 1', '2>1 3>2'],
    ['%%MatrixMarket matrix array integer general\n2 2\n0\n1\n0\n0', '2>1'],
    ['%%MatrixMarket matrix array real symmetric\n3 3\n0\n0\n1\n0\n1\n0', '3>1 3>2'],
  ])('reads %j', async (text, links) => expect(await linksIn(text)).toBe(links));

  it('splits SIF at tabs if it has any, and else at spaces', async () => {
    expect(await linksIn('A b\tknows\tC d\te\nf g', 'a.sif')).toBe('A b>C d A b>e f g>');
    expect(await linksIn('a pp b c\nb pd c', 'a.SIF')).toBe('a>b a>c b>c');
  });

  it.each([
    ['dl n=3\ndata:\n0 1 0\n0 0 1', 'too few values'],
    ['dl n=2\ndata:\n0 1 0 0\n1', 'line 4: .*too many values'],
    ['dl n=2 format=edgelist1\ndata:\n1 3', 'line 3: .*from 1 to 2'],
    ['dl n=2\nlabels:\nAnn Lee\nBo\ndata:\n0 1 0 0', 'labels are not as many'],
    ['%%MatrixMarket matrix coordinate pattern general\n3 3 2\n0 1\n1 2', 'line 3: .*numbered from 1'],
  ])('refuses %j', (text, message) => expect(linksIn(text)).rejects.toThrow(new RegExp(message)));
});

describe('text', () => {
  const rowsIn = async (a: string | Uint8Array, recipe = {}) => (await tablesOf({ a }, recipe))[0].rows;
  const latin1 = (text: string) => Buffer.from(text, 'latin1');
  const cyrillic = latin1(`id,party\n${'1,\xc7\xe5\xeb\xb8\xed\xfb\xe5\n'.repeat(3)}`);

  it('is decoded as its bytes or its XML declaration say, unless the recipe says otherwise', async () => {
    expect((await rowsIn(cyrillic, { encoding: 'windows-1251' }))[0][1]).toBe('Зелёные');
    expect((await rowsIn(cyrillic, { encoding: 'latin1' }))[0][1]).toBe('Çåë¸íûå');
    const xml = `<?xml version="1.0" encoding="ISO-8859-2"?><graphml>${' '.repeat(2 * CHUNK_BYTES)}<graph><node id="\xa3\xf3d\xbc"/></graph></graphml>`;
    expect(await rowsIn(latin1(xml))).toEqual([['Łódź']]);
    expect(await rowsIn(Buffer.from('\ufeffid,party\n1,漢', 'utf16le').swap16())).toEqual([['1', '漢']]);
  });

  it.each(['José Muñoz', 'Hélène', 'Niccolò', 'Español', 'Søren', 'weiß', 'Conceição', '£5'])(
    'keeps %s in Windows-1252',
    async (word) => expect((await rowsIn(latin1(`id,party\n${`1,${word}\n`.repeat(40)}`)))[0][1]).toBe(word),
  );

  it('has its encoding named in the ledger', async () => {
    const { ledger } = await importFiles({
      'a.csv': latin1('id,party\n1,Grüne\n2,Grüne'),
      'b.csv': 'source,target\n1,2',
    });
    expect(ledger.notes.join()).toMatch(/Text read as windows-1252: a\.csv\..*Text read as utf-8: b\.csv/);
  });

  it('is refused in an encoding that does not fit or exist', async () => {
    await expect(rowsIn(latin1('id,party\n1,GrÃ¼ne\n2,Grüne'))).rejects.toThrow('encoding');
    await expect(rowsIn(cyrillic)).rejects.toThrow('Set its encoding');
    await expect(rowsIn(cyrillic, { encoding: 'utf-8' })).rejects.toThrow('a: not all of it is utf-8 text');
    await expect(rowsIn(cyrillic, { encoding: 'klingon' })).rejects.toThrow('no encoding "klingon"');
  });

  it.each([
    ['id,bio\n1,"said \\"no\\", then left"\n2,"a\\\\"', ['1:said "no", then left', '2:a\\']],
    ['id,bio\n1,"C:\\"\n2,"x"', ['1:C:\\', '2:x']],
    ['id\tbio\n1\t"Live\n2\tb\n3\t6 ft 2"', ['1:"Live', '2:b', '3:6 ft 2"']],
    ['id,bio\n1,"one\nand, two"', ['1:one\nand, two']],
    ['\ufeffid,bio\n1,a\n\ufeffid,bio\n2,b', ['1:a', '2:b']],
    ['# made by hand\n#ann\tbo\nbo\t#ann\nbo\tcy', ['#ann:bo', 'bo:#ann', 'bo:cy']],
  ])('keeps the rows of %j', async (text, rows) =>
    expect((await rowsIn(text)).map((row) => row.join(':'))).toEqual(rows),
  );

  it('is refused where two stray quotes would swallow rows', () =>
    expect(rowsIn('id,bio,party\n1,"Live,a\n2,b,a\n3,6 ft 2",b')).rejects.toThrow('line 2: a quotation mark'));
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
