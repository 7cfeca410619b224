// A point's scores, worked out again from its rounded table wherever the exact ones would give a withheld cell away.
import type { ClassScores, Interval, Scores } from '../../shared/results/scores.ts';
import { FEWEST_SCORED } from '../../shared/settings.ts';
import { classKappa } from '../engine/statistics/kappa.ts';
import { meanOf, ratio } from '../engine/statistics/mean.ts';
import { wilsonInterval } from '../engine/statistics/wilson.ts';
import { guessesOf, roundTable, type RoundedTable } from './confusion.ts';
import { total } from './rounding.ts';

/** The spread between repeats, to one digit. More would tell of each repeat's counts. */
const blurred = (spread: number): number => Number(Number(spread.toFixed(4)).toPrecision(1));

export function movedInterval(interval: Interval | null, from: number | null, to: number | null): Interval | null {
  if (from === to) return interval;
  if (interval === null || from === null || to === null) return null;
  const margin = blurred(from - interval[0]);
  return [to - margin, Math.min(1, to + margin)];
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
}

function rescoreClass(exact: ClassScores, scored: number, { people, actual, hits, guessed }: ClassCounts): ClassScores {
  const exactActual = exact.baseRate! * scored;
  const exactHits = exact.recall! * exactActual;
  const recall = ratio(hits, actual);
  const precision = exact.precision === null ? null : ratio(hits, guessed);
  const kappa =
    exact.kappa === null ? null : classKappa({ people, hits: [hits], actual: [actual], guessed: [guessed] }, 0);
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
    kappaInterval: movedInterval(exact.kappaInterval, exact.kappa, kappa),
    baseRate: ratio(actual, people),
  };
}

/** The part of the chance agreement, in people squared, that comes from the classes which are withheld whole. */
function chanceOfWithheld(exact: Scores, { actual, guessed, allUnreached }: RoundedTable, people: number): number {
  const withheld = actual.filter((count) => count === null).length;
  if (withheld < 2) return withheld * (people - total(actual)) * Math.max(0, people - allUnreached - total(guessed));

  // For several it follows from the exact kappa, and its first digits tell no class's size.
  const shown = Object.values(exact.classes).map((own) => {
    const size = (own.baseRate ?? 0) * exact.scored;
    return own.withheld ? 0 : size * guessesOf(own, own.recall! * size, size, exact.scored);
  });
  const all = exact.kappa === 1 ? 0 : (exact.scored ** 2 * (exact.accuracy! - exact.kappa!)) / (1 - exact.kappa!);
  return Number(Math.max(0, all - total(shown)).toPrecision(people < FEWEST_SCORED ? 1 : 2));
}

function overallKappa(exact: Scores, table: RoundedTable, people: number): number | null {
  const shown = total(table.actual.map((count, label) => (count ?? 0) * (table.guessed[label] ?? 0)));
  const chance = shown + chanceOfWithheld(exact, table, people);
  return ratio(people * table.allHits - chance, people * people - chance);
}

function rescore<Kind extends Scores>(exact: Kind, table: RoundedTable, people: number, classNames: string[]): Kind {
  const { confusion, actual, hits, guessed } = table;
  const classes = classNames.map((name, label): [string, ClassScores] => {
    const own = exact.classes[name];
    if (own.withheld) return [name, own];
    const counts = { people, actual: actual[label]!, hits: hits[label]!, guessed: guessed[label]! };
    return [name, rescoreClass(own, exact.scored, counts)];
  });
  const kappa = exact.kappa === null ? null : overallKappa(exact, table, people);
  const largest = Math.max(...actual.map((count) => count ?? 0));
  return {
    ...exact,
    scored: people,
    kappa,
    kappaInterval: movedInterval(exact.kappaInterval, exact.kappa, kappa),
    // Over the classes shown, or the mean would give the others' kappa.
    meanClassKappa: meanOf(classes.map(([, scores]) => scores.kappa)),
    accuracy: ratio(table.allHits, people),
    majorityAccuracy: largest > 0 ? largest / people : null,
    classes: Object.fromEntries(classes),
    confusion,
  };
}

function amongReached(table: RoundedTable, reached: Scores, classNames: string[]): RoundedTable {
  const isShown = (label: number): boolean => !reached.classes[classNames[label]].withheld;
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
  const published = rescore(point, table, scored, classNames);
  if (!reached || reached.scored === 0) return published;
  const people = scored - table.allUnreached;
  return {
    ...published,
    coverage: coverage === null ? null : people / scored,
    reached: rescore(reached, amongReached(table, reached, classNames), people, classNames),
  };
}
