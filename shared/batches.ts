// Which trials each experiment runs. The engine runs these batches, and the estimate and the progress bar price them.
import type { Exposed, SafeguardPoint } from './results/safeguards.ts';
import { HEADLINE, type Method, type RunSettings, SHUFFLES } from './settings.ts';

/** A safeguard at one strength. */
export type Guard = Pick<SafeguardPoint, 'safeguard' | 'strength'>;

/** The trials of one call to a method: each level, at each sharing rate, in each repeat. */
export interface Batch {
  method: Method;
  experiment: Exposed;
  /** Ascending: disclosure R, or size a. */
  levels: number[];
  /** Ascending. The partial experiment, in which all links stay, has 1 alone. */
  sharing: number[];
  repeats: number;
  /** A control has these trials on each shuffle of the profiles. */
  isControl: boolean;
  guard: Guard | null;
}

/** How often the batch runs each level at each sharing rate. */
export const countDraws = ({ repeats, isControl }: Batch): number => repeats * (isControl ? SHUFFLES : 1);

/** Among more labelled people than these, one repeat is steady enough. */
const STEADY_CONTROL = 20_000;
const STEADY_SCORE = 100_000;
const FEWER_REPEATS = 3;
/** Among more than these, a test of AUC sees slight leaks with a control of fewer repeats, which can only be wider. */
const STEADY_RANKS = 5000;

export const shuffleRepeats = (labelled: number, repeats: number): number => (labelled > STEADY_CONTROL ? 1 : repeats);

/** The papers' forest has every repeat at every level. Other methods have fewer away from the headline. */
const repeatsAwayFromHeadline = (method: Method, labelled: number, repeats: number): number =>
  method === 'forest' ? repeats : Math.min(repeats, labelled > STEADY_SCORE ? 1 : FEWER_REPEATS);

/** The level that was run nearest to the one wanted; the lower of two equally near. */
const nearest = (levels: readonly number[], wanted: number): number =>
  levels.reduce((best, level) => (Math.abs(level - wanted) < Math.abs(best - wanted) - 1e-9 ? level : best));

export const headlineOf = ({ levels, sharing }: RunSettings): Record<keyof typeof HEADLINE, number> => ({
  disclosure: nearest(levels, HEADLINE.disclosure),
  size: nearest(levels, HEADLINE.size),
  sharing: nearest(sharing, HEADLINE.sharing),
});

/** How many experiments can give the attribute its verdict. Safeguards judge today's exposure as those two do. */
export function countJudged({ experiments }: RunSettings): number {
  const isJudged = (name: Exposed): boolean => experiments.includes(name) || experiments.includes('safeguards');
  return +isJudged('partial') + +isJudged('full') + +experiments.includes('hypothesis');
}

/** The trials on which a verdict rests: at the headline level, on the real profiles and then, with a control, on shuffled ones. */
export function verdictBatches(
  { method, experiment, guard }: Pick<Batch, 'method' | 'experiment' | 'guard'>,
  labelled: number,
  settings: RunSettings,
): Batch[] {
  const { disclosure, size, sharing } = headlineOf(settings);
  const at = experiment === 'full' ? { levels: [size], sharing: [sharing] } : { levels: [disclosure], sharing: [1] };
  const repeats =
    guard && labelled > STEADY_SCORE ? repeatsAwayFromHeadline(method, labelled, settings.repeats) : settings.repeats;
  const real = { method, experiment, guard, ...at, repeats, isControl: false };
  const wanted = labelled > STEADY_RANKS ? repeatsAwayFromHeadline(method, labelled, repeats) : repeats;
  const control = { ...real, isControl: true, repeats: shuffleRepeats(labelled, wanted) };
  return settings.control ? [real, control] : [real];
}

/** Every method's whole grid comes before any control, so that the curves show early. */
export function gridBatches(experiment: Exposed, labelled: number, settings: RunSettings): Batch[] {
  const sharing = experiment === 'full' ? settings.sharing : [1];
  const batches = settings.methods.flatMap((method): Batch[] => {
    const [headline, ...control] = verdictBatches({ method, experiment, guard: null }, labelled, settings);
    const repeats = repeatsAwayFromHeadline(method, labelled, settings.repeats);
    if (repeats === settings.repeats) return [{ ...headline, levels: settings.levels, sharing }, ...control];
    const levels = settings.levels.filter((level) => level !== headline.levels[0]);
    return [{ ...headline, sharing }, { ...headline, levels, sharing, repeats }, ...control];
  });
  return batches.filter(({ levels }) => levels.length > 0).toSorted((a, b) => +a.isControl - +b.isControl);
}

export const rankingBatches = (labelled: number, settings: RunSettings): Batch[] =>
  settings.methods.flatMap((method) =>
    verdictBatches({ method, experiment: 'partial', guard: null }, labelled, settings),
  );

/** The operator adapts to a safeguard with the strongest method that it has. */
export const adaptingMethod = ({ methods }: Pick<RunSettings, 'methods'>): Method => methods.at(-1)!;

export function guardsOf({
  contactLimits,
  fewestUploaders,
  hidingShares,
}: RunSettings): (Guard & { experiment: Exposed })[] {
  const each = (
    safeguard: Guard['safeguard'],
    strengths: number[],
    experiment: Exposed,
  ): (Guard & { experiment: Exposed })[] => strengths.map((strength) => ({ safeguard, strength, experiment }));
  return [
    ...each('contactLimit', contactLimits, 'full'),
    ...each('fewestUploaders', fewestUploaders, 'full'),
    ...each('hidingShare', hidingShares, 'full'),
    ...each('hidingShare', hidingShares, 'partial'),
  ];
}

/** Today's exposure, unless that experiment has measured it already, and then each safeguard. */
export function safeguardBatches(labelled: number, settings: RunSettings): Batch[] {
  const method = adaptingMethod(settings);
  const guards = guardsOf(settings);
  const unmeasured = [...new Set(guards.map(({ experiment }) => experiment))].filter(
    (experiment) => !settings.experiments.includes(experiment),
  );
  return [
    ...unmeasured.map((experiment) => ({ experiment, guard: null })),
    ...guards.map(({ experiment, ...guard }) => ({ experiment, guard })),
  ].flatMap((scenario) => verdictBatches({ method, ...scenario }, labelled, settings));
}
