import { Grid } from '../grid/grid.ts';
import type { Input, Reading } from '../reading.ts';
import { fillGrid } from './delimited.ts';
import type { Dialect } from './dialect.ts';

/** The first columns of SNAP's Pokec profiles. The other fifty are free text, and go by their numbers. */
const POKEC_COLUMNS = [
  'user_id',
  'public',
  'completion_percentage',
  'gender',
  'region',
  'last_login',
  'registration',
  'age',
];

const POKEC_DIALECT: Dialect = { separator: '\t', quotes: false, backslashes: false, preamble: [] };

const TIME = String.raw`(?:\d{4}-\d\d-\d\d[^\t\r\n]*|null)`;
export const POKEC_PROFILE = new RegExp(
  String.raw`^\d+\t(?:[01]|null)\t(?:\d+|null)\t(?:[01]|null)\t[^\t\r\n]*\t${TIME}\t${TIME}\t(?:\d+|null)(?:\s|$)`,
);

export async function readPokec(input: Input, reading: Reading): Promise<void> {
  const table = reading.addTable(input, 'pokec');
  table.fixedRole = 'people';
  const grid = new Grid(table, reading);
  grid.startWithNames(POKEC_COLUMNS);
  await fillGrid(input, reading, { table, dialect: POKEC_DIALECT, grid });
}
