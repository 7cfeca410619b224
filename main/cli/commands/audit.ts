import type { Command } from 'commander';
import { needsAttribute } from '../../../shared/experiments.ts';
import { auditInMemory, type AuditOrder } from '../../app/audit-in-memory.ts';
import { countAttributes } from '../../app/exports.ts';
import { addInputOptions, describeImport, inputPaths, readInput, type InputOptions } from '../input-options.ts';
import { attributeOfRun, givesNames, withNamingOptions } from '../naming-options.ts';
import { addOutputOptions, prepareOutputs, type OutputOptions } from '../output-options.ts';
import { addRunOptions, readSettings, type RunOptions } from '../run-options.ts';
import { tell, withProgress } from '../terminal.ts';

export function addAudit(program: Command): void {
  const command = program.command('audit').description('import and run in memory, and store nothing but the outputs');
  addOutputOptions(addRunOptions(addInputOptions(command))).action(audit);
}

async function audit(files: string[], options: InputOptions & RunOptions & OutputOptions): Promise<void> {
  const settings = readSettings(options);
  const { sources, recipe } = await readInput(files, options);
  const write = prepareOutputs(options, [...inputPaths(files, options), options.recipe]);
  if (settings.features?.length) recipe.keep = [...(recipe.keep ?? []), ...settings.features];

  const settingsFor: AuditOrder['settingsFor'] = async (imported, describe) => {
    if (!options.quiet) tell(describeImport(imported.ledger, imported.warnings));
    // The import knows under which name it stored the column, and proposes one if none was named.
    const attribute = imported.recipe.attribute ?? settings.attribute;
    const chosen = needsAttribute(settings) ? { ...settings, attribute } : settings;
    // A misspelt class is refused now, and not after a long run of which nothing is stored.
    if (givesNames(options)) withNamingOptions([], attributeOfRun(await describe(), chosen), options);
    return chosen;
  };
  const order: AuditOrder = { sources, recipe, settingsFor, threads: options.threads };
  const { result, version, ledger, recipe: used } = await withProgress(options, (work) => auditInMemory(order, work));
  await write({
    ledger,
    recipe: used,
    runs: [{ result, version }],
    attributesTried: countAttributes([result]),
    namings: withNamingOptions([], result.attribute, options),
  });
}
