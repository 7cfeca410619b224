import type { LineKind } from '../../../../shared/import/ledger.ts';
import type { Recipe } from '../../../../shared/import/recipe.ts';
import { faultAt, faultIn } from '../../faults.ts';
import { isHeaderWord, means, namedEnds, sameName } from '../../recognise/names.ts';
import { EMPTY, type Cell } from '../../store/cells.ts';
import type { AddRow, Row, Table } from '../../store/table.ts';
import type { RowSink } from '../delimited/tokeniser.ts';
import type { Reading } from '../reading.ts';
import { MOST_NOTES, trimFooter } from './footer.ts';
import { countSubheaders, findStart, MOST_TITLE_ROWS, refuseCountLine } from './header.ts';
import { isRagged, listsInto } from './lists.ts';
import { findMatrix, matrixInto, topOf, type MatrixShape } from './matrix.ts';

const HEAD_ROWS = 1000;

/**
 * Turns the rows of a text file or a sheet into a table. It holds back the first rows until their shape is clear, and
 * decides only what that shape proves. The rest is left to the evidence of the other tables.
 */
export class Grid implements RowSink {
  /** What the lines are that the reader hands no row for. */
  unseen: { above: LineKind; within: LineKind } = { above: 'blank', within: 'blank' };
  readonly #table: Table;
  readonly #reading: Reading;
  readonly #commentNames: string[];
  readonly #head: Row[] = [];
  #line = 0;
  #addRow: AddRow | null = null;
  #endMatrix: (() => void) | null = null;
  /** The first row with more cells than the header. It is a fault unless it turns out to be a note. */
  #tooWide: { row: number; fault: Error } | null = null;

  constructor(table: Table, reading: Reading, commentNames: string[] = []) {
    this.#table = table;
    this.#reading = reading;
    this.#commentNames = commentNames.map((name) => name.trim());
  }

  /** For a format whose columns are known, and which has no header. */
  startWithNames(names: string[]): void {
    this.#table.header = false;
    this.#startColumns(names, 1);
  }

  add(cells: Cell[], count: number, line: number): void {
    this.#reach(line);
    let first = 0;
    while (first < count && cells[first] === EMPTY) first++;
    if (first === count) this.#table.otherLines.count('blank', line);
    else if (line < (this.#table.choice.startRow ?? 0)) this.#table.otherLines.count('title', line);
    else if (this.#addRow) this.#addRow(cells, count, line);
    else if (this.#head.push({ cells: cells.slice(0, count), line }) === HEAD_ROWS) this.#start();
  }

  comment(line: number): void {
    this.#reach(line);
    this.#table.skip('comment', line);
  }

  wantsText(column: number): boolean {
    const { columns } = this.#table;
    return column >= columns.length || !columns[column].givenUp;
  }

  end(): void {
    const table = this.#table;
    const { startRow = 0 } = table.choice;
    if (!this.#addRow && this.#head.length > 0) this.#start();
    if (!this.#addRow && startRow > 1)
      throw faultIn(table.name, `it has no row from line ${startRow} on. Choose an earlier start.`);
    this.#endMatrix?.();
    trimFooter(table, this.#reading.cells);
    if (this.#tooWide && this.#tooWide.row < table.rows) throw this.#tooWide.fault;
    refuseCountLine(table);
    table.columns = table.columns.filter(
      ({ unnamed, cells }) => !unnamed || cells.view().some((cell) => cell !== EMPTY),
    );
  }

  #reach(line: number): void {
    const missed = line - this.#line - 1;
    if (missed > 0)
      this.#table.otherLines.count(this.unseen[this.#line === 0 ? 'above' : 'within'], this.#line + 1, missed);
    this.#line = line;
  }

  /** The row on which a matrix starts, and its shape. */
  #findMatrix(usualRow: number): [number, MatrixShape] | null {
    const head = this.#head;
    const { role, layout, startRow } = this.#table.choice;
    if (role === 'people' || (layout && !layout.endsWith('matrix'))) return null;
    if (!layout && head.every(({ cells }) => cells.length < 3)) return null;
    const rowsTried = layout === 'membership-matrix' ? 0 : startRow ? 1 : Math.min(head.length, MOST_TITLE_ROWS);
    for (let row = 0; row < rowsTried; row++) {
      const shape = findMatrix(head.slice(row), this.#reading.cells, head.length < HEAD_ROWS);
      if (shape) return [row, shape];
      if (row >= usualRow && head[row].cells.filter((cell) => cell !== EMPTY).length > 2) break;
    }
    return layout ? [usualRow, { top: topOf(head.slice(usualRow)), side: true }] : null;
  }

  #start(): void {
    const table = this.#table;
    const { choice } = table;
    const { cells: texts } = this.#reading;
    const start = findStart(this.#head, texts, this.#reading.recipe, choice.startRow !== undefined);
    const matrix = this.#findMatrix(start.row);
    const hasHeader = choice.header ?? start.header === 'yes';
    const below = this.#head.slice(start.row + (hasHeader ? 1 : 0));
    const overflows = !hasHeader || below.some(({ cells }) => cells.length > this.#head[start.row].cells.length + 1);
    const mayBeLists = !matrix && choice.role !== 'people' && overflows && choice.source === undefined;
    const isLists = mayBeLists && (choice.layout ? choice.layout === 'lists' : isRagged(below, texts));
    table.header = matrix ? matrix[1].top !== null : isLists ? hasHeader : (choice.header ?? start.header !== 'no');

    // In lists, a short first row is a person with no friends.
    const first = matrix?.[0] ?? (isLists && !hasHeader ? 0 : start.row);
    const top = this.#head[first];
    const body = this.#head.slice(first + (table.header ? 1 : 0));
    table.startRow = top.line;
    table.titles = this.#head.slice(0, first);
    table.headerRow = table.header ? top : null;

    if (matrix) {
      table.layout = choice.layout ?? 'matrix';
      ({ add: this.#addRow, end: this.#endMatrix } = matrixInto(table, matrix[1], texts));
    } else if (isLists) this.#addRow = listsInto(table);
    else if (table.header) {
      table.headerInDoubt = start.header === 'doubtful' && choice.header === undefined;
      const subheaders = body.splice(0, choice.asWritten ? 0 : countSubheaders(body, texts));
      for (const { line } of subheaders) table.skip('repeated-header', line);
      this.#startColumns(this.#readHeader(top, body), top.line);
    } else {
      const width = Math.max(...body.map(({ cells }) => cells.length));
      const named = this.#commentNames.length === width && this.#commentNames.some(isHeaderWord);
      this.#startColumns(named ? this.#commentNames : Array<string>(width).fill(''), top.line);
    }
    for (const { cells, line } of body) this.#addRow!(cells, cells.length, line);
  }

  #readHeader({ cells }: Row, body: Row[]): string[] {
    const names = cells.map((cell) => this.#reading.cells.text(cell).replaceAll(/\s+/g, ' ').trim().slice(0, 200));
    // R's write.table gives the row names no place in the header.
    const isShifted =
      body.length > 1 &&
      body.every((row, at) => row.cells.length === cells.length + 1 && row.cells[0] > at) &&
      body.some((row) => row.cells.at(-1) !== EMPTY);
    return isShifted ? ['', ...names] : names.map((name) => name.replace(/^(?:#|Unnamed: \d+)$/, ''));
  }

  #startColumns(names: string[], headerLine: number): void {
    const table = this.#table;
    table.addColumns(names, headerLine);
    markDispensable(table, this.#reading.recipe);
    const header = table.headerRow?.cells ?? [];
    const isHeader = (cells: Cell[]): boolean => header.every((cell, at) => cell === cells[at]);
    const firstName = header[0] ?? NaN;
    const wordsAt = (...words: string[]): Set<Cell> =>
      this.#reading.cells.ofWords(...(table.choice.asWritten ? [] : words));
    const [headings, subtotals] = [wordsAt('id', 'source', 'from'), wordsAt('subtotal', 'sub-total', 'zwischensumme')];
    let lastLine = headerLine;
    this.#addRow = (cells, count, line) => {
      const followsGap = line > lastLine + 1 && table.rows > 0;
      lastLine = line;
      const isText = cells[0] < EMPTY;
      if (isText && subtotals.has(cells[0])) return table.skip('totals', line);
      if ((followsGap || (isText && headings.has(cells[0]))) && !isHeader(cells))
        this.#refuseSecondTable(cells.slice(0, count), line);
      if (count > table.columns.length || this.#tooWide) this.#widen(cells, count, line);
      if (cells[0] === firstName && isHeader(cells)) table.skip('repeated-header', line);
      else table.add(cells, count, line);
    };
  }

  #refuseSecondTable(cells: Cell[], line: number): void {
    if (cells.length < 2 || cells[0] >= 0 || this.#table.choice.asWritten) return;
    const names = cells.slice(0, 2).map((cell) => this.#reading.cells.text(cell));
    if (!names.every((name) => !/\d/.test(name) && means(name, 'id', 'source', 'target', 'gender', 'age'))) return;
    throw faultAt(this.#table.name, line, 'another table starts here. Save each table as a file or sheet of its own.');
  }

  #widen(cells: Cell[], count: number, line: number): void {
    const table = this.#table;
    if (this.#tooWide && table.rows > this.#tooWide.row + MOST_NOTES) throw this.#tooWide.fault;
    while (count > table.columns.length && cells[count - 1] === EMPTY) count--;
    if (!table.header) {
      while (count > table.columns.length)
        Object.assign(table.addColumn('', line), { unnamed: true, dispensable: true });
    } else if (count > table.columns.length) {
      const cause = `this row has ${count} cells, but the header has ${table.columns.length}.`;
      const remedy = 'Put quotes around values that contain the separator, or name every column.';
      this.#tooWide ??= { row: table.rows, fault: faultAt(table.name, line, `${cause} ${remedy}`) };
    }
  }
}

/** Ids, keys, dates and whatever the recipe names are worth their memory however many values they have. */
function markDispensable(table: Table, recipe: Recipe): void {
  const { id, source, target, contactKey, joinOrder, attribute, weight, keep = [], columns = [] } = recipe;
  const chosen = [id, source, target, contactKey, joinOrder, attribute, weight?.column, ...keep];
  chosen.push(table.choice.source, table.choice.target, ...columns.map(({ name }) => name));
  const isLinks = namedEnds(table.columns)?.certain;
  for (const [at, column] of table.columns.entries()) {
    const isUseful =
      table.choice.layout === 'lists' ||
      means(column.name, 'source', 'target', 'friends', 'weight') ||
      (isLinks
        ? means(column.name, 'id', 'contactKey')
        : at < 2 || means(column.name, 'id', 'handle', 'contactKey', 'joined', 'birth'));
    column.dispensable = !isUseful && !chosen.some((name) => sameName(name, column.name));
  }
}
