import type { Answer, ReadingQuestion } from '../../../shared/import/inspection.ts';
import type { Recipe, TableChoice } from '../../../shared/import/recipe.ts';
import { InputError } from '../../../shared/input-error.ts';
import type { Table } from '../store/table.ts';

const quoted = (text: string): string => (/^[\w.:=,/-]+$/.test(text) ? text : `"${text}"`);

/** The options of the command line that make these choices. */
function optionsFor({ tables = [], ...others }: Recipe): string {
  const ofTables = tables.flatMap(({ name, ...choice }) =>
    Object.entries(choice).map(([key, value]) => `--table ${quoted(`${name}:${key}=${value}`)}`),
  );
  const ofAll = Object.entries(others).map(([key, value]) => {
    const flag = `--${key.replaceAll(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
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
