import { indices, times } from '../../../arrays.ts';
import { partsOfAWalk, PEOPLE_AT_A_TIME } from '../../../neighbourhood/census.ts';
import { defineKernel, type Machine } from '../../../parallel/pool.ts';
import { rowStride } from '../trees/table.ts';
import { type Binning, chooseCuts, writeBins } from './binning.ts';
import { FeatureReader } from './feature-reader.ts';
import type { View } from './view.ts';

/** Four people to a bin, where there are the most bins. */
const SAMPLED = 1024;

/** One trial's rows, and the row of each person. */
export interface RowTable {
  bins: Uint8Array;
  rowOf: Int32Array;
}

/** The exact features of people spread evenly among all, by series (trial, then feature) and then person. */
interface Sample {
  view: View;
  people: Int32Array;
  sample: Float32Array;
  sampled: number;
}

const placeOfSampled = (at: number, sampled: number, people: number): number => Math.floor((at * people) / sampled);

const sampleFeatures = defineKernel('sampleFeatures', ({ view, people, sample, sampled }: Sample, queue) => {
  const reader = new FeatureReader(view);
  const { values } = reader;
  const chosen = indices(sampled).map((at) => people[placeOfSampled(at, sampled, people.length)]);
  for (const [from, to] of reader.census.share(chosen, queue)) {
    for (let at = from; at < to; at++) {
      reader.readMember(chosen[at]);
      for (let series = 0; series < values.length; series++) sample[series * sampled + at] = values[series];
    }
  }
});

interface RowsTask extends Sample {
  binning: Binning;
  tables: RowTable[];
  /** The part of `people` to write. */
  first: number;
  count: number;
}

/** One walk per person gives their binned row in every trial. The sampled have had theirs. */
const writeRows = defineKernel('writeMemberRows', (task: RowsTask, queue) => {
  const { view, people, sample, sampled, binning, tables, first, count } = task;
  const reader = new FeatureReader(view);
  const { features } = view;
  const stride = rowStride(features);
  const read = times(PEOPLE_AT_A_TIME, () => new Float32Array(reader.values.length));
  for (const [from, to] of reader.census.share(people.subarray(first, first + count), queue)) {
    for (let at = first + from; at < first + to; at++) {
      const values = read[at - first - from];
      const inSample = Math.ceil((at * sampled) / people.length);
      if (placeOfSampled(inSample, sampled, people.length) === at) {
        for (let series = 0; series < values.length; series++) values[series] = sample[series * sampled + inSample];
      } else {
        reader.readMember(people[at]);
        values.set(reader.values);
      }
    }
    // One trial's cuts stay in the cache for all of these people.
    tables.forEach(({ bins, rowOf }, trial) => {
      for (let at = from; at < to; at++) {
        writeBins(binning, read[at - from], trial * features, features, bins, rowOf[first + at] * stride);
      }
    });
  }
});

/** Fills a table for each of the view's trials. Gives the bins that it chose, which last until the next call. */
export async function writeMemberRows(
  { view, people, tables, mostBins }: { view: View; people: Int32Array; tables: RowTable[]; mostBins: number[] },
  machine: Machine,
  onWritten: (share: number) => void = () => {},
): Promise<Binning> {
  const sampled = Math.min(SAMPLED, people.length);
  const sample = machine.workspace.array('sampled features', Float32Array, view.trials * view.features * sampled);
  await machine.pool.run(sampleFeatures, { view, people, sample, sampled });
  const binning = await chooseCuts({ sample, sampled, mostBins }, machine);

  for (const [first, end] of partsOfAWalk(people.length)) {
    const count = end - first;
    await machine.pool.run(writeRows, { view, people, sample, sampled, binning, tables, first, count });
    onWritten(count / people.length);
  }
  return binning;
}
