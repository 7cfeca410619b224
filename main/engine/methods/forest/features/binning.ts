import { MOST_BINS } from '../../../../../shared/settings.ts';
import { defineKernel, type Machine } from '../../../parallel/pool.ts';
import { rowStride } from '../trees/table.ts';

/** Whole numbers under this are binned by looking them up. */
const LOOKED_UP = 256;
/** Bins kept for values above any in the sample, which rare classes depend on. */
const LADDER = 6;

/** How values become bins, for each series: one feature in one trial. */
export interface Binning {
  /** Each series' own are ascending, and padded with Infinity to a power of two. A value's bin is the number below it. */
  cuts: Float32Array;
  /** For each series: where its cuts start, and then how many they are. They are packed, to stay in the cache. */
  places: Int32Array;
  /** LOOKED_UP for each series. */
  binOfSmall: Uint8Array;
}

/** The exact features that bins are chosen from. */
interface Sampled {
  /** By series, then sampled person, in shared memory. */
  sample: Float32Array;
  sampled: number;
  /** For each feature. */
  mostBins: number[];
}

const findCuts = defineKernel('findCuts', (task: Sampled & Binning & { cutsUsed: Int32Array }, queue) => {
  const { sample, sampled, mostBins, cuts, places, binOfSmall, cutsUsed } = task;
  for (const series of queue.each(places.length / 2)) {
    const ascending = sample.slice(series * sampled, (series + 1) * sampled).sort();
    const chosen = equalShareCuts(ascending, mostBins[series % mostBins.length]);
    const count = 2 ** Math.ceil(Math.log2(chosen.length + 1));
    const first = Atomics.add(cutsUsed, 0, count);
    const own = cuts.subarray(first, first + count).fill(Infinity);
    own.set(chosen);
    places.set([first, count], 2 * series);
    for (let value = 0, bin = 0; value < LOOKED_UP; value++) {
      while (own[bin] < value) bin++;
      binOfSmall[series * LOOKED_UP + value] = bin;
    }
  }
});

/** Chooses the bins of each series. They last until the next call. */
export async function chooseCuts(from: Sampled, { pool, workspace }: Machine): Promise<Binning> {
  const series = from.sample.length / from.sampled;
  const binning = {
    cuts: workspace.array('cuts', Float32Array, series * MOST_BINS),
    places: workspace.array('places of cuts', Int32Array, 2 * series),
    binOfSmall: workspace.array('bins of small values', Uint8Array, series * LOOKED_UP),
  };
  const cutsUsed = workspace.array('cuts used', Int32Array, 1).fill(0);
  await pool.run(findCuts, { ...from, ...binning, cutsUsed });
  return binning;
}

/** Bins of about equal numbers of people. A frequent value, such as 0, takes one bin and leaves the rest to others. */
function equalShareCuts(ascending: Float32Array, bins: number): number[] {
  const cuts: number[] = [];
  let distinctLeft = 0;
  for (let at = 1; at < ascending.length; at++) distinctLeft += +(ascending[at] !== ascending[at - 1]);

  for (let at = 1, binStart = 0; at < ascending.length && cuts.length < bins - 1; at++) {
    if (ascending[at] === ascending[at - 1]) continue;
    const binsLeft = bins - cuts.length;
    if (distinctLeft-- < binsLeft || (at - binStart) * binsLeft >= ascending.length - binStart) {
      cuts.push((ascending[at - 1] + ascending[at]) / 2);
      binStart = at;
    }
  }
  const largest = ascending.at(-1) ?? 0;
  for (let rung = 0; rung < LADDER && cuts.length < bins - 1; rung++) cuts.push(largest + 2 ** rung - 0.5);
  return cuts;
}

/** Bins `count` values that belong to consecutive series, from series `first` on. */
export function writeBins(
  { cuts, places, binOfSmall }: Binning,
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
    let at = places[2 * series];
    for (let step = places[2 * series + 1] >> 1; step > 0; step >>= 1) at += step & -(cuts[at + step - 1] < value);
    bins[offset + feature] = at - places[2 * series];
  }
  // Reused memory may hold anything in the padding, which would tell duplicate rows apart.
  for (let padding = count; padding < rowStride(count); padding++) bins[offset + padding] = 0;
}
