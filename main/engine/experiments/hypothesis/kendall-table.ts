import { quantileSorted } from 'simple-statistics';
import {
  type Histogram,
  KENDALL_TERMS,
  type KendallEstimate,
  type KendallTerm,
} from '../../../../shared/results/hypothesis.ts';
import { times } from '../../arrays.ts';
import { defineKernel } from '../../parallel/pool.ts';
import { bitsAt, indexAt, shuffle, type Stream, streamFor } from '../../random.ts';
import { findTies, kendallTau, partialTau, type Ranked } from '../../statistics/kendall.ts';
import type { Context } from '../context.ts';

const SIZES = 9;
const RATES = 10;
const HISTOGRAM_BINS = 30;

// The level of each cell of the grid in t, rho and t·rho. Products of whole steps keep equal products equal.
const sizeOf = Uint8Array.from({ length: SIZES * RATES }, (_, cell) => Math.floor(cell / RATES));
const sharingOf = sizeOf.map((_, cell) => cell % RATES);
const products = times(SIZES * RATES, (cell) => (sizeOf[cell] + 1) * (sharingOf[cell] + 1));
const distinctProducts = [...new Set(products)].toSorted((a, b) => a - b);
const productOf = Uint8Array.from(products, (product) => distinctProducts.indexOf(product));

/** The grid's cells in ascending order of one variable. */
function cellsBy(levelOf: Uint8Array): Ranked {
  const kinds = levelOf.map((_, cell) => cell).sort((a, b) => levelOf[a] - levelOf[b]);
  return { kinds, ties: findTies(kinds.map((cell) => levelOf[cell])) };
}
const bySize = cellsBy(sizeOf);
const bySharing = cellsBy(sharingOf);

/** The coefficients in the order of KENDALL_TERMS. Samples are ranked by AUC, and their kind is their cell. */
function coefficients(samples: Ranked, weights: Int32Array): number[] {
  const inCell = new Int32Array(SIZES * RATES);
  for (let at = 0; at < weights.length; at++) inCell[samples.kinds[at]] += weights[at];
  const between = (cells: Ranked, levelOf: Uint8Array): number =>
    kendallTau(
      cells,
      levelOf,
      inCell.map((_, at) => inCell[cells.kinds[at]]),
    );

  const [size, sharing, product] = [sizeOf, sharingOf, productOf].map((levelOf) =>
    kendallTau(samples, levelOf, weights),
  );
  const sizeWithSharing = between(bySize, sharingOf);
  return [
    size,
    sharing,
    product,
    partialTau(size, sharing, sizeWithSharing),
    partialTau(sharing, size, sizeWithSharing),
    partialTau(product, size, between(bySize, productOf)),
    partialTau(product, sharing, between(bySharing, productOf)),
  ];
}

interface KendallTask {
  samples: Ranked;
  resamples: number;
  streams: [bootstraps: Stream, permutations: Stream];
  /** Both by term, then resample. */
  bootstraps: Float64Array;
  permutations: Float64Array;
}

const resampleKendall = defineKernel('resampleKendall', (task: KendallTask, queue) => {
  const { samples, resamples, streams, bootstraps, permutations } = task;
  const count = samples.kinds.length;
  const once = new Int32Array(count).fill(1);
  const drawn = new Int32Array(count);
  for (const resample of queue.each(resamples)) {
    const stream = bitsAt(streams[0], resample);
    drawn.fill(0);
    for (let draw = 0; draw < count; draw++) drawn[indexAt(stream, draw, count)]++;
    coefficients(samples, drawn).forEach((tau, term) => (bootstraps[term * resamples + resample] = tau));

    const permuted = { ...samples, kinds: shuffle(samples.kinds.slice(), bitsAt(streams[1], resample)) };
    coefficients(permuted, once).forEach((tau, term) => (permutations[term * resamples + resample] = tau));
  }
});

/** 2017's Table 1, from the AUCs of each cell of the grid. */
export async function kendallTable(
  aucsByCell: number[][],
  { settings, pool, workspace }: Context,
): Promise<Record<KendallTerm, KendallEstimate>> {
  const { resamples, seed } = settings;
  const ascending = aucsByCell
    .flatMap((aucs, cell) => aucs.map((auc) => ({ auc, cell })))
    .toSorted((a, b) => a.auc - b.auc);
  const samples = {
    kinds: Uint8Array.from(ascending, ({ cell }) => cell),
    ties: findTies(ascending.map(({ auc }) => auc)),
  };
  const [bootstraps, permutations] = ['bootstraps', 'permutations'].map((name) =>
    workspace.array(name, Float64Array, KENDALL_TERMS.length * resamples),
  );
  const streams: KendallTask['streams'] = [
    streamFor(seed, 'kendall', 'bootstrap'),
    streamFor(seed, 'kendall', 'permutation'),
  ];
  await pool.run(resampleKendall, { samples, resamples, streams, bootstraps, permutations });

  const ofTerm = (all: Float64Array, term: number): number[] => [
    ...all
      .subarray(term * resamples, (term + 1) * resamples)
      .filter(Number.isFinite)
      .sort(),
  ];
  const estimates = coefficients(samples, new Int32Array(ascending.length).fill(1)).map((tau, term) => [
    KENDALL_TERMS[term],
    estimate(tau, ofTerm(bootstraps, term), ofTerm(permutations, term)),
  ]);
  return Object.fromEntries(estimates);
}

function estimate(tau: number, bootstraps: number[], permutations: number[]): KendallEstimate {
  if (!Number.isFinite(tau)) return { tau: null, resampled: null };
  if (bootstraps.length === 0 || permutations.length === 0) return { tau, resampled: null };
  const hits = permutations.filter((permuted) => Math.abs(permuted) >= Math.abs(tau) - 1e-12).length;
  const resampled: KendallEstimate['resampled'] = {
    median: quantileSorted(bootstraps, 0.5),
    interval: [quantileSorted(bootstraps, 0.025), quantileSorted(bootstraps, 0.975)],
    p: (hits + 1) / (permutations.length + 1),
    bootstraps: histogram(bootstraps),
    permutations: histogram(permutations),
  };
  return { tau, resampled };
}

function histogram(ascending: number[]): Histogram {
  const from = ascending[0];
  const to = Math.max(ascending.at(-1)!, from + 1e-6);
  const counts = times(HISTOGRAM_BINS, () => 0);
  for (const value of ascending)
    counts[Math.min(HISTOGRAM_BINS - 1, Math.floor(((value - from) / (to - from)) * HISTOGRAM_BINS))]++;
  return { from, to, counts };
}
