import { InputError } from '../../shared/input-error.ts';
import { Archive } from '../archive/archive.ts';
import { Cancelled } from '../system/faults.ts';
import { tell } from './terminal.ts';

type Variable = 'PENUMBRA_PASSPHRASE' | 'PENUMBRA_NEW_PASSPHRASE';

async function prompt(message: string, variable: Variable): Promise<string> {
  if (!process.stdin.isTTY) throw new InputError(`A passphrase is needed. Set ${variable}, or run this in a terminal.`);
  const { default: password } = await import('@inquirer/password');
  // A terminal's log would keep a passphrase that was revealed.
  const theme = { shortcuts: { toggleMask: null } };
  return password({ message, theme }, { output: process.stderr }).catch(() => Promise.reject(new Cancelled()));
}

export async function newPassphrase(variable: Variable): Promise<string> {
  const given = process.env[variable];
  if (given !== undefined) return given;
  if (process.stdin.isTTY) tell('A lost passphrase cannot be recovered, and the archive is lost with it.');
  const chosen = await prompt('New passphrase:', variable);
  if (chosen === (await prompt('The same again:', variable))) return chosen;
  throw new InputError('The two passphrases differ. Nothing was changed; try again.');
}

export async function withArchive<T>(path: string, steps: (archive: Archive) => T | Promise<T>): Promise<T> {
  const archive = await Archive.open(
    path,
    async () => process.env.PENUMBRA_PASSPHRASE ?? prompt('Passphrase:', 'PENUMBRA_PASSPHRASE'),
  );
  try {
    return await steps(archive);
  } finally {
    archive.close();
  }
}
