import { Option, type Command } from 'commander';
import { ENGINES, EXPERIMENTS, METHODS, QUICK, runSettingsSchema, type RunSettings } from '../../shared/settings.ts';
import { fromOptions, list, number, numbers, wholeNumber } from './option-values.ts';

/** Besides these, each option is the field of that name in the run's settings. */
export interface RunOptions {
  quick?: boolean;
  threads?: number;
  /** Undefined unless given, so that a stopped run can resume with its own bins. */
  bins?: number;
}

export const threadsOption = (): Option =>
  new Option('--threads <n>', 'default: every core, within free memory').argParser(wholeNumber(1, 1024));

export function addRunOptions(command: Command): Command {
  const defaults = runSettingsSchema.parse({});
  const usually = (key: keyof RunSettings): string => `(default: ${defaults[key]})`;
  return command
    .optionsGroup('Run:')
    .option('--attribute <column>', 'the column to test, or "orientation" (default: the one the import proposes)')
    .option('--experiments <names>', `any of ${EXPERIMENTS.join(', ')} ${usually('experiments')}`, list)
    .option('--methods <names>', `any of ${METHODS.join(', ')} ${usually('methods')}`, list)
    .option('--quick', 'fewer levels, repeats and samples than the papers used')
    .option('--positive <classes>', 'the positive side of the hypothesis test', list)
    .option('--features <columns>', 'what is read from friends besides the attribute', list)
    .option('--own-fields', "the partial experiment also reads a person's own other fields")
    .option('--levels <shares>', 'disclosure R and network size a (default: 0.1 to 0.9)', numbers)
    .option('--sharing <shares>', `contact sharing rho ${usually('sharing')}`, numbers)
    .option('--repeats <n>', `of each level ${usually('repeats')}`, number)
    .option('--trees <n>', `in each forest ${usually('trees')}`, number)
    .option('--bins <n>', `the most that the forest cuts a feature into ${usually('bins')}`, number)
    .option('--samples <n>', `of each level of the hypothesis test ${usually('samples')}`, number)
    .option('--resamples <n>', `bootstraps and permutations ${usually('resamples')}`, number)
    .option('--seed <n>', `of all randomness ${usually('seed')}`, number)
    .addOption(new Option('--engine <name>', 'the Random Forest to use').choices(ENGINES))
    .option('--no-control', 'skip the shuffled controls; every verdict is then "unclear"')
    .option('--smallest-group <n>', `no result describes fewer people ${usually('smallestGroup')}`, number)
    .option('--contact-limits <ns>', `safeguard: contacts kept of an upload ${usually('contactLimits')}`, numbers)
    .option('--fewest-uploaders <ns>', `safeguard: uploads to keep a non-member ${usually('fewestUploaders')}`, numbers)
    .option('--hiding-shares <shares>', `safeguard: members who hide their friends ${usually('hidingShares')}`, numbers)
    .option('--label-source <source>', `stated, inferred or unknown: changes a caveat ${usually('labelSource')}`)
    .addOption(threadsOption());
}

export const readSettings = (options: RunOptions): RunSettings =>
  fromOptions(runSettingsSchema, options, options.quick ? QUICK : {});
