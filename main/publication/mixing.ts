import type { ClassMatrix, MixingAtDistance, MixingResult } from '../../shared/results/mixing.ts';
import { isSmall, roundCount, roundToWidth, smallestAt, total, withNoneAlone } from './rounding.ts';

/** With so many withheld counts, one more equation gives none of them away. */
const MANY_WITHHELD = 10;
/** The steps between which a rate is rounded. */
const FINEST = 0.0001;
const COARSEST = 0.5;

/** The cells of a symmetric matrix, each pair of classes once. */
const pairsOf = (links: ClassMatrix): { a: number; b: number; count: number | null }[] =>
  links.flatMap((row, a) => row.slice(a).map((count, step) => ({ a, b: a + step, count })));

/**
 * The number of links, and the share of them within classes, give the sum of the withheld cells on the diagonal and of
 * those off it. So each of the two sums takes in a large cell, and the zeros go too.
 */
export function publishLinks(links: ClassMatrix, smallestGroup: number): ClassMatrix {
  const pairs = pairsOf(links);
  const sides = [pairs.filter(({ a, b }) => a === b), pairs.filter(({ a, b }) => a !== b)];
  const affected = sides.filter((side) => side.some(({ count }) => isSmall(count, smallestGroup)));
  if (affected.length === 0) return links;

  const published = links.map((row) => row.map((count) => (count !== null && count >= smallestGroup ? count : null)));
  for (const side of affected) {
    const large = [side, pairs].flatMap((among) => among[smallestAt(among.map(({ a, b }) => published[a][b]))] ?? []);
    for (const { a, b } of large.slice(0, 1)) published[a][b] = published[b][a] = null;
  }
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

function ratesOf(links: number[][]): { withinClassShare: number; assortativity: number } {
  const ends = links.map((row, a) => total(row) + row[a]);
  const withinClassShare = (2 * total(links.map((row, a) => row[a]))) / total(ends);
  const chance = total(ends.map((own) => (own / total(ends)) ** 2));
  return { withinClassShare, assortativity: (withinClassShare - chance) / (1 - chance) };
}

/** A lone small count follows from the exact rates. It is rounded, and the large withheld count takes up the rest. */
function ratesWithOneRounded(mixing: MixingResult, shown: ClassMatrix, smallestGroup: number): Rates {
  const [within, pairs] = [mixing.withinClassShare!, pairsOf(mixing.links)];
  const small = pairs.find(({ count }) => isSmall(count, smallestGroup))!;
  const large = pairs.find((pair) => pair !== small && pair.count && shown[pair.a][pair.b] === null)!;
  const known = total(pairs.map(({ count }) => count));
  const knownWithin = total(pairs.map(({ a, b, count }) => (a === b ? count : 0)));
  const solved = small.a === small.b ? (within * known - knownWithin) / (1 - within) : knownWithin / within - known;
  const count = small.count ?? Math.round(solved);

  const ratesWith = (rounded: number): ReturnType<typeof ratesOf> => {
    const links = mixing.links.map((row) => row.map((cell) => cell ?? 0));
    links[small.a][small.b] = links[small.b][small.a] = rounded;
    links[large.a][large.b] = links[large.b][large.a] = large.count! + count - rounded;
    return ratesOf(links);
  };
  const [exact, rounded] = [ratesWith(count), ratesWith(roundCount(count, smallestGroup))];
  // Assortativity is of the classes before pooling, so it is moved and not worked out afresh.
  const assortativity = mixing.assortativity! + rounded.assortativity - exact.assortativity;
  return { withinClassShare: rounded.withinClassShare, assortativity: roundToWidth(assortativity, FINEST) };
}

/** With several small counts, each rate is rounded until it cannot tell a smallest group's worth of links. */
function roundedRates(
  { links, withinClassShare, assortativity }: MixingResult,
  many: boolean,
  smallestGroup: number,
): Rates {
  const counted = total(pairsOf(links).map(({ count }) => (isSmall(count, smallestGroup) ? 1 : count)));
  const width = Math.min(COARSEST, smallestGroup / counted);
  // Assortativity is (within - chance) / (1 - chance), so this is 1 / (1 - chance).
  const gain = Math.max(1, (1 - assortativity!) / (1 - withinClassShare!));
  return {
    withinClassShare: roundToWidth(withinClassShare!, width),
    assortativity: roundToWidth(assortativity!, many ? FINEST : Math.min(COARSEST, width * gain)),
  };
}

export function publishMixing(mixing: MixingResult, smallestGroup: number): MixingResult {
  const distances = mixing.distances.map((at) => publishShares(at, mixing.links, smallestGroup));
  const links = publishLinks(mixing.links, smallestGroup);
  const published = { ...mixing, links, distances };
  const counts = pairsOf(mixing.links).map(({ count }) => count);
  const small = counts.filter((count) => isSmall(count, smallestGroup)).length;
  // With no link between classes, the rates are the same whatever the counts.
  if (small === 0 || mixing.assortativity === null || [null, 1].includes(mixing.withinClassShare)) return published;
  const isLone = small === 1 && mixing.withinClassShare !== 0 && counts.some((count) => (count ?? 0) >= smallestGroup);
  if (isLone) return { ...published, ...ratesWithOneRounded(mixing, links, smallestGroup) };
  return { ...published, ...roundedRates(mixing, small >= MANY_WITHHELD, smallestGroup) };
}
