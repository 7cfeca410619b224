import * as fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { indices, times } from '../../main/engine/arrays.ts';
import { chooseCuts, writeBins } from '../../main/engine/methods/forest/features/binning.ts';
import { CLASSIFIERS } from '../../main/engine/methods/forest/forest.ts';
import { drawBootstrap, weightOf } from '../../main/engine/methods/forest/trees/entries.ts';
import { FeatureDraw } from '../../main/engine/methods/forest/trees/feature-draw.ts';
import { rowStride } from '../../main/engine/methods/forest/trees/table.ts';
import { createPool } from '../../main/engine/parallel/pool.ts';
import { sharedArray, Workspace } from '../../main/engine/parallel/shared-memory.ts';
import { bitsAt, indexAt } from '../../main/engine/random.ts';
import { runSettingsSchema } from '../../shared/settings.ts';
import { randomFor, seeds, THREAD_ENTRY, total } from './networks.ts';

const [alone, together] = [1, 3].map((threads) => createPool({ threads, entry: THREAD_ENTRY }));
afterAll(() => together.close());

function classify({ train, labels, tests, classes, trees, stream = 1 }, { engine = 'builtin', pool = alone } = {}) {
  const features = train[0].length;
  const toBins = (rows) => {
    const bins = sharedArray(Uint8Array, rows.length * rowStride(features));
    rows.forEach((row, at) => bins.set(row, at * rowStride(features)));
    return bins;
  };
  const shared = sharedArray(Uint8Array, labels.length);
  shared.set(labels);
  const problem = {
    features,
    classes,
    trainRows: toBins(train),
    labels: shared,
    testRows: toBins(tests),
    trees,
    stream,
  };
  return CLASSIFIERS[engine](problem, { pool, workspace: new Workspace() }).then((guesses) => [...guesses]);
}

function noisyProblem(seed, { rows, features, classes, bins = 32, noise = 0.4 }) {
  const random = randomFor(seed);
  const draw = () => times(rows, () => times(features, () => random.below(bins)));
  const truthOf = (row) => Math.floor((row[0] / bins) * classes);
  const [train, tests] = [draw(), draw()];
  const labels = train.map((row) => (random() < noise ? random.below(classes) : truthOf(row)));
  return { train, labels, tests, classes, truth: tests.map(truthOf) };
}

const agreement = (a, b) => a.filter((value, at) => value === b[at]).length / a.length;

/** A textbook tree on the engine's random draws: every cut is tried by counting, and all of it is grown. */
function plainTree(sample, classes, stream) {
  const counts = (rows) => times(classes, (label) => rows.filter((row) => row.label === label).length);
  const purity = (rows) => total(counts(rows).map((count) => count * count)) / rows.length;
  const leaf = () => counts(sample).map((count) => count / sample.length);
  if (new Set(sample.map(({ label }) => label)).size === 1) return leaf;

  const features = sample[0].bins.length;
  const draw = new FeatureDraw(features);
  draw.restart(stream);
  draw.drawUpTo(features);
  let best = null;
  for (const [drawn, feature] of draw.order.entries()) {
    if (drawn >= Math.floor(Math.sqrt(features)) && best) break;
    const values = [...new Set(sample.map(({ bins }) => bins[feature]))].toSorted((a, b) => a - b);
    values.slice(1).forEach((value, at) => {
      const sides = [true, false].map((isLeft) => sample.filter(({ bins }) => bins[feature] < value === isLeft));
      const score = total(sides.map(purity));
      if (!best || score > best.score + 1e-9) best = { score, sides, feature, cut: (values[at] + value) / 2 };
    });
  }
  if (!best) return leaf;
  const [left, right] = best.sides.map((side, at) => plainTree(side, classes, bitsAt(stream, at + 1)));
  return (row) => (row[best.feature] < best.cut ? left(row) : right(row));
}

async function expectTextbookGuesses(problem) {
  const { train, labels, classes } = problem;
  const trees = times(problem.trees, (tree) => {
    const stream = bitsAt(problem.stream, tree);
    const drawn = times(train.length, (draw) => indexAt(stream, draw, train.length));
    const sample = drawn.map((row) => ({ bins: train[row], label: labels[row] }));
    return plainTree(sample, classes, bitsAt(~stream, 0));
  });
  const guesses = await classify(problem);
  problem.tests.forEach((row, at) => {
    const answers = trees.map((tree) => tree(row));
    const votes = times(classes, (label) => total(answers.map((shares) => shares[label])));
    expect(votes[guesses[at]]).toBeCloseTo(Math.max(...votes), 4);
  });
}

test('guesses as a textbook forest does on the same random draws', async () => {
  const shapes = fc.record({
    rows: fc.constantFrom(2, 40, 700),
    features: fc.constantFrom(1, 5, 17),
    classes: fc.constantFrom(2, 6, 11),
    bins: fc.constantFrom(2, 32, 33, 256),
  });
  const readByColumn = { rows: 6000, features: 5, classes: 3, bins: 70 };
  const property = (seed, shape) => expectTextbookGuesses({ ...noisyProblem(seed, shape), trees: 9, stream: seed });
  await fc.assert(fc.property(seeds, shapes, property), { seed: 1, numRuns: 40, examples: [[1, readByColumn]] });
});

test('a row’s guess depends neither on the other test rows nor on the number of threads', async () => {
  const problem = { ...noisyProblem(1, { rows: 3000, features: 20, classes: 5 }), trees: 30 };
  const guesses = await classify(problem);
  expect(await classify(problem, { pool: together })).toEqual(guesses);
  expect(await classify({ ...problem, tests: problem.tests.slice(0, 40) })).toEqual(guesses.slice(0, 40));
});

test('copying the rows of subtrees, as large tables do, changes no guess', async () => {
  const problem = noisyProblem(1, { rows: 4400, features: 2000, classes: 3, bins: 3, noise: 0.1 });
  await expectTextbookGuesses({ ...problem, trees: 1, stream: 1 });
});

test('by default the bins keep a small difference between large counts, as a dense network has them', async () => {
  const random = randomFor(3);
  const labels = times(6000, () => random.below(2));
  const counts = labels.map((label) => {
    const friends = 100 + random.below(4000);
    return [friends, friends + (label === 0 ? -20 : 20)];
  });
  const accuracyWith = async (mostBins) => {
    const sample = Float32Array.from([0, 1].flatMap((feature) => counts.slice(0, 1024).map((row) => row[feature])));
    const binning = await chooseCuts(
      { sample, sampled: 1024, mostBins: [mostBins] },
      { pool: alone, workspace: new Workspace() },
    );
    const rows = counts.map((row) => {
      const bins = new Uint8Array(2);
      writeBins(binning, Float32Array.from(row), 0, 2, bins, 0);
      return bins;
    });
    const problem = { train: rows.slice(0, 5000), labels: labels.slice(0, 5000), tests: rows.slice(5000) };
    return agreement(await classify({ ...problem, classes: 2, trees: 15 }), labels.slice(5000));
  };
  expect(await accuracyWith(runSettingsSchema.parse({}).bins)).toBeGreaterThan(0.92);
  expect(await accuracyWith(32)).toBeLessThan(0.7);
});

test('the two engines agree on an easy problem', async () => {
  const problem = { ...noisyProblem(2, { rows: 150, features: 4, classes: 2, noise: 0 }), trees: 41 };
  problem.train.forEach((row) => row.fill(row[0], 0, 3));
  problem.tests.forEach((row) => row.fill(row[0], 0, 3));
  const [builtin, library] = [await classify(problem), await classify(problem, { engine: 'ml-random-forest' })];
  expect(agreement(builtin, problem.truth)).toBeGreaterThan(0.95);
  expect(agreement(builtin, library)).toBeGreaterThan(0.95);
});

test('a bootstrap draws as many rows as there are, and leaves out about 37% of them', () => {
  const rows = 50_000;
  const entries = new Int32Array(rows + 1);
  const drawn = [
    ...entries.subarray(0, drawBootstrap(new Uint8Array(rows), indices(rows), 7, new Int32Array(rows), entries)),
  ];
  expect(total(drawn.map(weightOf))).toBe(rows);
  expect(new Set(drawn.map((entry) => entry >>> 8)).size / rows).toBeCloseTo(1 - 1 / Math.E, 2);
});

test('a node draws every pair of features about equally often', () => {
  const draw = new FeatureDraw(10);
  const counts = new Map();
  for (let node = 0; node < 90_000; node++) {
    draw.restart(bitsAt(5, node));
    draw.drawUpTo(3);
    const pair = `${draw.order[1]} ${draw.order[2]}`;
    counts.set(pair, (counts.get(pair) ?? 0) + 1);
  }
  expect(counts.size).toBe(90);
  for (const count of counts.values()) expect(Math.abs(count - 1000)).toBeLessThan(130);
});
