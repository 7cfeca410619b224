// The papers' method: Table 3's counts of the people around someone, and a Random Forest (2014, sections 5 and 6).
import { FOREST_BYTES } from '../../../../shared/methods/forest.ts';
import type { Engine } from '../../../../shared/settings.ts';
import { countBelow, indices, times } from '../../arrays.ts';
import { terrainOf } from '../../neighbourhood/hubs.ts';
import { levelOf, shownFrom } from '../../neighbourhood/tally.ts';
import { endOfMemberFriends, type Terrain } from '../../neighbourhood/walk.ts';
import type { Graph } from '../../network/network.ts';
import { levelAt } from '../../random.ts';
import type { Growth, Guesses, HiddenMembers, Hiding, InferenceMethod, NonMembers, Operator } from '../method.ts';
import { mostRows, TRAITS, UNREACHED, writeContactRows } from './features/contact-rows.ts';
import { type RowTable, writeMemberRows } from './features/member-rows.ts';
import { binsOfFeatures, bytesOfScene, countFeatures, createView, type Scene } from './features/view.ts';
import { builtinForest } from './trees/builtin-forest.ts';
import type { Classifier } from './trees/classifier.ts';
import { mlRandomForest } from './trees/ml-random-forest.ts';
import { MOST_ROWS, rowStride } from './trees/table.ts';

export const CLASSIFIERS: Record<Engine, Classifier> = { builtin: builtinForest, 'ml-random-forest': mlRandomForest };

async function* guessHidden(task: HiddenMembers, operator: Operator): AsyncGenerator<Guesses, void> {
  const { graph, labelled } = task;
  const { workspace, settings } = operator;
  const terrain = terrainOf(graph);
  const tableBytes = labelled.length * rowStride(countFeatures(task.draws[0].profiles, 3));
  const walks = packWalks(task.draws, tableBytes + 4 * labelled.length);

  for (const draws of walks) {
    const scenes = draws.map((draw, at) => sceneOf(draw, workspace.array(`shown ${at}`, Int32Array, terrain.members)));
    const view = createView(terrain, scenes, workspace);
    const rows = workspace.array('large', Uint8Array, view.trials * tableBytes);
    const rowsOf = workspace.array('row of', Int32Array, view.trials * labelled.length);
    const trials = draws
      .flatMap((draw, at) => draw.levels.map((_, level) => ({ draw, level, shown: scenes[at].shown! })))
      .map(({ draw, level, shown }, at) => {
        const rowOf = rowsOf.subarray(at * labelled.length, (at + 1) * labelled.length);
        const bins = rows.subarray(at * tableBytes, (at + 1) * tableBytes);
        return { draw, level, table: { bins, rowOf, visible: assignRows(labelled, shown, level, rowOf) } };
      });
    const tables = trials.map(({ table }) => table);
    await writeMemberRows(
      { view, people: labelled, tables, mostBins: binsOfFeatures(view, task.friendsEach, settings.bins) },
      operator,
      (share) => operator.onShared(share / walks.length),
    );
    for (const { draw, level, table } of trials)
      yield await guessAtLevel(task, draw, draw.levels[level], table, operator);
  }
}

/** The draws in groups whose rows fit in memory together. A draw with too many levels for that is split. */
function packWalks(draws: Hiding[], bytesPerTrial: number): Hiding[][] {
  const mostLevels = Math.max(1, Math.floor(FOREST_BYTES.most / bytesPerTrial));
  const walks: Hiding[][] = [];
  let room = 0;
  for (const draw of draws) {
    for (let first = 0; first < draw.levels.length; first += mostLevels) {
      const levels = draw.levels.slice(first, first + mostLevels);
      const perPerson = bytesOfScene({ profiles: draw.profiles, levels: levels.length });
      const bytes = levels.length * bytesPerTrial + perPerson * draw.profiles.groups.length;
      if (bytes > room) {
        walks.push([]);
        room = FOREST_BYTES.shared;
      }
      walks.at(-1)!.push({ ...draw, levels });
      room -= bytes;
    }
  }
  return walks;
}

function sceneOf({ profiles, visibility, levels }: Hiding, shown: Int32Array): Scene {
  const { recordOf } = profiles;
  for (let person = 0; person < shown.length; person++) {
    shown[person] = shownFrom(recordOf[person], levelAt(visibility, person, levels));
  }
  return { profiles, shown, levels: levels.length };
}

/** The visible come first, to train on, and the hidden fill the table from its end. Gives how many are visible. */
function assignRows(labelled: Int32Array, shown: Int32Array, level: number, rowOf: Int32Array): number {
  let visible = 0;
  let hidden = labelled.length;
  for (let at = 0; at < labelled.length; at++) rowOf[at] = levelOf(shown[labelled[at]]) <= level ? visible++ : --hidden;
  return visible;
}

async function guessAtLevel(
  { labelled, classes }: HiddenMembers,
  { profiles, streams, repeat }: Hiding,
  disclosure: number,
  { bins, rowOf, visible }: RowTable & { visible: number },
  operator: Operator,
): Promise<Guesses> {
  const { trees, engine } = operator.settings;
  const features = countFeatures(profiles, 3);
  const labels = operator.workspace.array('labels', Uint8Array, visible);
  const people = new Int32Array(labelled.length - visible);
  for (let at = 0, hidden = 0; at < labelled.length; at++) {
    if (rowOf[at] < visible) labels[rowOf[at]] = profiles.groups[labelled[at]];
    else people[hidden++] = labelled[at];
  }
  const [trainRows, testRows] = [
    bins.subarray(0, visible * rowStride(features)),
    bins.subarray(visible * rowStride(features)),
  ];
  const stream = streams('forest', disclosure, repeat);
  const guesses = await CLASSIFIERS[engine](
    { features, classes, trainRows, labels, testRows, trees, stream },
    operator,
  );
  return { people, guesses: guesses.reverse() };
}

async function* guessNonMembers(task: NonMembers, operator: Operator): AsyncGenerator<Guesses, void> {
  const terrain = terrainOf(task.graph);
  for (const draw of task.draws) {
    const people = task.labelled.subarray(countBelow(task.labelled, draw.members));
    const guesses = await guessAtSize(task, draw, { ...terrain, members: draw.members, depth: 2 }, operator);
    operator.onShared(1 / task.draws.length);
    for (const trial of guesses) yield { people, guesses: trial };
  }
}

/** One forest serves every sharing rate and repeat. */
async function guessAtSize(
  task: NonMembers,
  draw: Growth,
  terrain: Terrain,
  operator: Operator,
): Promise<Uint8Array[]> {
  const { settings, pool, workspace } = operator;
  const { uploads, labelled, classes, fewestUploaders } = task;
  const { profiles, members, sharing, repeats, onReached } = draw;
  const view = createView(terrain, [{ profiles, shown: null, levels: 1 }], workspace);
  const { features } = view;
  const stride = rowStride(features);

  const trained = labelled.subarray(0, countBelow(labelled, members));
  const trainRows = workspace.array('member rows', Uint8Array, trained.length * stride);
  const table = { bins: trainRows, rowOf: workspace.copy('row of', indices(trained.length)) };
  const binning = await writeMemberRows(
    { view, people: trained, tables: [table], mostBins: binsOfFeatures(view, task.friendsEach, settings.bins) },
    operator,
  );
  const labels = workspace.array('labels', Uint8Array, trained.length);
  trained.forEach((person, row) => (labels[row] = profiles.groups[person]));

  const everyone = labelled.subarray(trained.length);
  const draws = repeats.length * sharing.length;
  const trials = times(draws, () => new Uint8Array(everyone.length));
  for (const { from, to, rowLimit } of runsThatFit(uploads, members, everyone, draws, 2 * stride + 4 * classes)) {
    const nonMembers = everyone.subarray(from, to);
    const bins = workspace.array('large', Uint8Array, rowLimit * stride);
    const rows = workspace.array('row count', Int32Array, 1).fill(0);
    const rowOf = workspace.array('row of', Int32Array, nonMembers.length * draws);
    const traits = onReached ? workspace.array('traits', Int32Array, rowLimit * TRAITS) : null;
    const contacts = { uploads, nonMembers, repeats, sharing, fewestUploaders };
    await pool.run(writeContactRows, { ...contacts, view, binning, bins, rows, rowOf, traits });

    // Every run of people meets the same trees, since they come from the same stream.
    const stream = draw.streams('forest', draw.size);
    const testRows = bins.subarray(0, rows[0] * stride);
    const problem = { features, classes, trainRows, labels, testRows, trees: settings.trees, stream };
    const guesses = rows[0] > 0 ? await CLASSIFIERS[settings.engine](problem, operator) : new Uint8Array(0);

    for (let at = 0; at < nonMembers.length; at++) {
      for (let level = 0; level < sharing.length; level++) {
        for (let repeat = 0, isNew = true; repeat < repeats.length; repeat++) {
          const row = rowOf[at * draws + repeat * sharing.length + level];
          trials[level * repeats.length + repeat][from + at] = row === UNREACHED ? classes : guesses[row];
          if (row === UNREACHED) continue;
          onReached?.(nonMembers[at], sharing[level], guesses[row], traits!, row * TRAITS, isNew);
          isNew = false;
        }
      }
    }
  }
  return trials;
}

/** Runs of non-members whose rows are sure to fit in memory together. */
function* runsThatFit(
  uploads: Graph,
  members: number,
  people: Int32Array,
  draws: number,
  rowBytes: number,
): Generator<{ from: number; to: number; rowLimit: number }> {
  for (let from = 0, to = 0; from < people.length; from = to) {
    let rowLimit = 0;
    const bytes = (): number => rowLimit * rowBytes + 4 * draws * (to - from);
    for (; to < people.length && bytes() < FOREST_BYTES.most && rowLimit + draws < MOST_ROWS; to++) {
      rowLimit += mostRows(endOfMemberFriends(uploads, members, people[to]) - uploads.start[people[to]], draws);
    }
    yield { from, to, rowLimit };
  }
}

export const forest: InferenceMethod = { guessHidden, guessNonMembers };
