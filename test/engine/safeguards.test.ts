import { expect, onTestFinished, test, vi } from 'vitest';
import { indices, times } from '../../main/engine/arrays.ts';
import { hideFriendLists, limitContacts } from '../../main/engine/experiments/shadow-profiles/guarded-graph.ts';
import { CLASSIFIERS } from '../../main/engine/methods/forest/forest.ts';
import { Workspace } from '../../main/engine/parallel/shared-memory.ts';
import { uniformAt } from '../../main/engine/random.ts';
import { friendsOf, inTurn, partyNetwork, run, withShuffledProfiles } from './networks.ts';

const network = partyNetwork({ parties: inTurn(600, ['a', 'b', 'c']) });
const { graph } = network;
const members = 360;

test('a contact limit keeps at most so many per upload, and a higher limit keeps those and more', () => {
  const uploads = (strength) => {
    const guarded = limitContacts(graph, { members, strength, stream: 1 }, new Workspace());
    return times(members, (member) =>
      [...indices(600)].filter((person) => friendsOf(guarded, person).includes(member)),
    );
  };
  const [one, three, all] = [1, 3, 1000].map(uploads);
  expect(Math.max(...three.map(({ length }) => length))).toBe(3);
  // Two in five contacts are non-members.
  expect(one.flat().filter((contact) => contact >= members).length / members).toBeCloseTo(0.4, 1);
  all.forEach((contacts, member) => {
    expect(contacts).toEqual(friendsOf(graph, member));
    expect(three[member]).toEqual(expect.arrayContaining(one[member]));
  });
});

test('hiding removes just the links of the members who hide', () => {
  const hides = (person) => person < members && uniformAt(1, person) < 0.3;
  const guarded = hideFriendLists(graph, { members, strength: 0.3, stream: 1 }, new Workspace());
  for (let person = 0; person < 600; person++) {
    expect(friendsOf(guarded, person)).toEqual(
      friendsOf(graph, person).filter((friend) => !hides(person) && !hides(friend)),
    );
  }
});

test('safeguards are measured on the experiments’ own draws, and remove more as they get stronger', async () => {
  const { partial, full, safeguards } = await run(network, {
    experiments: ['partial', 'full', 'safeguards'],
    levels: [0.3, 0.5, 0.6],
    repeats: 3,
    trees: 20,
    contactLimits: [1, 3, 1000],
    fewestUploaders: [2, 5, 1000],
  });
  const removed = (safeguard, experiment) =>
    safeguards.points
      .filter((point) => point.safeguard === safeguard && point.experiment === experiment)
      .map((point) => point.removed);
  const ascending = (values) => values.toSorted((a, b) => a - b);

  for (const { experiment, before } of safeguards.points) {
    expect(before).toBe({ partial, full }[experiment].methods.modern.statistic);
  }
  expect(safeguards.today).toMatchObject({ partial: { verdict: 'leak' }, full: { verdict: 'leak' } });
  expect(safeguards.points[2].remaining).toMatchObject({ verdict: 'leak', statistic: safeguards.points[2].after });
  expect(Math.max(...safeguards.points.flatMap(({ removedInterval }) => removedInterval))).toBe(1);
  expect(safeguards.points[2].after).toBe(safeguards.points[2].before);
  expect(removed('contactLimit', 'full').at(-1)).toBeCloseTo(0, 1);
  expect(removed('fewestUploaders', 'full').at(-1)).toBe(1);
  const lines = [removed('contactLimit', 'full').toReversed(), removed('fewestUploaders', 'full')];
  for (const line of [...lines, removed('hidingShare', 'full'), removed('hidingShare', 'partial')]) {
    expect(line).toEqual(ascending(line));
    expect(line.at(-1) - line[0]).toBeGreaterThan(0.3);
  }
});

test('hiding friend lists leaves the forest of a dense network its fine bins', async () => {
  const classify = CLASSIFIERS.builtin;
  const lastBins = [];
  // A row has 16 bytes, and its ninth is the number of people at distance 3.
  const spy = vi.spyOn(CLASSIFIERS, 'builtin').mockImplementation((problem, machine) => {
    if (problem.features === 15) lastBins.push(Math.max(...problem.trainRows.filter((_, at) => at % 16 === 8)));
    return classify(problem, machine);
  });
  onTestFinished(() => spy.mockRestore());
  // Twelve friends each, of whom about seven are left.
  await run(partyNetwork({ parties: inTurn(600, ['a', 'b', 'c']), linksEach: 6 }), {
    experiments: ['safeguards'],
    methods: ['forest'],
    repeats: 1,
    trees: 1,
    control: false,
    hidingShares: [0.25],
  });
  expect(lastBins.map((bin) => bin >= 32)).toEqual([true, true]);
});

test('safeguards run alone have a control of their own, and remove nothing where nothing leaks', async () => {
  const settings = { experiments: ['safeguards'], repeats: 3 };
  const { safeguards } = await run(withShuffledProfiles(network, 1), settings);
  expect(Object.values(safeguards.today).map(({ verdict }) => verdict)).not.toContain('leak');
  expect(safeguards.points.map(({ removed }) => removed)).toEqual(times(12, () => null));

  const alone = await run(network, settings);
  const beside = await run(network, { ...settings, experiments: ['partial', 'full', 'safeguards'], trees: 5 });
  expect(alone.safeguards).toEqual(beside.safeguards);
});

test.each([1, 2, 3, 4])(
  'a safeguard that changes nothing removes nothing, and clears no slight leak (seed %i)',
  async (seed) => {
    const weak = partyNetwork({ parties: inTurn(1000, ['a', 'b']), linksEach: 3, loyalty: 0.1, seed });
    const none = { contactLimits: [], fewestUploaders: [], hidingShares: [1e-9] };
    const { today, points } = (await run(weak, { experiments: ['safeguards'], repeats: 3, ...none })).safeguards;
    for (const { experiment, remaining, removed } of points) {
      expect(remaining).toEqual(today[experiment]);
      expect(removed ?? 0).toBe(0);
    }
  },
);
