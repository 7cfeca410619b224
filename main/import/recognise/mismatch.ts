// Whether links have to do with the people at all, and the likeliest cause where they do not.
import { faultIn, formatPercent, quoteAll } from '../faults.ts';
import { ABSENT } from '../store/cell-map.ts';
import { sampleOf, shareFound } from '../store/dictionary.ts';
import type { Table, TableColumn } from '../store/table.ts';
import { ROWS_SAMPLED } from './columns.ts';
import { shareKnown, type End, type Evidence } from './evidence.ts';
import type { Context, Key } from './key.ts';
import { sameName } from './names.ts';
import { misfit, OpenReading } from './question.ts';

/** Under this share of matches, a column is not about these people. */
export const ALMOST_NONE = 0.1;

/** A few labelled people in a large network are fine, and so are a few links among many people. Both at once are not. */
export function touches({ column, key, ...counts }: End, { spellings }: Context): boolean {
  if (shareKnown(counts) >= ALMOST_NONE) return true;
  return (
    shareFound(sampleOf(key.ids, ROWS_SAMPLED), [column.cells.view()], (cell) => spellings.idOf(cell)) >= ALMOST_NONE
  );
}

/** Names with spaces, in a file whose cells are separated by spaces. */
function isCutAtSpaces(table: Table, key: Key, { cells }: Context): boolean {
  const rows = Array.from({ length: Math.min(20, table.rows) }, (_, row) =>
    table.row(row).map((cell) => cells.text(cell)),
  );
  const isPerson = (words: string[]): boolean =>
    [2, 3].some((count) => key.rowOf(cells.of(words.slice(0, count).join(' '))) !== ABSENT);
  return rows.filter(isPerson).length > rows.length / 2;
}

export function refuseStrangers(table: Table, { ends }: Evidence, usual: TableColumn[], context: Context): Error {
  const { recipe, spellings } = context;
  const keys = [...new Set(ends.map(({ key }) => key))];
  const shareOf = (key: Key): number => {
    const own = ends.filter((end) => end.key === key && usual.includes(end.column));
    return own.reduce((sum, end) => sum + shareKnown(end), 0) / Math.max(1, own.length);
  };
  const [best] = keys.toSorted((a, b) => shareOf(b) - shareOf(a));
  const id = keys.find(({ name }) => sameName(recipe.id, name)) ?? best;
  // Ruined ids are the likelier cause.
  for (const { table: owner, column } of [...usual.map((own) => ({ table, column: own })), ...id.parts]) {
    for (let row = 0; row < Math.min(owner.rows, ROWS_SAMPLED); row++)
      spellings.check(column.cells.items[row], owner, row);
  }
  if (keys.some((key) => isCutAtSpaces(table, key, context))) {
    return faultIn(
      table.name,
      'the ids have spaces in them, and spaces also separate the cells. Export it with commas or tabs between the cells.',
    );
  }
  const cause = `in ${id.parts[0].table.name}, "${id.name}" matches ${formatPercent(shareOf(id))} of the ids in this table's ${quoteAll(usual.map(({ name }) => name))}.`;
  if (best !== id && shareOf(best) >= ALMOST_NONE) {
    return new OpenReading(table, `${cause} The column "${best.name}" matches ${formatPercent(shareOf(best))}.`, [
      { label: `Use "${best.name}" as the id`, examples: [], choices: { id: best.name } },
    ]);
  }
  const unjudged = id.parts[0].table.columns.filter(({ givenUp }) => givenUp).map(({ name }) => name);
  if (unjudged.length > 0) {
    return faultIn(
      table.name,
      `${cause} Too varied to be tried: ${quoteAll(unjudged)}. If that is the id, choose it in the wizard or with --id.`,
    );
  }
  const remedy = 'Check that the files belong together and write their ids alike.';
  return misfit(table, context.tables, `${cause} No other columns match either. ${remedy}`);
}
