import { accessSync, constants, statSync, type Stats } from 'node:fs';
import { dirname, resolve, sep } from 'node:path';
import { InputError } from '../../shared/input-error.ts';
import { explain } from '../system/faults.ts';
import { saveFile } from '../system/save-file.ts';
import { writeStandardOutput } from './terminal.ts';

export const STANDARD_OUTPUT = '-';

const statOf = (path: string): Stats | undefined => statSync(path, { throwIfNoEntry: false });

/** Refuses, before any long work, what could not or must not be written. No flag lets an input be replaced. */
export function checkOutputs(
  outputs: (string | undefined)[],
  { inputs, force }: { inputs: (string | undefined)[]; force?: boolean },
): void {
  const read = inputs.flatMap((path) => (path === undefined ? [] : (statOf(path) ?? [])));
  const named = outputs.filter((path) => path !== undefined);
  for (const [index, path] of named.entries()) {
    if (named.findIndex((other) => resolve(other) === resolve(path)) < index) {
      throw new InputError(`Two outputs would both go to ${path}. Give each a name of its own.`);
    }
    if (path === STANDARD_OUTPUT) continue;
    const found = statOf(path);
    if (found?.isDirectory()) throw explain({ code: 'EISDIR' }, path);
    if (found && !found.isFile()) continue;
    if (found && read.some(({ dev, ino }) => dev === found.dev && ino === found.ino)) {
      throw new InputError(`${path} is one of this command's inputs. Write to another file.`);
    }
    // An import passes over pages and audits, but may read any other file of a folder.
    const isInInput = inputs.some((input) => input !== undefined && resolve(path).startsWith(resolve(input) + sep));
    if (isInInput && !/\.(?:html|pdf|penumbra)$/i.test(path)) {
      throw new InputError(`${path} is inside a folder that this command reads. Write it elsewhere.`);
    }
    if (found && !force)
      throw new InputError(`${path} already exists. Choose another name, or add --force to replace it.`);
    accessSync(dirname(path), constants.W_OK);
  }
}

export async function writeOutput(path: string, content: string): Promise<void> {
  if (path === STANDARD_OUTPUT) writeStandardOutput(content);
  else await saveFile(path, content);
}
