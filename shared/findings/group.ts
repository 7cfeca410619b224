// The group that the findings lead with, and how its flags compare with a blind pick.
import type { NamedAttribute } from '../naming.ts';
import type { ClassSummary } from '../network-summary.ts';
import type { RunResult } from '../results/run.ts';
import type { Exposed } from '../results/safeguards.ts';
import type { Interval } from '../results/scores.ts';
import { EXPOSED, headlineScores, ofClass, rankedScores, unjudgedClasses } from './lookup.ts';
import { count } from './numbers.ts';
import { peopleWords } from './words.ts';

/** Flags that are right less than this many times as often as a blind pick are no story. */
const LEAST_LIFT = 1.2;
/** A class up to the first share of the labelled people goes before one up to the second, and both before a majority. */
const MINORITIES = [1 / 4, 1 / 2];

export interface Flags {
  /** How many were taken from the top of the ranking. Null for the forest, which ranks nobody: all its flags count. */
  surest: number | null;
  precision: number;
  interval: Interval | null;
  baseRate: number;
}

/** Null where the figure is withheld or undefined, or rests on too little to quote. */
export function flagsOf(result: RunResult, who: Exposed, name: string): Flags | null {
  const reason = result[who]?.reason;
  if (reason === 'too-few-people' || reason === 'pending') return null;
  // Beside "no leak found", its figure would pass for that of a group that was cleared.
  if (unjudgedClasses(result, who).includes(name)) return null;
  if (result.settings.methods.includes('modern')) {
    const { surest, baseRate = null } = ofClass(rankedScores(result, who)?.classes, name) ?? {};
    return surest && baseRate !== null
      ? { surest: surest.flagged, precision: surest.precision, interval: surest.interval, baseRate }
      : null;
  }
  const scores = ofClass(headlineScores(result, who, 'forest')?.classes, name);
  return scores && scores.precision !== null && scores.baseRate !== null
    ? { surest: null, precision: scores.precision, interval: scores.precisionInterval, baseRate: scores.baseRate }
    : null;
}

export const beatsBlindPick = ({ precision, interval, baseRate }: Omit<Flags, 'surest'>): boolean =>
  (interval?.[0] ?? precision) > baseRate && !gainsLittle({ precision, baseRate });

export const gainsLittle = ({ precision, baseRate }: Pick<Flags, 'precision' | 'baseRate'>): boolean =>
  precision < LEAST_LIFT * baseRate;

export const leaksFor = (result: RunResult, who: Exposed, name: string): boolean =>
  result[who]?.verdict === 'leak' && ofClass(result[who].classJudgements, name)?.verdict === 'leak';

export function isPickedOut(result: RunResult, who: Exposed, name: string): boolean {
  const flags = flagsOf(result, who, name);
  return leaksFor(result, who, name) && flags !== null && beatsBlindPick(flags);
}

export interface LeadGroup {
  name: string;
  /** An `example` only shows what no leak looks like. */
  basis: 'user' | 'leak' | 'example';
}

/** Only numbers decide, never a class's spelling or its place in the list. */
function leakingMinority(result: RunResult, classes: ClassSummary[], who: Exposed): ClassSummary | undefined {
  const tier = ({ share }: ClassSummary): number => MINORITIES.filter((most) => share > most).length;
  const size = ({ name }: ClassSummary): number => ofClass(result[who]?.classJudgements, name)?.size ?? 0;
  const precision = ({ name }: ClassSummary): number => flagsOf(result, who, name)?.precision ?? 0;
  // The best of many small groups is partly luck, so one whose flags are only the fewest allowed goes last.
  const isThin = ({ name }: ClassSummary): number =>
    Number(
      name !== result[who]?.mostExposed &&
        (flagsOf(result, who, name)?.surest ?? Infinity) <= result.settings.smallestGroup,
    );
  return classes
    .filter(({ name }) => isPickedOut(result, who, name))
    .toSorted(
      (a, b) =>
        tier(a) - tier(b) ||
        isThin(a) - isThin(b) ||
        size(b) - size(a) ||
        precision(b) - precision(a) ||
        a.people - b.people,
    )
    .at(0);
}

export function leadGroup(result: RunResult): LeadGroup | null {
  const attribute: NamedAttribute | null = result.attribute;
  if (!attribute) return null;
  if (attribute.naming?.group) return { name: attribute.naming.group, basis: 'user' };
  const classes = attribute.classes.filter(({ name }) => name !== attribute.pooled);
  const leaking = EXPOSED.flatMap((who) => leakingMinority(result, classes, who) ?? []).at(0);
  if (leaking) return { name: leaking.name, basis: 'leak' };
  const runnerUp = classes.toSorted((a, b) => b.people - a.people).at(1);
  return result.verdict === 'none' && runnerUp ? { name: runnerUp.name, basis: 'example' } : null;
}

/** A reader must know whether the group was picked for its result. */
export function groupChoice(result: RunResult): string | null {
  const { attribute } = result;
  const group = leadGroup(result);
  if (!attribute || !group) return null;
  const people = peopleWords(attribute, group.name);
  if (group.basis === 'user') return `The author chose to lead with ${people}.`;
  if (group.basis === 'example') return `The example, ${people}, is the second largest group.`;
  return `Of ${count(attribute.classes.length)} groups, Penumbra chose ${people} after the run, favouring minorities that leak.`;
}
