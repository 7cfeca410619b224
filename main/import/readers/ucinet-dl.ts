import { LIMITS } from '../../../shared/import/limits.ts';
import { faultAt, pastLimit } from '../faults.ts';
import { eachLine, unquote, wordsOf } from '../files/text.ts';
import type { Cell } from '../store/cells.ts';
import type { Table } from '../store/table.ts';
import { addLinks } from './graph-tables.ts';
import type { Input, Reading } from './reading.ts';

const WORD = /"[^"]*"?|[^\s,]+/g;
const SECTION = /\b(?:(row|col(?:umn)?|level|matrix)\s+)?(labels(?:\s+embedded)?|data)\s*:/gi;
const LAYOUTS: Partial<Record<string, string>> = { fm: 'fullmatrix', uh: 'upperhalf', lh: 'lowerhalf' };

/** Settings such as "n=5 format=edgelist1", lists of labels, and then the data. The ids are the labels, if there are any. */
class DlParser {
  links: Table | null = null;
  readonly #input: Input;
  readonly #reading: Reading;
  #settings = '';
  /** Where the words of a "labels:" section go. */
  #section: Cell[][] | null = null;
  readonly #labels: [rows: Cell[], columns: Cell[]] = [[], []];
  #size = [0, 0];
  #embedded = [false, false];
  #readRow: (words: string[]) => void = () => {};
  #isWhole = (): boolean => true;
  #line = 0;

  constructor(input: Input, reading: Reading) {
    this.#input = input;
    this.#reading = reading;
  }

  readLine(text: string, line: number): void {
    this.#line = line;
    let from = 0;
    for (const { 0: title, 1: side = '', 2: kind, index } of this.links ? [] : text.matchAll(SECTION)) {
      this.#readText(text.slice(from, index));
      from = index + title.length;
      if (/data/i.test(kind)) {
        this.#startData();
        break;
      }
      const [rows, columns] = this.#labels;
      this.#section = side === '' ? [rows, columns] : /^r/i.test(side) ? [rows] : /^c/i.test(side) ? [columns] : [];
      if (/embedded/i.test(kind)) [this.#section, this.#settings] = [null, `${this.#settings} ${title}`];
    }
    this.#readText(text.slice(from));
  }

  end(): void {
    if (!this.links) throw this.#fault('there is no "data:" line');
    if (this.#reading.complete && !this.#isWhole()) throw this.#fault('the matrix has too few values');
  }

  #readText(text: string): void {
    const words = wordsOf(this.#input.name, text, this.#line, WORD);
    if (words.length === 0) return;
    if (this.links) return this.#readRow(words);
    if (this.#section && !/=|\bembedded\b|^\s*(?:format|diagonal)\s/i.test(text)) {
      for (const labels of this.#section) for (const word of words) labels.push(this.#cellOf(word));
    } else this.#settings += ` ${text}`;
    if (this.#settings.length > LIMITS.cellBytes) this.end();
  }

  #startData(): void {
    const settings = this.#settings.toLowerCase();
    const setting = (key: string): string | undefined =>
      new RegExp(String.raw`\b${key}[\s=]+(\w+)`).exec(settings)?.[1];
    this.#size = [Number(setting('nr') ?? setting('n')), Number(setting('nc') ?? setting('n'))];
    if (!this.#size.every((count) => count > 0)) throw this.#fault('"n=" does not give the number of people');
    if (Math.max(...this.#size) > LIMITS.people)
      throw faultAt(this.#input.name, this.#line, pastLimit(LIMITS.people, 'people'));
    for (const [, side] of settings.matchAll(/(?:\b(r|c)\w+\s+)?labels?[\s=]+embedded/g)) {
      if (side !== 'c') this.#embedded[0] = true;
      if (side !== 'r') this.#embedded[1] = true;
    }

    const written = setting('format') ?? 'fullmatrix';
    const layout = LAYOUTS[written] ?? written.replace(/^el(?=\d)/, 'edgelist').replace(/^nl(?=\d)/, 'nodelist');
    const isTwoMode = this.#size[0] !== this.#size[1] || layout.endsWith('2');
    const [rows, columns] = this.#labels;
    if (!isTwoMode) this.#labels.fill(rows.length > 0 ? rows : columns, rows.length > 0 && columns.length > 0 ? 2 : 0);
    if (this.#labels.some(({ length }, side) => length > 0 && length !== this.#size[side]))
      throw this.#fault('the labels are not as many as "n=" says; put quotes around those with spaces');
    const links = (this.links = addLinks(this.#input, this.#reading, 'dl', isTwoMode));
    links.addColumn('weight');
    links.undirected = layout.endsWith('half');

    if (/^edgelist[12]?$/.test(layout))
      this.#readRow = ([from, to, weight]) => this.#readEntry(from, to ? [to] : [], weight);
    else if (/^nodelist[12]?$/.test(layout)) this.#readRow = ([from, ...friends]) => this.#readEntry(from, friends);
    else if (/^(?:full(?:matrix)?|(?:upper|lower)half)$/.test(layout))
      this.#startMatrix(layout, !/diagonal[\s=]+(?:absent|no)/.test(settings), Number(setting('nm') ?? 1));
    else throw faultAt(this.#input.name, this.#line, 'this layout of DL cannot be read. Export it as "edgelist1".');
  }

  /** "!" stands between the lists of two relations. */
  #readEntry(from: string, friends: string[], weight = '1'): void {
    if (from === '!') return;
    const idOf = (word: string, side: number): Cell =>
      this.#embedded[side] ? this.#cellOf(word) : this.#idAt(Number(word), side);
    if (friends.length === 0) this.links!.add([idOf(from, 0)], 1, this.#line);
    for (const friend of friends)
      this.links!.add([idOf(from, 0), idOf(friend, 1), this.#cellOf(weight)], 3, this.#line);
  }

  /** The values run on over any lines. Several matrices follow one another, each with its own embedded labels. */
  #startMatrix(layout: string, hasDiagonal: boolean, matrices: number): void {
    const [rows, columns] = this.#size;
    const [hasRowLabels, hasColumnLabels] = this.#embedded;
    const idAt = (number: number, side: number): Cell => this.#idAt(number, side);
    const cellOf = (word: string): Cell => this.#cellOf(word);
    const add = (from: Cell, to: Cell, word: string): void => {
      // UCINET writes 1E38 or a full stop for a missing value.
      if (Math.abs(Number(word)) > 0 && Number(word) < 1e37) this.links!.add([from, to, cellOf(word)], 3, this.#line);
      else if (Number.isNaN(Number(word)) && !/^(?:\.|na)$/i.test(word)) throw this.#fault('a value is not a number');
    };

    function* reader(): Generator<void, void, string> {
      for (let matrix = 0; matrix < matrices; matrix++) {
        const top: Cell[] = [];
        while (hasColumnLabels && top.length < columns) top.push(cellOf(yield));
        for (let row = 1; row <= rows; row++) {
          const from = hasRowLabels ? cellOf(yield) : idAt(row, 0);
          const last = layout === 'lowerhalf' ? row : columns;
          for (let column = layout === 'upperhalf' ? row : 1; column <= last; column++) {
            if (column === row && !hasDiagonal) continue;
            const word = yield;
            if (word !== '0') add(from, top[column - 1] ?? idAt(column, 1), word);
          }
        }
        if (rows === 1) return;
      }
    }

    const values = reader();
    let isDone = values.next().done;
    this.#isWhole = () => isDone === true;
    this.#readRow = (words) => {
      for (const word of words) {
        if (isDone) throw this.#fault('the matrix has too many values');
        isDone = values.next(word).done;
      }
    };
  }

  #idAt(number: number, side: number): Cell {
    if (Number.isInteger(number) && number >= 1 && number <= this.#size[side])
      return this.#labels[side][number - 1] ?? number;
    throw this.#fault(`a person must be a number from 1 to ${this.#size[side]}, unless the top says "labels embedded"`);
  }

  #cellOf(word: string): Cell {
    return this.#reading.cells.of(unquote(word));
  }

  #fault(cause: string): Error {
    return faultAt(this.#input.name, this.#line, `the DL is damaged or cut short (${cause}). Export the file again.`);
  }
}

export async function readDl(input: Input, reading: Reading): Promise<void> {
  const parser = new DlParser(input, reading);
  const goOn = (): boolean => !parser.links || reading.wantsMore(parser.links);
  await eachLine(input.name, input.bytes, (text, line) => parser.readLine(text, line), goOn);
  parser.end();
}
