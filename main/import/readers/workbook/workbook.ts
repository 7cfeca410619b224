import { faultIn } from '../../faults.ts';
import { Grid } from '../grid/grid.ts';
import type { Input, Reading } from '../reading.ts';
import { Parts } from './parts.ts';
import { readSheet } from './read-sheet.ts';
import type { Sheet } from './sheet.ts';
import { readDateStyles, readSharedTexts, Values } from './values.ts';

/** NodeXL's other sheets hold groups and statistics. */
const NODEXL_SHEETS = ['Edges', 'Vertices'];

/** Streams each sheet into cells. The xlsx libraries hold a whole workbook as text, and take twice as long. */
export async function readWorkbook(input: Input, reading: Reading): Promise<void> {
  const parts = new Parts(input);
  const { worksheets, sharedTexts, styles, countsFrom1904 } = await parts.list();
  const values = new Values(reading.cells, {
    sharedTexts: sharedTexts ? await readSharedTexts(parts.openToHold(sharedTexts)) : [],
    dateStyles: styles ? await readDateStyles(parts.openToHold(styles)) : [],
    countsFrom1904,
  });

  const filled: [name: string, Sheet][] = [];
  for (const { name, path } of worksheets) {
    const sheet = await readSheet(parts.open(path), values);
    if (sheet.width > 0) filled.push([name, sheet]);
  }
  if (filled.length === 0) throw faultIn(input.name, 'every sheet is empty. Export it again.');
  const isNodeXl = filled.length > 2 && NODEXL_SHEETS.every((wanted) => worksheets.some(({ name }) => name === wanted));

  for (const [name, sheet] of filled) {
    const table = reading.addTable(input, 'xlsx', filled.length > 1 ? name : undefined);
    if (isNodeXl && !NODEXL_SHEETS.includes(name)) table.choice.role ??= 'ignored';
    const grid = new Grid(table, reading);
    sheet.pourInto(grid);
    grid.end();
  }
}
