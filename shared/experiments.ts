import {
  adaptingMethod,
  type Batch,
  gridBatches,
  rankingBatches,
  safeguardBatches,
  shuffleRepeats,
} from './batches.ts';
import type { Finding } from './findings/finding.ts';
import { growthFinding } from './findings/growth.ts';
import { mixingFinding } from './findings/mixing.ts';
import { rankingFinding } from './findings/ranking.ts';
import { safeguardsFinding } from './findings/safeguards.ts';
import { fullFinding, partialFinding } from './findings/shadow-profiles.ts';
import { costOfBatch, METHOD_DESCRIPTORS } from './methods.ts';
import { costOfWalk, memoryFactor, type Workload } from './methods/descriptor.ts';
import type { RunResult } from './results/run.ts';
import { type Experiment, type Method, type RunSettings, SHUFFLES } from './settings.ts';

type Setting = keyof RunSettings;

interface ExperimentDescriptor {
  name: string;
  question: string;
  hint: string;
  /** For a reader who has only the report. */
  description: string;
  /** Whether it tries every usable column, and not the run's attribute. */
  triesEveryColumn: boolean;
  /** Those that can change its numbers, besides the ones that every experiment reads. */
  settings: Setting[];
  /** Those of the run's methods that it trains. */
  methods: (settings: Pick<RunSettings, 'methods'>) => Method[];
  /** Nanoseconds on one core, for one attribute. */
  cost: (workload: Workload, settings: RunSettings) => number;
  /** Null until it has a point. */
  finding: (result: RunResult) => Finding | null;
}

const costOfBatches =
  (batchesOf: (labelled: number, settings: RunSettings) => Batch[]): ExperimentDescriptor['cost'] =>
  (workload, settings) =>
    batchesOf(workload.labelled, settings).reduce((total, batch) => total + costOfBatch(batch, workload, settings), 0);

const OF_TRIALS: Setting[] = ['methods', 'features', 'levels', 'repeats', 'control'];

export const EXPERIMENT_DESCRIPTORS: Record<Experiment, ExperimentDescriptor> = {
  partial: {
    name: 'Private members',
    question: 'Are members who keep it private exposed?',
    hint: 'Partial shadow profiles, from their friends.',
    description:
      'Each profile is visible with a given probability, and all links stay. Each method is trained on the visible labelled people and scored on the hidden ones.',
    triesEveryColumn: false,
    settings: [...OF_TRIALS, 'ownFields'],
    methods: ({ methods }) => methods,
    cost: costOfBatches((labelled, settings) => gridBatches('partial', labelled, settings)),
    finding: (run) => (run.attribute && run.partial ? partialFinding(run, run.attribute, run.partial) : null),
  },
  full: {
    name: 'Non-members',
    question: 'Are people who never joined exposed?',
    hint: 'Full shadow profiles, from shared contacts.',
    description:
      'The first people to join are the members, and each method is trained on them. Each member then shares their contacts with a given probability. Everyone else is guessed from the sharing members who list them, and from what is known of those members. Links between non-members are never seen, and someone whom nobody shared counts as a miss.',
    triesEveryColumn: false,
    settings: [...OF_TRIALS, 'sharing'],
    methods: ({ methods }) => methods,
    cost: costOfBatches((labelled, settings) => gridBatches('full', labelled, settings)),
    finding: (run) => (run.attribute && run.full ? fullFinding(run, run.attribute, run.full) : null),
  },
  hypothesis: {
    name: 'Hypothesis',
    question: 'Does it get worse as the network grows?',
    hint: 'The growth test of the shadow profile hypothesis.',
    description:
      'The attribute is split in two. A person’s score is the share of one side among their visible labelled friends or, with no such friend, among all visible labelled people. AUC counts ties as a half. A verdict takes enough non-members on each side of the split.',
    triesEveryColumn: false,
    settings: ['positive', 'samples', 'resamples', 'control'],
    methods: () => [],
    cost(workload, { samples, resamples, control }) {
      const { people, links, labelled } = workload;
      const draws = samples + (control ? (SHUFFLES * shuffleRepeats(labelled, samples)) / 3 : 0);
      const labelledFriends = (2 * links * labelled) / people ** 2;
      const scoring = labelled * draws * (150 + 12 * labelledFriends) * Math.sqrt(memoryFactor(workload));
      return scoring + 45 * 90 * samples * resamples;
    },
    // The full experiment bears on the same question, and can answer it alone.
    finding: (run) => run.attribute && growthFinding(run, run.attribute),
  },
  mixing: {
    name: 'Mixing',
    question: 'Who is friends with whom?',
    hint: 'The mixing patterns behind a leak.',
    description:
      'For each group and distance, the share of every group among a person’s labelled neighbours is averaged over the people who have any, and set against that group’s share of all labelled people.',
    triesEveryColumn: false,
    settings: [],
    methods: () => [],
    cost: (workload) => costOfWalk(workload, { words: 1, terms: workload.classes.length, holders: workload.labelled }),
    finding: (run) => (run.attribute && run.mixing ? mixingFinding(run, run.attribute, run.mixing) : null),
  },
  safeguards: {
    name: 'Safeguards',
    question: 'What would help?',
    hint: 'The risk that is left under three safeguards.',
    description:
      'The operator is trained again on what each safeguard leaves, and tested on the same random draws as without it. What remains is judged against a control of its own, and the share removed is measured above the controls’ averages.',
    triesEveryColumn: false,
    settings: [...OF_TRIALS, 'ownFields', 'sharing', 'contactLimits', 'fewestUploaders', 'hidingShares'],
    methods: (settings) => [adaptingMethod(settings)],
    cost: costOfBatches(safeguardBatches),
    finding: (run) => (run.attribute && run.safeguards ? safeguardsFinding(run, run.attribute, run.safeguards) : null),
  },
  ranking: {
    name: 'Ranking',
    question: 'Which attribute leaks most?',
    hint: 'Every usable column, as the attribute that some members keep private.',
    description:
      'The test for private members is run for every usable column, each against a control of its own that is corrected for their number.',
    triesEveryColumn: true,
    settings: [...OF_TRIALS, 'ownFields'],
    methods: ({ methods }) => methods,
    cost: costOfBatches(rankingBatches),
    finding: (run) => (run.ranking ? rankingFinding(run, run.ranking) : null),
  },
};

/** A run that only ranks columns needs no attribute. */
export const needsAttribute = ({ experiments }: Pick<RunSettings, 'experiments'>): boolean =>
  experiments.some((name) => !EXPERIMENT_DESCRIPTORS[name].triesEveryColumn);

export const methodsInUse = (settings: Pick<RunSettings, 'experiments' | 'methods'>): Method[] =>
  settings.methods.filter((method) =>
    settings.experiments.some((name) => EXPERIMENT_DESCRIPTORS[name].methods(settings).includes(method)),
  );

/** The settings that bear on a run. The form offers these, the Method tab lists them and Compare looks at them. */
export function settingsInUse(settings: Pick<RunSettings, 'experiments' | 'methods'>): Set<Setting> {
  const ofExperiments = settings.experiments.flatMap((name) => EXPERIMENT_DESCRIPTORS[name].settings);
  const used = new Set<Setting>(['experiments', 'smallestGroup', 'labelSource', 'seed', ...ofExperiments]);
  for (const setting of methodsInUse(settings).flatMap((name) => METHOD_DESCRIPTORS[name].settings)) used.add(setting);
  return needsAttribute(settings) ? used.add('attribute') : used;
}
