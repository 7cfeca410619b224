import { isHeaderWord } from '../../recognise/names.ts';
import { EMPTY, type Cell, type Cells } from '../../store/cells.ts';
import type { AddRow, Row, Table } from '../../store/table.ts';
import { Weights } from '../../store/weights.ts';
import { isTotal } from './footer.ts';

export interface MatrixShape {
  /** The labels along the top, with no corner. Null if the first row holds weights already. */
  top: Cell[] | null;
  /** Whether each row starts with a label. */
  side: boolean;
}

/** In a smaller grid with a label missing, any shape comes about by chance. */
const FEWEST_UNLABELLED = 4;
const ROWS_JUDGED = 50;

function trimmed(cells: Cell[]): Cell[] {
  return cells.slice(0, cells.findLastIndex((cell) => cell !== EMPTY) + 1);
}

const areDistinct = (cells: Cell[]): boolean => !cells.includes(EMPTY) && new Set(cells).size === cells.length;

/** R puts an X before a column's name that starts with a digit, and a dot for each space or mark in it. */
const labelKey = (text: string): string =>
  text
    .replace(/^X(?=[^\p{L}])/u, '')
    .replaceAll(/[^\p{L}\d]/gu, '.')
    .toLowerCase();

/** R's names for columns that have none. */
const arePositions = (top: Cell[], texts: Cells): boolean => top.every((cell, at) => texts.text(cell) === `V${at + 1}`);

/** R's write.table leaves the corner out. */
export function topOf([first, ...body]: Row[]): Cell[] {
  const top = trimmed(first.cells);
  const isLabel = !top.includes(top[0], 1) && body.some(({ cells }) => cells[0] === top[0]);
  const isShort = body.some(({ cells }) => trimmed(cells).length > top.length);
  return top[0] !== EMPTY && (isLabel || isShort) ? top : top.slice(1);
}

function sharesLabels(top: Cell[], side: Cell[], texts: Cells, isWhole: boolean): boolean {
  if (!areDistinct(top) || !areDistinct(side)) return false;
  if (arePositions(top, texts)) return !isWhole || top.length === side.length;
  // Columns of traits before the matrix are left to the evidence, which keeps them.
  const areNumbers = side.every((cell) => cell >= 0);
  const isTrait = (text: string): boolean => !/\d/.test(text) && (areNumbers || isHeaderWord(text));
  if (top.slice(0, 10).some((cell) => isTrait(texts.text(cell)) && !side.includes(cell))) return false;
  const keys = new Set(top.map((cell) => labelKey(texts.text(cell))));
  const shared = side.filter((cell) => keys.has(labelKey(texts.text(cell)))).length;
  if (shared < 2) return false;
  // Names cannot match by chance, so those who gave no answer may lack a row. Events 1 to 30 are not people 1 to 30.
  if (side.every((cell) => cell < 0)) return shared >= 0.5 * Math.min(top.length, side.length);
  return shared >= 0.8 * (isWhole ? Math.max(top.length, side.length) : side.length);
}

/** Full rows of weights, as many as each is long, that are mostly no link or have one value down the diagonal. */
function isSquare(rows: Cell[][], weights: Weights, isWhole: boolean): boolean {
  const size = rows[0]?.length ?? 0;
  if (size < FEWEST_UNLABELLED || (isWhole ? rows.length !== size : rows.length > size)) return false;
  const judged = rows.slice(0, ROWS_JUDGED);
  const cells = judged.flat();
  if (cells.length !== size * judged.length || !cells.every((cell) => weights.isWeight(cell))) return false;
  const denied = cells.filter((cell) => weights.deniesLink(cell)).length;
  return denied >= 0.5 * cells.length || judged.every((row, at) => row[at] === rows[0][0]);
}

/** How the rows are a grid of people by people, or null if they are not. `isWhole` says that no more rows follow. */
export function findMatrix(all: Row[], texts: Cells, isWhole: boolean): MatrixShape | null {
  const weights = new Weights(texts);
  const isNote = ({ cells: [first, ...rest] }: Row): boolean =>
    isTotal(first, texts) || (!weights.isWeight(first) && trimmed(rest).length === 0);
  const body = all.slice(1).filter((row) => !isNote(row));
  const holdsWeights = ({ cells }: Row): boolean => cells.every((cell, at) => at === 0 || weights.isWeight(cell));
  if (all.length < 3 || !body.slice(0, ROWS_JUDGED).every(holdsWeights)) return null;

  const first = trimmed(all[0].cells);
  const top = topOf(all);
  const isLabel = (cell: Cell): boolean => cell !== EMPTY && !isTotal(cell, texts);
  const labels = top.filter(isLabel);
  const side = all
    .slice(1)
    .map(({ cells }) => cells[0])
    .filter(isLabel);
  // A list of friends also has people along the top and down the side, but they fill its rows too.
  const isFull = body.length > 0 && body.every(({ cells }) => trimmed(cells).length > labels.length);
  const isMarked = ({ cells }: Row): boolean =>
    cells.every((cell, at) => at === 0 || cell === EMPTY || weights.isFlag(cell));
  const mayBeTop = first[0] === EMPTY || isFull || (first[0] < 0 && body.every(isMarked));
  if (mayBeTop && sharesLabels(labels, side, texts, isWhole)) return { top, side: true };

  // In a grid of crosses, the empty cells at the end of a row count too, written or not.
  const width = all[0].cells.length;
  const isBlankStyle = body.every((row) => isMarked(row) && row.cells.length <= width && !row.cells.includes(0, 1));
  const filled = (cells: Cell[]): Cell[] =>
    isBlankStyle ? all[0].cells.map((_, at) => ((cells[at] ?? EMPTY) === EMPTY ? 0 : cells[at])) : trimmed(cells);
  const rows = body.map(({ cells }) => filled(cells));
  if (areDistinct(first) && first.length === rows[0]?.length && isSquare(rows, weights, isWhole))
    return { top: first, side: false };
  rows.unshift(filled(all[0].cells));
  if (isSquare(rows, weights, isWhole)) return { top: null, side: false };
  const isLabelled = areDistinct(rows.map(([label]) => label));
  const rests = rows.map((row) => row.slice(1));
  return isLabelled && isSquare(rests, weights, isWhole) ? { top: null, side: true } : null;
}

/** Whom each column stands for. Null if the matrix has no labels, so that places must do. */
function peopleAlongTop(top: Cell[] | null, side: Cell[], texts: Cells): Cell[] | null {
  if (!top || arePositions(top, texts)) return side.length > 0 ? side : null;
  const own = new Set(side);
  // pandas numbers the columns from 0, whatever the ids down the side.
  if (top.length === side.length && top.every((cell, at) => cell === at) && !own.has(0)) return side;
  const byKey = new Map(side.map((cell) => [labelKey(texts.text(cell)), cell]));
  const isPrefixed = top.every((cell) => /^X\d+$/.test(texts.text(cell)));
  return top.map((cell) => {
    const text = texts.text(cell);
    return own.has(cell) ? cell : (byKey.get(labelKey(text)) ?? (isPrefixed ? texts.of(text.slice(1)) : cell));
  });
}

/** Stores a row for each link. Its ends are places until `end` puts labels for them, which takes the whole side. */
export function matrixInto(table: Table, { top, side }: MatrixShape, texts: Cells): { add: AddRow; end: () => void } {
  const [rows, columns] = ['row', 'column', 'weight'].map((name) => table.addColumn(name).cells);
  table.unfolded = true;
  const weights = new Weights(texts);
  const isPerson = top?.map((cell) => cell !== EMPTY && !isTotal(cell, texts));
  const labels: Cell[] = [];
  const from = side ? 1 : 0;
  let places = 0;

  const add: AddRow = (cells, count, line) => {
    if (isTotal(side ? cells[0] : (top?.[places] ?? EMPTY), texts)) return table.skip('totals', line);
    if (!side && !weights.isWeight(cells[0])) return table.skip('note', line);
    const owner = side ? cells[0] : places++;
    if (side) labels.push(owner);
    const before = table.rows;
    for (let at = from; at < count; at++) {
      if (cells[at] === EMPTY || weights.deniesLink(cells[at]) || (isPerson && !isPerson[at - from])) continue;
      table.add([owner, at - from, cells[at]], 3, line);
    }
    if (table.rows === before) table.add([owner], 1, line);
  };

  function end(): void {
    const isOneMode = table.layout === 'matrix';
    const people = isOneMode ? peopleAlongTop(top, labels, texts) : top;
    if (!people) return void (table.places = places);
    for (const ends of side ? [columns] : [rows, columns]) {
      for (let row = 0; row < table.rows; row++) ends.items[row] = people[ends.items[row]] ?? EMPTY;
    }
  }
  return { add, end };
}
