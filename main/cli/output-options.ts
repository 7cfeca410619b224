import type { Command } from 'commander';
import { signOffSchema } from '../../shared/report.ts';
import { namedRuns, receiptOf, recipeOf, reportOf, type ExportedRuns } from '../app/exports.ts';
import { addNamingOptions, type NamingOptions } from './naming-options.ts';
import { fromOptions } from './option-values.ts';
import { checkOutputs, STANDARD_OUTPUT, writeOutput } from './output-paths.ts';
import { print, tell } from './terminal.ts';

/** Besides these, each option is the field of that name in the report's sign-off block. */
export interface OutputOptions extends NamingOptions {
  brief?: string;
  json?: string;
  report?: string;
  receipt?: string;
  saveRecipe?: string;
  force?: boolean;
  quiet?: boolean;
}

export function addOutputOptions(command: Command, reportFlag = '--report'): Command {
  return addNamingOptions(command)
    .optionsGroup('Output:')
    .option('--brief <file>', 'write the brief, one page of HTML to hand an editor')
    .option(`${reportFlag} <file>`, 'write the report, one HTML file that is fit to publish')
    .option('--json <file>', 'write every number; "-" is standard output')
    .option('--receipt <file>', 'write the confidential receipt, which `verify` reruns')
    .option('--force', 'replace files that exist')
    .option('--quiet', 'print no progress, ledger or summary')
    .optionsGroup("The report's sign-off block:")
    .option('--case <text>', 'the case or story')
    .option('--author <text>', 'who signs')
    .option('--date <text>', 'the date of signing')
    .option('--data-source <text>', 'where the data came from')
    .option('--limits <text>', 'what the reader should bear in mind');
}

const pathsOf = ({ brief, json, report, receipt, saveRecipe }: OutputOptions): (string | undefined)[] => [
  brief,
  json,
  report,
  receipt,
  saveRecipe,
];

/** Checks the outputs now, and returns the function that writes them. */
export function prepareOutputs(
  options: OutputOptions,
  inputs: (string | undefined)[],
): (exported: ExportedRuns) => Promise<void> {
  const { brief, json, report, receipt, saveRecipe, force, quiet } = options;
  const signOff = fromOptions(signOffSchema, options);
  checkOutputs(pathsOf(options), { inputs, force });

  return async (exported) => {
    // All are made before any is written, so that a refusal leaves none.
    const files: [path: string, content: string][] = [];
    if (json !== undefined) files.push([json, `${JSON.stringify(exported.runs[0].result)}\n`]);
    if (brief !== undefined) files.push([brief, await reportOf(exported, 'brief', signOff)]);
    if (report !== undefined) files.push([report, await reportOf(exported, 'report', signOff)]);
    if (receipt !== undefined) files.push([receipt, await receiptOf(exported)]);
    if (saveRecipe !== undefined) files.push([saveRecipe, recipeOf(exported)]);
    for (const [path, content] of files) await writeOutput(path, content);
    if (quiet) return;

    const { runsText } = await import('../../shared/findings/text.ts');
    (pathsOf(options).includes(STANDARD_OUTPUT) ? tell : print)(
      runsText(namedRuns(exported), exported.attributesTried),
    );
    for (const [path] of files) if (path !== STANDARD_OUTPUT) tell(`Wrote ${path}`);
  };
}
