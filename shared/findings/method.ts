import { EXPERIMENT_DESCRIPTORS, methodsInUse, settingsInUse } from '../experiments.ts';
import { METHOD_DESCRIPTORS } from '../methods.ts';
import type { RunResult } from '../results/run.ts';
import { FEWEST_SCORED, MODERATE, SHUFFLES, SLIGHT, WIDEST_CONTROL, type RunSettings } from '../settings.ts';
import { positiveWords } from './hypothesis.ts';
import { FALSE_ALARM_WORDS, shuffledWords } from './judgement.ts';
import { count, list } from './numbers.ts';
import { capitalised, quoted } from './words.ts';

export const ROUNDING_NOTE =
  'Small counts are rounded by a person or two, and so are the rates made from them; verdicts use the exact ones.';

type Entry = [name: string, text: string];

/** How a run's figures were made, for a reader who has only the report. */
export function methodOf(result: RunResult): Entry[] {
  const { experiments, control, smallestGroup } = result.settings;
  const methods = methodsInUse(result.settings);
  return [
    ...[
      ...experiments.map((name) => EXPERIMENT_DESCRIPTORS[name]),
      ...methods.map((name) => METHOD_DESCRIPTORS[name]),
    ].map(({ name, description }): Entry => [name, description]),
    [
      'Control and verdict',
      control
        ? `The headline test is repeated ${SHUFFLES} times with ${shuffledWords(result)} and the links fixed. The forest is tested by kappa, and the modern method by AUC, overall and for each group. A score above its bound is a leak; the bounds are set so that luck gives an attribute that verdict ${FALSE_ALARM_WORDS}, over all that is tried. By the stronger method’s kappa, a leak is slight if its size is under ${SLIGHT}, moderate under ${MODERATE}, and otherwise strong. No leak is found if no score passes its bound and the bounds lie within ${WIDEST_CONTROL} of the shuffles’ averages. Anything else is unclear: a wider bound, under ${FEWEST_SCORED} people scored, a score that cannot vary, or one far below its control.`
        : 'The control was turned off, so this run gives no verdict.',
    ],
    [
      'Privacy',
      `No guess about an individual is stored or shown, and nobody whose value is unknown is ever guessed. Groups of fewer than ${count(smallestGroup)} people are pooled or left out, and a figure that would describe so few is merged or withheld. ${ROUNDING_NOTE}`,
    ],
  ];
}

/** The settings that bear on the experiments that were run. */
export function settingsOf({ settings, attribute, features, ownFields, hypothesis }: RunResult): Entry[] {
  const values = (numbers: number[], write: (value: number) => string): string =>
    numbers.map(write).join(', ') || 'None';
  // Unrounded, or two runs at different levels could read the same.
  const exactPercent = (share: number): string => `${Number((share * 100).toPrecision(10))}%`;
  // A ranking has no one attribute, and so no list of what was read for it.
  const read = attribute ? features : settings.features;
  const entries: Record<keyof RunSettings, Entry | null | undefined> = {
    attribute: attribute && ['Attribute', quoted(attribute.name)],
    experiments: ['Experiments', list(settings.experiments.map((name) => EXPERIMENT_DESCRIPTORS[name].name))],
    methods: ['Methods', list(settings.methods.map((name) => METHOD_DESCRIPTORS[name].name))],
    features: ['Read from friends', read ? list(read.map(quoted)) || 'Each attribute alone' : 'The default columns'],
    ownFields: ['Own other fields', settings.ownFields ? list(ownFields.map(quoted)) || 'Read' : 'Not read'],
    levels: ['Disclosure and size', values(settings.levels, exactPercent)],
    sharing: ['Sharing', values(settings.sharing, exactPercent)],
    repeats: ['Repeats', count(settings.repeats)],
    trees: ['Trees', count(settings.trees)],
    bins: ['Most bins', count(settings.bins)],
    engine: ['Forest', settings.engine === 'builtin' ? 'Penumbra’s own' : settings.engine],
    positive: attribute &&
      hypothesis && ['Set against the rest', capitalised(positiveWords(attribute, hypothesis.positive))],
    samples: ['Samples', count(settings.samples)],
    resamples: ['Resamples', count(settings.resamples)],
    contactLimits: ['Contacts kept', values(settings.contactLimits, count)],
    fewestUploaders: ['Uploaders needed', values(settings.fewestUploaders, count)],
    hidingShares: ['Members who hide', values(settings.hidingShares, exactPercent)],
    control: ['Control', settings.control ? 'On' : 'Off'],
    smallestGroup: ['Smallest group', count(settings.smallestGroup)],
    labelSource: ['Origin of the values', capitalised(settings.labelSource)],
    seed: ['Seed', String(settings.seed)],
  };
  const used: Set<string> = settingsInUse(settings);
  return Object.entries(entries).flatMap(([setting, entry]) => (entry && used.has(setting) ? [entry] : []));
}
