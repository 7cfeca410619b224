import { LIMITS } from '../../../shared/import/limits.ts';
import { holdInMemory } from '../files/archives.ts';
import { addGraphTables, type GraphTables } from './graph-tables.ts';
import type { Input, Reading } from './reading.ts';

const PAGE = /(?:^|\/)(\d+)\/(profile|friends_\d+)\.html$/;

/** All the archives of one crawl fill one pair of tables. A page's number stands in for a line. */
const crawls = new WeakMap<Reading, GraphTables & { pages: number }>();

/** A page, or anything else in a person's folder, such as data/001/234/567/1234567/photo.jpg. */
export const CRAWL_FILE = new RegExp(String.raw`${PAGE.source}|(?:^|/)data/\d+/\d+/\d+/\d+/`);

function crawlOf(input: Input, reading: Reading, columns: readonly string[]): GraphTables & { pages: number } {
  return crawls.getOrInsertComputed(reading, () => {
    const crawl = { ...addGraphTables(input, reading, 'friendster-crawl'), pages: 0 };
    for (const name of columns) crawl.node.field(name);
    crawl.node.table.idsInJoiningOrder = true;
    crawl.edge.table.directed = true;
    return crawl;
  });
}

export async function readCrawlFile(input: Input, reading: Reading): Promise<void> {
  const [, folder, kind] = PAGE.exec(input.path) ?? [];
  if (folder === undefined) return;
  const { parseFriends, parseProfile, PROFILE_COLUMNS } = await import('./friendster-profile.ts');
  const crawl = crawlOf(input, reading, PROFILE_COLUMNS);
  const page = ++crawl.pages;
  const { cells, recipe } = reading;
  const isTooHigh = (digits: string): boolean => Number(digits) >= (recipe.idsBelow ?? Infinity);
  const idOf = (digits: string): number => cells.of(digits.replace(/^0+(?=\d)/, ''));
  const html = (await holdInMemory(input.name, input.bytes, LIMITS.rowBytes)).toString();

  if (kind !== 'profile') {
    for (const friend of parseFriends(html)) {
      if (isTooHigh(folder) || isTooHigh(friend)) crawl.edge.table.skip('id-too-high', page);
      else crawl.edge.table.add([idOf(folder), idOf(friend)], 2, page);
    }
    return;
  }
  const people = crawl.node.table;
  if (isTooHigh(folder)) return people.skip('id-too-high', page);
  const profile = parseProfile(html);
  if (profile === 'not-understood') return people.skip('not-understood', page);
  if (profile === 'closed' && recipe.publicOnly) return people.skip('not-public', page);
  const row = [idOf(folder), ...(profile === 'closed' ? [] : profile.map((text) => cells.of(text)))];
  people.add(row, row.length, page);
}
