import type { Recipe } from '../../../../shared/import/recipe.ts';
import { faultAt } from '../../faults.ts';
import { chosenTraits, isHeaderWord, means, sameName, shapeOf } from '../../recognise/names.ts';
import { EMPTY, type Cell, type Cells } from '../../store/cells.ts';
import type { Row, Table } from '../../store/table.ts';
import { Weights } from '../../store/weights.ts';

export interface Start {
  /** The first row that belongs to the table; those above it are titles. */
  row: number;
  header: 'yes' | 'no' | 'doubtful';
}

export const MOST_TITLE_ROWS = 20;

const countFilled = ({ cells }: Row): number => cells.filter((cell) => cell !== EMPTY).length;

/** Numbers, dates, e-mail addresses and web addresses are data wherever they stand. */
const isData = (text: string): boolean =>
  /^[-+]?[.,]?\d[\d\s.,:/TZeE+-]*$|^[^\s@]+@[^\s@]+\.\w+$|^https?:/.test(text.slice(0, 200));

const isQuestion = (text: string): boolean => /\w\?$/.test(text);

/** Names do not come again as data, unless the whole header does. */
function recurs(rows: Row[], row: number, column: number, inAnyColumn: boolean): boolean {
  const { cells } = rows[row];
  const holds = (other: Cell[]): boolean =>
    inAnyColumn ? other.includes(cells[column]) : other[column] === cells[column];
  const isCopy = (other: Cell[]): boolean => other.every((cell, at) => cell === cells[at]);
  return cells[column] !== EMPTY && rows.slice(row + 1).some((other) => holds(other.cells) && !isCopy(other.cells));
}

interface Search {
  /** The first row that is too full to be a title. */
  firstFull: number;
  fewestFilled: number;
  tried: number;
}

/** The row near the top with the most of the names that we know, or -1. */
function rowWithKnownNames(
  rows: Row[],
  texts: string[][],
  { firstFull, fewestFilled, tried }: Search,
  recipe: Recipe,
): number {
  const chosen = [recipe.id, recipe.source, recipe.target, ...chosenTraits(recipe)];
  const isKnown = (name: string): boolean => isHeaderWord(name) || chosen.some((other) => sameName(other, name));
  const scores = texts.slice(0, tried).map((names, row) => {
    // Lists of friends run far past a header of two names.
    const headsLists = countFilled(rows[row]) === 2 && isKnown(names[0]) && means(names[1] ?? '', 'friends');
    if ((countFilled(rows[row]) < fewestFilled && !headsLists) || (row !== firstFull && names.some(isData))) return 0;
    const known = names.filter((name, column) => isKnown(name) && !recurs(rows, row, column, false));
    // Ids such as "n1" and "user2" look like names, but the next row then has their shape.
    const looksLikeNext = (name: string): boolean => /\d/.test(name) && hasPatternOf(name, texts[row + 1] ?? []);
    const count = known.filter((name) => !looksLikeNext(name)).length;
    // Details of an export may read "Source, CRM"; the header then follows an empty line.
    const followsGap = row > 0 && rows[row].line > rows[row - 1].line + 1;
    return count > 0 && followsGap ? count + 0.5 : count;
  });
  const best = Math.max(...scores);
  return best > 0 ? scores.indexOf(best) : -1;
}

const hasPatternOf = (text: string, others: string[]): boolean =>
  others.some((other) => other.replaceAll(/\d+/g, '0') === text.replaceAll(/\d+/g, '0'));

/** Finds where a table starts among its first rows, and whether it starts with a header. */
export function findStart(rows: Row[], cells: Cells, recipe: Recipe, startsAtOnce: boolean): Start {
  const filled = rows.map(countFilled);
  const typical = filled.toSorted((a, b) => a - b)[filled.length >> 1];
  const texts = rows.slice(0, 2 * MOST_TITLE_ROWS).map((row) => row.cells.map((cell) => cells.text(cell)));
  const candidates = texts.slice(0, startsAtOnce ? 1 : MOST_TITLE_ROWS);
  const fewestFilled = Math.min(Math.max(...filled), Math.max(2, Math.ceil(typical / 2)));
  const recursAnywhere = (row: number): boolean => texts[row].some((_, column) => recurs(rows, row, column, true));
  const isTitle = (names: string[], row: number): boolean =>
    !isData(names[0]) && (filled[row] < fewestFilled || (filled[row] <= 2 && names[0].endsWith(':')));
  const firstFull = Math.max(
    0,
    candidates.findIndex((names, row) => !isTitle(names, row)),
  );

  const known = rowWithKnownNames(rows, texts, { firstFull, fewestFilled, tried: candidates.length }, recipe);
  if (known !== -1) return { row: known, header: 'yes' };

  const names = texts[firstFull];
  // pandas numbers the columns that have no name.
  if (names.length > 2 && names.every((name, at) => name === (at === 0 ? '' : String(at - 1)))) {
    return { row: firstFull, header: 'yes' };
  }
  // A title may fill as many cells as the header, but only the header stands right over numbers or dates.
  const weights = new Weights(cells);
  const isGap = (cell: Cell | undefined): boolean => cell === undefined || cell === EMPTY || weights.deniesLink(cell);
  const topsData = (row: number, column: number): boolean =>
    !isGap(rows[row].cells[column]) &&
    isData(texts[row + 1]?.[column] ?? '') &&
    texts.every((next, at) => at <= row || isData(next[column] ?? '') || isGap(rows[at].cells[column]));
  const isHeader = (row: number): boolean =>
    !texts[row].some(isData) && texts[row].some((_, column) => topsData(row, column));
  for (let row = firstFull; row < Math.min(candidates.length, firstFull + 5); row++) {
    if (filled[row] >= fewestFilled && isHeader(row) && (row === firstFull || !recursAnywhere(row)))
      return { row, header: 'yes' };
    if (recursAnywhere(row)) break;
  }

  const below = texts.slice(firstFull + 1);
  const isRow =
    names.some(isData) ||
    recursAnywhere(firstFull) ||
    (/\d/.test(names[0]) && below.some((next) => hasPatternOf(names[0], next)));
  if (isRow) {
    // With no header above them, short rows may be people without a link or a value.
    return { row: candidates.findIndex((_, row) => row === firstFull || recursAnywhere(row)), header: 'no' };
  }
  const next = firstFull + 1;
  const standsApart = rows[next]?.line > rows[firstFull].line + 1 && rows[next + 1]?.line === rows[next].line + 1;
  const isUnlike = (name: string, column: number): boolean =>
    below.length > 10 && below.slice(1).every((other) => shapeOf(other[column] ?? '') !== shapeOf(name));
  const mayBeHeader =
    next < candidates.length && filled[next] >= typical && !texts[next].some(isData) && !recursAnywhere(next);
  const isUnderTitle = mayBeHeader && (standsApart || texts[next].every(isUnlike));
  return { row: isUnderTitle ? next : firstFull, header: 'doubtful' };
}

/** Under the header, survey tools repeat each question in words, and Qualtrics adds a row of its own codes. */
export function countSubheaders(body: Row[], cells: Cells): number {
  const texts = body.slice(0, 2 * MOST_TITLE_ROWS).map((row) => row.cells.map((cell) => cells.text(cell)));
  const topsData = texts.slice(2).every(([first]) => isData(first));
  const isSubheader = (names: string[], row: number): boolean =>
    countFilled(body[row]) > 1 &&
    !names.some((name, column) => isData(name) || recurs(body, row, column, false)) &&
    (topsData
      ? names.some((name) => /\s|^\{/.test(name))
      : names.every((name) => /\s/.test(name)) && names.some(isQuestion));
  if (texts.length < 10 || !isSubheader(texts[0], 0)) return 0;
  return texts[1][0].startsWith('{"ImportId"') ? 2 : 1;
}

const FEWEST_COUNTED = 10;

/** Programs often write the numbers of people and of links above a list of links, where they look like one more. */
export function refuseCountLine(table: Table): void {
  const { header, unfolded, choice, columns, rows } = table;
  if (header || unfolded || choice.asWritten || choice.startRow !== undefined) return;
  if (rows <= FEWEST_COUNTED || columns.length < 2) return;
  const [people, links] = table.row(0);
  const isPerson = (cell: Cell, row: number): boolean => row === 0 || (cell >= 0 && cell <= people);
  if (links !== rows - 1 || !columns.slice(0, 2).every(({ cells }) => cells.view().every(isPerson))) return;
  const line = table.lineOf(0);
  throw faultAt(
    table.name,
    line,
    `this looks like a count of the people and the links, not a link. Start the table on line ${line + 1} to leave it out, or on line ${line} to keep it (--table ${table.name}:startRow=${line + 1}).`,
  );
}
