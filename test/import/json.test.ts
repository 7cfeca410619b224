import { parquetWriteBuffer } from 'hyparquet-writer';
import { describe, expect, it } from 'vitest';
import { isRecipe } from '../../main/app/recipe-file.ts';
import { importFiles, linksOf, valuesOf, zipOf } from './files.ts';
import { tablesOf } from './read-tables.ts';
import { databaseOf } from './writers.ts';

// Long arrays are streamed and short ones held, so each shape is tried at both lengths.
describe.each([30, 1500])('JSON of %i people', (size) => {
  const ids = Array.from({ length: size }, (_, at) => `p${(at * 7) % size}x`);
  const next = (at: number) => (at + 1) % size;
  const parties = ids.map((_, at) => 'abc'[at % 3]);
  const nodes = ids.map((id, at) => ({ id, party: parties[at] }));
  const edges = ids.map((source, at) => ({ source, target: ids[next(at)] }));
  const byId = (valueOf: (at: number) => unknown) => Object.fromEntries(ids.map((id, at) => [id, valueOf(at)]));
  const columnsOf = (rows: object[], shape: (values: unknown[]) => unknown) =>
    Object.fromEntries(Object.keys(rows[0]).map((name) => [name, shape(rows.map((row) => row[name]))]));
  const split = (rows: object[]) => ({ columns: Object.keys(rows[0]), data: rows.map(Object.values) });

  it.each(
    Object.entries({
      NetworkX: [{ directed: false, graph: {}, nodes, edges }],
      "NetworkX's adjacency": [{ nodes, adjacency: edges.map(({ target }) => [{ id: target }]) }],
      'D3, by position': [
        {
          links: ids.map((_, at) => ({ source: at, target: next(at) })),
          nodes: nodes.map(({ id, party }) => ({ name: id, party })),
        },
      ],
      Graphology: [{ nodes: nodes.map(({ id, party }) => ({ key: id, attributes: { party } })), edges }],
      Cytoscape: [{ elements: { nodes: nodes.map((data) => ({ data })), edges: edges.map((data) => ({ data })) } }],
      'Cytoscape, in one array': [[...nodes, ...edges].map((data) => ({ data }))],
      'the JSON Graph Format': [{ graphs: [{ nodes: byId((at) => ({ metadata: { party: parties[at] } })), edges }] }],
      'two arrays in an object': [{ meta: { version: 2 }, users: nodes, friendships: edges }],
      'friends by id': [byId((at) => ({ party: parties[at] })), byId((at) => [ids[next(at)]])],
      'friends as keys': [nodes, byId((at) => ({ [ids[next(at)]]: { weight: 2 } }))],
      pairs: [nodes, edges.map(Object.values)],
      "pandas' columns": [columnsOf(nodes, (values) => ({ ...values })), columnsOf(edges, (values) => values)],
      "pandas' split": [split(nodes), split(edges)],
    }),
  )('is read as %s writes it', async (_, documents) => {
    const files = Object.fromEntries(documents.map((document, at) => [`${at}.json`, JSON.stringify(document)]));
    const { network } = await importFiles(files);
    expect(valuesOf(network, 'party')).toEqual(parties);
    const ring = ids.map((_, at) => `${Math.min(at, next(at))}-${Math.max(at, next(at))}`);
    expect(new Set(linksOf(network))).toEqual(new Set(ring));
  });
});

describe('a record', () => {
  const NAMES = ['id', 'profile.party', 'tags', 'jobs.at'];

  it('of JSON is flattened, keeps its digits and knows its line', async () => {
    const a = `[\n{"id": 1450000000000000001, "profile": {"party": "a"}, "tags": ["x", "y"],\n"jobs": [{"at": 1}, {"at": 2}]},
      {"id": "007", "profile": {"party": NaN}, "tags": null}]`;
    const [{ table, names, rows }] = await tablesOf({ a });
    expect(names).toEqual(NAMES);
    expect(rows).toEqual([
      ['1450000000000000001', 'a', 'x|y', '1|2'],
      ['007', '', '', ''],
    ]);
    expect([table.lineOf(0), table.lineOf(1)]).toEqual([2, 4]);
  });

  it('of Parquet or SQLite has its typed values written as CSV would have them', async () => {
    const values = [1450000000000000001n, 1.5, null, Buffer.from('00ff', 'hex')];
    const [{ rows }] = await tablesOf({ a: databaseOf({ t: [['a', 'b', 'c', 'd'], values] }) });
    expect(rows).toEqual([['1450000000000000001', '1.5', '', '00ff']]);
    const columnData = [
      { name: 'id', data: [1450000000000000001n] },
      { name: 'born', data: [new Date('2001-02-03')] },
      { name: 'profile', data: [{ party: 'a' }] },
    ];
    const [parquet] = await tablesOf({ a: new Uint8Array(parquetWriteBuffer({ columnData })) });
    expect([parquet.names, ...parquet.rows]).toEqual([
      ['id', 'born', 'profile.party'],
      ['1450000000000000001', '2001-02-03', 'a'],
    ]);
  });

  it('of Parquet gets the ids that pandas keeps as a range', async () => {
    const note = { index_columns: [{ kind: 'range', name: 'id', start: 1, stop: 3, step: 1 }] };
    const kvMetadata = [{ key: 'pandas', value: JSON.stringify(note) }];
    const a = new Uint8Array(parquetWriteBuffer({ columnData: [{ name: 'party', data: ['a', 'b'] }], kvMetadata }));
    const [{ names, rows }] = await tablesOf({ a });
    expect([names, ...rows].join(' ')).toBe('id,party 1,a 2,b');
  });

  it('that is damaged is refused at its line', () =>
    expect(tablesOf({ a: '{"a":1}\n{"a":2}\n{"a":,}\n{"a":4}\n' })).rejects.toThrow('a, line 3: the JSON is damaged'));
});

describe('a JSON file', () => {
  it.each([
    ['{"id": "member", "tables": [{"name": "a.csv", "role": "links"}]}', true],
    ['{"linkMeaning": "nonsense"}', true],
    ['{"nodes": [{"id": 1}], "links": []}', false],
    ['{"source": 1, "target": 2}', false],
    ['{"columns": ["id"], "data": [[1]]}', false],
    ['{"source": "a", "target": "b"}\n{"source": "b", "target": "c"}', false],
  ])('%s is a recipe: %s', async (text, expected) =>
    expect(await isRecipe({ name: 'a.json', bytes: Buffer.from(text) })).toBe(expected),
  );

  it('of features, packed beside two tables, is not taken for friends', async () => {
    const a = zipOf({
      'edges.csv': 'source,target\n0,1',
      'features.json': '{"0": [2], "1": [2], "2": [0, 1]}',
      'recipe.json': '{"id": "id"}',
      'target.csv': 'id,party\n0,a\n1,b\n2,a',
    });
    const { network, ledger } = await importFiles({ a });
    expect(linksOf(network)).toEqual(['0-1']);
    expect(ledger.notes.join()).toContain('features.json was not used');
  });
});
