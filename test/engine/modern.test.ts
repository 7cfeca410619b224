import { Matrix, solve } from 'ml-matrix';
import { describe, expect, test } from 'vitest';
import { indices, times } from '../../main/engine/arrays.ts';
import { spreadFromRows, sumOverRows } from '../../main/engine/methods/modern/lanes.ts';
import { modern } from '../../main/engine/methods/modern/modern.ts';
import { fitRegression, placesOf, predict, rowLength } from '../../main/engine/methods/modern/regression.ts';
import { FROM_FRIENDS, propagate, ridge } from '../../main/engine/methods/modern/solvers.ts';
import { createPool } from '../../main/engine/parallel/pool.ts';
import { Workspace } from '../../main/engine/parallel/shared-memory.ts';
import { streamFor, uniformAt } from '../../main/engine/random.ts';
import { createSample } from '../../main/sample/sample.ts';
import { LANES } from '../../shared/methods/modern.ts';
import { column, friendsOf, inTurn, networkOf, partyNetwork, randomFor, run, studyOf, total } from './networks.ts';

describe('the solvers agree with exact solutions', () => {
  const people = 40;
  const { graph } = partyNetwork({ parties: inTurn(people, ['a', 'b']), linksEach: 2 });
  const rows = { friends: graph.friends, from: graph.start, to: graph.start.subarray(1) };
  const inverseRoots = Float32Array.from(indices(people), (person) => friendsOf(graph, person).length ** -0.5);
  const links = new Matrix(times(people, (a) => times(people, (b) => +friendsOf(graph, a).includes(b))));
  const random = randomFor(1);
  const values = Float32Array.from({ length: people * LANES }, () => random() - 0.5);
  const laneOf = (all, lane) => times(people, (person) => all[person * LANES + lane]);
  const closeTo = (numbers) => numbers.map((number) => expect.closeTo(number, 4));

  test('label propagation', () => {
    const roots = Matrix.diag([...inverseRoots]);
    const system = Matrix.eye(people).sub(roots.mmul(links).mmul(roots).mul(FROM_FRIENDS));
    const passed = propagate(rows, inverseRoots, values, 200, new Workspace());
    for (const lane of indices(LANES)) {
      const exact = solve(system, Matrix.columnVector(laneOf(values, lane)).mul(1 - FROM_FRIENDS));
      expect(laneOf(passed, lane)).toEqual(closeTo(roots.mmul(exact).to1DArray()));
    }
  });

  test('ridge regression, with other rows left out in each lane', () => {
    const isUsed = Float32Array.from(values, () => +(random() < 0.8));
    const targets = values.map((value, at) => value * isUsed[at]);
    const problem = { rows, squaredWeights: inverseRoots, targets, isUsed, penalty: 0.3 };
    const [added] = ridge(problem, [60], new Workspace());
    const weights = Matrix.diag([...inverseRoots].map(Math.sqrt));
    const unitRows = links
      .mmul(weights)
      .to2DArray()
      .map((row) => row.map((cell) => cell / Math.hypot(...row)));
    for (const lane of indices(LANES)) {
      const used = (all) => all.filter((_, row) => isUsed[row * LANES + lane]);
      const design = new Matrix(used(unitRows));
      const normal = design.transpose().mmul(design).add(Matrix.eye(people).mul(0.3));
      const exact = solve(normal, design.transpose().mmul(Matrix.columnVector(used(laneOf(targets, lane)))));
      expect(laneOf(added, lane)).toEqual(closeTo(weights.mmul(exact).to1DArray()));
    }
  });

  test('logistic regression gives each kind of person the weighted shares of their classes', () => {
    // Three kinds and two marks for them leave the model free to fit every share.
    const counts = [
      [30, 10, 5],
      [4, 20, 20],
      [7, 7, 21],
    ];
    const standsFor = [1, 2, 5];
    const shape = { classes: 3, common: 3, ofClass: 1 };
    const inputsOf = (kind) => [1, 100 * +(kind === 1), 7 + +(kind === 2), 0, 0, 0];
    const all = counts.flatMap((row, kind) => row.flatMap((count, label) => times(count, () => ({ kind, label }))));
    const inputs = Float32Array.from(all.flatMap(({ kind }) => inputsOf(kind)));
    const weights = fitRegression(
      { shape, inputs, labels: Uint8Array.from(all, ({ label }) => label), standsFor },
      1e-6,
      1e-12,
    );
    counts.forEach((row, kind) => {
      const probabilities = new Float64Array(3);
      predict({ shape, places: placesOf(shape), weights }, Float32Array.from(inputsOf(kind)), probabilities);
      const weighted = row.map((count, label) => count * standsFor[label]);
      expect([...probabilities]).toEqual(closeTo(weighted.map((count) => count / total(weighted))));
    });
    expect(inputsOf(0)).toHaveLength(rowLength(shape));
  });
});

describe('what is hidden changes no probability, guess or threshold', () => {
  const { graph, profiles, labelled, classCount: classes } = studyOf(createSample({ people: 2500, seed: 1 }));
  const streams = (...purpose) => streamFor(1, ...purpose);
  const task = { graph, labelled, classes, uploads: graph, fewestUploaders: 1 };

  /** Those labelled people all get the profile of the first of them. */
  function withChanged(isChanged) {
    const changed = { ...profiles, groups: profiles.groups.slice(), recordOf: profiles.recordOf.slice() };
    const people = labelled.filter(isChanged);
    for (const person of people) {
      changed.groups[person] = profiles.groups[people[0]];
      changed.recordOf[person] = profiles.recordOf[people[0]];
    }
    return changed;
  }
  async function first(ask, draw) {
    const machine = { pool: createPool({ threads: 1 }), workspace: new Workspace() };
    const { people, guesses, ranking } = (await modern[ask]({ ...task, draws: [{ ...draw, streams }] }, machine).next())
      .value;
    return [[...people], [...guesses], [...ranking.probabilities], ranking.certainFrom];
  }

  test.each([
    ['guessHidden', { visibility: 5, levels: [0.5], repeat: 0 }, (person) => uniformAt(5, person) >= 0.5],
    ['guessNonMembers', { size: 0.6, members: 1500, sharing: [0.9], repeats: [5] }, (person) => person >= 1500],
  ])('in %s, and only the labelled are predicted', async (ask, draw, isHidden) => {
    const real = await first(ask, { ...draw, profiles });
    expect(real[0]).toEqual([...labelled].filter(isHidden));
    expect(await first(ask, { ...draw, profiles: withChanged(isHidden) })).toEqual(real);
    expect(await first(ask, { ...draw, profiles: withChanged((person) => !isHidden(person)) })).not.toEqual(real);
  });
});

describe('leaks that counting friends misses', () => {
  const HEADLINE = { levels: [0.5, 0.6], sharing: [0.9], repeats: 3, trees: 20 };
  const random = randomFor(3);

  /** Each person follows one of ten unlabelled pages, whose followers are 80% alike. */
  function followers(people) {
    const pageOf = times(people, () => random.below(10));
    const parties = pageOf.map((page) => 'ab'[(page + +(random() < 0.2)) % 2]);
    const links = pageOf.map((page, person) => [page, 10 + person]);
    return networkOf(10 + people, links, [column('party', [...times(10, () => null), ...parties])]);
  }

  test('followers of the same pages are found, members or not, with the precision that the pages allow', async () => {
    const { partial, full, verdict } = await run(followers(2000), HEADLINE);
    expect(verdict).toBe('leak');
    for (const result of [partial, full])
      expect(result).toMatchObject({ verdict: 'leak', method: 'modern', strength: 'strong' });
    const { kappa, auc, classes } = partial.modern.points[0];
    expect([kappa, auc, classes.a.surest.precision]).toEqual(
      [0.6, 0.8, 0.8].map((value) => expect.closeTo(value, 0.8)),
    );
    expect(partial.modern.curves.a.at(-1)).toMatchObject({
      recall: 1,
      precision: expect.closeTo(classes.a.baseRate, 9),
    });
    expect(partial.blanks).toMatchObject({ people: 10, scoredMedianFriends: 1 });
  });

  test('cliques do not teach the inverse', async () => {
    const parties = times(600, (person) => 'ab'[(Math.floor(person / 30) + +(random() < 0.3)) % 2]);
    const links = times(600, (person) => times(person % 30, (back) => [person, person - back - 1])).flat();
    const { partial } = await run(networkOf(600, links, [column('party', parties)]), {
      ...HEADLINE,
      experiments: ['partial'],
    });
    expect(partial.verdict).toBe('leak');
    expect(partial.modern.points[0].kappa).toBeGreaterThan(0.25);
  });
});

test('near-certain flags are about as precise among the hidden as in training, and are not given for a majority', async () => {
  const network = partyNetwork({ parties: inTurn(6000, ['a', 'a', 'a', 'b']), loyalty: 0.4 });
  const settings = { experiments: ['partial'], methods: ['modern'], levels: [0.2, 0.5], control: false };
  const { partial } = await run(network, settings);
  const { a, b } = partial.modern.points[1].classes;
  expect(a.nearCertain).toBeNull();
  expect(b.nearCertain.precision).toBeCloseTo(0.9, 1);
  expect(b.nearCertain.found).toBeGreaterThan(0.1);
  expect(b.surest.flagged).toBeCloseTo(75, -1);
  expect(partial.modern.points.map(({ repeats }) => repeats)).toEqual([3, 10]);
  expect(partial.points).toEqual([]);
});

test('those who left it blank have fewer friends, and people like them are guessed less well', async () => {
  const random = randomFor(4);
  // Half of the labelled people have one friend and half have many; everyone who left it blank has one.
  const [sociable, labelled, people] = [1000, 2000, 2500];
  const friendOf = (person) => 2 * random.below(sociable / 2) + (random() < 0.7 ? person % 2 : 1 - (person % 2));
  const links = times(people, (person) => times(person < sociable ? 15 : 1, () => [person, friendOf(person)])).flat();
  const parties = times(people, (person) => (person < labelled ? 'ab'[person % 2] : null));
  const settings = { experiments: ['partial'], levels: [0.5], trees: 20, control: false };
  const { partial } = await run(networkOf(people, links, [column('party', parties)]), settings);
  expect(partial.blanks).toMatchObject({ people: 500, medianFriends: 1 });
  // One friend, alike 7 times in 10, allows a kappa of 0.4 at most.
  expect(partial.blanks.kappa.modern).toBeCloseTo(0.4, 1);
  expect(partial.modern.points[0].kappa).toBeGreaterThan(0.6);
});

test('sums over rows, and their transpose, are the same where the vectors are too large for the cache', () => {
  const [random, people] = [randomFor(5), 400_000];
  const lists = times(300, (row) => times(row === 7 ? 2000 : random.below(9), () => random.below(people)));
  let end = 0;
  const to = Int32Array.from(lists, ({ length }) => (end += length));
  const rows = { friends: Int32Array.from(lists.flat()), from: to.map((at, row) => at - lists[row].length), to };
  const [byPerson, byRow] = [people, lists.length].map((count) => new Float32Array(LANES * count));
  const ones = new Float32Array(people).fill(1);
  spreadFromRows(rows, { ofRow: ones, ofPerson: ones }, byRow.fill(1), byPerson);
  sumOverRows(rows, byPerson, byRow);
  const timesListed = Map.groupBy(lists.flat(), (person) => person);
  const expected = lists.map((list) => total(list.map((person) => timesListed.get(person).length)));
  expect([...byRow]).toEqual(expected.flatMap((sum) => times(LANES, () => sum)));
});
