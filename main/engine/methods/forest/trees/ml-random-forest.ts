import { times } from '../../../arrays.ts';
import type { Classifier } from './classifier.ts';
import { rowStride } from './table.ts';

/**
 * The second engine, on one thread. It draws its features once per tree instead of at each split, so each tree gets
 * half of them: with the square root, most trees would never see the few that matter.
 */
export const mlRandomForest: Classifier = async ({ features, trainRows, labels, testRows, trees, stream }) => {
  const { RandomForestClassifier } = await import('ml-random-forest');
  const stride = rowStride(features);
  const toMatrix = (bins: Uint8Array): number[][] =>
    times(bins.length / stride, (row) => [...bins.subarray(row * stride, row * stride + features)]);

  const forest = new RandomForestClassifier({
    nEstimators: trees,
    maxFeatures: Math.ceil(features / 2),
    replacement: false,
    useSampleBagging: true,
    noOOB: true,
    seed: stream,
    treeOptions: { minNumSamples: 1, gainThreshold: 0 },
  });
  forest.train(toMatrix(trainRows), [...labels]);
  return Uint8Array.from(forest.predict(toMatrix(testRows)));
};
