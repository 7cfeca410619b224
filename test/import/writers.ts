import Sqlite from 'better-sqlite3';
import * as fc from 'fast-check';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { workbookOf, type Files } from './files.ts';

export interface Model {
  ids: string[];
  /** Null for a person with no class. */
  classes: (string | null)[];
  links: [number, number][];
}

const CLASSES = ['Grüne', 'a, "b"', '<b>&amp;', '=1+1', '漢語 😀', "it's; so", null];
const ID_STYLES = [
  (at: number) => String(3 * at),
  (at: number) => `14500000000000${String(at).padStart(5, '0')}`,
  (at: number) => `${'0'.repeat(at % 3)}${1 + Math.floor(at / 3)}`,
  (at: number) => `user#${at}é`,
];

export const models: fc.Arbitrary<Model> = fc.integer({ min: 3, max: 25 }).chain((people) => {
  const person = fc.nat(people - 1);
  return fc.record({
    ids: fc.constantFrom(...ID_STYLES).map((style) => Array.from({ length: people }, (_, at) => style(at))),
    classes: fc
      .array(fc.constantFrom(...CLASSES), { minLength: people - 1, maxLength: people - 1 })
      .map((rest) => ['Grüne', ...rest]),
    links: fc.array(fc.tuple(person, person), { maxLength: 60 }).map((rest): Model['links'] => [[0, 1], ...rest]),
  });
});

/** Sixty people with three links each, so that the loss of a stretch of rows stands out. */
export const longModels: fc.Arbitrary<Model> = fc.constantFrom(...ID_STYLES).map((style) => {
  const people = Array.from({ length: 60 }, (_, at) => at);
  return {
    ids: people.map(style),
    classes: people.map((at) => CLASSES[at % CLASSES.length]),
    links: people.flatMap((at) => [1, 7, 19].map((step): [number, number] => [at, (at + step) % 60])),
  };
});

const quote = (text: string) => (/^[\w#é]*$/.test(text) && text !== '' ? text : `"${text.replaceAll('"', '""')}"`);
const escape = (text: string) => text.replaceAll(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
const peopleRows = ({ ids, classes }: Model) => [['id', 'party'], ...ids.map((id, at) => [id, classes[at] ?? ''])];
const linkRows = ({ ids, links }: Model) => [['source', 'target'], ...links.map(([a, b]) => [ids[a], ids[b]])];
const lines = (rows: string[][], separator: string) => rows.map((row) => row.map(quote).join(separator)).join('\n');
const friendsOf = ({ ids, links }: Model, at: number) => links.filter(([a]) => a === at).map(([, b]) => ids[b]);

const delimited = (separator: string) => (model: Model) => ({
  'a.txt': lines(linkRows(model), separator),
  'b.txt': lines(peopleRows(model), separator),
});

const xmlEdges = ({ ids, links }: Model) =>
  links.map(([a, b]) => `<edge source="${ids[a]}" target="${ids[b]}"/>`).join('\n');

const nodesOf = ({ ids, classes }: Model) => ids.map((id, at) => ({ id, party: classes[at] }));
const edgesOf = ({ ids, links }: Model) => links.map(([a, b]) => ({ source: ids[a], target: ids[b] }));
/** Ids of digits are written as numbers, however long. */
const json = (value: unknown, indent = 0) => JSON.stringify(value, null, indent).replaceAll(/"([1-9]\d*)"(?!:)/g, '$1');
const peopleCsv = (model: Model) => ({ 'b.csv': lines(peopleRows(model), ',') });
const fromOne = (model: Model) => ({ ...model, ids: model.ids.map((_, at) => String(at + 1)) });

function listsOf({ ids, links }: Model) {
  const lists = ids.map((id): [string, string[]] => [id, []]);
  for (const [a, b] of links) lists[a][1].push(ids[b]);
  return lists;
}

export const parquetOf = ([names, ...rows]: string[][]) =>
  new Uint8Array(
    parquetWriteBuffer({
      columnData: names.map((name, at) => ({ name, type: 'STRING', data: rows.map((row) => row[at] || null) })),
      rowGroupSize: Math.ceil(rows.length / 3),
    }),
  );

export function databaseOf(tables: Record<string, unknown[][]>) {
  const db = new Sqlite(':memory:');
  for (const [name, [columns, ...rows]] of Object.entries(tables)) {
    db.exec(`CREATE TABLE ${name} (${columns.join()})`);
    const insert = db.prepare(`INSERT INTO ${name} VALUES (${columns.map(() => '?').join()})`);
    db.transaction(() => rows.forEach((row) => insert.run(row)))();
  }
  return db.serialize();
}

export const WRITERS: Record<string, (model: Model) => Files | Promise<Files>> = {
  csv: delimited(','),
  semicolons: delimited(';'),
  tsv: delimited('\t'),
  whitespace: delimited('  '),
  xlsx: async (model) => ({ 'a.xlsx': await workbookOf({ One: linkRows(model), Two: peopleRows(model) }) }),
  matrix: (model) => ({
    'a.csv': lines(peopleRows(model), ','),
    'b.csv': lines(
      [
        ['', ...model.ids],
        ...model.ids.map((id, at) => [id, ...model.ids.map((to) => (friendsOf(model, at).includes(to) ? '1' : '0'))]),
      ],
      ',',
    ),
  }),
  graphml: (model) => ({
    'a.graphml': `<?xml version="1.0"?>\n<graphml><key id="d0" for="node" attr.name="party"/><graph>${xmlEdges(model)}
      ${model.ids.map((id, at) => `<node id="${id}"><data key="d0">${escape(model.classes[at] ?? '')}</data></node>`).join('\n')}
      </graph></graphml>`,
  }),
  gexf: (model) => ({
    'a.gexf': `<gexf><graph><attributes class="node"><attribute id="0" title="party"/></attributes><nodes>
      ${model.ids.map((id, at) => `<node id="${id}"><attvalues><attvalue for="0" value="${escape(model.classes[at] ?? '')}"/></attvalues></node>`).join('\n')}
      </nodes><edges>${xmlEdges(model)}</edges></graph></gexf>`,
  }),
  gml: ({ ids, classes, links }) => ({
    'a.gml': [
      'Creator "a test"\ngraph [',
      ...ids.map(
        (id, at) => `node [ id "${id}" ${classes[at] ? `party "${escape(classes[at])}"` : ''} graphics [ id 9 ] ]`,
      ),
      ...links.map(([a, b]) => `edge [\n source "${ids[a]}"\n target "${ids[b]}"\n]`),
      ']',
    ].join('\n'),
  }),
  pajek: (model) => ({
    'a.net': [
      `*Vertices ${model.ids.length}`,
      ...model.ids.map((_, at) => at + 1),
      '*Arcs',
      ...model.links.map(([a, b]) => `${a + 1} ${b + 1} 1`),
    ].join('\n'),
    'b.csv': lines(peopleRows({ ...model, ids: model.ids.map((_, at) => String(at + 1)) }), ','),
  }),
  'JSON node-link': (model) => ({
    'a.json': json({ directed: false, nodes: nodesOf(model), links: edgesOf(model) }, 1),
  }),
  'JSON records': (model) => ({ 'a.json': json(edgesOf(model)), 'b.json': json(nodesOf(model)) }),
  'JSON Lines': (model) => ({
    'a.jsonl': edgesOf(model)
      .map((edge) => json(edge))
      .join('\n'),
    'b.jsonl': nodesOf(model)
      .map((node) => json(node))
      .join('\n'),
  }),
  'JSON friends by id': (model) => ({ 'a.json': json(Object.fromEntries(listsOf(model))), ...peopleCsv(model) }),
  parquet: (model) => ({ 'a.parquet': parquetOf(linkRows(model)), 'b.parquet': parquetOf(peopleRows(model)) }),
  sqlite: (model) => ({ 'a.db': databaseOf({ one: linkRows(model), two: peopleRows(model) }) }),
  dl: (model) => ({
    'a.dl': [`dl n=${model.ids.length} format=edgelist1`, 'labels:', ...model.ids, 'data:']
      .concat(model.links.map(([a, b]) => `${a + 1} ${b + 1}`))
      .join('\n'),
    ...peopleCsv(model),
  }),
  sif: (model) => ({
    'a.sif': listsOf(model)
      .map(([id, friends]) => [id, ...(friends.length > 0 ? ['knows', ...friends] : [])].join('\t'))
      .join('\n'),
    ...peopleCsv(model),
  }),
  'matrix market': (model) => ({
    'a.mtx': [
      '%%MatrixMarket matrix coordinate pattern general',
      `${model.ids.length} ${model.ids.length} ${model.links.length}`,
    ]
      .concat(model.links.map(([a, b]) => `${a + 1} ${b + 1}`))
      .join('\n'),
    ...peopleCsv(fromOne(model)),
  }),
  'friend lists': (model) => {
    const numbered = { ...model, ids: model.ids.map((_, at) => String(at)) };
    return {
      'friends-000______.txt': numbered.ids.map((id, at) => `${id}:${friendsOf(numbered, at).join()}`).join('\n'),
      'b.csv': lines(peopleRows(numbered), ','),
    };
  },
};
