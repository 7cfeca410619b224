// The columns of a table of links that say whether a row is a link, and which way it goes.
import { EMPTY } from '../store/cells.ts';
import { buildDictionary } from '../store/dictionary.ts';
import type { Table, TableColumn } from '../store/table.ts';
import { Weights } from '../store/weights.ts';
import { dataColumns, sampledCells, type Pair } from './columns.ts';
import type { Context } from './key.ts';
import { means } from './names.ts';
import { answerFor, masked, OpenReading } from './question.ts';

const BOTH_WAYS = /^(?:undirected|mutual|both|reciprocal|bidirectional|ungerichtet)$/i;

/** The long form of a matrix has a row for every two people, linked or not. */
function listsEveryPair(table: Table, [source]: Pair): boolean {
  const people = buildDictionary(source.cells.view()).entries.length;
  return people > 3 && table.rows >= 0.9 * ((people * (people - 1)) / 2);
}

/** The column in which 0, NA or FALSE means no link, if there is one. */
export function findWeight(table: Table, ends: Pair, { cells, recipe }: Context): TableColumn | null {
  if (recipe.keepZeroWeights) return null;
  const weights = new Weights(cells);
  const others = dataColumns(table).filter((column) => !ends.includes(column));
  // A column of nothing but zeros was never filled in.
  const isMixed = (column: TableColumn): boolean =>
    column.cells.view().some((cell) => cell !== EMPTY && !weights.deniesLink(cell));
  const holdsWeights = (column: TableColumn): boolean => sampledCells(column).every((cell) => weights.isWeight(cell));
  const chosen = table.find(table.choice.weight) ?? table.find(recipe.weight?.column);
  const named = chosen ?? others.find((column) => means(column.name, 'weight', 'tie') && holdsWeights(column));
  if (named) return isMixed(named) ? named : null;

  const isOftenZero = (column: TableColumn): boolean => {
    const sample = sampledCells(column);
    return sample.filter((cell) => weights.deniesLink(cell)).length >= 0.3 * sample.length;
  };
  const possible = others.filter((column) => holdsWeights(column) && isMixed(column));
  const oftenZero = possible.filter(isOftenZero);
  const isMelted = oftenZero.length > 0 && listsEveryPair(table, ends);
  if (isMelted && others.length === 1) return oftenZero[0];

  const mayDeny = (column: TableColumn): boolean =>
    isOftenZero(column) ||
    (sampledCells(column).every((cell) => weights.isFlag(cell)) &&
      sampledCells(column).some((cell) => weights.deniesLink(cell)));
  const doubtful = isMelted ? oftenZero : !table.header && others.length === 1 ? possible.filter(mayDeny) : [];
  if (doubtful.length === 0 || table.choice.asWritten) return null;
  const names = doubtful.map(({ name }) => `"${name}"`).join(' or ');
  const examples = (column: TableColumn): string[] => {
    const row = column.cells.view().findIndex((cell) => weights.deniesLink(cell));
    const [from, to, weight] = [...ends, column].map((own) => masked(cells.text(own.cells.items[row])));
    return [`${from} → ${to} has ${weight}, and is no link`];
  };
  throw new OpenReading(table, `${names} is often 0. Does that mean no link?`, [
    ...doubtful.map((column) =>
      answerFor(table, `Yes: "${column.name}" is a weight`, { weight: column.name }, examples(column)),
    ),
    answerFor(table, 'No: every row is a link', { asWritten: true }),
  ]);
}

/** Gephi's "Type" and Kumu's "Direction" say of each row whether it goes both ways. */
export function markBothWays(table: Table, { cells }: Context): void {
  const weights = new Weights(cells);
  if (table.bothWays.length > 0 || table.fixedRole) return;
  for (const column of table.columns.filter(({ name }) => means(name, 'direction'))) {
    const saysBoth = (cell: number): boolean => {
      if (/^directed$/i.test(column.name) && weights.deniesLink(cell)) return true;
      if (/^(?:mutual|recip)/i.test(column.name)) return weights.isFlag(cell) && !weights.deniesLink(cell);
      return BOTH_WAYS.test(cells.text(cell));
    };
    const { entries, codes } = buildDictionary(column.cells.view());
    const isBoth = Array.from(entries, saysBoth);
    codes.forEach((code, row) => isBoth[code] && table.bothWays.push(row));
    if (table.bothWays.length > 0) return void table.decisions.push(`"${column.name}" says which links go both ways.`);
  }
}
