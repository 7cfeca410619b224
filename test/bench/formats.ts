import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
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

function friendLists(model) {
  const byPerson = Map.groupBy(model.links, ([person]) => person);
  const lines = model.ids.map((id, at) => `${id}:${byPerson.get(at).map(([, friend]) => model.ids[friend])}`);
  return { 'friends-000______.txt': lines.join('\n'), 'b.txt': WRITERS.csv(model)['b.txt'] };
}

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
  Pokec: pokec,
  'Friendster lists': friendLists,
  'Friendster crawl': crawl,
};

function write(files) {
  rmSync(scratch('format'), { recursive: true, force: true });
  mkdirSync(scratch('format'));
  for (const [name, content] of Object.entries(files)) writeFileSync(scratch('format', name), content);
  return Object.keys(files).map((name) => scratch('format', name));
}

/** Whole imports of one network in each format, at two sizes. The peer reads only CSV. */
export async function formats() {
  warmUpPeer();
  const row = table('Import, 3 links a person', ...SIZES.map((people) => `${people.toLocaleString('en')} people`));
  const models = SIZES.map(modelOf);
  const inPeer = (filesOf) => (model) =>
    inSeconds(peer(write(filesOf(model)).toReversed(), '--attribute', 'party', '--experiments', 'mixing').seconds);
  row('The peer, CSV', ...models.map(inPeer(csv)));
  row('The peer, Pokec’s columns as CSV', ...models.map(inPeer(pokecAsCsv)));
  for (const [name, filesOf] of Object.entries(FORMATS)) {
    const cells = [];
    for (const model of models) {
      cells.push(
        inSeconds(
          penumbra('import', ...write(await filesOf(model)), '--archive', scratch('format', 'a.penumbra')).seconds,
        ),
      );
    }
    row(name, ...cells);
  }
}
