import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { publishMixing } from '../../main/publication/mixing.ts';
import { publishResult, publishSummary } from '../../main/publication/publish.ts';
import { publishPoint } from '../../main/publication/scores.ts';
import { createPool } from '../../main/engine/parallel/pool.ts';
import { runExperiments } from '../../main/engine/run.ts';
import { controlSentence } from '../../shared/findings/judgement.ts';
import { kappaRoundingNote } from '../../shared/findings/shadow-profiles.ts';
import { runSettingsSchema } from '../../shared/settings.ts';
import { audit, groupedNetwork } from '../support/audits.ts';
import { agree, isSmall, measure, recoverable, SMALLEST } from './solver.ts';

const NAMES = ['red', 'blue', 'green'];
const sum = (counts: number[]) => counts.reduce((total, count) => total + count, 0);

async function networks(count: number, largestClass = 110) {
  const classes = fc.array(fc.integer({ min: 16, max: largestClass }), { minLength: 2, maxLength: 3 });
  const shape = fc.noBias(fc.tuple(classes, fc.integer({ min: 0, max: 99 })));
  const shapes = await fc.sample(shape, { numRuns: count, seed: 1 });
  return shapes.map(([sizes, homophily]) =>
    groupedNetwork(
      sizes.map((size, at) => [NAMES[at], size]),
      Math.sqrt(homophily / 100),
    ),
  );
}

const SETTINGS = { attribute: 'group', levels: [0.3, 0.5, 0.6], sharing: [0.9], trees: 5, control: false };

/** With a smallest group of one, which no user can set, the engine shows the true counts. */
const truthOf = (network, settings) =>
  runExperiments({
    network,
    settings: { ...runSettingsSchema.parse({ ...SETTINGS, ...settings }), smallestGroup: 1 },
    pool: createPool({ threads: 1 }),
  });

const pointsOf = ({ partial, full }) =>
  [partial, partial.modern, full, full.modern].flatMap((series) => series?.points ?? []);
const tally = (outcomes) => ({
  small: sum(outcomes.map(({ small }) => small)),
  found: sum(outcomes.map(({ found }) => found)),
});

test('the solver recovers most small cells of one repeat as measured, and none as published', async () => {
  const [before, after] = [[], []];
  for (const network of await networks(160)) {
    const truth = await truthOf(network, { repeats: 1, methods: ['forest'] });
    const names = truth.attribute.classes.map(({ name }) => name);
    const width = names.length + 1;
    for (const { confusion, reached } of pointsOf(truth)) {
      const table = confusion.map((row) => row.map((cell) => cell ?? 0));
      const rowsOf = (counts) => names.map((_, row) => counts.slice(row * width, (row + 1) * width));
      const measured = (counts) => measure(rowsOf(counts), names, Boolean(reached));
      // People can change class only where the size of a class is withheld.
      const [rowOf, isFew] = [(at) => Math.floor(at / width), (row) => sum(table[row]) < SMALLEST];
      const canMove = (a, b) => rowOf(a) === rowOf(b) || isFew(rowOf(a)) || isFew(rowOf(b));
      if (before.length < 12) before.push(recoverable(table.flat(), measured, canMove));
      after.push(recoverable(table.flat(), (counts) => publishPoint(measured(counts), names, SMALLEST), canMove));
    }
  }
  expect(tally(before).found).toBeGreaterThan(0.5 * tally(before).small);
  expect(tally(after)).toEqual({ small: expect.toSatisfy((small) => small > 3000), found: 0 });
});

const publishTable = (table: number[][]) => {
  const names = NAMES.slice(0, table.length);
  return publishPoint(measure(table, names, true), names, SMALLEST);
};

test('a precision or kappa that would be mostly rounding is withheld', () => {
  const { kappa, classes } = publishTable([
    [20, 1, 0],
    [3, 9, 1],
  ]);
  expect([kappa, classes.blue.precision]).toEqual([null, null]);
  expect(classes.red.precision).toBeCloseTo(20 / 23, 1);
});

test('no small cell of two classes can be recovered, whatever the counts', () => {
  const outcomes = [];
  for (let hits = 1; hits < 25; hits++) {
    for (let misses = Math.max(1, SMALLEST - hits); misses < 25; misses++) {
      for (const falseFlags of [0, 1, 4, 9, 30]) {
        const output = (cells) =>
          publishPoint(
            measure([cells.slice(0, 3), cells.slice(3)], NAMES.slice(0, 2), false),
            NAMES.slice(0, 2),
            SMALLEST,
          );
        outcomes.push(recoverable([hits, misses, 0, falseFlags, 80, 0], output, (a, b) => a < 3 === b < 3));
      }
    }
  }
  expect(tally(outcomes)).toEqual({ small: expect.toSatisfy((small) => small > 3000), found: 0 });
});

/** Newman's assortativity and the share within classes, of a symmetric matrix. */
function mixingOf(links: number[][]) {
  const ends = links.map((row, a) => sum(row) + row[a]);
  const within = (2 * sum(links.map((row, a) => row[a]))) / sum(ends);
  const chance = sum(ends.map((own) => (own / sum(ends)) ** 2));
  return {
    links: links.map((row) => row.map((count) => (isSmall(count) ? null : count))),
    withinClassShare: within,
    assortativity: (within - chance) / (1 - chance),
    distances: [],
  };
}

/** Tries every way to share the links that are not shown among the withheld cells, for another with the same rates. */
function hasTwin(links: number[][], [a, b]: number[], publish): boolean {
  const seen = publish(mixingOf(links));
  const withheld = links.flatMap((row, c) =>
    row.flatMap((_, d) => (d >= c && seen.links[c][d] === null ? [[c, d]] : [])),
  );
  const other = links.map((row) => [...row]);
  function share([[c, d], ...rest]: number[][], left: number): boolean {
    const isTarget = c === a && d === b;
    for (let count = rest.length > 0 ? 0 : left; count <= left; count++) {
      if (isTarget && (count === links[a][b] || !isSmall(count))) continue;
      other[c][d] = other[d][c] = count;
      if (rest.length > 0) {
        if (share(rest, left - count)) return true;
      } else if (Math.abs(mixingOf(other).assortativity - seen.assortativity) < 0.02) {
        const { withinClassShare, assortativity } = publish(mixingOf(other));
        if (agree([withinClassShare, assortativity], [seen.withinClassShare, seen.assortativity])) return true;
      }
    }
    return false;
  }
  const largestLast = withheld.toSorted(([c, d], [e, f]) => links[c][d] - links[e][f]);
  return share(largestLast, sum(withheld.map(([c, d]) => links[c][d])));
}

test('a search recovers small counts of links as measured, and none as published', async () => {
  const outcomes = [];
  for (const network of await networks(40, 24)) {
    const { links } = (await truthOf(network, { experiments: ['mixing'] })).mixing;
    for (const [a, row] of links.entries()) {
      // docs/security.md states the exception: the links within one of only two classes.
      for (const b of [...row.keys()].filter((b) => b >= a && isSmall(row[b]) && (links.length > 2 || b > a))) {
        const publish = (mixing) => publishMixing(mixing, SMALLEST);
        outcomes.push({ before: !hasTwin(links, [a, b], (mixing) => mixing), after: !hasTwin(links, [a, b], publish) });
      }
    }
  }
  expect(outcomes.filter(({ before }) => before).length).toBeGreaterThan(30);
  expect(outcomes.filter(({ after }) => after)).toEqual([]);
});

test('few links within one of two classes take the whole matrix and the share within classes with them', () => {
  const mixing = mixingOf([
    [126, 32],
    [32, 4],
  ]);
  expect(publishMixing(mixing, SMALLEST)).toEqual({
    links: [
      [null, null],
      [null, null],
    ],
    withinClassShare: null,
    assortativity: 0.0873,
    distances: [],
  });
});

describe('whole results, with repeats', async () => {
  const experiments = ['partial', 'full', 'mixing', 'safeguards', 'ranking'];
  const settings = {
    ...SETTINGS,
    control: true,
    experiments,
    contactLimits: [1, 99],
    fewestUploaders: [],
    hidingShares: [],
  };
  const runs = [];
  for (const network of await networks(5)) {
    const measured = await audit(network, settings);
    runs.push({ measured, published: publishResult(measured), truth: await truthOf(network, { repeats: 3 }) });
  }

  test('show no count under the smallest group', () => {
    const counts = ({ mixing, ...result }) =>
      [mixing.links, pointsOf(result).map(({ confusion, reached }) => [confusion, reached?.confusion ?? []])].flat(9);
    expect(runs.flatMap(({ measured }) => counts(measured).filter(isSmall)).length).toBeGreaterThan(0);
    expect(runs.flatMap(({ published }) => counts(published).filter(isSmall))).toEqual([]);
  });

  test('give, through recall, only rounded counts, which stay near the true ones', () => {
    const errors = runs.flatMap(({ published, truth }) =>
      pointsOf(published).flatMap(({ classes, scored, confusion }, at) =>
        Object.values(classes).flatMap(({ recall, baseRate }, label) => {
          if (recall === null || confusion[label][label] !== null) return [];
          return Math.abs(recall * baseRate * scored - pointsOf(truth)[at].confusion[label][label]);
        }),
      ),
    );
    expect(errors.filter((error) => error > 0.05).length).toBeGreaterThan(errors.length / 2);
    expect(sum(errors) / errors.length).toBeLessThan(1);
    expect(Math.max(...errors)).toBeLessThan(4);
  });

  test('have intervals that hold the measured kappas, and say how far rounding reaches', () => {
    const pairs = runs.flatMap(({ measured, published }) =>
      pointsOf(published).map((point, at) => ({ point, exact: pointsOf(measured)[at] })),
    );
    const kappas = pairs
      .flatMap(({ point, exact }) => [
        [point, exact],
        ...Object.keys(point.classes).map((name) => [point.classes[name], exact.classes[name]]),
      ])
      .filter(([shown]) => shown.kappaInterval);
    expect(kappas.length).toBeGreaterThan(150);
    expect(
      kappas.filter(
        ([{ kappaInterval }, { kappa }]) => kappa < kappaInterval[0] - 1e-9 || kappa > kappaInterval[1] + 1e-9,
      ),
    ).toEqual([]);
    const moved = pairs.filter(
      ({ point, exact }) => point.kappa !== null && Math.abs(point.kappa - exact.kappa) > 0.005,
    );
    expect(moved.length).toBeGreaterThan(10);
    for (const { point } of moved) expect(kappaRoundingNote([point])).toMatch(/can move kappa by up to about 0\.\d\d/);
  });

  test('give the same kappas whatever the bounds, and say so where one is rounded across its bound', () => {
    const shift = ({ measured, published }) => published.partial.points[1].kappa - measured.partial.points[1].kappa;
    const run = runs.find((one) => one.published.partial.points[1].kappa !== null && Math.abs(shift(one)) > 0.001);
    const measured = structuredClone(run.measured);
    const { forest } = measured.partial.methods;
    forest.control.bound = forest.statistic + shift(run) / 2;
    forest.verdict = shift(run) < 0 ? 'leak' : 'none';
    const published = publishResult(measured);
    expect(published.partial.points).toEqual(run.published.partial.points);
    expect(controlSentence(published, published.partial)).toContain(
      `The exact one, which decides, is ${shift(run) < 0 ? 'above' : 'within'} the reach of luck`,
    );
  });

  test('quote no exact kappa that was rounded, and keep every verdict in step with its numbers', () => {
    let changed = 0;
    for (const { measured, published } of runs) {
      const json = JSON.stringify(published);
      for (const [at, { kappa }] of pointsOf(measured).entries()) {
        if (agree(kappa, pointsOf(published)[at].kappa) || String(kappa).length < 12) continue;
        changed++;
        expect(json).not.toContain(String(kappa));
      }
      const { verdict, methods, points, leakFactor } = published.partial;
      const { statistic } = methods.forest;
      expect(methods.modern.statistic).toBe(published.partial.modern.points[1].kappa);
      expect(published.safeguards.today.full.statistic).toBe(published.full.modern.points[2].kappa);
      expect([verdict, statistic]).toEqual([measured.partial.verdict, points[1].kappa]);
      // The least-squares slope over the levels 0.3, 0.5 and 0.6.
      expect(leakFactor.slope).toBeCloseTo((-25 * points[0].kappa + 5 * points[1].kappa + 20 * points[2].kappa) / 7, 9);
    }
    expect(changed).toBeGreaterThan(20);
  });
});

test('a class that is withheld among those reached has no exposure either', async () => {
  const network = groupedNetwork(Object.entries({ red: 60, blue: 24 }), 0.5);
  const measured = await audit(network, { ...SETTINGS, repeats: 1, methods: ['forest'], experiments: ['full'] });
  // As when different people are reached in each repeat.
  measured.full.exposure.classes.blue.byFriends = [{ from: 1, to: 9, share: 1, correct: 0.5 }];
  const blue = ({ full }) => [
    full.points[1].reached.classes.blue.withheld,
    Object.values(full.exposure.classes.blue).flat().length > 0,
  ];
  expect([blue(measured), blue(publishResult(measured))]).toEqual([
    [false, true],
    [true, false],
  ]);
});

test('a result with no small count is published as it was measured', async () => {
  const network = groupedNetwork(Object.entries({ red: 500, blue: 500 }), 0.2);
  const measured = await audit(network, { ...SETTINGS, sharing: [1], experiments: ['partial', 'mixing'] });
  expect(publishResult(measured)).toEqual(measured);
});

test('the number who left it blank does not give the size of a class too small to name', async () => {
  const network = groupedNetwork(Object.entries({ red: 60, blue: 60, rare: 3, blank: 30 }), 0.5);
  const [column] = network.columns;
  column.codes = column.codes.map((code) => (code === 3 ? -1 : code));
  column.values.pop();
  const measured = await audit(network, { ...SETTINGS, experiments: ['partial'] });
  expect([measured, publishResult(measured)].map(({ partial }) => partial.blanks.people)).toEqual([30, 33]);
});

describe('uploaded contacts', () => {
  const summaryWith = (counts: number[], uploadingShare = 0.5) => {
    const uploadedBy = [1, 2, 5, 10].map((atLeast, at) => ({ atLeast, nonMembers: counts[at] }));
    return { people: 200, classLinks: [], origin: { contacts: { nonMembers: counts[0], uploadingShare, uploadedBy } } };
  };

  test.each([
    [
      [500, 100, 30, 1],
      [500, 100, 30],
    ],
    [
      [500, 497, 30, 25],
      [500, 30],
    ],
    [
      [40, 9, 0, 0],
      [40, 0, 0],
    ],
    [[7, 0, 0, 0], undefined],
  ])('%j show as %j', (counts, shown) => {
    const { contacts } = publishSummary(summaryWith(counts)).origin;
    expect(contacts?.uploadedBy.map(({ nonMembers }) => nonMembers)).toEqual(shown);
  });

  test('follow the run’s own smallest group, and do not count a few uploaders', () => {
    const result = { network: summaryWith([500, 100, 30, 0], 1 / 200), settings: { smallestGroup: 50 } };
    expect(publishResult(result).network.origin.contacts).toMatchObject({
      uploadingShare: 2 / 200,
      uploadedBy: [{ nonMembers: 500 }, { nonMembers: 100 }, { nonMembers: 0 }],
    });
  });
});
