// Links that lie in the columns of a wider table: beside a person's traits, or under a header of people.
import { quoteAll } from '../faults.ts';
import { isTotal } from '../readers/grid/footer.ts';
import { ABSENT } from '../store/cell-map.ts';
import { EMPTY } from '../store/cells.ts';
import { Table, type TableColumn } from '../store/table.ts';
import { Weights } from '../store/weights.ts';
import { dataColumns, sampledCells } from './columns.ts';
import { friendsAmong, judgeEnd, judgeEnds, shareKnown, type End } from './evidence.ts';
import type { Context, Key, Keys } from './key.ts';
import { means } from './names.ts';
import { unfoldLists } from './unfold.ts';

const FEWEST_COLUMNS = 4;

/** The columns of weights that are named after people, if there are too many for chance. */
export function columnsOfPeople(table: Table, key: Key, { cells }: Context): TableColumn[] {
  if (!table.header || table.unfolded || table.columns.length <= FEWEST_COLUMNS) return [];
  const weights = new Weights(cells);
  const found = table.columns.filter(
    (column) =>
      key.rowOf(cells.of(column.name)) !== ABSENT &&
      column.cells
        .view()
        .subarray(0, 100)
        .every((cell) => weights.isWeight(cell)),
  );
  return found.length >= Math.max(FEWEST_COLUMNS, key.isDense ? key.size / 2 : 0) ? found : [];
}

function unfoldMatrix(from: Table, owner: TableColumn, people: TableColumn[], into: Table, { cells }: Context): void {
  const weights = new Weights(cells);
  const labels = people.map(({ name }) => cells.of(name));
  for (const name of ['row', 'column', 'weight']) into.addColumn(name);
  Object.assign(into, { layout: 'matrix', unfolded: true });
  for (let row = 0; row < from.rows; row++) {
    if (isTotal(owner.cells.items[row], cells)) {
      into.skip('totals', from.lineOf(row));
      continue;
    }
    const before = into.rows;
    for (const [at, column] of people.entries()) {
      const weight = column.cells.items[row];
      if (weight !== EMPTY && !weights.deniesLink(weight))
        into.add([owner.cells.items[row], labels[at], weight], 3, from.lineOf(row));
    }
    if (into.rows === before) into.add([owner.cells.items[row]], 1, from.lineOf(row));
  }
}

/** A matrix with other columns before it has no shape that gives it away, but its header is of people. */
export function unfoldIfMatrix(table: Table, keys: Key[], context: Context): void {
  for (const key of keys) {
    const people = columnsOfPeople(table, key, context);
    const others = people.length > 0 ? dataColumns(table).filter((column) => !people.includes(column)) : [];
    const [owner] = [...others, ...table.columns.slice(0, people.length > 0 ? 1 : 0)].filter(
      (column) => shareKnown(judgeEnd(column, key, context)) >= 0.5,
    );
    if (owner) return unfoldMatrix(table.takeRows(), owner, people, table, context);
  }
}

/** Among small ids, only a name can tell a friend from a number, and a lone "friends" is likelier a count of them. */
function findFriends(table: Table, owner: TableColumn, key: Key, context: Context): End[] {
  const others = dataColumns(table).filter(
    (column) => column !== owner && (!key.isDense || means(column.name, 'friends')),
  );
  const [own, ...ends] = judgeEnds([owner, ...others], [key], context);
  const found = friendsAmong(own, ends);
  const isPlain = (end: End): boolean =>
    means(end.column.name, 'friends') || (end.known >= 10 && shareKnown(end) >= 0.5);
  const friends = found.some(isPlain) ? found : [];
  const isCount = ({ column }: End): boolean =>
    key.isDense && /s$|count|num/i.test(column.name) && sampledCells(column).every((cell) => cell >= EMPTY);
  return friends.length === 1 && isCount(friends[0]) ? [] : friends;
}

/** A survey may hold the people and, in further columns, their friends. Those become a table of their own. */
export function linksWithin(table: Table, keys: Keys, context: Context): Table[] {
  const readings = keys.columnsOf(table).map((owner) => {
    const key = keys.over([{ table, column: owner }]);
    const matrix = columnsOfPeople(table, key, context);
    const friends = matrix.length > 0 ? [] : findFriends(table, owner, key, context);
    const known = friends.reduce((sum, end) => sum + end.known, matrix.length * table.rows);
    return { owner, matrix, friends: friends.map(({ column }) => column), known };
  });
  const [best] = readings.filter(({ known }) => known > 0).toSorted((a, b) => b.known - a.known);
  if (!best) return [];
  const { owner, matrix, friends } = best;
  const links = Object.assign(new Table(`${table.name} › friends`, table.format), {
    role: 'links',
    fixedRole: 'links',
  });
  for (const column of [owner, ...matrix, ...friends]) column.holdsIds = true;
  if (matrix.length > 0) unfoldMatrix(table, owner, matrix, links, context);
  else unfoldLists(table, [owner, ...friends], links);
  const where =
    matrix.length > 0 ? 'the columns that are named after people' : quoteAll(friends.map(({ name }) => name));
  links.decisions.push(`Friends were found in the table of people, in ${where}.`);
  return [links];
}
