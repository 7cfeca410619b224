// The partial and the full experiment: their points, and all that is worked out from those.
import type { RunResult } from '../../shared/results/run.ts';
import type { Scores } from '../../shared/results/scores.ts';
import type { ExposureBin, FullPoint, FullResult } from '../../shared/results/shadow-profiles.ts';
import { leakFactorsOf } from '../engine/experiments/shadow-profiles/scoring.ts';
import { requote, type HasKappa, type RoundedKappas } from './quoted-kappas.ts';
import { roundToWidth } from './rounding.ts';
import { publishPoint } from './scores.ts';

const seriesOf = <Series>(experiment: Series | undefined): Series[] => (experiment ? [experiment] : []);

/** A series' bins add up to its share of correct guesses, so they move with that, and keep two digits. */
function publishExposure(exposure: FullResult['exposure'], exact: FullPoint, published: FullPoint): void {
  if (!exposure || exact === published) return;
  const move = (series: object, from: number | null, to: number | null): void => {
    for (const bin of Object.values(series).filter(Array.isArray).flat() as ExposureBin[]) {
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
export function publishShadowProfiles({ attribute, settings, partial, full, safeguards, ranking }: RunResult): void {
  const classNames = attribute?.classes.map(({ name }) => name) ?? [];
  const rounded: RoundedKappas = new Map();
  const note = (exact: HasKappa, published: HasKappa): void => {
    if (exact.kappa !== null) rounded.set(exact.kappa, [...(rounded.get(exact.kappa) ?? []), published]);
  };

  function publishPoints<Point extends Scores>(points: Point[], headline: Partial<Point>): Point[] {
    return points.map((point) => {
      const published = publishPoint(point, classNames, settings.smallestGroup);
      const isHeadline = Object.entries(headline).every(([key, level]) => point[key as keyof Point] === level);
      if (isHeadline && published !== point) {
        note(point, published);
        for (const name of classNames) note(point.classes[name], published.classes[name]);
      }
      return published;
    });
  }

  const forest = full?.points ?? [];
  for (const series of seriesOf(partial)) series.points = publishPoints(series.points, partial!.headline);
  for (const series of seriesOf(full)) series.points = publishPoints(series.points, full!.headline);
  requote([partial, full, ranking, safeguards, safeguards?.points], rounded);

  for (const series of seriesOf(partial)) {
    const levels = series.points.map(({ disclosure }) => disclosure);
    Object.assign(series, leakFactorsOf(levels, series.points, classNames));
  }
  for (const series of seriesOf(full)) {
    for (const factors of series.leakFactors) {
      const line = series.points.filter(({ sharing }) => sharing === factors.sharing);
      const sizes = line.map(({ size }) => size);
      Object.assign(factors, leakFactorsOf(sizes, line, classNames));
    }
  }
  const at = forest.findIndex(({ size, sharing }) => size === full?.headline.size && sharing === full.headline.sharing);
  if (full && at >= 0) publishExposure(full.exposure, forest[at], full.points[at]);
}
