import type { Command } from 'commander';
import { InputError } from '../../../shared/input-error.ts';
import { auditInMemory, type AuditOrder } from '../../app/audit-in-memory.ts';
import { readSmallFile } from '../../app/read-small-file.ts';
import { sha256Of } from '../../import/files/folder.ts';
import type { Source } from '../../import/source.ts';
import type { Receipt } from '../../report/receipt.ts';
import type { Verification } from '../../report/verify.ts';
import { explain } from '../../system/faults.ts';
import { threadsOption } from '../run-options.ts';
import { print, withProgress } from '../terminal.ts';

interface Options {
  threads?: number;
  quiet?: boolean;
}

export function addVerify(program: Command): void {
  program
    .command('verify')
    .description('rerun a receipt on the input files; exits with 1 if the files or the numbers differ')
    .argument('<receipt>')
    .argument('<files...>', "the network's files")
    .addOption(threadsOption())
    .option('--quiet', 'print no progress')
    .action(verify);
}

interface Matched {
  /** Under the names and in the order that the receipt has them, since both can change an import. */
  sources: Source[];
  missing: string[];
  extra: string[];
}

/** By content, so that a renamed file still counts as the same. */
async function matchInputs(files: string[], { ledger }: Receipt): Promise<Matched> {
  const given: { path: string; sha256: string }[] = [];
  for (const path of files) {
    const sha256 = await sha256Of(path).catch((error: unknown) => Promise.reject(explain(error, path)));
    given.push({ path, sha256 });
  }
  const [sources, missing]: [Source[], string[]] = [[], []];
  for (const { name, sha256 } of ledger.inputs) {
    const at = given.findIndex((file) => file.sha256 === sha256);
    if (at < 0) missing.push(name);
    else sources.push({ name, path: given.splice(at, 1)[0].path });
  }
  return { sources, missing, extra: given.map(({ path }) => path) };
}

async function check(path: string, files: string[], options: Options): Promise<Verification> {
  const { parseReceipt, settingsToRerun } = await import('../../report/receipt.ts');
  const { cannotRerun, inputsDiffer, verifyReceipt } = await import('../../report/verify.ts');
  const receipt = parseReceipt(await readSmallFile({ name: path, path }, 'a receipt'), path);
  const { sources, missing, extra } = await matchInputs(files, receipt);
  if (missing.length + extra.length > 0) return inputsDiffer(missing, extra);

  const settingsFor: AuditOrder['settingsFor'] = (_imported, describe) => settingsToRerun(receipt, describe);
  const order = { sources, recipe: receipt.recipe, settingsFor, threads: options.threads };
  try {
    const rerun = await withProgress(options, (work) => auditInMemory(order, work));
    return verifyReceipt(receipt, { ...rerun, result: rerun.measured });
  } catch (error) {
    if (error instanceof InputError) return cannotRerun(error.message);
    throw error;
  }
}

async function verify(path: string, files: string[], options: Options): Promise<void> {
  const { matches, text } = await check(path, files, options);
  print(text);
  if (!matches) process.exitCode = 1;
}
