// How much a table looks like people or like links by itself. This only breaks the ties that evidence leaves.
import type { Recipe } from '../../../shared/import/recipe.ts';
import { EMPTY, type Cell } from '../store/cells.ts';
import type { Table, TableColumn } from '../store/table.ts';
import { dataColumns, sampledCells, tellsRowsApart } from './columns.ts';
import { chosenTraits, means, namedEnds } from './names.ts';

/** A sign this strong outweighs the shape of the columns. */
export const PLAINLY = 3;

/** The table's own name, where it points one way only: 1 for people, -1 for links. */
export function leaningOfName({ name }: Table): number {
  const own = name.slice(name.search(/[^/›]*$/));
  const links = /edge|links?(?![a-z])|relationships|friend|follows|connections/i.test(own);
  const people = /node|vertices|people|members(?!hip)|profiles|users|attributes|labels/i.test(own);
  return Number(people) - Number(links);
}

/** The two ends of a link draw on the same values. So do an id and a rank, but neither of those repeats. */
function hasTwinColumns(columns: TableColumn[], keys: TableColumn[]): boolean {
  const values = columns.slice(0, 5).map((column) => new Set(sampledCells(column).filter((cell) => cell !== EMPTY)));
  const areTwins = (a: Set<Cell>, b: Set<Cell>): boolean => {
    const shared = [...a].filter((cell) => b.has(cell)).length;
    return shared >= 0.5 * Math.max(a.size, b.size) && (shared > 9 || columns.length === 2);
  };
  const mayPair = (a: number, b: number): boolean =>
    a < b && (columns.length === 2 || !keys.includes(columns[a]) || !keys.includes(columns[b]));
  return values.some((own, a) => values.some((other, b) => mayPair(a, b) && areTwins(own, other)));
}

/** Over 0 for people, under 0 for links. */
export function leaning(table: Table, recipe: Recipe): number {
  const data = dataColumns(table);
  const byName = 2 * leaningOfName(table);
  if (data.length < 2 || table.rows === 0) return byName + (namedEnds(data) || table.ownerColumn ? -PLAINLY : 1);
  const keys = data.slice(0, 50).filter((column) => tellsRowsApart(table, column));
  const signs: [boolean, number][] = [
    [data.some(({ name }) => means(name, 'gender', 'age', 'birth')), PLAINLY],
    [chosenTraits(recipe).some((name) => table.find(name)), PLAINLY],
    [true, keys.length > 0 ? 1 : -2],
    [keys.some(({ name }) => means(name, 'id', 'handle')), 1],
    [data.some(({ name }) => means(name, 'friends')), -0.25],
    [hasTwinColumns(data, keys), -1.5],
    [table.ownerColumn !== null && keys.length === 0, -PLAINLY],
    [namedEnds(data)?.certain ?? false, -PLAINLY - 1],
  ];
  return signs.reduce((sum, [holds, weight]) => sum + (holds ? weight : 0), byName);
}
