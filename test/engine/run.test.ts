import { describe, expect, test } from 'vitest';
import { times } from '../../main/engine/arrays.ts';
import { summariseNetwork } from '../../main/engine/summarise.ts';
import { createSample } from '../../main/sample/sample.ts';
import { InputError } from '../../shared/input-error.ts';
import { EXPERIMENTS } from '../../shared/settings.ts';
import { column, inTurn, networkOf, partyNetwork, randomFor, run, total, withShuffledProfiles } from './networks.ts';

const SMALL = { levels: [0.2, 0.5, 0.6], repeats: 2, trees: 15, samples: 5, resamples: 20 };
const EVERYTHING = { ...SMALL, experiments: [...EXPERIMENTS] };
const JUDGED = { ...SMALL, experiments: ['partial', 'full', 'hypothesis'] };
const loyal = partyNetwork({ parties: inTurn(900, ['a', 'b', 'c']) });

describe('the same seed gives the same results', () => {
  const sample = createSample({ people: 1200, seed: 1 });

  test('on any number of threads, and another seed does not', async () => {
    const alone = await run(sample, EVERYTHING);
    expect(await run(sample, EVERYTHING, { threads: 3 })).toEqual(alone);
    expect((await run(sample, { ...SMALL, seed: 2 })).partial.points).not.toEqual(alone.partial.points);
  });

  test('after a resume from any point, with no unit done twice', async () => {
    const units = [];
    const unbroken = await run(loyal, EVERYTHING, { onUnit: (unit) => units.push(unit) });
    for (const stop of [1, 5, 18, 33, units.length]) {
      const [rest, toSkip] = [[], []];
      const resumed = await run(loyal, EVERYTHING, {
        finished: units.slice(0, stop),
        onUnit: (unit) => rest.push(unit),
        onProgress: (progress) => toSkip.push(progress.toSkip),
      });
      expect(resumed).toEqual(unbroken);
      expect(rest).toEqual(units.slice(stop));
      expect(toSkip[0]).toBe(stop);
      // The exposure breakdown is only read, once its trials are finished.
      expect(toSkip.at(-1)).toBeLessThanOrEqual(1);
    }
  });
});

describe('verdicts', () => {
  test('loyal friendships leak in every experiment', async () => {
    const result = await run(loyal, JUDGED);
    for (const name of JUDGED.experiments) expect(result[name]).toMatchObject({ verdict: 'leak', strength: 'strong' });
    expect(result.hypothesis.supported.holds).toBe(true);
    expect(result.partial.leakFactor.slope).toBeGreaterThan(0);
  });

  test('shuffled profiles give kappa near 0 and no leak', async () => {
    const result = await run(withShuffledProfiles(partyNetwork({ parties: inTurn(3000, ['a', 'b', 'c']) }), 1), JUDGED);
    for (const point of [...result.partial.points, ...result.full.points])
      expect(Math.abs(point.kappa)).toBeLessThan(0.05);
    for (const name of JUDGED.experiments) expect(result[name].verdict).not.toBe('leak');
    expect(result).toMatchObject({ verdict: 'none', partial: { mostExposed: null } });
  });

  test('a leak of gender does not pass for one of orientation', async () => {
    const random = randomFor(1);
    const genders = inTurn(2000, ['M', 'F']);
    const orientations = genders.map((gender) => (random() < 0.8 ? 'He' : 'Ho') + gender);
    const network = { ...partyNetwork({ parties: genders }), columns: [column('orientation', orientations)] };
    const result = await run(network, JUDGED);
    expect(result.partial.statistic).toBeGreaterThan(0.4);
    expect(result.verdict).not.toBe('leak');
  });

  const MODERN = { methods: ['modern'], levels: [0.5, 0.6], sharing: [0.9], repeats: 3 };

  test('a leak that only the safeguards’ test of today sees is the attribute’s too', async () => {
    const random = randomFor(3);
    // The first 1,200 to join befriend their like, and the others anyone.
    const friendOf = (person) => (person < 1200 ? 2 * random.below(600) + (person % 2) : random.below(1200));
    const links = times(2000, (person) => times(3, () => [person, friendOf(person)])).flat();
    const network = networkOf(2000, links, [column('party', inTurn(2000, ['a', 'b']))]);
    const guards = { contactLimits: [], fewestUploaders: [], hidingShares: [0.5] };
    const result = await run(network, { ...MODERN, ...guards, experiments: ['full', 'safeguards'] });
    expect(result).toMatchObject({ verdict: 'leak', full: { verdict: 'none' } });
  });

  test('a group that joined only after the members is not cleared', async () => {
    const network = partyNetwork({ parties: [...inTurn(2600, ['a', 'b']), ...inTurn(400, ['late'])], loyalty: 0 });
    const { full } = await run(network, { ...MODERN, experiments: ['full'] });
    for (const judged of [full, full.classJudgements.late])
      expect(judged).toMatchObject({ verdict: 'unclear', reason: 'too-few-people' });
  });

  test('a few exposed people among many who are not stop an all-clear', async () => {
    const random = randomFor(4);
    const parties = inTurn(3000, ['rare', ...times(9, () => 'common')]);
    // Two dozen of the rare class all know each other.
    const club = times(24, (a) => times(a, (b) => [120 * a, 120 * b])).flat();
    const links = [...club, ...times(6000, () => [random.below(3000), random.below(3000)])];
    const result = await run(networkOf(3000, links, [column('party', parties)]), MODERN);
    expect(result.partial.modern.points[0].classes.rare.surest.precision).toBeGreaterThan(0.5);
    expect(result.verdict).not.toBe('none');
  });

  test('ranking puts the column that shapes friendships first', async () => {
    const random = randomFor(2);
    const columns = [
      column(
        'pet',
        times(900, () => ['cat', 'dog'][random.below(2)]),
      ),
      ...loyal.columns,
    ];
    const { ranking, attribute } = await run({ ...loyal, columns }, { ...SMALL, experiments: ['ranking'] });
    expect(attribute).toBeNull();
    expect(ranking.leakiest).toBe('party');
    expect(ranking.columns.map(({ name, verdict }) => [name, verdict === 'leak'])).toEqual([
      ['party', true],
      ['pet', false],
    ]);
  });
});

test('non-members whom nobody shared count as misses, and coverage says how many were reached', async () => {
  // Each of 200 non-members has one member friend of their own party; members are linked within their party.
  const links = times(200, (member) => [
    [member, 200 + member],
    [member, (member + 2) % 200],
  ]).flat();
  const network = networkOf(400, links, [column('party', inTurn(400, ['a', 'b']))]);
  const { full } = await run(network, {
    ...SMALL,
    experiments: ['full'],
    levels: [0.5],
    sharing: [0.5, 1],
    repeats: 10,
    control: false,
  });
  const [half, all] = full.points;
  expect(all).toMatchObject({ coverage: 1, kappa: 1, scored: 200 });
  expect(half.coverage).toBeCloseTo(0.5, 1);
  expect(half).toMatchObject({
    accuracy: expect.closeTo(half.coverage, 9),
    reached: { kappa: 1 },
    classes: { a: { precision: 1 } },
  });
  expect(full.exposure.byFriends).toEqual([{ from: 1, to: 1, share: 1, correct: 1 }]);
  expect(full.exposure.classes.b.byLikeFriends).toEqual([{ from: 0.9, to: 1, share: 1, correct: 1 }]);
});

test('those with more friends are guessed better, and the bins of exposure add up', async () => {
  const network = partyNetwork({ parties: inTurn(3000, ['a', 'b', 'c']), loyalty: 0.5 });
  const { exposure, points } = (await run(network, { ...SMALL, experiments: ['full'], levels: [0.6], control: false }))
    .full;
  expect(exposure.byFriends.at(-1).correct).toBeGreaterThan(exposure.byFriends[0].correct + 0.1);
  for (const bins of [exposure.byFriends, exposure.byFriendsOfFriends]) {
    expect(total(bins.map(({ share }) => share))).toBeCloseTo(1, 9);
    expect(total(bins.map(({ share, correct }) => share * correct))).toBeCloseTo(points.at(-1).reached.accuracy, 2);
  }
});

test('own fields help where they tell the attribute, but never include what orientation is derived from', async () => {
  const settings = { ...SMALL, experiments: ['partial'], ownFields: true, control: false };
  const parties = inTurn(300, ['a', 'b']);
  const telling = networkOf(300, [], [column('party', parties), column('paper', parties)]);
  expect((await run(telling, { ...settings, attribute: 'party', trees: 50 })).partial.statistic).toBe(1);
  const friendless = { ...createSample({ people: 3000, seed: 1 }), graph: networkOf(3000, [], []).graph };
  expect(Math.abs((await run(friendless, settings)).partial.statistic)).toBeLessThan(0.06);
});

test('a class of three appears in no result, summary or stored unit, and any class name stays a plain key', async () => {
  const network = partyNetwork({ parties: [...inTurn(300, ['__proto__', 'constructor']), ...inTurn(3, ['secret'])] });
  const units = [];
  const result = await run(network, EVERYTHING, { onUnit: (unit) => units.push(unit) });
  expect(JSON.stringify([result, units, summariseNetwork(network)])).not.toContain('secret');
  expect(Object.keys(result.partial.points[0].classes)).toEqual(['constructor', '__proto__']);
  expect(Object.keys(result.full.exposure.classes)).toEqual(['constructor', '__proto__']);
  expect(result.attribute.labelled).toBe(300);
});

test('the smallest network runs everything, and its result survives JSON', async () => {
  const result = await run(partyNetwork({ parties: inTurn(30, ['a', 'b']) }), {
    ...EVERYTHING,
    levels: [0.01, 0.5, 0.99],
  });
  expect(result).toMatchObject({ verdict: 'unclear', complete: true });
  expect(result.full.points[0].kappa).toBeNull();
  expect(JSON.parse(JSON.stringify(result))).toEqual(result);
});

test('progress only rises, and ends at 1', async () => {
  const fractions = [];
  await run(loyal, EVERYTHING, { onProgress: ({ fraction }) => fractions.push(Math.round(fraction * 1e9) / 1e9) });
  expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
  expect(fractions.at(-1)).toBe(1);
});

test.each([
  ['a missing column', loyal, { attribute: 'religion' }, /no column "religion".*"party"/],
  ['one class', partyNetwork({ parties: inTurn(50, ['a']) }), {}, /only one class/],
  ['too few people', partyNetwork({ parties: inTurn(29, ['a', 'b']) }), {}, /Too few people.*30/],
  ['too many classes', partyNetwork({ parties: inTurn(650, times(65, String)) }), {}, /65 classes.*64/],
  ['an unknown positive class', loyal, { experiments: ['hypothesis'], positive: ['z'] }, /"z" is not a class/],
  [
    'too much for ml-random-forest',
    createSample({ people: 20_000, seed: 1 }),
    { engine: 'ml-random-forest' },
    /square/,
  ],
])('%s is refused before anything is reported', async (_, network, settings, message) => {
  const reports = [];
  const refusal = await run(network, settings, { onResult: (result) => reports.push(result) }).catch((error) => error);
  expect(refusal).toBeInstanceOf(InputError);
  expect(refusal.message).toMatch(message);
  expect(reports).toEqual([]);
});
