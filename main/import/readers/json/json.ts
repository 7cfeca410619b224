import { isRecipeText } from '../../../../shared/import/recipe-text.ts';
import { faultAt, faultIn } from '../../faults.ts';
import type { Table } from '../../store/table.ts';
import type { Input, Reading } from '../reading.ts';
import { isJsonLines, parseJson, type Drain } from './parse.ts';
import { JsonTables } from './tables.ts';
import { isObject } from './tree.ts';

const HEAD_BYTES = 1 << 20;
/** Only its name tells JSON Lines of a single line from a recipe or a file of settings. */
const LINES_NAME = /\.(?:jsonl|ndjson)$/i;

async function readTables(input: Input, reading: Reading, isLines: boolean): Promise<void> {
  const tables = new JsonTables(input, reading);
  const before = reading.tables.length;
  let drain: Drain | undefined;
  let tops = 0;
  const onLine: Drain = (value, key, line) => (drain ??= tables.rowsDrain(value, []))(value, key, line);
  const onDocument: Drain = (value, key, line) => {
    if (++tops > 1) throw faultAt(input.name, line, 'more follows the end of the JSON. Put each record on one line.');
    tables.read(value, []);
    // JSON Lines may have a single line.
    const isRecord = reading.tables.length === before && isObject(value) && value.keys.length > 1;
    const isMeant = input.name === input.source || LINES_NAME.test(input.name);
    if (isRecord && isMeant && value.values.every((field) => !isObject(field))) onLine(value, key, line);
  };
  await parseJson(input, {
    onTop: isLines ? onLine : onDocument,
    drainFor: isLines ? undefined : (path) => tables.drainFor(path),
    // Only a file that is one table can be left before its end.
    goOn: () => tables.current?.name !== input.name || reading.wantsMore(tables.current),
  });
  tables.end();
}

/** Data sets often pack lists of features or a description beside their two tables. These would pass for friends. */
function setAside(input: Input, tables: Table[], reading: Reading): void {
  const others = reading.tables.filter((table) => !fromJson.has(table));
  const unchosen = tables.filter(({ choice }) => !choice.role);
  if (others.length < 2 || unchosen.length === 0) return;
  for (const table of unchosen) table.choice.role = 'ignored';
  reading.notes.push(`${input.name} was not used, as other files hold the network. To use it, give it by itself.`);
}

const fromJson = new WeakSet<Table>();

export async function readJson(input: Input, reading: Reading): Promise<void> {
  const head = (await input.bytes.peek(HEAD_BYTES)).toString();
  const isRecipe = !LINES_NAME.test(input.name) && isRecipeText(head);
  const before = reading.tables.length;
  if (!isRecipe) await readTables(input, reading, isJsonLines(head));
  const tables = reading.tables.slice(before);
  for (const table of tables) fromJson.add(table);

  if (input.name !== input.source) {
    if (tables.length > 0) reading.afterReading.push(() => setAside(input, tables, reading));
    else reading.notes.push(`${input.name} holds no table, and was passed over.`);
  } else if (isRecipe) throw faultIn(input.name, 'this is a recipe. Load it as one, or give it with --recipe.');
  else if (tables.length === 0)
    throw faultIn(
      input.name,
      'this JSON holds no table. Give records, nodes and links, or a list of friends for each id.',
    );
}
