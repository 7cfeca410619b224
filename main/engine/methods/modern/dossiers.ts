// What the known labels say about each member as a friend. It is worked out once with every known label, and once more
// for each fold with that fold hidden: a signal that depends on a person's own label would teach its inverse.
import { countPasses, DOSSIER, dossierLength, FOLDS, LANES } from '../../../../shared/methods/modern.ts';
import { indicesWhere, times } from '../../arrays.ts';
import { endOfMemberFriends } from '../../neighbourhood/walk.ts';
import type { Graph } from '../../network/network.ts';
import { defineKernel } from '../../parallel/pool.ts';
import { Workspace } from '../../parallel/shared-memory.ts';
import { indexAt, type Stream } from '../../random.ts';
import { type Rows, spreadFromRows, sumOverRows } from './lanes.ts';
import { propagate, ridge } from './solvers.ts';

/** In `known`, and in a dossier's label. */
export const NO_CLASS = -1;
export const HIDDEN = -2;

/** A dossier starts with these. */
export const LABEL = 0;
export const LOG_DEGREE = 1;
export const SQUARED_WEIGHT = 2;
export const HEAD: number = DOSSIER.head;
/**
 * Then come, for each class: its share among the member's friends, the propagated label, and three ridge weights. They
 * are centred and so add up to 0 over the classes, which gives those of the last class.
 */
export const PER_CLASS: number = DOSSIER.perClass;

/** A share is smoothed as if there were so many more friends, of average class. */
export const SMOOTHING = 2;
const PROPAGATION_STEPS = 5;
const RIDGE_PENALTY = 0.3;
/** Stopping early acts as a stronger penalty, so one solve gives the combiner three to choose among. */
const RIDGE_STEPS = [1, 2, 10];

/** All that the operator knows in a trial, and room for what it works out. */
export interface Knowledge {
  graph: Graph;
  classes: number;
  /** For each member: their class, NO_CLASS or HIDDEN. */
  known: Int8Array;
  foldStream: Stream;
  /** The first so many folds are hidden in turn. Edition f of the dossiers hides fold f, and edition `folds` none. */
  folds: number;
  /** By edition, then member. */
  dossiers: Float32Array[];
  /** By edition, then class: its share of the labels. */
  shares: number[][];
}

export const foldOf = (stream: Stream, person: number): number => indexAt(stream, person, FOLDS);

/** Each thread has its own. */
const scratch = new Workspace();

export const compileDossiers = defineKernel('compileDossiers', (trials: Knowledge[], queue) => {
  const passes = trials.flatMap((knowledge) =>
    times(countPasses(knowledge.folds, knowledge.classes), (pass) => ({ knowledge, pass })),
  );
  for (const at of queue.each(passes.length)) compile(passes[at].knowledge, passes[at].pass);
});

interface Lane {
  edition: number;
  label: number;
  /** The fold that it hides, if any. */
  hides: number;
}

function compile(knowledge: Knowledge, pass: number): void {
  const { known, classes, folds, dossiers } = knowledge;
  const lanes = times((folds + 1) * (classes - 1), (lane): Lane => {
    const edition = Math.floor(lane / (classes - 1));
    return { edition, label: lane % (classes - 1), hides: edition < folds ? edition : FOLDS };
  }).slice(pass * LANES, (pass + 1) * LANES);
  const length = dossierLength(classes);
  const file = (values: Float32Array, place: number): void =>
    lanes.forEach(({ edition, label }, lane) =>
      copyLane(values, lane, dossiers[edition], HEAD + label * PER_CLASS + place, length),
    );

  const { graph, inverseRoots } = amongMembers(knowledge);
  const trained = indicesWhere(known.length, (member) => known[member] >= 0);
  const { targets, isUsed } = centredLabels(knowledge, trained, lanes);
  for (const lane of lanes) if (lane.label === 0) writeHeads(knowledge, lane, graph, inverseRoots);

  const [labels, sums, shares] = ['labels', 'sums', 'result'].map((name) =>
    scratch.array(name, Float32Array, LANES * known.length),
  );
  const rows = {
    ...graph,
    from: trained.map((member) => graph.from[member]),
    to: trained.map((member) => graph.to[member]),
  };
  const ones = scratch.array('ones', Float32Array, known.length).fill(1);
  spreadFromRows(rows, { ofRow: ones, ofPerson: ones }, isUsed, sums);
  sumOverRows(graph, scatter(targets, trained, labels.fill(0)), shares);
  for (let at = 0; at < shares.length; at++) shares[at] /= sums[at] + SMOOTHING;
  file(shares, 0);
  file(propagate(graph, inverseRoots, labels, PROPAGATION_STEPS, scratch), 1);

  // A popular friend says less about those who know them.
  const problem = { rows, squaredWeights: inverseRoots, targets, isUsed, penalty: RIDGE_PENALTY };
  let place = 2;
  for (const weights of ridge(problem, RIDGE_STEPS, scratch)) file(weights, place++);
}

function amongMembers({ graph, known: { length: members } }: Knowledge): { graph: Rows; inverseRoots: Float32Array } {
  const to = scratch.array('ends', Int32Array, members);
  const inverseRoots = scratch.array('inverse roots', Float32Array, members);
  for (let member = 0; member < members; member++) {
    to[member] = endOfMemberFriends(graph, members, member);
    inverseRoots[member] = 1 / Math.sqrt(Math.max(1, to[member] - graph.start[member]));
  }
  return { graph: { friends: graph.friends, from: graph.start, to }, inverseRoots };
}

function centredLabels(
  { known, foldStream, shares }: Knowledge,
  trained: Int32Array,
  lanes: Lane[],
): { targets: Float32Array; isUsed: Float32Array } {
  const targets = scratch.array('targets', Float32Array, LANES * trained.length).fill(0);
  const isUsed = scratch.array('is used', Float32Array, targets.length).fill(0);
  for (let row = 0; row < trained.length; row++) {
    const fold = foldOf(foldStream, trained[row]);
    for (let lane = 0; lane < lanes.length; lane++) {
      const { edition, label, hides } = lanes[lane];
      if (fold === hides) continue;
      isUsed[row * LANES + lane] = 1;
      targets[row * LANES + lane] = +(known[trained[row]] === label) - shares[edition][label];
    }
  }
  return { targets, isUsed };
}

const logOfSmall = Float32Array.from({ length: 1024 }, (_, degree) => Math.log1p(degree));

function writeHeads(
  knowledge: Knowledge,
  { edition, hides }: Lane,
  { from, to }: Rows,
  inverseRoots: Float32Array,
): void {
  const { known, foldStream, classes } = knowledge;
  const dossiers = knowledge.dossiers[edition];
  for (let member = 0, at = 0; member < known.length; member++, at += dossierLength(classes)) {
    const degree = to[member] - from[member];
    dossiers[at + LABEL] = known[member] >= 0 && foldOf(foldStream, member) === hides ? HIDDEN : known[member];
    dossiers[at + LOG_DEGREE] = degree < logOfSmall.length ? logOfSmall[degree] : Math.log1p(degree);
    dossiers[at + SQUARED_WEIGHT] = inverseRoots[member];
  }
}

/** Moves the lanes of each row to its person. */
function scatter(byRow: Float32Array, people: Int32Array, byPerson: Float32Array): Float32Array {
  for (let row = 0; row < people.length; row++) {
    for (let lane = 0; lane < LANES; lane++) byPerson[people[row] * LANES + lane] = byRow[row * LANES + lane];
  }
  return byPerson;
}

function copyLane(values: Float32Array, lane: number, dossiers: Float32Array, place: number, length: number): void {
  for (let from = lane, to = place; from < values.length; from += LANES, to += length) dossiers[to] = values[from];
}
