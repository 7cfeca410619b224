import type { ClassMatrix, MixingAtDistance, MixingResult } from '../../shared/results/mixing.ts';
import { isSmall, roundCount, roundToWidth, total, withNoneAlone } from './rounding.ts';

/** A small count is hidden among at least this many withheld ones, if the matrix has them. */
const WITHHELD_TOGETHER = 5;
/** Enough to compare with other tools. */
const ASSORTATIVITY_STEP = 0.0001;
/** A share that would have to be rounded more than this is withheld. */
const COARSEST_SHARE = 0.02;

/** The cells of a symmetric matrix, each pair of classes once. */
const pairsOf = (links: ClassMatrix): { a: number; b: number; count: number | null }[] =>
  links.flatMap((row, a) => row.slice(a).map((count, step) => ({ a, b: a + step, count })));

/**
 * The number of links, the share within classes and the assortativity are three equations in the withheld cells. So
 * large cells go too, on the diagonal and off it, until there are more unknowns than that. So do the zeros.
 */
export function publishLinks(links: ClassMatrix, smallestGroup: number): ClassMatrix {
  const pairs = pairsOf(links);
  const small = pairs.filter(({ count }) => isSmall(count, smallestGroup));
  if (small.length === 0) return links;

  const large = pairs.filter(({ count }) => (count ?? 0) >= smallestGroup).toSorted((x, y) => x.count! - y.count!);
  const beside = small.flatMap(({ a, b }) => large.find((pair) => (pair.a === pair.b) === (a === b)) ?? []);
  const others = [...new Set([...beside, ...large])];
  const count = Math.max(new Set(beside).size, WITHHELD_TOGETHER - small.length);
  const published: ClassMatrix = links.map((row) => row.map(() => null));
  for (const { a, b } of others.slice(count)) published[a][b] = published[b][a] = links[a][b];
  return published;
}

/** A share among friends tells the number of links nearly, so it goes where that is small. */
function publishShares(at: MixingAtDistance, links: ClassMatrix, smallestGroup: number): MixingAtDistance {
  const shares = at.shares.map((row, a) =>
    withNoneAlone(
      withNoneAlone(row).map((share, b) => (at.distance === 1 && isSmall(links[a][b], smallestGroup) ? null : share)),
    ),
  );
  const logRatios = at.logRatios.map((row, a) => row.map((ratio, b) => (shares[a][b] === null ? null : ratio)));
  return { ...at, shares, logRatios };
}

type Rates = Pick<MixingResult, 'withinClassShare' | 'assortativity'>;

function roundedRates({ links, withinClassShare: within, assortativity }: MixingResult, smallestGroup: number): Rates {
  // With no link between classes, the rates are the same whatever the counts.
  if (within === null || within === 1 || assortativity === null) return { withinClassShare: within, assortativity };
  const pairs = pairsOf(links);
  const counted = total(pairs.map(({ count }) => count ?? 1));
  const width = smallestGroup / counted;
  const between =
    within > 0 ? (total(pairs.map(({ a, b, count }) => (a === b ? count : 0))) * (1 - within)) / within : 0;
  if (Math.round(between) > 0 && Math.round(between) < smallestGroup) {
    // Each rate falls short of 1 in proportion to the links between classes, so their rounded number is used.
    const scale = roundCount(Math.round(between), smallestGroup) / between;
    const rounded = (rate: number): number => 1 - Number(((1 - rate) * scale).toPrecision(2));
    return { withinClassShare: rounded(within), assortativity: rounded(assortativity) };
  }
  return {
    withinClassShare: width > COARSEST_SHARE ? null : roundToWidth(within, width),
    assortativity: roundToWidth(assortativity, ASSORTATIVITY_STEP),
  };
}

export function publishMixing(mixing: MixingResult, smallestGroup: number): MixingResult {
  const distances = mixing.distances.map((at) => publishShares(at, mixing.links, smallestGroup));
  const links = publishLinks(mixing.links, smallestGroup);
  return { ...mixing, links, distances, ...(links !== mixing.links && roundedRates(mixing, smallestGroup)) };
}
