import { formatPercent } from '../faults.ts';
import { EMPTY } from '../store/cells.ts';
import type { Table, TableColumn } from '../store/table.ts';
import { ALMOST_NONE, touches } from './mismatch.ts';
import { dataColumns, sampledCells } from './columns.ts';
import { judgeEnd, shareKnown, type End } from './evidence.ts';
import type { Context, Key, Keys } from './key.ts';
import { columnsOfPeople } from './links-within.ts';
import { means } from './names.ts';
import { misfit } from './question.ts';

export interface ColumnMatch {
  column: TableColumn;
  /** The share of link ends found in the column. */
  share: number;
}

export interface PeoplePlan {
  table: Table;
  id: TableColumn;
  /** The columns that could be the id, best first. It indexes each of them. */
  idMatches: () => ColumnMatch[];
}

interface Referring {
  /** The columns of the links that hold ids. */
  ends: TableColumn[];
  /** What they were found to refer to. */
  sourceKey: Key | undefined;
  hasDeclaredPeople: boolean;
}

const MOST_ENDS = 20;

/** The id of each table of people: the key that the links refer to, or else its own column that matches them best. */
export function chooseIds(tables: Table[], referring: Referring, keys: Keys, context: Context): PeoplePlan[] {
  const ends = referring.ends.slice(0, MOST_ENDS);
  return tables.flatMap((table) => {
    const endsOf = (column: TableColumn): End[] =>
      ends.map((end) => judgeEnd(end, keys.over([{ table, column }]), context));
    const matchOf = (column: TableColumn): ColumnMatch => {
      const judged = endsOf(column);
      const total = (count: 'known' | 'filled'): number => judged.reduce((sum, end) => sum + end[count], 0);
      return { column, share: shareKnown({ known: total('known'), filled: total('filled') }) };
    };
    // One named like an id has a head start: a rank may match by chance.
    const merit = ({ column, share }: ColumnMatch): number => share + (means(column.name, 'id') ? 0.1 : 0);
    const idMatches = (): ColumnMatch[] =>
      keys
        .columnsOf(table)
        .map(matchOf)
        .toSorted((a, b) => merit(b) - merit(a));

    if (table.rows === 0 && !table.fixedRole)
      throw misfit(table, tables, 'the table is empty: it has no rows. Export it again.');
    const referred = referring.sourceKey?.parts.find((part) => part.table === table)?.column;
    const id =
      table.find(context.recipe.id) ?? referred ?? (table.fixedRole ? table.columns[0] : idMatches().at(0)?.column);
    const isJudged =
      (id === referred && tables.length === 1) ||
      (table.fixedRole && id === table.columns[0] && (referring.hasDeclaredPeople || table.rows === 0));
    const hasLinks = ends.some(({ cells }) => cells.length > 0);
    if (id && (isJudged || !hasLinks || endsOf(id).some((end) => touches(end, context))))
      return { table, id, idMatches };
    if (table.bundled && !table.choice.role && !table.fixedRole && tables.length > 1) {
      table.role = 'ignored';
      return [];
    }
    if (!id) {
      throw misfit(
        table,
        tables,
        'no column holds an id that differs from person to person. Add the id column, or choose it in the wizard or with --id.',
      );
    }
    const [best] = idMatches();
    const remedy =
      best.share >= ALMOST_NONE
        ? `Its column "${best.column.name}" matches ${formatPercent(best.share)}: choose that as the id, in the wizard or with --id.`
        : 'No other column matches either. Check that the files belong together and write their ids alike.';
    throw misfit(
      table,
      tables,
      `its column "${id.name}" matches ${formatPercent(matchOf(id).share)} of the ids in the links. ${remedy}`,
    );
  });
}

/** A column such as "invited by" holds people, whose ids must not become the names of classes. */
export function markColumnsOfIds(table: Table, id: TableColumn, key: Key, context: Context): void {
  const { spellings } = context;
  for (const column of columnsOfPeople(table, key, context)) column.holdsIds = true;
  for (const column of dataColumns(table)) {
    const values = [...new Set(sampledCells(column))]
      .map((cell) => spellings.idOf(cell))
      .filter((cell) => cell !== EMPTY);
    const listed = values.filter((cell) => key.lists(cell));
    const mayBeChance =
      key.isDense &&
      listed.every((cell) => cell >= 0) &&
      !means(column.name, 'relation') &&
      !(means(column.name, 'friends') && !/count|number|^n(?:um)?_|s$/i.test(column.name));
    if (column !== id && listed.length > 1 && listed.length >= 0.8 * values.length && !mayBeChance)
      column.holdsIds = true;
  }
}
