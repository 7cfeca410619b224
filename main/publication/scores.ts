// A point's scores, worked out again from its rounded table wherever the exact ones would give a withheld cell away.
import type { ClassScores, Interval, Scores } from '../../shared/results/scores.ts';
import { FEWEST_SCORED } from '../../shared/settings.ts';
import type { Scoring } from '../engine/experiments/shadow-profiles/scoring.ts';
import { againstTheRest, kappa as kappaOf, kappaOfOneHit } from '../engine/statistics/kappa.ts';
import { meanOf, ratio } from '../engine/statistics/mean.ts';
import { wilsonInterval } from '../engine/statistics/wilson.ts';
import { guessesOf, roundTable, type RoundedTable } from './confusion.ts';
import { total } from './rounding.ts';

/** Rounding seldom moves a count by more than this many of its units. */
const ROUNDING_REACH = 2;
const ROUGHEST_KAPPA = 0.1;

/** A kappa that rounding may have moved far is withheld, unless there are enough people for a verdict to quote it. */
const isMostlyRounding = (reach: number, people: number): boolean => reach > ROUGHEST_KAPPA && people < FEWEST_SCORED;

const WITHHELD: ClassScores = {
  precision: null,
  precisionInterval: null,
  recall: null,
  recallInterval: null,
  kappa: null,
  kappaInterval: null,
  baseRate: null,
  withheld: true,
};

/**
 * Whether a rounded count is too small to divide by. It also keeps quiet about which side of the smallest group the
 * true count is on, which beside the rounded one would give it away.
 */
const isTooRough = (count: number, unit: number, smallestGroup: number): boolean =>
  count <= unit * (smallestGroup + ROUNDING_REACH) + 1e-9;

/** The spread between repeats, to one digit. More would tell of each repeat's counts. */
const blurred = (spread: number): number => Number(Number(spread.toFixed(4)).toPrecision(1));

export function movedInterval(interval: Interval | null, from: number | null, to: number | null): Interval | null {
  if (from === to) return interval;
  if (interval === null || from === null || to === null) return null;
  const margin = blurred(from - interval[0]);
  return [to - margin, Math.min(1, to + margin)];
}

/** The repeats' noise about the rounded kappa, and on top of that as far as rounding may have moved it. */
function kappaInterval(exact: Scores | ClassScores, kappa: number | null, reach: number): Interval | null {
  if (exact.kappaInterval === null || exact.kappa === null || kappa === null) return null;
  const margin = blurred(exact.kappa - exact.kappaInterval[0]) + reach;
  return [Math.max(-1, kappa - margin), Math.min(1, kappa + margin)];
}

/** Wilson's interval tells how many people a share is of, so it is made again, and the repeats' noise added again. */
function shareInterval(before: { share: number; of: number; interval: Interval }, share: number, of: number): Interval {
  const end = before.share > 0.5 ? 0 : 1;
  const wilson = before.of > 0 ? wilsonInterval(before.share, before.of)[end] : before.interval[end];
  const noise = blurred(
    Math.sqrt(Math.max(0, (before.interval[end] - before.share) ** 2 - (wilson - before.share) ** 2)),
  );
  const [low, high] = wilsonInterval(share, of);
  return [Math.max(0, share - Math.hypot(share - low, noise)), Math.min(1, share + Math.hypot(high - share, noise))];
}

interface ClassCounts {
  people: number;
  actual: number;
  hits: number;
  guessed: number;
  unit: number;
}

function rescoreClass(exact: ClassScores, scored: number, counts: ClassCounts, smallestGroup: number): ClassScores {
  const { people, actual, hits, guessed, unit } = counts;
  const exactActual = exact.baseRate! * scored;
  const exactHits = exact.recall! * exactActual;
  const recall = ratio(hits, actual);
  const precision = exact.precision === null || isTooRough(guessed, unit, smallestGroup) ? null : hits / guessed;
  const margins = againstTheRest({ people, hits: [hits], actual: [actual], guessed: [guessed] }, 0);
  // Both the class and the rest have rounded counts.
  const reach = Math.SQRT2 * ROUNDING_REACH * unit * (kappaOfOneHit(margins) ?? 0);
  const kappa = exact.kappa === null || isMostlyRounding(reach, people) ? null : kappaOf(margins);
  const before = {
    recall: { share: exact.recall!, of: exactActual, interval: exact.recallInterval! },
    precision: { share: exact.precision!, of: exactHits / exact.precision!, interval: exact.precisionInterval! },
  };
  return {
    ...exact,
    recall,
    recallInterval: recall === null ? null : shareInterval(before.recall, recall, actual),
    precision,
    precisionInterval: precision === null ? null : shareInterval(before.precision, precision, guessed),
    kappa,
    kappaInterval: kappaInterval(exact, kappa, reach),
    baseRate: ratio(actual, people),
  };
}

/** The part of the chance agreement, in people squared, that comes from the classes which are withheld whole. */
function chanceOfWithheld(exact: Scores, table: RoundedTable, people: number, classNames: string[]): number {
  const { actual, guessed, allUnreached } = table;
  const withheld = actual.filter((count) => count === null).length;
  if (withheld < 2) return withheld * (people - total(actual)) * Math.max(0, people - allUnreached - total(guessed));

  // For several it follows from the exact kappa, and its first digits tell no class's size.
  const shown = classNames.map((name, label) => {
    const own = exact.classes[name];
    const size = (own.baseRate ?? 0) * exact.scored;
    return actual[label] === null ? 0 : size * guessesOf(own, own.recall! * size, size, exact.scored);
  });
  const all = exact.kappa === 1 ? 0 : (exact.scored ** 2 * (exact.accuracy! - exact.kappa!)) / (1 - exact.kappa!);
  return Number(Math.max(0, all - total(shown)).toPrecision(people < FEWEST_SCORED ? 1 : 2));
}

function overallKappa(
  exact: Scores,
  table: RoundedTable,
  people: number,
  classNames: string[],
): { kappa: number | null; reach: number } {
  const shown = total(table.actual.map((count, label) => (count ?? 0) * (table.guessed[label] ?? 0)));
  const chance = shown + chanceOfWithheld(exact, table, people, classNames);
  const room = people * people - chance;
  if (exact.kappa === null || room <= 0) return { kappa: null, reach: 0 };
  const reach = (ROUNDING_REACH * table.unit * Math.sqrt(table.roundedRows) * people) / room;
  return { kappa: isMostlyRounding(reach, people) ? null : (people * table.allHits - chance) / room, reach };
}

function rescore<Kind extends Scores>(exact: Kind, table: RoundedTable, people: number, scoring: Scoring): Kind {
  const { confusion, actual, hits, guessed, unit } = table;
  const classes = scoring.classNames.map((name, label): [string, ClassScores] => {
    const own = exact.classes[name];
    if (actual[label] === null) return [name, { ...own, ...WITHHELD }];
    const counts = { people, actual: actual[label], hits: hits[label]!, guessed: guessed[label]!, unit };
    return [name, rescoreClass(own, exact.scored, counts, scoring.smallestGroup)];
  });
  const { kappa, reach } = overallKappa(exact, table, people, scoring.classNames);
  const largest = Math.max(...actual.map((count) => count ?? 0));
  return {
    ...exact,
    scored: people,
    kappa,
    kappaInterval: kappaInterval(exact, kappa, reach),
    ...(kappa !== null && { kappaRounding: reach }),
    // Over the classes shown, or the mean would give the others' kappa.
    meanClassKappa: meanOf(classes.map(([, scores]) => scores.kappa)),
    accuracy: ratio(table.allHits, people),
    majorityAccuracy: largest > 0 ? largest / people : null,
    classes: Object.fromEntries(classes),
    confusion,
  };
}

function amongReached(table: RoundedTable, reached: Scores, { classNames, smallestGroup }: Scoring): RoundedTable {
  const isShown = (label: number): boolean =>
    !reached.classes[classNames[label]].withheld &&
    !isTooRough(table.actual[label]! - table.unreached[label]!, table.unit, smallestGroup);
  return {
    ...table,
    confusion: table.confusion.map((row, label) => (isShown(label) ? row.with(-1, 0) : row.map(() => null))),
    actual: table.actual.map((people, label) => (isShown(label) ? people! - table.unreached[label]! : null)),
    guessed: table.guessed.map((people, label) => (isShown(label) ? people : null)),
    allUnreached: 0,
  };
}

/** A point of the partial or the full experiment. */
export function publishPoint<
  Point extends Scores & { disclosure?: number; reached?: Scores; coverage?: number | null },
>(point: Point, classNames: string[], smallestGroup: number): Point {
  const { reached, scored, coverage, repeats, disclosure = 0 } = point;
  const person = Math.max(1 / repeats, 1 - disclosure);
  const table = scored > 0 && roundTable({ scores: point, reached, person, classNames, smallestGroup });
  if (!table) return point;
  const scoring = { classNames, smallestGroup };
  const published = rescore(point, table, scored, scoring);
  if (!reached || reached.scored === 0) return published;
  const people = scored - table.allUnreached;
  return {
    ...published,
    coverage: coverage === null ? null : people / scored,
    reached: rescore(reached, amongReached(table, reached, scoring), people, scoring),
  };
}
