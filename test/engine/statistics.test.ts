import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { times } from '../../main/engine/arrays.ts';
import { scoreTrials } from '../../main/engine/experiments/shadow-profiles/scoring.ts';
import { mergeSmallBins } from '../../main/engine/statistics/bins.ts';
import { clearLeader, controlOf, judge } from '../../main/engine/statistics/judge.ts';
import { findTies, kendallTau, partialTau } from '../../main/engine/statistics/kendall.ts';
import { leakFactor } from '../../main/engine/statistics/leak-factor.ts';
import { auc, countScores, positivesAmongHighest, rocCurve } from '../../main/engine/statistics/roc.ts';
import { wilsonInterval } from '../../main/engine/statistics/wilson.ts';
import { aucByPairs, tauByPairs } from './brute-force.ts';
import { randomFor, total } from './networks.ts';

// Long decimals in this file come from SciPy and scikit-learn, run on the same tables.

const close = (value) => expect.closeTo(value, 9);
const OPTIONS = { seed: 1, numRuns: 200 };

const countPeople = (people) =>
  countScores(
    Float32Array.from(people, ({ score }) => score),
    (at) => people[at].positive,
  );

function tau(x, y, weights = x.map(() => 1)) {
  const order = x.map((_, at) => at).toSorted((a, b) => x[a] - x[b]);
  const inOrder = (values) => order.map((at) => values[at]);
  return kendallTau(
    { kinds: Uint8Array.from(order), ties: findTies(inOrder(x)) },
    Uint8Array.from(y),
    Int32Array.from(inOrder(weights)),
  );
}

describe('AUC', () => {
  test('agrees with scikit-learn', () => {
    const scores = [0, 0, 0, 0.25, 0.5, 0.5, 0.5, 1, 1, 0.25];
    const people = [0, 0, 1, 0, 1, 1, 0, 1, 0, 0].map((side, at) => ({ score: scores[at], positive: side === 1 }));
    expect(auc(countPeople(people))).toEqual(close(0.6458333333333333));
  });

  test('agrees with counting pairs, and is the area under the curve', async () => {
    const person = fc.record({ score: fc.nat(6), positive: fc.boolean() });
    const property = (some) => {
      const people = [...some, { score: 2, positive: true }, { score: 3, positive: false }];
      expect(auc(countPeople(people))).toEqual(close(aucByPairs(people)));
      const curve = rocCurve(countPeople(people));
      const area = (total(curve) - (curve[0] + curve.at(-1)) / 2) / (curve.length - 1);
      expect(Math.abs(area - aucByPairs(people))).toBeLessThan(0.006);
    };
    await fc.assert(fc.property(fc.array(person, { maxLength: 40 }), property), OPTIONS);
  });
});

describe('Kendall’s tau-b', () => {
  const aucs = [0.51, 0.52, 0.52, 0.55, 0.53, 0.58, 0.55, 0.61, 0.66, 0.6];
  const size = [0, 0, 0, 1, 1, 1, 2, 2, 2, 2];
  const sharing = [0, 1, 2, 0, 1, 2, 0, 1, 2, 1];

  test('agrees with SciPy, and its partial with the inverted matrix of SciPy’s taus', () => {
    expect([tau(aucs, size), tau(aucs, sharing)]).toEqual([close(0.7963978098028484), close(0.26546593660094947)]);
    expect(partialTau(tau(aucs, size), tau(aucs, sharing), tau(size, sharing))).toEqual(close(0.8260357754663327));
  });

  test('agrees with counting pairs, where a weight is that many copies', async () => {
    const item = fc.record({ x: fc.nat(8), y: fc.nat(63), weight: fc.nat(3) });
    const property = (some) => {
      const items = [...some, { x: 0, y: 0, weight: 1 }, { x: 1, y: 1, weight: 1 }];
      const copies = items.flatMap((one) => times(one.weight, () => one));
      const field = (list, name) => list.map((one) => one[name]);
      const expected = tauByPairs(field(copies, 'x'), field(copies, 'y'));
      expect(tau(field(items, 'x'), field(items, 'y'), field(items, 'weight'))).toEqual(close(expected));
    };
    await fc.assert(fc.property(fc.array(item, { maxLength: 30 }), property), OPTIONS);
  });

  test('has a partial equal to the correlation of the pairs’ signs, once the third’s are regressed out', async () => {
    const property = (some) => {
      const rows = [...some, [0, 0, 0], [1, 2, 1], [2, 1, 0], [0, 1, 2]];
      const [x, y, z] = times(3, (at) => rows.map((row) => row[at]));
      const signs = (values) => values.flatMap((a) => values.map((b) => Math.sign(a - b)));
      const dot = (a, b) => total(a.map((value, at) => value * b[at]));
      const residual = (a, b) => a.map((value, at) => value - (b[at] * dot(a, b)) / dot(b, b));
      const [restX, restY] = [x, y].map((values) => residual(signs(values), signs(z)));
      const expected = dot(restX, restY) / Math.sqrt(dot(restX, restX) * dot(restY, restY));
      expect(partialTau(tau(x, y), tau(x, z), tau(y, z))).toEqual(close(expected));
    };
    await fc.assert(
      fc.property(fc.array(fc.tuple(fc.nat(5), fc.nat(5), fc.nat(5)), { maxLength: 10 }), property),
      OPTIONS,
    );
  });
});

describe('the leak factor', () => {
  const levels = times(9, (step) => (step + 1) / 10);

  test('agrees with SciPy', () => {
    expect(leakFactor(levels, [0.12, 0.15, 0.13, 0.21, 0.22, 0.2, 0.29, 0.27, 0.33])).toEqual({
      slope: close(0.2516666666666666),
      interval: [close(0.17342506733688706), close(0.3299082659964461)],
      p: close(0.00012566419851640077),
    });
  });

  test('is the weighted mean of the slopes between all pairs of points', async () => {
    const kappas = fc.array(fc.double({ min: -1, max: 1, noNaN: true }), { minLength: 9, maxLength: 9 });
    const property = (y) => {
      const overPairs = (term) => total(levels.flatMap((_a, a) => levels.map((_b, b) => term(a, b))));
      const rise = overPairs((a, b) => (levels[a] - levels[b]) * (y[a] - y[b]));
      expect(leakFactor(levels, y).slope).toEqual(close(rise / overPairs((a, b) => (levels[a] - levels[b]) ** 2)));
    };
    await fc.assert(fc.property(kappas, property), OPTIONS);
  });

  test('needs three defined levels, and finds no slope in a flat line', () => {
    expect(leakFactor([0.1, 0.5, 0.9], [0.2, null, 0.4])).toBeNull();
    expect(
      leakFactor(
        levels,
        times(9, () => 0.7),
      ).p,
    ).toBeGreaterThan(0.99);
  });
});

test('Wilson’s interval agrees with SciPy', () => {
  expect(wilsonInterval(3 / 20, 20)).toEqual([close(0.05236874589621662), close(0.3604188647407569)]);
});

describe('scores', () => {
  const scoring = { classNames: ['a', 'b', 'c'], smallestGroup: 10 };
  const score = (...rows) => scoreTrials([{ counts: rows.flat(), newcomers: rows.flat() }], scoring);

  test('match a worked example, in which no prediction is a miss', () => {
    const scores = score([30, 5, 3, 2], [8, 12, 0, 4], [2, 1, 10, 3]);
    expect(scores).toMatchObject({
      scored: 80,
      kappa: close(0.46153846153846156),
      accuracy: 52 / 80,
      majorityAccuracy: 0.5,
    });
    expect(scores.classes).toMatchObject({
      a: { precision: 30 / 40, recall: 30 / 40, baseRate: 0.5, kappa: close(0.5) },
      b: { precision: 12 / 18, recall: 12 / 24, baseRate: 0.3, kappa: close(0.42307692307692313) },
      c: { precision: 10 / 13, recall: 10 / 16, baseRate: 0.2, kappa: close(0.6218487394957983) },
    });
    expect(scores.meanClassKappa).toEqual(close((0.5 + 0.42307692307692313 + 0.6218487394957983) / 3));
  });

  test('are null, not zero, where nothing was guessed or nobody could be trained on', () => {
    expect(score([30, 0, 0, 0], [20, 0, 0, 0], [10, 0, 0, 0]).classes.b).toMatchObject({ precision: null, recall: 0 });
    expect(scoreTrials([null, null], scoring)).toMatchObject({ repeats: 2, kappa: null, accuracy: null });
  });

  test('withhold a class or a cell of under ten people', () => {
    const scores = score([30, 15, 3, 0], [20, 40, 0, 0], [2, 1, 4, 0]);
    expect(scores.classes.c).toMatchObject({
      withheld: true,
      recall: null,
      precision: null,
      kappa: null,
      baseRate: null,
    });
    expect(scores.confusion).toEqual([
      [30, 15, null, 0],
      [20, 40, 0, 0],
      [null, null, null, null],
    ]);
  });

  test('count the same few people once, however many repeats score them', () => {
    const counts = [50, 0, 0, 0, 0, 50, 0, 0, 0, 0, 4, 0];
    const repeats = times(10, (repeat) => ({ counts, newcomers: counts.map((count) => (repeat === 0 ? count : 0)) }));
    expect(scoreTrials(repeats, scoring).classes.c.withheld).toBe(true);
  });
});

test('small bins are merged with a neighbour', () => {
  expect(mergeSmallBins([0, 4, 7, 30, 0, 12, 3, 0], 10)).toEqual([
    [1, 2],
    [3, 3],
    [5, 6],
  ]);
  expect(mergeSmallBins([4, 5], 10)).toEqual([]);
});

describe('verdicts', () => {
  const around = (spread) => times(10, (at) => 0.02 + (at % 2 ? spread : -spread));
  const verdict = (statistic, shuffles, scored = 500) =>
    judge({ statistic, interval: null, hasEnough: scored >= 50, shuffles });

  test('the bound is the mean plus 2.821 · sd · sqrt(1.1), and higher among several candidates', () => {
    const sd = 0.01 * Math.sqrt(10 / 9);
    expect(controlOf(around(0.01)).bound).toBeCloseTo(0.02 + 2.821 * sd * Math.sqrt(1.1), 4);
    expect(controlOf(around(0.01), 10).bound).toBeCloseTo(0.02 + 4.297 * sd * Math.sqrt(1.1), 4);
  });

  test.each([
    [0.06, around(0.01), 500, { verdict: 'leak', strength: 'slight' }],
    [0.2, around(0.01), 500, { verdict: 'leak', strength: 'moderate', size: close(0.18 / 0.98) }],
    [0.5, around(0.01), 500, { verdict: 'leak', strength: 'strong' }],
    [0.04, around(0.01), 500, { verdict: 'none' }],
    [0.04, around(0.05), 500, { verdict: 'unclear', reason: 'wide-control' }],
    [0.9, around(0.01), 49, { verdict: 'unclear', reason: 'too-few-people' }],
    [-0.3, around(0.01), 500, { verdict: 'unclear', reason: 'below-control' }],
    [0.02, around(0), 500, { verdict: 'unclear', reason: 'cannot-vary' }],
    [0.9, 'control-off', 500, { verdict: 'unclear', reason: 'control-off' }],
  ])('case %#', (statistic, shuffles, scored, expected) => {
    expect(verdict(statistic, shuffles, scored)).toMatchObject(expected);
  });

  test('a bound can be held clear of a control that hardly varies', () => {
    const evidence = { statistic: 0.06, interval: null, hasEnough: true, shuffles: around(0.001) };
    expect(judge(evidence).verdict).toBe('leak');
    expect(judge({ ...evidence, leastReach: 0.08 })).toMatchObject({ verdict: 'none', control: { bound: close(0.1) } });
  });

  test('chance passes the bound about once in a hundred, also where the statistic is a distance', () => {
    const random = randomFor(1);
    const noise = () => (total(times(12, random)) - 6) / 100;
    const falseAlarms = (eitherWay) =>
      times(10_000, () => {
        const statistic = eitherWay ? Math.abs(noise()) : noise();
        return judge({ statistic, interval: null, hasEnough: true, shuffles: times(10, noise), eitherWay });
      }).filter((judged) => judged.verdict === 'leak').length;
    for (const count of [falseAlarms(false), falseAlarms(true)]) {
      expect(count).toBeGreaterThan(30);
      expect(count).toBeLessThan(130);
    }
  });

  test('a leader is named only if it leaks and stands clear of every other, judged or not', () => {
    const candidate = (name, statistic, scored = 500) => ({
      ...verdict(statistic, around(0.01), scored),
      interval: statistic === null ? null : [statistic - 0.05, statistic + 0.05],
      name,
    });
    expect(clearLeader([candidate('a', 0.3), candidate('b', 0.5)])).toBe('b');
    expect(clearLeader([candidate('a', 0.42), candidate('b', 0.5)])).toBeNull();
    expect(clearLeader([candidate('a', 0.03)])).toBeNull();
    expect(clearLeader([candidate('a', 0.15), candidate('too small', 0.34, 20)])).toBeNull();
    expect(clearLeader([candidate('a', 0.5), candidate('too small', 0.1, 20)])).toBe('a');
    expect(clearLeader([candidate('a', 0.5), candidate('withheld', null)])).toBeNull();
  });
});

test('counts by score give the AUC of all pairs, and the hits among the highest that any order of ties would on average', async () => {
  await fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(6), fc.boolean()), { minLength: 1 }), (pairs) => {
      const people = pairs.map(([score, positive]) => ({ score, positive }));
      const counts = countPeople(people);
      expect(auc(counts)).toEqual(aucByPairs(people));
      const count = (passes) => people.filter(passes).length;
      for (let flagged = 0; flagged <= people.length; flagged++) {
        const chance = ({ score }) =>
          (flagged - count((other) => other.score > score)) / count((other) => other.score === score);
        const hits = people.filter(({ positive }) => positive).map((one) => Math.min(1, Math.max(0, chance(one))));
        expect(positivesAmongHighest(counts, flagged)).toBeCloseTo(total(hits), 9);
      }
    }),
    { seed: 1 },
  );
});
