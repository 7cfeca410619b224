import { readFile, stat } from 'node:fs/promises';
import { InputError } from '../../shared/input-error.ts';
import type { Source } from '../import/source.ts';
import { explain } from '../system/faults.ts';

const MOST_BYTES = 100_000_000;

/** `what` it should be, such as "a recipe", goes into the refusal of a file that is far too large. */
export async function readSmallFile(source: Source, what: string, mostBytes = MOST_BYTES): Promise<string> {
  try {
    const size = 'path' in source ? (await stat(source.path)).size : source.bytes.length;
    if (size > mostBytes) throw new InputError(`${source.name} is too large to be ${what}. Choose another file.`);
    return new TextDecoder().decode('path' in source ? await readFile(source.path) : source.bytes);
  } catch (error) {
    throw explain(error, source.name);
  }
}
