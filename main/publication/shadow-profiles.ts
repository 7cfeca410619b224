// The partial and the full experiment: their points, and all that is worked out from those.
import type { RunResult } from '../../shared/results/run.ts';
import type { PrecisionRecallCurve, Scores } from '../../shared/results/scores.ts';
import type {
  ExposureBin,
  FullPoint,
  FullResult,
  FullSeries,
  PartialSeries,
} from '../../shared/results/shadow-profiles.ts';
import { leakFactorsOf } from '../engine/experiments/shadow-profiles/scoring.ts';
import { requote, type HasKappa, type RoundedKappas } from './quoted-kappas.ts';
import { isSmall, roundToWidth } from './rounding.ts';
import { publishPoint } from './scores.ts';

/** The forest's series is the experiment's own, and each other method's lies under its name. */
const seriesOf = <Series>(experiment: (Series & { modern?: Series }) | undefined): Series[] =>
  [experiment, experiment?.modern].filter((series) => series !== undefined);

const isAt = (point: object, levels: object): boolean =>
  Object.entries(levels).every(([key, level]) => Reflect.get(point, key) === level);

/** A curve ends at its class's exact share of the people, so the class that took up a difference in size has none. */
function publishCurves(curves: Record<string, PrecisionRecallCurve>, exact: Scores, published: Scores): void {
  for (const [name, { baseRate }] of Object.entries(exact.classes)) {
    if (Math.abs((baseRate ?? 0) - (published.classes[name].baseRate ?? 0)) > 1e-9) curves[name].length = 0;
  }
}

/** The people of a class too small to name are neither labelled nor blank, so their number would be what is left. */
function publishBlanks({ network, attribute, settings, partial }: RunResult, rounded: RoundedKappas): void {
  if (!partial?.blanks || !attribute) return;
  const { blanks } = partial;
  const unlabelled = network.people - attribute.labelled;
  if (isSmall(unlabelled - blanks.people, settings.smallestGroup)) blanks.people = unlabelled;
  // Where everyone has the same weight, this is the headline kappa again.
  for (const [exact, { kappa }] of rounded) {
    for (const method of settings.methods) {
      if (Math.abs((blanks.kappa[method] ?? NaN) - exact!) < 1e-9) blanks.kappa[method] = kappa;
    }
  }
}

/** A series' bins add up to its share of correct guesses, so they move with that, and keep two digits. */
function publishExposure(exposure: FullResult['exposure'], exact: FullPoint, published: FullPoint): void {
  if (!exposure || exact === published) return;
  const move = (series: object, from: number | null, to: number | null): void => {
    const lists: ExposureBin[][] = Object.values(series).filter(Array.isArray);
    // They would add up to the share that is withheld.
    if (to === null) for (const bins of lists) bins.length = 0;
    for (const bin of lists.flat()) {
      bin.share = roundToWidth(bin.share, 0.01);
      bin.correct = roundToWidth(Math.min(1, Math.max(0, bin.correct + (to ?? 0) - (from ?? 0))), 0.01);
    }
  };
  move(exposure, exact.reached.accuracy, published.reached.accuracy);
  for (const [name, series] of Object.entries(exposure.classes)) {
    move(series, exact.reached.classes[name].recall, published.reached.classes[name].recall);
  }
}

/** Changes `result` in place. */
export function publishShadowProfiles(result: RunResult): void {
  const { attribute, settings, partial, full, safeguards, ranking } = result;
  const classNames = attribute?.classes.map(({ name }) => name) ?? [];
  const rounded: RoundedKappas = new Map();
  const note = (exact: HasKappa, published: HasKappa): void => {
    if (exact.kappa !== null && !rounded.has(exact.kappa)) rounded.set(exact.kappa, published);
  };

  function publishSeries(
    series: { points: Scores[]; curves?: Record<string, PrecisionRecallCurve> },
    headline: object,
  ): void {
    series.points = series.points.map((point) => {
      const published = publishPoint(point, classNames, settings.smallestGroup);
      if (published === point || !isAt(point, headline)) return published;
      note(point, published);
      for (const name of classNames) note(point.classes[name], published.classes[name]);
      if (series.curves) publishCurves(series.curves, point, published);
      return published;
    });
  }

  const forest = full?.points ?? [];
  for (const series of seriesOf<PartialSeries>(partial)) publishSeries(series, partial!.headline);
  for (const series of seriesOf<FullSeries>(full)) publishSeries(series, full!.headline);
  requote([partial, full, ranking, safeguards, safeguards?.points], rounded);
  publishBlanks(result, rounded);

  for (const series of seriesOf<PartialSeries>(partial)) {
    const levels = series.points.map(({ disclosure }) => disclosure);
    Object.assign(series, leakFactorsOf(levels, series.points, classNames));
  }
  for (const series of seriesOf<FullSeries>(full)) {
    for (const factors of series.leakFactors) {
      const line = series.points.filter(({ sharing }) => sharing === factors.sharing);
      const sizes = line.map(({ size }) => size);
      Object.assign(factors, leakFactorsOf(sizes, line, classNames));
    }
  }
  const at = forest.findIndex((point) => isAt(point, full!.headline));
  if (full && at >= 0) publishExposure(full.exposure, forest[at], full.points[at]);
}
