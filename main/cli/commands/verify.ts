import type { Command } from 'commander';
import { auditInMemory } from '../../app/audit-in-memory.ts';
import { fileSource } from '../../app/chosen-files.ts';
import { readSmallFile } from '../../app/read-small-file.ts';
import { sha256Of } from '../../import/files/folder.ts';
import type { Source } from '../../import/source.ts';
import type { Receipt } from '../../report/receipt.ts';
import { explain } from '../../system/faults.ts';
import { threadsOption } from '../run-options.ts';
import { print, withProgress } from '../terminal.ts';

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

/** The files under the names and in the order that the receipt has them, since both can change an import. */
async function asRecorded(files: string[], { ledger }: Receipt): Promise<Source[]> {
  const given: { path: string; sha256: string }[] = [];
  for (const path of files) {
    const sha256 = await sha256Of(path).catch((error: unknown) => Promise.reject(explain(error, path)));
    given.push({ path, sha256 });
  }
  const recorded = ledger.inputs.flatMap(({ name, sha256 }) => {
    const at = given.findIndex((file) => file.sha256 === sha256);
    return at < 0 ? [] : { name, path: given.splice(at, 1)[0].path };
  });
  return [...recorded, ...given.map(({ path }) => fileSource(path))];
}

async function verify(path: string, files: string[], options: { threads?: number; quiet?: boolean }): Promise<void> {
  const { parseReceipt } = await import('../../report/receipt.ts');
  const { verifyReceipt } = await import('../../report/verify.ts');
  const receipt = parseReceipt(await readSmallFile({ name: path, path }, 'a receipt'), path);

  const order = {
    sources: await asRecorded(files, receipt),
    recipe: receipt.recipe,
    settingsFor: () => receipt.settings,
    threads: options.threads,
  };
  const { matches, text } = verifyReceipt(receipt, await withProgress(options, (work) => auditInMemory(order, work)));
  print(text);
  if (!matches) process.exitCode = 1;
}
