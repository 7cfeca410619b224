import type { ClassScores, Interval, LeakFactors, Scores } from '../../../../shared/results/scores.ts';
import type { RunSettings } from '../../../../shared/settings.ts';
import { times } from '../../arrays.ts';
import { classKappa, kappa, type Margins } from '../../statistics/kappa.ts';
import { leakFactor } from '../../statistics/leak-factor.ts';
import { defined, intervalOf, marginOf, meanOf, ratio } from '../../statistics/mean.ts';
import { wilsonInterval } from '../../statistics/wilson.ts';
import type { Study } from '../../study.ts';
import { cellOf, columnCells, type Confusion, distinctPeople, marginsOf, rowCells } from './confusion.ts';

export interface Scoring {
  classNames: string[];
  smallestGroup: number;
}

export const scoringOf = ({ classes }: Study, { smallestGroup }: RunSettings): Scoring => ({
  classNames: classes.summary.classes.map(({ name }) => name),
  smallestGroup,
});

export const byClass = <Value>(
  classNames: readonly string[],
  valueOf: (label: number) => Value,
): Record<string, Value> => Object.fromEntries(classNames.map((name, label) => [name, valueOf(label)]));

/** Means over repeats. Whatever describes too few people is withheld. */
export function scoreTrials(trials: readonly (Confusion | null)[], { classNames, smallestGroup }: Scoring): Scores {
  const classes = classNames.length;
  const scored = trials.filter((trial) => trial !== null);
  const everyCell = times(classes * (classes + 1), (cell) => cell);
  const repeats = distinctPeople(scored, everyCell) >= smallestGroup ? scored : [];
  const margins = repeats.map((repeat) => marginsOf(repeat, classes));
  const isShown = (cells: number[]): boolean => distinctPeople(repeats, cells) >= smallestGroup;
  const kappas = margins.map(kappa);

  return {
    repeats: trials.length,
    scored: meanOf(margins.map(({ people }) => people)) ?? 0,
    kappa: meanOf(kappas),
    kappaInterval: intervalOf(kappas),
    meanClassKappa: meanOf(margins.map((one) => meanOf(times(classes, (label) => classKappa(one, label))))),
    accuracy: meanOf(
      margins.map(({ hits, people }) =>
        ratio(
          hits.reduce((a, b) => a + b),
          people,
        ),
      ),
    ),
    majorityAccuracy: meanOf(margins.map(({ actual, people }) => ratio(Math.max(...actual), people))),
    classes: byClass(classNames, (label) =>
      isShown(rowCells(classes, label))
        ? scoreClass(margins, label, isShown(columnCells(classes, label)))
        : { ...scoreClass([], label, false), withheld: true },
    ),
    confusion: times(classes, (actual) => {
      const means = rowCells(classes, actual).map((cell) => meanOf(repeats.map(({ counts }) => counts[cell])));
      if (!isShown(rowCells(classes, actual))) return means.map(() => null);
      return means.map((mean, guess) => (mean === 0 || isShown([cellOf(classes, actual, guess)]) ? mean : null));
    }),
  };
}

function scoreClass(margins: readonly Margins[], label: number, showPrecision: boolean): ClassScores {
  const hits = margins.map((repeat) => repeat.hits[label]);
  const actual = margins.map((repeat) => repeat.actual[label]);
  const precision = meanShare(
    showPrecision ? hits : [],
    margins.map(({ guessed }) => guessed[label]),
  );
  const recall = meanShare(hits, actual);
  const kappas = margins.map((repeat) => classKappa(repeat, label));
  return {
    precision: precision?.mean ?? null,
    precisionInterval: precision?.interval ?? null,
    recall: recall?.mean ?? null,
    recallInterval: recall?.interval ?? null,
    kappa: meanOf(kappas),
    kappaInterval: intervalOf(kappas),
    baseRate: meanOf(margins.map(({ people }, repeat) => ratio(actual[repeat], people))),
    withheld: false,
  };
}

/** The same people return in every repeat, so Wilson's interval is for one repeat's people. The repeats' noise adds. */
export function meanShare(parts: number[], wholes: number[]): { mean: number; interval: Interval } | null {
  const shares = defined(parts.map((part, repeat) => ratio(part, wholes[repeat])));
  const mean = meanOf(shares);
  if (mean === null) return null;
  const [low, high] = wilsonInterval(mean, meanOf(wholes.filter((whole) => whole > 0))!);
  const noise = marginOf(shares) ?? 0;
  const interval: Interval = [
    Math.max(0, mean - Math.hypot(mean - low, noise)),
    Math.min(1, mean + Math.hypot(high - mean, noise)),
  ];
  return { mean, interval };
}

export function leakFactorsOf(levels: readonly number[], points: readonly Scores[], classNames: string[]): LeakFactors {
  const slopeOf = (kappaOf: (point: Scores) => number | null): LeakFactors['leakFactor'] =>
    leakFactor(levels, points.map(kappaOf));
  return {
    leakFactor: slopeOf((point) => point.kappa),
    classLeakFactors: byClass(classNames, (label) => slopeOf((point) => point.classes[classNames[label]].kappa)),
  };
}
