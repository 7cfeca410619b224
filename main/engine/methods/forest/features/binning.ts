import { defineKernel, type Machine } from '../../../parallel/pool.ts';
import { BINS, rowStride } from '../trees/table.ts';

/** Whole numbers under this are binned by looking them up. */
const LOOKED_UP = 256;
/** Bins kept for values above any in the sample, which rare classes depend on. */
const LADDER = 6;

/** How values become bins, for each series: one feature in one trial. */
export interface Binning {
  /** BINS for each series, ascending and padded with Infinity. A value's bin is the number of cuts below it. */
  cuts: Float32Array;
  /** LOOKED_UP for each series. */
  binOfSmall: Uint8Array;
}

/** Bins with the exact features that they are chosen from. */
interface SampledBinning extends Binning {
  /** By series, then sampled person. */
  sample: Float32Array;
  sampled: number;
}

const findCuts = defineKernel('findCuts', ({ sample, sampled, cuts, binOfSmall }: SampledBinning, queue) => {
  for (const series of queue.each(cuts.length / BINS)) {
    const own = cuts.subarray(series * BINS, (series + 1) * BINS).fill(Infinity);
    own.set(equalShareCuts(sample.slice(series * sampled, (series + 1) * sampled).sort()));
    for (let value = 0, bin = 0; value < LOOKED_UP; value++) {
      while (own[bin] < value) bin++;
      binOfSmall[series * LOOKED_UP + value] = bin;
    }
  }
});

/** Chooses the bins of each series from its `sampled` values, in shared memory. They last until the next call. */
export async function chooseCuts(
  sample: Float32Array,
  sampled: number,
  { pool, workspace }: Machine,
): Promise<Binning> {
  const series = sample.length / sampled;
  const cuts = workspace.array('cuts', Float32Array, series * BINS);
  const binOfSmall = workspace.array('bins of small values', Uint8Array, series * LOOKED_UP);
  await pool.run(findCuts, { sample, sampled, cuts, binOfSmall });
  return { cuts, binOfSmall };
}

/** Bins of about equal numbers of people. A frequent value, such as 0, takes one bin and leaves the rest to others. */
function equalShareCuts(ascending: Float32Array): number[] {
  const cuts: number[] = [];
  let distinctLeft = 0;
  for (let at = 1; at < ascending.length; at++) distinctLeft += +(ascending[at] !== ascending[at - 1]);

  for (let at = 1, binStart = 0; at < ascending.length && cuts.length < BINS - 1; at++) {
    if (ascending[at] === ascending[at - 1]) continue;
    const binsLeft = BINS - cuts.length;
    if (distinctLeft-- < binsLeft || (at - binStart) * binsLeft >= ascending.length - binStart) {
      cuts.push((ascending[at - 1] + ascending[at]) / 2);
      binStart = at;
    }
  }
  const largest = ascending.at(-1) ?? 0;
  for (let rung = 0; rung < LADDER && cuts.length < BINS - 1; rung++) cuts.push(largest + 2 ** rung - 0.5);
  return cuts;
}

/** Bins `count` values that belong to consecutive series, from series `first` on. */
export function writeBins(
  { cuts, binOfSmall }: Binning,
  values: Float32Array,
  first: number,
  count: number,
  bins: Uint8Array,
  offset: number,
): void {
  for (let feature = 0; feature < count; feature++) {
    const series = first + feature;
    const value = values[series];
    const small = value & (LOOKED_UP - 1);
    if (small === value) {
      bins[offset + feature] = binOfSmall[series * LOOKED_UP + small];
      continue;
    }
    let at = series * BINS;
    for (let step = BINS / 2; step > 0; step >>= 1) at += step & -(cuts[at + step - 1] < value);
    bins[offset + feature] = at - series * BINS;
  }
  // Reused memory may hold anything in the padding, which would tell duplicate rows apart.
  for (let padding = count; padding < rowStride(count); padding++) bins[offset + padding] = 0;
}
