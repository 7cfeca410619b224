import { sampleOf } from '../../store/dictionary.ts';
import { EMPTY, type Cell, type Cells } from '../../store/cells.ts';
import type { Table } from '../../store/table.ts';

export const MOST_NOTES = 20;

const TOTALS = /^(?:(?:grand |row |column )?totals?|sum|summe|gesamt|(?:in|out)?[ -]?degree):?$|^\(\d+ rows?\)$/i;
const NOTE = /^(?:[*†©]+\s|(?:sources?|notes?|quelle|anmerkung(?:en)?|fuente|fonte|notas?)\s?(?::$|:\s))/i;

export const isTotal = (cell: Cell, texts: Cells): boolean => cell < EMPTY && TOTALS.test(texts.text(cell));

const countWords = (text: string): number => text.split(/\s+/, 50).length;

/** Sets aside the totals and the notes under a table: its last rows, if they start unlike any row before. */
export function trimFooter(table: Table, texts: Cells): void {
  if (table.rows < 2) return;
  const from = Math.max(1, table.rows - MOST_NOTES);
  const leading = (row: number): Cell => table.row(row).find((cell) => cell !== EMPTY) ?? EMPTY;
  const firstCells = table.columns[0].cells.view();
  const judged = sampleOf(firstCells.subarray(0, Math.max(from, table.rows >> 1)), 1000);
  const mostWords = Math.max(...Array.from(judged, (cell) => countWords(texts.text(cell))));

  const areNumbers = judged.every((cell) => cell >= EMPTY);
  const countFilled = (row: number): number => table.row(row).filter((cell) => cell !== EMPTY).length;

  function looksLikeNote(row: number): boolean {
    const text = texts.text(leading(row));
    if (isTotal(leading(row), texts) || NOTE.test(text)) return true;
    if (countFilled(row) > 1) return false;
    const followsGap = table.lineOf(row) > table.lineOf(row - 1) + 1;
    // One more word than usual may be a middle name, unless the row also stands apart.
    if (countWords(text) > mostWords + (followsGap ? 0 : 2) || (followsGap && areNumbers)) return true;
    return countWords(text) > mostWords && /:\s|\w{4}\.$/.test(text);
  }
  const isData = (row: number): boolean =>
    leading(row) >= 0 ||
    (countFilled(row) > 1 && !looksLikeNote(row) && !areNumbers && countWords(texts.text(leading(row))) <= mostWords);
  const isNew = (row: number): boolean =>
    table.columns.every(({ cells }) => !cells.items.subarray(0, row).includes(leading(row)));

  let start = table.rows;
  for (let row = table.rows - 1; row >= from && !isData(row); row--) if (looksLikeNote(row) && isNew(row)) start = row;
  for (let row = start; row < table.rows; row++)
    table.skip(isTotal(leading(row), texts) ? 'totals' : 'note', table.lineOf(row));
  table.keepRows(start);
}
