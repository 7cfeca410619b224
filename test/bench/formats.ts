import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync, zstdCompressSync } from 'node:zlib';
import { times } from '../../main/engine/arrays.ts';
import { randomFor } from '../engine/networks.ts';
import { tarOf, zipOf } from '../import/files.ts';
import { WRITERS } from '../import/writers.ts';
import { inSeconds, peer, penumbra, scratch, table, warmUpPeer } from './commands.ts';

const SIZES = [10_000, 100_000];

function modelOf(people) {
  const random = randomFor(1);
  const links = times(3 * people, (link) => [link % people, random.below(people)]);
  return { ids: times(people, (at) => String(at + 1)), classes: times(people, () => 'abc'[random.below(3)]), links };
}

const friendsById = ({ ids, links }) =>
  Array.from(
    Map.groupBy(links, ([person]) => person),
    ([person, own]) => [ids[person], own.map(([, at]) => ids[at])],
  );

/** A zip of more than 65,535 files is more than the test's writer can make, so the lists are in a folder. */
const donated = (extension, write) => (model) => ({
  ...Object.fromEntries(friendsById(model).map(([id, friends]) => [`lists/${id}.${extension}`, write(friends)])),
  'people.csv': ['id,party,phone', ...model.ids.map((id, at) => `${id},${model.classes[at]},${phoneOf(id)}`)].join(
    '\n',
  ),
});
const phoneOf = (id) => `+4477${id.padStart(8, '0')}`;
const vcard = (id) => `BEGIN:VCARD\r\nVERSION:3.0\r\nTEL;TYPE=CELL:${phoneOf(id)}\r\nEND:VCARD\r\n`;

/** As SNAP has it: 59 columns, most of them empty or free text. */
function pokec({ ids, links }) {
  const random = randomFor(2);
  const freeText = () => times(51, () => (random() < 0.7 ? 'null' : `slovo ${random.below(1e6)}, a ine`));
  const day = () => `${2000 + random.below(12)}-0${1 + random.below(9)}-1${random.below(10)} 00:00:00.0`;
  const profile = (id) => [id, 1, random.below(100), random.below(2), `kraj ${random.below(180)}`, day(), day(), 20];
  return {
    'profiles.txt': ids.map((id) => `${[...profile(id), ...freeText()].join('\t')}\t\n`).join(''),
    'relationships.txt': links.map(([a, b]) => `${ids[a]}\t${ids[b]}\n`).join(''),
  };
}

/** Two small pages for each person. */
async function crawl({ ids, links }) {
  const byPerson = Map.groupBy(links, ([person]) => person);
  const friend = ([, at]) => `<div class="friendDetailsTab"><a href="//profiles.friendster.com/${ids[at]}">x</a></div>`;
  const profile = (at) =>
    `<ul><li>${at % 2 ? 'Male' : 'Female'}, ${18 + (at % 40)}, Single</li><li><b>Interested In:</b> Dating Men</li></ul>`;
  const pages = ids.flatMap((id, at) => [
    [`data/0/0/0/${id}/profile.html`, profile(at)],
    [`data/0/0/0/${id}/friends_0.html`, byPerson.get(at).map(friend).join('')],
  ]);
  return { 'crawl.tar': await tarOf(Object.fromEntries(pages)) };
}

/** The same profiles and links, for the peer. */
function pokecAsCsv(model) {
  const [people, links] = Object.values(pokec(model)).map((text) => text.replaceAll(',', '').replaceAll('\t', ','));
  const header = ['id', 'public', 'completion', 'party', ...times(56, (at) => `c${at}`)];
  return { 'a.txt': `source,target\n${links}`, 'b.txt': `${header}\n${people}` };
}

const { csv, tsv, whitespace, xlsx, graphml, gexf, gml, pajek } = WRITERS;
const packed = (pack) => (model) =>
  Object.fromEntries(Object.entries(csv(model)).map(([name, text]) => [name, pack(text)]));
const packedBy = (program) => packed((input) => execFileSync(program, { input, maxBuffer: Infinity }));
const FORMATS = {
  CSV: csv,
  TSV: tsv,
  Whitespace: whitespace,
  'CSV in gzip': packed(gzipSync),
  'CSV in Zstandard': packed(zstdCompressSync),
  'CSV in bzip2': packedBy('bzip2'),
  'CSV in xz': packedBy('xz'),
  'CSV in zip': (model) => ({ 'a.zip': zipOf(csv(model)) }),
  'CSV in tar': async (model) => ({ 'a.tar': await tarOf(csv(model)) }),
  xlsx,
  GraphML: graphml,
  GEXF: gexf,
  GML: gml,
  Pajek: pajek,
  'JSON, nodes and links': WRITERS['JSON node-link'],
  'JSON, records': WRITERS['JSON records'],
  'JSON, friends by id': WRITERS['JSON friends by id'],
  'JSON Lines': WRITERS['JSON Lines'],
  Parquet: WRITERS.parquet,
  SQLite: WRITERS.sqlite,
  'UCINET DL': WRITERS.dl,
  SIF: WRITERS.sif,
  'Matrix Market': WRITERS['matrix market'],
  'Donated lists, CSV': donated('csv', (friends) => ['friend', ...friends].join('\n')),
  'Donated lists, JSON': donated('json', JSON.stringify),
  'Donated lists, vCard': donated('vcf', (friends) => friends.map(vcard).join('')),
  Pokec: pokec,
  'Friendster lists': (model) => ({
    'friends-000______.txt': friendsById(model)
      .map(([id, friends]) => `${id}:${friends}`)
      .join('\n'),
    'b.txt': csv(model)['b.txt'],
  }),
  'Friendster crawl': crawl,
};

/** Gives the files and folders to import, which are written the first time. */
async function written(name, model, filesOf) {
  const folder = scratch(`format-${name.replaceAll(/\W+/g, '-')}-${model.ids.length}`);
  if (!existsSync(folder)) {
    const draft = `${folder}-${process.pid}`;
    for (const [path, content] of Object.entries(await filesOf(model))) {
      mkdirSync(dirname(join(draft, path)), { recursive: true });
      writeFileSync(join(draft, path), content);
    }
    renameSync(draft, folder);
  }
  return readdirSync(folder).map((entry) => join(folder, entry));
}

/**
 * Whole imports of one network in each format, at two sizes. The peer reads only CSV.
 * `FORMATS=json` takes only the rows whose names match that pattern.
 */
export async function formats() {
  const row = table('Import, 3 links a person', ...SIZES.map((people) => `${people.toLocaleString('en')} people`));
  const models = SIZES.map(modelOf);
  const archive = scratch('format.penumbra');

  async function measure(name, filesOf, run) {
    if (!new RegExp(process.env.FORMATS ?? '', 'i').test(name)) return;
    const cells = [];
    for (const model of models) cells.push(inSeconds(run(await written(name, model, filesOf), model)));
    row(name, ...cells);
  }

  function inPeer(files) {
    warmUpPeer();
    return peer(files.toReversed(), '--attribute', 'party', '--experiments', 'mixing').seconds;
  }

  function inPenumbra(files, { ids, links }) {
    rmSync(archive, { force: true });
    const { seconds, output } = penumbra('import', ...files, '--archive', archive);
    const pairs = new Set(
      links.filter(([a, b]) => a !== b).map(([a, b]) => Math.min(a, b) * ids.length + Math.max(a, b)),
    );
    const network = `${ids.length.toLocaleString('en')} people, ${pairs.size.toLocaleString('en')} links`;
    if (!output.includes(network)) throw new Error(`${files} did not give ${network}:\n${output}`);
    return seconds;
  }

  await measure('The peer, CSV', csv, inPeer);
  await measure('The peer, Pokec’s columns as CSV', pokecAsCsv, inPeer);
  for (const [name, filesOf] of Object.entries(FORMATS)) await measure(name, filesOf, inPenumbra);
}
