import { z } from 'zod';

export const EXPERIMENTS = ['partial', 'full', 'hypothesis', 'mixing', 'safeguards', 'ranking'] as const;
export type Experiment = (typeof EXPERIMENTS)[number];

/** From the weakest operator to the strongest. */
export const METHODS = ['forest', 'modern'] as const;
export type Method = (typeof METHODS)[number];

export const ENGINES = ['builtin', 'ml-random-forest'] as const;
export type Engine = (typeof ENGINES)[number];

/** No result describes fewer people than this. Users may raise it. */
export const SMALLEST_GROUP = 10;
export const MOST_CLASSES = 64;
export const MOST_LEVELS = 20;
export const FEWEST_LABELLED = 30;
/** The forest keeps a feature's value in one byte. */
export const MOST_BINS = 256;

export const TENTHS: number[] = [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9];

/** Where each experiment's verdict is taken; a run without these levels uses its nearest. */
export const HEADLINE = { disclosure: 0.5, size: 0.6, sharing: 0.9 } as const;

export const SHUFFLES = 10;

/** How often chance alone may give an attribute the verdict `leak`, over all that is tried. */
export const FALSE_ALARMS = 0.01;
/** No verdict rests on fewer people scored, or reached. */
export const FEWEST_SCORED = 50;
/** A leak is slight under the first size, moderate under the second, and otherwise strong. */
export const SLIGHT = 0.1;
export const MODERATE = 0.3;
/** A control whose bound lies farther than this above its mean, in kappa or AUC, could hide a leak. */
export const WIDEST_CONTROL = 0.1;

/** The surest flags are this share of a class's size. */
export const SUREST_SHARE = 0.1;
/** The precision in training from which a flag counts as near-certain. */
export const NEAR_CERTAIN = 0.9;

const names = z.array(z.string().min(1).max(1000)).max(MOST_CLASSES);
const share = z.number().gt(0).lt(1);
const ascending = (value: z.ZodNumber, fewest: number): z.ZodType<number[], number[]> =>
  z
    .array(value)
    .min(fewest)
    .max(MOST_LEVELS)
    .transform((values) => [...new Set(values)].toSorted((a, b) => a - b));

/** Everything that decides a run's numbers. The defaults are the papers' full grid. */
export const runSettingsSchema = z.strictObject({
  /** Null only suits `ranking`, which tries every column. */
  attribute: z.string().min(1).max(1000).nullable().default(null),
  experiments: z
    .array(z.enum(EXPERIMENTS))
    .min(1)
    .transform((chosen) => EXPERIMENTS.filter((name) => chosen.includes(name)))
    .default(['partial', 'full']),
  methods: z
    .array(z.enum(METHODS))
    .min(1)
    .transform((chosen) => METHODS.filter((name) => chosen.includes(name)))
    .default([...METHODS]),
  /** The positive side of the 2017 test. Empty means the attribute's default. */
  positive: names.default([]),
  /** Columns read from friends besides the attribute. Null means the network's default. */
  features: names.nullable().default(null),
  /** Whether the partial experiment also reads a person's own fields: the `features` if given, otherwise all others. */
  ownFields: z.boolean().default(false),
  /** Disclosure R in the partial experiment, and size a in the full one. */
  levels: ascending(share, 1).default(TENTHS),
  /** Sharing rho in the full experiment. */
  sharing: ascending(z.number().gt(0).max(1), 1).default([0.5, 0.7, 0.9]),
  repeats: z.int().min(1).max(100).default(10),
  trees: z.int().min(1).max(2000).default(100),
  /** The most that the forest cuts a feature into. */
  bins: z.int().min(2).max(MOST_BINS).default(MOST_BINS),
  samples: z.int().min(1).max(1000).default(100),
  resamples: z.int().min(0).max(100_000).default(10_000),
  seed: z.int().min(0).max(0xffff_ffff).default(1),
  engine: z.enum(ENGINES).default('builtin'),
  control: z.boolean().default(true),
  smallestGroup: z.int().min(SMALLEST_GROUP).max(1_000_000).default(SMALLEST_GROUP),
  /** The strengths at which each safeguard is tried. */
  contactLimits: ascending(z.int().min(1), 0).default([1, 5, 20]),
  fewestUploaders: ascending(z.int().min(2), 0).default([2, 3, 5]),
  hidingShares: ascending(share, 0).default([0.25, 0.5, 0.75]),
  /** How the attribute came into the data. It changes a caveat and no number. */
  labelSource: z.enum(['stated', 'inferred', 'unknown']).default('unknown'),
});

export type RunSettings = z.output<typeof runSettingsSchema>;
export type RunSettingsInput = z.input<typeof runSettingsSchema>;

/** Includes every headline level, and enough levels for a leak factor. */
export const QUICK: RunSettingsInput = { levels: [0.1, 0.3, 0.5, 0.6, 0.9], repeats: 3, samples: 20, resamples: 1000 };
