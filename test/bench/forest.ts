import { writeFileSync } from 'node:fs';
import { indices, times } from '../../main/engine/arrays.ts';
import { chooseCuts, writeBins } from '../../main/engine/methods/forest/features/binning.ts';
import { FeatureReader } from '../../main/engine/methods/forest/features/feature-reader.ts';
import { binsOfFeatures, createView } from '../../main/engine/methods/forest/features/view.ts';
import { CLASSIFIERS } from '../../main/engine/methods/forest/forest.ts';
import { rowStride } from '../../main/engine/methods/forest/trees/table.ts';
import { terrainOf } from '../../main/engine/neighbourhood/hubs.ts';
import { shownFrom } from '../../main/engine/neighbourhood/tally.ts';
import { defaultThreads } from '../../main/engine/parallel/default-threads.ts';
import { createPool } from '../../main/engine/parallel/pool.ts';
import { sharedArray, Workspace } from '../../main/engine/parallel/shared-memory.ts';
import { levelAt } from '../../main/engine/random.ts';
import { kappa } from '../../main/engine/statistics/kappa.ts';
import { importNetwork } from '../../main/import/import-network.ts';
import { createSample } from '../../main/sample/sample.ts';
import { recipeSchema } from '../../shared/import/recipe.ts';
import { MOST_BINS } from '../../shared/settings.ts';
import { studyOf } from '../engine/networks.ts';
import { PAPERS_PEOPLE } from './audits.ts';
import { campusFiles, fromRoot, inSeconds, python, scratch, table, timed } from './commands.ts';

/** The exact features of the partial experiment at R = 0.5: so many visible people, then as many hidden ones. */
function exactProblem(network, attribute, rows) {
  const { graph, profiles, labelled, friendsEach, classCount } = studyOf(network, { attribute });
  const isHidden = (person) => levelAt(1, person, [0.5]);
  const shown = profiles.recordOf.map((record, person) => shownFrom(record, isHidden(person)));
  const view = createView(terrainOf(graph), [{ profiles, shown, levels: 1 }], new Workspace());
  const reader = new FeatureReader({ ...view, holders: null });
  const chosen = [0, 1].flatMap((hidden) => [
    ...labelled.filter((person) => isHidden(person) === hidden).subarray(0, rows),
  ]);
  const { features } = view;
  const values = new Float32Array(chosen.length * features);
  chosen.forEach((person, row) => {
    reader.readMember(person);
    values.set(reader.values, row * features);
  });
  const labels = sharedArray(Uint8Array, chosen.length);
  labels.set(chosen.map((person) => profiles.groups[person]));
  const mostBins = binsOfFeatures(view, friendsEach, MOST_BINS);
  return { values, labels, features, mostBins, rows, classes: classCount, threads: defaultThreads(network) };
}

/** Binning is timed too, as it is in the other forests. */
async function fitAndPredict(engine, { values, labels, features, rows, classes, mostBins }, trees, machine) {
  const began = performance.now();
  const [sampled, stride] = [Math.min(rows, 1024), rowStride(features)];
  const sample = sharedArray(Float32Array, features * sampled);
  for (const at of indices(sample.length)) {
    sample[at] = values[Math.floor(((at % sampled) * rows) / sampled) * features + Math.floor(at / sampled)];
  }
  const binning = await chooseCuts({ sample, sampled, mostBins }, machine);
  const bins = machine.workspace.array('rows', Uint8Array, labels.length * stride);
  for (let row = 0; row < labels.length; row++) {
    writeBins(binning, values.subarray(row * features, (row + 1) * features), 0, features, bins, row * stride);
  }
  const [trainRows, testRows] = [bins.subarray(0, rows * stride), bins.subarray(rows * stride)];
  const problem = { features, classes, trainRows, testRows, labels: labels.subarray(0, rows), trees, stream: 1 };
  return { guesses: await CLASSIFIERS[engine](problem, machine), seconds: (performance.now() - began) / 1000 };
}

function kappaOf({ labels, rows, classes }, guesses) {
  const truth = labels.subarray(rows);
  const count = (matches) => times(classes, (label) => truth.filter((_, at) => matches(label, at)).length);
  const hits = count((label, at) => truth[at] === label && guesses[at] === label);
  return kappa({
    people: truth.length,
    hits,
    actual: count((label, at) => truth[at] === label),
    guessed: count((label, at) => guesses[at] === label),
  });
}

/** Each prints its seconds and then its guesses. Set RSCRIPT to an R that has ranger to include that. */
const outsiders = () => [
  ['oneDAL', python(), fromRoot('test/bench/forest.py'), 'sklearnex'],
  ['scikit-learn', python(), fromRoot('test/bench/forest.py'), 'sklearn'],
  ...(process.env.RSCRIPT ? [['ranger', process.env.RSCRIPT, fromRoot('test/bench/forest.R')]] : []),
];

async function campus(people, friends) {
  const sources = campusFiles(people, friends).map((path) => ({ name: path, path }));
  return (await importNetwork(sources, recipeSchema.parse({}), () => {})).network;
}

export async function forestAlone() {
  const row = table('Fit and predict', 'Forest', 'Time', 'Times Penumbra’s', 'Kappa');
  for (const [name, load, attribute, rows, trees] of [
    ['Sample', () => createSample({ people: 7000, seed: 7 }), 'orientation', 1000, 4],
    ['Sample', () => createSample({ people: 205_000, seed: 7 }), 'orientation', 30_000, 100],
    ['Sample', () => createSample({ people: PAPERS_PEOPLE + 20_000, seed: 7 }), 'orientation', 513_000, 10],
    ['Campus', () => campus(20_000, 80), 'gender', 8500, 100],
    ['A sparse campus', () => campus(50_000, 8), 'gender', 20_000, 100],
    ['A larger campus', () => campus(100_000, 40), 'gender', 20_000, 100],
  ]) {
    const problem = exactProblem(await load(), attribute, rows);
    const machine = {
      pool: createPool({ threads: problem.threads, entry: fromRoot('dist/thread.cjs') }),
      workspace: new Workspace(),
    };
    // Like the others, it is timed once its code is loaded and compiled.
    await fitAndPredict('builtin', problem, trees, machine);
    const ours = await fitAndPredict('builtin', problem, trees, machine);
    const report = (forest, { seconds, guesses }) =>
      row(
        `${name}: ${trees} trees, ${rows.toLocaleString('en')} rows`,
        forest,
        inSeconds(seconds),
        (seconds / ours.seconds).toFixed(1),
        kappaOf(problem, guesses).toFixed(4),
      );
    report('Penumbra', ours);
    if (rows <= 1000) report('ml-random-forest', await fitAndPredict('ml-random-forest', problem, trees, machine));
    await machine.pool.close();

    writeFileSync(scratch('forest.features'), problem.values);
    writeFileSync(scratch('forest.labels'), problem.labels);
    for (const [forest, command, ...args] of rows > 1000 ? outsiders() : []) {
      const { output } = timed(command, [...args, scratch('forest'), rows, trees, problem.threads]);
      const [seconds, ...guesses] = output.trim().split(/\s+/).map(Number);
      report(forest, { seconds, guesses });
    }
  }
}
