import { Option, type Command } from 'commander';
import type { RunEntry } from '../../../shared/api/state.ts';
import { InputError } from '../../../shared/input-error.ts';
import { latestOfEachAttribute } from '../../../shared/report.ts';
import { readExportedRuns } from '../../app/exports.ts';
import { listRuns } from '../../archive/run-store.ts';
import { givesNames, withNamingOptions } from '../naming-options.ts';
import { list, runNumber } from '../option-values.ts';
import { addOutputOptions, prepareOutputs, type OutputOptions } from '../output-options.ts';
import { withArchive } from '../passphrase.ts';

type Options = OutputOptions & { run?: number[]; all?: boolean; out?: string };

export function addReport(program: Command): void {
  const command = program
    .command('report')
    .description("print a stored run's findings, and write its brief, report, numbers, receipt or recipe")
    .argument('<archive>')
    .option('--run <numbers>', 'one run, or several for one report (default: the latest complete run)', (text) =>
      list(text).map(runNumber),
    )
    .addOption(new Option('--all', 'the latest complete run of each attribute, in one report').conflicts('run'))
    .option('--save-recipe <file>', "write the import's recipe");
  addOutputOptions(command, '--out').action(report);
}

function chosenRuns(runs: RunEntry[], { run, all }: Options): number[] {
  if (run?.length) return run;
  const chosen = all ? latestOfEachAttribute(runs) : runs.filter(({ status }) => status === 'complete').slice(0, 1);
  return chosen.map(({ id }) => id);
}

async function report(path: string, options: Options): Promise<void> {
  const write = prepareOutputs({ ...options, report: options.out }, [path]);
  await withArchive(path, (archive) => {
    const exported = readExportedRuns(archive, chosenRuns(archive.use(listRuns), options));
    const { runs, namings } = exported;
    if (runs.length === 0)
      throw new InputError(
        `${path} holds no complete run${options.all ? ' with a verdict on an attribute' : ''}. Use \`penumbra run\` first.`,
      );
    if (runs.length > 1 && (options.json !== undefined || options.receipt !== undefined || givesNames(options)))
      throw new InputError('--json, --receipt and the options for names are for one run. Choose it with --run.');
    return write({ ...exported, namings: withNamingOptions(namings, runs[0].result.attribute, options) });
  });
}
