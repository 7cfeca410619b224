import { eachLine, wordsOf } from '../../files/text.ts';
import { listsInto } from '../grid/lists.ts';
import type { Input, Reading } from '../reading.ts';

/** Every line that was seen is like "Ada: Bo, Cy". A few such lines may be the title of a table. */
export const COLON_LISTS = /^(?:[^:,;\t"\r\n]+:(?: [^\r\n]*)?[\r\n]+){3,}[^\r\n]*$/;

/** Whether spaces also separate friends is left to the evidence, since names hold them too. */
export async function readColonLists(input: Input, reading: Reading): Promise<void> {
  const table = reading.addTable(input, 'delimited');
  table.header = false;
  const add = listsInto(table);
  function readLine(text: string, line: number): void {
    const colon = text.indexOf(':');
    if (colon === -1) return text === '' ? table.otherLines.count('blank', line) : table.skip('note', line);
    const friends = wordsOf(input.name, text.slice(colon + 1), line, /[^,;|]+/g);
    const cells = [text.slice(0, colon), ...friends].map((name) => reading.cells.of(name));
    add(cells, cells.length, line);
  }
  await eachLine(input.name, input.bytes, readLine, () => reading.wantsMore(table));
}
