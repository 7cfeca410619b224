import { wholeLines } from '../../files/text.ts';
import { EMPTY, type Cell } from '../../store/cells.ts';
import type { Table } from '../../store/table.ts';
import { Grid } from '../grid/grid.ts';
import type { Input, List, Reading } from '../reading.ts';
import { detectDialect, splitLine, type Dialect } from './dialect.ts';
import { Tokeniser } from './tokeniser.ts';

const headOf = async ({ bytes }: Input): Promise<string> => (await bytes.peek(1 << 16)).toString();

export async function readDelimited(input: Input, reading: Reading): Promise<void> {
  const dialect = detectDialect(await headOf(input));
  const table = reading.addTable(input, 'delimited');
  table.semicolons = dialect.separator === ';';

  // SNAP and NumPy write the column names as the last comment.
  const lastComment = dialect.preamble.findLast((line) => /^\s*[#%]/.test(line))?.replace(/^\s*[#%]+ */, '');
  const commentNames = lastComment === undefined ? [] : splitLine(lastComment, dialect.separator);
  await fillGrid(input, reading, { table, dialect, grid: new Grid(table, reading, commentNames) });
}

export async function fillGrid(
  input: Input,
  reading: Reading,
  { table, dialect, grid }: { table: Table; dialect: Dialect; grid: Grid },
): Promise<void> {
  grid.unseen = { above: 'title', within: 'continued' };
  const tokeniser = new Tokeniser(table.name, dialect, reading.cells, grid);
  for await (const block of wholeLines(input.name, input.bytes)) {
    if (!reading.wantsMore(table)) return grid.end();
    tokeniser.write(block);
  }
  tokeniser.end();
  grid.end();
}

/** In a list, a space belongs to a name or a phone number. */
export async function readDelimitedList(input: Input, reading: Reading): Promise<List> {
  const rows: Cell[][] = [];
  const tokeniser = new Tokeniser(input.name, detectDialect(await headOf(input), { spaces: false }), reading.cells, {
    add(cells, count) {
      const row = cells.slice(0, count);
      if (row.some((cell) => cell !== EMPTY)) rows.push(row);
    },
    comment: () => {},
    wantsText: () => true,
  });
  for await (const block of wholeLines(input.name, input.bytes)) tokeniser.write(block);
  tokeniser.end();
  return { names: null, rows };
}
