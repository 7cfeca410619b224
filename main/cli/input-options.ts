import { resolve } from 'node:path';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { describeLedger, type Ledger } from '../../shared/import/ledger.ts';
import { DATE_ORDERS, UNKNOWN_WORDS, WORD_MEANINGS } from '../../shared/import/column-choices.ts';
import {
  DEFAULT_LARGEST_GROUP,
  LINK_MEANINGS,
  recipeSchema,
  tableChoice,
  type Recipe,
  type TableChoice,
} from '../../shared/import/recipe.ts';
import { InputError } from '../../shared/input-error.ts';
import { sameName } from '../../shared/names.ts';
import { fileSource } from '../app/chosen-files.ts';
import { readRecipe } from '../app/recipe-file.ts';
import type { Source } from '../import/source.ts';
import { withDistinctNames } from '../jobs/transfer.ts';
import { fromOptions, list, repeatable, wholeNumber } from './option-values.ts';

/** Besides these, each option is the field of that name in a recipe. */
export interface InputOptions {
  people?: string[];
  links?: string[];
  recipe?: string;
  saveRecipe?: string;
  joinOrder?: string | false;
  rename?: Pair[];
  meaning?: Pair[];
  table?: TableChoice[];
}

type Pair = [string, string];

/** Splits at the last "=". */
function pairs(text: string, earlier: Pair[] = []): Pair[] {
  const [, left, right] = /^(.+)=([^=]+)$/s.exec(text) ?? [];
  if (!left) throw new InvalidArgumentError('Join the two parts with "=".');
  return [...earlier, [left.trim(), right.trim()]];
}

const TABLE_KEYS = Object.keys(tableChoice.shape).filter((key) => key !== 'name');

/** Reads "links.csv:layout=lists". */
function tableChoices(text: string, earlier: TableChoice[] = []): TableChoice[] {
  const [, name, key, written] = new RegExp(`^(.+?):(${TABLE_KEYS.join('|')})=(.+)$`, 's').exec(text) ?? [];
  if (!name)
    throw new InvalidArgumentError(`Write TABLE:CHOICE=VALUE, where the choice is one of ${TABLE_KEYS.join(', ')}.`);
  const meant = written === 'true' ? true : written === 'false' ? false : Number(written);
  const [asText, asMeant] = [written, meant].map((value) => tableChoice.safeParse({ name, [key]: value }));
  const choice = asText.data ?? asMeant.data;
  if (!choice) throw new InvalidArgumentError(`${(Number.isNaN(meant) ? asText : asMeant).error?.issues[0].message}.`);
  return [...earlier, choice];
}

const MEANINGS: string[] = Object.values(WORD_MEANINGS).flat();

function meanings(text: string, earlier?: Pair[]): Pair[] {
  const all = pairs(text, earlier);
  if (all.every(([, means]) => MEANINGS.includes(means))) return all;
  throw new InvalidArgumentError(`A word may mean ${MEANINGS.join(', ')}.`);
}

/** Adds `--rename` and `--meaning` to what the saved recipe has. */
function columnOptions({ rename, meaning }: InputOptions, saved: Recipe): object {
  let { columns } = saved;
  for (const [name, storeAs] of rename ?? []) {
    const own = columns?.find((column) => sameName(name, column.name));
    columns = [...(columns ?? []).filter((column) => column !== own), { ...own, name, storeAs }];
  }
  const added = meaning?.map(([value, means]) => ({ value, means }));
  return { columns, meanings: added && [...(saved.meanings ?? []), ...added] };
}

export function addInputOptions(command: Command): Command {
  return command
    .argument('[files...]', "the network's files or folders; which are people and which are links is recognised")
    .optionsGroup('Input:')
    .option('--people <file>', 'a table of people', repeatable)
    .option('--links <file>', 'a table of links; may be repeated', repeatable)
    .option('--recipe <file>', 'replay saved import choices; other options override them')
    .option('--encoding <name>', 'of the text files, such as utf-8 or windows-1251, if it is recognised wrongly')
    .option('--id <column>', 'the column of the people table that the links refer to')
    .option('--source <column>', 'the column where a link starts, or the uploader')
    .option('--target <column>', 'the column where a link ends, or the contact')
    .option(
      '--table <table:choice=value>',
      `how to read one table: ${TABLE_KEYS.join(', ')}; may be repeated`,
      tableChoices,
    )
    .option('--exact-ids', 'ids that differ in capitals, "@" or spacing are different people')
    .option('--no-exact-ids', 'they are one, even where capitals tell two listed people apart')
    .option('--country <code>', 'of the phone numbers that have no country code, such as GB')
    .option(
      '--largest-group <n>',
      `of memberships: a larger group links nobody (default: ${DEFAULT_LARGEST_GROUP})`,
      wholeNumber(2, Number.MAX_SAFE_INTEGER),
    )
    .option('--keep-zero-weights', 'a row whose weight is 0, NA or FALSE is a link all the same')
    .option('--join-order <column>', 'numbers or dates that give the order of joining')
    .option('--no-join-order', 'draw the order of joining from the seed')
    .option('--latest-first', 'the lowest value of that column joined last')
    .option('--keep <columns>', 'store these columns although they look identifying', list)
    .option('--leave-out <columns>', 'do not store these columns', list)
    .option('--rename <column=name>', 'store a column under another name; may be repeated', pairs)
    .option('--missing <values>', 'replace the markers of a missing value; an empty cell is always missing', list)
    .option('--meaning <word=meaning>', `what a word for gender or interests means: ${MEANINGS.join(', ')}`, meanings)
    .addOption(new Option('--unknown-words <action>', 'what to do about other such words').choices(UNKNOWN_WORDS))
    .addOption(new Option('--link-meaning <meaning>', 'what a link is').choices(LINK_MEANINGS))
    .option('--contact-key <column>', 'the column of the people table that uploaded contacts refer to')
    .addOption(new Option('--date-order <order>', 'how to read 03/04/2001').choices(DATE_ORDERS))
    .option('--ids-below <n>', 'Friendster archive: leave out higher ids', wholeNumber(1, Number.MAX_SAFE_INTEGER))
    .option('--public-only', 'Friendster archive: leave out people with no public profile')
    .option('--save-recipe <file>', 'write every choice that the import made');
}

export const inputPaths = (files: string[], { people = [], links = [] }: InputOptions): string[] => [
  ...people,
  ...links,
  ...files,
];

export async function readInput(
  files: string[],
  options: InputOptions,
): Promise<{ sources: Source[]; recipe: Recipe }> {
  const { people = [], links = [], joinOrder } = options;
  const sources = withDistinctNames(inputPaths(files, options).map(fileSource));
  if (sources.length === 0) throw new InputError("Name the network's files, or give --people and --links.");

  const saved = options.recipe === undefined ? {} : await readRecipe({ name: options.recipe, path: options.recipe });
  const tables = new Map(saved.tables?.map((table) => [table.name, table]));
  for (const [index, { name }] of sources.slice(0, people.length + links.length).entries()) {
    tables.set(name, { ...tables.get(name), name, role: index < people.length ? 'people' : 'links' });
  }
  for (const choice of options.table ?? []) {
    // A table is known by its file's name, which users may write as a path.
    const name =
      sources.find((source) => 'path' in source && resolve(source.path) === resolve(choice.name))?.name ?? choice.name;
    if (name !== 'lists' && !sources.some((source) => name === source.name || name.startsWith(`${source.name} › `))) {
      throw new InputError(`--table names "${name}", which is none of the files. Write it as the ledger does.`);
    }
    tables.set(name, { ...tables.get(name), ...choice, name });
  }
  const chosen = { ...options, joinOrder: joinOrder === false ? null : joinOrder, tables: [...tables.values()] };
  return { sources, recipe: fromOptions(recipeSchema, { ...chosen, ...columnOptions(options, saved) }, saved) };
}

export const describeImport = (ledger: Ledger, warnings: readonly string[]): string =>
  [describeLedger(ledger), ...warnings.map((warning) => `Warning: ${warning}`)].join('\n');
