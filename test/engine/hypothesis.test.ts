import { expect, test } from 'vitest';
import { times } from '../../main/engine/arrays.ts';
import { kendallTable } from '../../main/engine/experiments/hypothesis/kendall-table.ts';
import { createPool } from '../../main/engine/parallel/pool.ts';
import { Workspace } from '../../main/engine/parallel/shared-memory.ts';
import { streamFor, uniformAt } from '../../main/engine/random.ts';
import { aucByPairs, tauByPairs } from './brute-force.ts';
import { column, friendsOf, inTurn, networkOf, partyNetwork, randomFor, run, total } from './networks.ts';

const close = (value) => expect.closeTo(value, 9);
const HYPOTHESIS = { experiments: ['hypothesis'], positive: ['b'], samples: 2, resamples: 0, control: false };

test.each([2, 70])('all three scenarios match brute force, with %i links each', async (linksEach) => {
  const parties = inTurn(200, ['a', 'b', 'c', null, 'a']);
  const network = partyNetwork({ parties, linksEach, loyalty: 0.1 });
  const { hypothesis } = await run(network, HYPOTHESIS);

  const labelled = parties.flatMap((party, person) => (party ? [person] : []));
  const shareOfB = (people) => people.filter((person) => parties[person] === 'b').length / people.length;
  const measure = (scored, visible) => {
    const seenBy = scored.map((person) =>
      friendsOf(network.graph, person).filter((friend) => visible.includes(friend)),
    );
    const people = seenBy.map((seen, at) => ({
      score: shareOfB(seen.length > 0 ? seen : visible) || 0,
      positive: parties[scored[at]] === 'b',
    }));
    return { auc: aucByPairs(people), coverage: seenBy.filter((seen) => seen.length > 0).length / scored.length };
  };
  const overSamples = (name, level, measureWith) => {
    const samples = times(2, (sample) =>
      measureWith(labelled.filter((_, at) => uniformAt(streamFor(1, 'hypothesis', name, sample), at) < level)),
    );
    const mean = (field) => close(total(samples.map((sample) => sample[field])) / 2);
    return { auc: mean('auc'), coverage: mean('coverage') };
  };

  expect(hypothesis.auc).toEqual(close(measure(labelled, labelled).auc));
  expect(hypothesis.folds.count).toBe(3);
  for (const point of hypothesis.disclosure) {
    const hiddenFrom = (visible) =>
      measure(
        labelled.filter((person) => !visible.includes(person)),
        visible,
      );
    expect(point).toMatchObject(overSamples('disclosure', point.disclosure, hiddenFrom));
  }
  expect(hypothesis.grid).toHaveLength(90);
  for (const cell of hypothesis.grid) {
    const isMember = (person) => person < Math.round(200 * cell.size);
    const nonMembersFrom = (sharing) =>
      measure(
        labelled.filter((person) => !isMember(person)),
        sharing.filter(isMember),
      );
    expect(cell).toMatchObject(overSamples('grid', cell.sharing, nonMembersFrom));
  }
});

test('Table 1 matches counting pairs, with t·rho formed from whole steps', async () => {
  const random = randomFor(1);
  const samples = times(360, (at) => {
    const [size, sharing] = [Math.floor(at / 40) + 1, (Math.floor(at / 4) % 10) + 1];
    return { size, sharing, product: size * sharing, auc: Math.round(size * sharing + 60 * random()) };
  });
  const context = {
    settings: { resamples: 400, seed: 1 },
    pool: createPool({ threads: 1 }),
    workspace: new Workspace(),
  };
  const table = await kendallTable(
    times(90, (cell) => samples.slice(4 * cell, 4 * cell + 4).map(({ auc }) => auc)),
    context,
  );

  const tau = (a, b) =>
    tauByPairs(
      samples.map((sample) => sample[a]),
      samples.map((sample) => sample[b]),
    );
  const given = (y, z) =>
    (tau('auc', y) - tau('auc', z) * tau(y, z)) / Math.sqrt((1 - tau('auc', z) ** 2) * (1 - tau(y, z) ** 2));
  const expected = {
    size: tau('auc', 'size'),
    sharing: tau('auc', 'sharing'),
    product: tau('auc', 'product'),
    sizeGivenSharing: given('size', 'sharing'),
    sharingGivenSize: given('sharing', 'size'),
    productGivenSize: given('product', 'size'),
    productGivenSharing: given('product', 'sharing'),
  };
  for (const [term, value] of Object.entries(expected)) {
    const { tau: observed, resampled } = table[term];
    expect(observed).toEqual(close(value));
    expect(Math.abs(resampled.median - value)).toBeLessThan(0.01);
    expect(resampled.interval[0]).toBeLessThan(value - 0.02);
    expect(resampled.interval[1]).toBeGreaterThan(value + 0.02);
    expect(resampled.p).toBe(1 / 401);
    expect(total(resampled.permutations.counts)).toBe(400);
  }
});

test('friends who reveal the opposite are a leak too', async () => {
  const random = randomFor(1);
  const links = times(3000, () => [2 * random.below(500), 2 * random.below(500) + 1]);
  const network = networkOf(1000, links, [column('party', inTurn(1000, ['a', 'b']))]);
  const { hypothesis } = await run(network, { ...HYPOTHESIS, control: true });
  expect(hypothesis.auc).toBeLessThan(0.05);
  expect(hypothesis.verdict).toBe('leak');
});

test('a handful of non-members on one side gives no verdict, however well they are guessed', async () => {
  const parties = inTurn(1000, [...inTurn(49, ['a']), 'b']);
  const { hypothesis } = await run(partyNetwork({ parties }), { ...HYPOTHESIS, control: true });
  expect(hypothesis.statistic).toBeGreaterThan(0.9);
  expect(hypothesis).toMatchObject({ verdict: 'unclear', reason: 'too-few-people', supported: { holds: null } });
});

test('a leak between opposites grows too, as AUC falls', async () => {
  const random = randomFor(5);
  const links = times(3000, (person) => times(3, () => [person, 2 * random.below(1500) + 1 - (person % 2)])).flat();
  const network = networkOf(3000, links, [column('side', inTurn(3000, ['a', 'b']))]);
  const { hypothesis } = await run(network, { experiments: ['hypothesis'], samples: 10, resamples: 0 });
  expect(hypothesis).toMatchObject({ verdict: 'leak', supported: { holds: true } });
  expect(hypothesis.supported.statistic).toBeLessThan(hypothesis.supported.control.bound);
});
