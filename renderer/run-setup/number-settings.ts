import { settingsInUse } from '../../shared/experiments.ts';
import { runSettingsSchema, type RunSettings } from '../../shared/settings.ts';
import { writePlainly, type Notation } from '../design/parsed-field.tsx';
import { exact, readPercents, readWhole, readWholes } from '../design/typed-numbers.ts';

type Numbers = number | number[];

const ONE = { read: readWhole, write: writePlainly };
const SEVERAL = { read: readWholes, write: writePlainly };
const PERCENTS = {
  read: readPercents,
  write: (shares: Numbers) => writePlainly([shares].flat().map((share) => `${exact(share * 100)}%`)),
};

export interface NumberSetting extends Required<Notation<Numbers>> {
  key: { [Key in keyof RunSettings]: RunSettings[Key] extends Numbers ? Key : never }[keyof RunSettings];
  label: string;
  hint: string;
}

const NUMBER_SETTINGS: Omit<NumberSetting, 'schema'>[] = [
  {
    key: 'levels',
    ...PERCENTS,
    label: 'Disclosure and size',
    hint: 'The share of members who show the attribute (R), and of people who have joined (a).',
    expects: 'Type up to 20 percentages above 0% and below 100%, such as 10%, 50%, 90%.',
  },
  {
    key: 'sharing',
    ...PERCENTS,
    label: 'Sharing',
    hint: 'The share of members who hand over their contacts (rho).',
    expects: 'Type up to 20 percentages above 0% and up to 100%, such as 50%, 90%.',
  },
  {
    key: 'repeats',
    ...ONE,
    label: 'Repeats',
    hint: 'Random draws at each level. More narrow the intervals.',
    expects: 'Type a whole number from 1 to 100.',
  },
  {
    key: 'trees',
    ...ONE,
    label: 'Trees',
    hint: 'The size of the forest that does the guessing.',
    expects: 'Type a whole number from 1 to 2000.',
  },
  {
    key: 'samples',
    ...ONE,
    label: 'Samples',
    hint: 'Random draws at each point of the growth test.',
    expects: 'Type a whole number from 1 to 1000.',
  },
  {
    key: 'resamples',
    ...ONE,
    label: 'Resamples',
    hint: 'Bootstraps and permutations for the growth test’s correlations.',
    expects: 'Type a whole number from 0 to 100000.',
  },
  {
    key: 'contactLimits',
    ...SEVERAL,
    label: 'Contacts kept per upload',
    hint: 'Safeguard: the operator keeps at most this many. Empty skips it.',
    expects: 'Type up to 20 whole numbers from 1, such as 1, 5, 20.',
  },
  {
    key: 'fewestUploaders',
    ...SEVERAL,
    label: 'Fewest uploaders',
    hint: 'Safeguard: non-members whom fewer members uploaded are discarded. Empty skips it.',
    expects: 'Type up to 20 whole numbers from 2, such as 2, 3, 5.',
  },
  {
    key: 'hidingShares',
    ...PERCENTS,
    label: 'Hidden friend lists',
    hint: 'Safeguard: this share of members hide their friend lists. Empty skips it.',
    expects: 'Type up to 20 percentages above 0% and below 100%, such as 25%, 50%.',
  },
  {
    key: 'smallestGroup',
    ...ONE,
    label: 'Smallest group shown',
    hint: 'Smaller groups are pooled or withheld.',
    expects: 'Type a whole number from 10 to 1000000.',
  },
  {
    key: 'seed',
    ...ONE,
    label: 'Seed',
    hint: 'The same seed gives the same results.',
    expects: 'Type a whole number from 0 to 4294967295.',
  },
];

/** Those that bear on a run. */
export const numberSettingsOf = (settings: RunSettings): NumberSetting[] =>
  NUMBER_SETTINGS.filter(({ key }) => settingsInUse(settings).has(key)).map((setting) => ({
    ...setting,
    schema: runSettingsSchema.shape[setting.key],
  }));
