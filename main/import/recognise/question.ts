import type { Answer, ReadingQuestion } from '../../../shared/import/inspection.ts';
import type { Recipe, TableChoice } from '../../../shared/import/recipe.ts';
import { InputError } from '../../../shared/input-error.ts';
import { faultIn } from '../faults.ts';
import type { Cells } from '../store/cells.ts';
import type { Table, TableColumn } from '../store/table.ts';

const quoted = (text: string): string => (/^[\w.:=,/-]+$/.test(text) ? text : `"${text}"`);

/** The options of the command line that make these choices. */
function optionsFor({ tables = [], ...others }: Recipe): string {
  const ofTables = tables.flatMap(({ name, ...choice }) =>
    Object.entries(choice).map(([key, value]) => `--table ${quoted(`${name}:${key}=${value}`)}`),
  );
  const ofAll = Object.entries(others).map(([key, value]) => {
    const flag = `--${key.replaceAll(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
    if (value === false) return flag.replace('--', '--no-');
    return value === true ? flag : `${flag} ${quoted(String(value))}`;
  });
  return [...ofTables, ...ofAll].join(' ');
}

/** Stops an import until the user says how a table is to be read. The message gives each answer's options. */
export class OpenReading extends InputError {
  readonly question: ReadingQuestion;

  constructor({ name }: Table, text: string, answers: Answer[]) {
    const remedies = answers.map(({ label, choices }) => `\n  ${label}: ${optionsFor(choices)}`);
    super(`${name}: ${text}${remedies.join('')}`);
    this.question = { table: name, text: `${name}: ${text}`, answers };
  }
}

/** An answer that is a choice for one table. */
export const answerFor = (
  { name }: Table,
  label: string,
  choice: Omit<TableChoice, 'name'>,
  examples: string[] = [],
): Answer => ({ label, examples, choices: { tables: [{ name, ...choice }] } });

export const leaveOut = (table: Table): Answer => answerFor(table, 'Leave this table out', { role: 'ignored' });

/** Refuses a table that does not fit. If another has its role, leaving it out is an answer. */
export const misfit = (table: Table, tables: Table[], text: string): InputError =>
  tables.some((other) => other !== table && other.role === table.role)
    ? new OpenReading(table, text, [leaveOut(table)])
    : faultIn(table.name, text);

/** Enough to tell a time from an id, and too little to name anyone. */
export const masked = (text: string): string =>
  text.length < 3 ? text : `${text.slice(0, Math.min(3, text.length >> 1))}•••`;

/** The first rows, as a link from the first column to each of the others. */
export function examplesOf([source, ...targets]: TableColumn[], cells: Cells): string[] {
  const textAt = (column: TableColumn, row: number): string => masked(cells.text(column.cells.items[row]));
  return Array.from({ length: Math.min(3, source.cells.length) }, (_, row) => {
    const friends = targets.map((column) => textAt(column, row)).filter((text) => text !== '');
    return `${textAt(source, row)} → ${friends.slice(0, 4).join(', ')}`;
  });
}
