import { faultAt } from '../faults.ts';
import { eachLine } from '../files/text.ts';
import { LARGEST_NUMBER } from '../store/cells.ts';
import { addGraphTables } from './graph-tables.ts';
import type { Input, Reading } from './reading.ts';

const LIST = /^(\d+):(private|notfound|[\d,]*)$/;

/** The Internet Archive's lists: "12:7,40,41", "12:", "12:private" or "12:notfound". */
export async function readFriendLists(input: Input, reading: Reading): Promise<void> {
  const { node, edge } = addGraphTables(input, reading, 'friendster-lists');
  const [people, links] = [node.table, edge.table];
  const { idsBelow = Infinity, publicOnly = false } = reading.recipe;
  const cellOf = (id: number, digits: string): number => (id <= LARGEST_NUMBER ? id : reading.cells.of(digits));
  people.idsInJoiningOrder = people.onlyListsIds = true;
  links.directed = true;

  function readList(text: string, line: number): void {
    if (text === '') return;
    const [, owner, list] = LIST.exec(text) ?? [];
    if (owner === undefined)
      throw faultAt(input.name, line, 'this is not a friend list like "12:7,40,41". Get a fresh copy.');
    if (list === 'notfound') return people.skip('not-found', line);
    const id = Number(owner);
    const pair = [cellOf(id, owner), 0];
    if (id >= idsBelow) people.skip('id-too-high', line);
    else if (list === 'private' && publicOnly) people.skip('not-public', line);
    else people.add(pair, 1, line);

    if (list === 'private') return;
    for (const friend of list.split(',')) {
      if (friend === '') continue;
      pair[1] = cellOf(Number(friend), friend);
      // Skipped here rather than later, since the whole archive holds billions of links.
      if (Math.max(id, Number(friend)) >= idsBelow) links.skip('id-too-high', line);
      else links.add(pair, 2, line);
    }
  }
  await eachLine(input.name, input.bytes, readList, () => reading.wantsMore(links));
}
