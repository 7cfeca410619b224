import { faultAt, faultIn, formatCount } from '../faults.ts';
import { eachLine, wordsOf } from '../files/text.ts';
import type { Table } from '../store/table.ts';
import { addLinks } from './graph-tables.ts';
import type { Input, Reading } from './reading.ts';

const BANNER = /MatrixMarket\s+matrix\s+(coordinate|array)\s+(\w+)\s+([\w-]+)/i;

/** A banner, the size, and then an entry on each line. Rows and columns are numbered from 1. */
export async function readMatrixMarket(input: Input, reading: Reading): Promise<void> {
  const { name } = input;
  const [, storage, field, symmetry] = BANNER.exec((await input.bytes.peek(200)).toString().toLowerCase()) ?? [];
  if (!storage) throw faultAt(name, 1, 'this does not say how the matrix is stored. Export the file again.');
  const isSymmetric = symmetry !== 'general';
  /** An array lists its lower triangle only, and if it is skew-symmetric leaves out the diagonal. */
  const firstRow = (column: number): number => (isSymmetric ? column + Number(symmetry === 'skew-symmetric') : 1);
  let links: Table | undefined;
  let [rows, columns, entries, read] = [0, 0, 0, 0];
  let [row, column] = [firstRow(1), 1];

  function readSize(numbers: number[], line: number): Table {
    [rows, columns] = numbers;
    const triangle = (rows * (rows + (firstRow(0) ? -1 : 1))) / 2;
    entries = storage === 'coordinate' ? numbers[2] : isSymmetric ? triangle : rows * columns;
    if (![rows, columns, entries].every((count) => count >>> 0 === count && count < 2 ** 31))
      throw faultAt(name, line, 'this should give the size of the matrix. Export the file again.');
    const table = addLinks(input, reading, 'matrix-market', rows !== columns);
    if (field !== 'pattern') table.addColumn('weight');
    table.undirected = isSymmetric;
    table.directed = !isSymmetric && rows === columns;
    return table;
  }

  function readEntry(table: Table, words: string[], line: number): void {
    const [from, to] = storage === 'array' ? [row, column] : [Number(words[0]), Number(words[1])];
    const weight = field === 'pattern' ? '1' : words[storage === 'array' ? 0 : 2];
    if (!(from >= 1 && from <= rows && to >= 1 && to <= columns && Number.isInteger(from + to) && weight))
      throw faultAt(
        name,
        line,
        `this is not an entry of a matrix of ${rows} by ${columns}, numbered from 1. Correct it.`,
      );
    read++;
    if (++row > rows) row = firstRow(++column);
    if (Number(weight) !== 0) table.add([from, to, reading.cells.of(weight)], 3, line);
  }

  function readLine(text: string, line: number): void {
    if (text === '' || text[0] === '%') return;
    const words = wordsOf(name, text, line);
    if (links) readEntry(links, words, line);
    else links = readSize(words.map(Number), line);
  }

  await eachLine(name, input.bytes, readLine, () => !links || reading.wantsMore(links));
  if (!links || (reading.complete && read !== entries)) {
    const counts = `${formatCount(read)} entries, but says ${formatCount(entries)}`;
    throw faultIn(name, `it is damaged or cut short: it has ${counts}. Get a fresh copy.`);
  }
}
