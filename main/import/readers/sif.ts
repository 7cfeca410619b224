import { faultAt } from '../faults.ts';
import { eachLine, wordsOf } from '../files/text.ts';
import { namedEnds } from '../recognise/names.ts';
import { addLinks } from './graph-tables.ts';
import type { Input, Reading } from './reading.ts';

/** Cytoscape's lines of "person relation friend friend…". In a file with tabs, a name may hold spaces. */
export async function readSif(input: Input, reading: Reading): Promise<void> {
  const links = addLinks(input, reading, 'sif');
  const word = (await input.bytes.peek(1 << 16)).includes('\t') ? /[^\t]+/g : /\S+/g;
  const cellOf = (text: string): number => reading.cells.of(text);

  function readLine(text: string, line: number): void {
    const words = wordsOf(input.name, text, line, word);
    if (words.length === 0) return;
    if (/^#(?:\s|$)/.test(text)) return links.skip('comment', line);
    if (line === 1 && namedEnds(words.map((name) => ({ name })))?.certain) return;
    if (words.length === 2) throw faultAt(input.name, line, 'a line of SIF needs a person, a relation and a friend.');
    const person = cellOf(words[0]);
    if (words.length === 1) links.add([person], 1, line);
    for (const friend of words.slice(2)) links.add([person, cellOf(friend)], 2, line);
  }
  await eachLine(input.name, input.bytes, readLine, () => reading.wantsMore(links));
}
