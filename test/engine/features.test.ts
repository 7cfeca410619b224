import * as fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { indices, times } from '../../main/engine/arrays.ts';
import { writeBins } from '../../main/engine/methods/forest/features/binning.ts';
import { UNREACHED, writeContactRows } from '../../main/engine/methods/forest/features/contact-rows.ts';
import { FeatureReader } from '../../main/engine/methods/forest/features/feature-reader.ts';
import { writeMemberRows } from '../../main/engine/methods/forest/features/member-rows.ts';
import { binsOfFeatures, createView } from '../../main/engine/methods/forest/features/view.ts';
import { rowStride } from '../../main/engine/methods/forest/trees/table.ts';
import { listHolders } from '../../main/engine/neighbourhood/holders.ts';
import { terrainOf } from '../../main/engine/neighbourhood/hubs.ts';
import { SubsetCensus } from '../../main/engine/neighbourhood/subset-census.ts';
import { shownFrom } from '../../main/engine/neighbourhood/tally.ts';
import { packProfiles } from '../../main/engine/network/profiles.ts';
import { createPool, WorkQueue } from '../../main/engine/parallel/pool.ts';
import { Workspace } from '../../main/engine/parallel/shared-memory.ts';
import { uniformAt } from '../../main/engine/random.ts';
import { column, friendsOf, networkOf, randomFor, ringsAround, seeds, studyOf, total } from './networks.ts';

const HOBBIES = 40;
const SETS = times(12, (set) => times(HOBBIES, (hobby) => hobby).filter((hobby) => (hobby * 7 + set) % 5 === 0));

/** Parties, over 32 hobbies so that profiles span two words, and ages; any of them may be missing. */
function randomWorld(seed, people, linksEach, hubs = []) {
  const random = randomFor(seed);
  const sometimes = (value) => (random() < 0.2 ? null : value);
  const profiles = times(people, (person) => ({
    // The first few people hold every value, so that the features are the same set in every world.
    party: person < 12 ? 'abc'[person % 3] : sometimes('abc'[random.below(3)]),
    set: person < 12 ? person : sometimes(random.below(SETS.length)),
    age: sometimes(18 + random.below(60)),
  }));
  const links = times(Math.round(people * linksEach), () => [random.below(people), random.below(people)]);
  for (const hub of hubs) links.push(...times(people, () => [hub, random.below(people)]));
  return { profiles, graph: networkOf(people, links, []).graph, random };
}

/** `choose` picks the columns read from friends and from a person's own profile. */
function pack(profiles, choose = (others) => ({ features: others, ownFields: [] })) {
  const attribute = column(
    'party',
    profiles.map(({ party }) => party),
  );
  const codes = Int32Array.from(profiles, ({ set }) => set ?? -1);
  const others = [
    { kind: 'multi-valued', name: 'hobbies', values: times(HOBBIES, String), sets: SETS, codes },
    { kind: 'numeric', name: 'age', numbers: Float32Array.from(profiles, ({ age }) => age ?? NaN) },
  ];
  const packed = packProfiles({ attribute, ...choose(others), order: indices(profiles.length), smallestGroup: 1 });
  const parties = ['a', 'b', 'c'].toSorted((a, b) => packed.groups['abc'.indexOf(a)] - packed.groups['abc'.indexOf(b)]);
  return { packed, parties };
}

/** Table 3, straight from its definition. */
function tableThree({ profiles, parties, rings, neighboursOf, isVisible }) {
  const perDistance = rings.flatMap((ring) => {
    const seen = ring.filter(isVisible).map((person) => profiles[person]);
    const ages = seen.flatMap(({ age }) => age ?? []);
    return [
      ring.length,
      ...parties.map((name) => seen.filter(({ party }) => party === name).length),
      ...times(HOBBIES, (hobby) => seen.filter(({ set }) => SETS[set]?.includes(hobby)).length),
      ages.length > 0 ? Math.fround(total(ages) / ages.length) : -1,
    ];
  });
  const inCommon = (friend) => neighboursOf(friend).filter((other) => rings[0].includes(other)).length;
  const weighted = parties.map((name) =>
    total(rings[0].filter((friend) => isVisible(friend) && profiles[friend].party === name).map(inCommon)),
  );
  return [...perDistance, ...weighted];
}

const sceneOf = (profiles, visibleFrom, levels) => ({
  profiles,
  levels,
  shown: profiles.recordOf.map((record, person) => shownFrom(record, visibleFrom[person] ?? 0)),
});

/** Everyone is a member, and `visibleFrom` gives each one's first level. It is walked, so anyone can be read at any time. */
const viewOf = (graph, profiles, visibleFrom = [], levels = 1) => ({
  ...createView(terrainOf(graph), [sceneOf(profiles, visibleFrom, levels)], new Workspace()),
  holders: null,
});

const viewOfMembers = (graph, profiles, members) =>
  createView({ ...terrainOf(graph), members, depth: 2 }, [{ profiles, shown: null, levels: 1 }], new Workspace());

async function binsOf(view, people) {
  const bins = new Uint8Array(people * rowStride(view.features));
  const tables = [{ bins, rowOf: indices(people) }];
  return {
    bins,
    binning: await writeMemberRows({ view, people: indices(people), tables, mostBins: [256] }, machine()),
  };
}

const machine = () => ({ pool: createPool({ threads: 1 }), workspace: new Workspace() });

/** The first so many people, each once the reader is ready for them. */
function* inTurn(reader, people) {
  const all = indices(people);
  for (const [from, to] of reader.census.share(all, new WorkQueue(new Int32Array(1)))) yield* all.subarray(from, to);
}

describe('features of members', () => {
  /** Scenes of one level share a sheet; wider ones do not. `inBits` says which way distance 3 is counted. */
  const check = (seed, people, linksEach, levels, checked, options = {}) => {
    const { hubs = [], scenes = 2, hubFriends = undefined, inBits = false } = options;
    const { profiles, graph, random } = randomWorld(seed, people, linksEach, hubs);
    const { packed, parties } = pack(profiles);
    const visibleFrom = times(scenes, () => Uint8Array.from(profiles, () => random.below(levels + 1)));
    const terrain = { ...terrainOf(graph), ...(hubFriends && { hubFriends }) };
    const view = createView(
      terrain,
      visibleFrom.map((from) => sceneOf(packed, from, levels)),
      new Workspace(),
    );
    expect(view.sheets.length).toBe(levels === 1 ? 1 : scenes);
    const reader = new FeatureReader({ ...view, holders: inBits ? listHolders(view.sheets, new Workspace()) : null });
    const neighboursOf = (person) => friendsOf(graph, person);
    for (const person of inTurn(reader, checked)) {
      reader.readMember(person);
      const rings = ringsAround(person, neighboursOf(person), neighboursOf);
      const expected = visibleFrom.flatMap((from) =>
        times(levels, (level) =>
          tableThree({ profiles, parties, rings, neighboursOf, isVisible: (other) => from[other] <= level }),
        ),
      );
      expect([...reader.values]).toEqual(expected.flat());
    }
    return { reader, view };
  };

  test('match brute force on random graphs, at every level and whoever counts as a hub', async () => {
    const shapes = [fc.integer({ min: 12, max: 60 }), fc.integer({ min: 0, max: 4 }), fc.integer({ min: 1, max: 4 })];
    const ways = fc.record({ hubFriends: fc.constantFrom(undefined, 3, 7), inBits: fc.boolean() });
    await fc.assert(
      fc.property(seeds, ...shapes, ways, (seed, people, linksEach, levels, way) => {
        check(seed, people, linksEach, levels, people, way);
      }),
      { seed: 1, numRuns: 60 },
    );
  });

  test.each([1, 2])('match brute force in rows of bits, in a whole block and a part of one, at %i levels', (levels) => {
    check(2, 300, 3, levels, 300, { inBits: true });
  });

  test('are counted in rows of bits where most people are within reach, and by walks where few are', () => {
    expect(check(2, 3001, 12, 2, 6, { inBits: true }).view.holders).not.toBeNull();
    expect(check(3, 40_000, 1, 2, 200).view.holders).toBeNull();
  });

  test('match brute force where a distance holds thousands of people', () => void check(2, 20_000, 8, 1, 3));

  test('match brute force around hubs, whose lists are not walked again', () => {
    const { reader } = check(7, 4000, 1, 1, 30, { hubs: [3, 2000] });
    expect(reader.census.walk.steps).toBeLessThan(3 * 12_000);
  });

  test('do not change with the profile of someone hidden, or with one’s own', async () => {
    await fc.assert(
      fc.property(seeds, (seed) => {
        const { profiles, graph, random } = randomWorld(seed, 50, 3);
        // The order of the parties' features follows their sizes, so hidden people trade parties among themselves.
        const hidden = times(20, (at) => 30 + at);
        const changed = profiles.map((own, person) =>
          person < 30 ? own : { party: profiles[79 - person].party, set: random.below(12), age: 99 },
        );
        const featuresIn = (world, visibleFrom, person) => {
          const reader = new FeatureReader(viewOf(graph, pack(world).packed, visibleFrom));
          reader.readMember(person);
          return reader.values;
        };
        const visibleFrom = Uint8Array.from(profiles, (_, person) => +hidden.includes(person));
        for (let person = 0; person < 50; person++) {
          expect(featuresIn(changed, visibleFrom, person)).toEqual(featuresIn(profiles, visibleFrom, person));
        }
        const older = profiles.with(20, { ...profiles[20], age: 99, set: 0 });
        expect(featuresIn(older, [], 20)).toEqual(featuresIn(profiles, [], 20));
      }),
      { seed: 1, numRuns: 10 },
    );
  });

  test.each([0, 1, 2])('add a person’s own other fields, and still read only %i of them from friends', (read) => {
    const { profiles, graph } = randomWorld(3, 30, 2);
    const [without, reader] = [false, true].map((hasOwn) => {
      const { packed } = pack(profiles, (others) => ({
        features: others.slice(0, read),
        ownFields: hasOwn ? others : [],
      }));
      return new FeatureReader(viewOf(graph, packed));
    });
    profiles.forEach(({ set, age }, person) => {
      without.readMember(person);
      reader.readMember(person);
      const own = [...times(HOBBIES, (hobby) => Number(SETS[set]?.includes(hobby) ?? false)), age ?? -1];
      expect([...reader.values]).toEqual([...without.values, ...own]);
    });
  });
});

test('the shortcut through hubs matches brute force, for members, non-members and the hubs themselves', () => {
  const [people, members] = [2000, 1500];
  const { profiles, graph } = randomWorld(4, people, 3, [0, 7, 40, 1510]);
  const { packed, parties } = pack(profiles);
  const view = viewOfMembers(graph, packed, members);
  const reader = new FeatureReader(view);
  const neighboursOf = (person) => friendsOf(graph, person).filter((friend) => friend < members);
  let mostWalked = 0;
  for (const person of [...indices(60), ...times(60, (at) => members + at)]) {
    reader.readMember(person);
    const rings = ringsAround(person, neighboursOf(person), neighboursOf).slice(0, 2);
    expect([...reader.values]).toEqual(tableThree({ profiles, parties, rings, neighboursOf, isVisible: () => true }));
    if (rings[0].length < 30) mostWalked = Math.max(mostWalked, reader.census.walk.end[2]);
  }
  expect(mostWalked).toBeLessThan(200);
});

test.each([false, true])(
  'the rows of non-members match brute force in every draw (one walk for all: %s)',
  async (atOnce) => {
    const choice = vi.spyOn(SubsetCensus, 'isQuicker').mockReturnValue(atOnce);
    onTestFinished(() => choice.mockRestore());
    const property = async (seed, linksEach, fewestUploaders) => {
      const [people, members, sharing, repeats] = [90, 60, [0.3, 0.9], times(18, (repeat) => 11 + repeat)];
      const { profiles, graph } = randomWorld(seed, people, linksEach);
      const { packed, parties } = pack(profiles);
      const view = viewOfMembers(graph, packed, members);
      const { binning } = await binsOf(view, members);
      const { features } = view;
      const nonMembers = indices(people).subarray(members);
      const rowOf = new Int32Array(nonMembers.length * 36);
      const bins = new Uint8Array(rowOf.length * rowStride(features));
      const task = {
        view,
        uploads: graph,
        nonMembers,
        binning,
        repeats,
        sharing,
        fewestUploaders,
        bins,
        rowOf,
        traits: null,
      };
      await machine().pool.run(writeContactRows, { ...task, rows: new Int32Array(1) });

      const neighboursOf = (person) => friendsOf(graph, person).filter((friend) => friend < members);
      rowOf.forEach((row, draw) => {
        const [person, stream, rate] = [
          nonMembers[Math.floor(draw / 36)],
          repeats[(draw % 36) >> 1],
          sharing[draw % 2],
        ];
        const uploaders = neighboursOf(person).filter((friend) => uniformAt(stream, friend) < rate);
        expect(row === UNREACHED).toBe(uploaders.length < fewestUploaders);
        if (row === UNREACHED) return;
        const rings = ringsAround(person, uploaders, neighboursOf).slice(0, 2);
        const exact = tableThree({ profiles, parties, rings, neighboursOf, isVisible: () => true });
        const expected = new Uint8Array(features);
        writeBins(binning, Float32Array.from(exact), 0, features, expected, 0);
        expect(bins.subarray(row * rowStride(features)).subarray(0, features)).toEqual(expected);
      });
    };
    await fc.assert(fc.property(seeds, fc.constantFrom(1, 3, 50), fc.constantFrom(1, 3), property), {
      seed: 1,
      numRuns: 12,
    });
  },
);

test('only a sparse network has coarse bins, and never for the attribute within two steps', () => {
  const { profiles, graph } = randomWorld(5, 200, 2);
  const { packed } = pack(profiles, (others) => ({ features: others.slice(1), ownFields: [] }));
  const binsWith = (friendsEach, most) => binsOfFeatures(viewOf(graph, packed), friendsEach, most);
  // At each distance: the people, three parties and the mean age. Then friends in common, for each party.
  const [near, far] = [[256, 256, 256, 256, 32], times(5, () => 32)];
  expect(binsWith(9.9, 256)).toEqual([...near, ...near, ...far, 256, 256, 256]);
  expect(binsWith(10, 256)).toEqual(times(18, () => 256));
  expect(binsWith(2, 20)).toEqual(times(18, () => 20));
});

test('sparseness goes by the friends of the labelled people alone', () => {
  // Forty labelled people each know all the others, and 360 more know nobody.
  const links = times(40, (person) => times(person, (other) => [person, other])).flat();
  const parties = times(400, (person) => (person < 40 ? 'ab'[person % 2] : null));
  expect(studyOf(networkOf(400, links, [column('party', parties)])).friendsEach).toBe(39);
});

test('bins keep the order of values, and keep apart the values of a feature that has few', async () => {
  const { profiles, graph } = randomWorld(5, 900, 6);
  const view = viewOf(graph, pack(profiles).packed);
  const reader = new FeatureReader(view);
  const { binning } = await binsOf(view, 900);
  const rows = times(900, (person) => {
    reader.readMember(person);
    const bins = new Uint8Array(view.features);
    writeBins(binning, reader.values, 0, view.features, bins, 0);
    return { values: reader.values.slice(), bins };
  });
  for (let feature = 0; feature < view.features; feature++) {
    const bins = rows.toSorted((a, b) => a.values[feature] - b.values[feature]).map((row) => row.bins[feature]);
    expect(bins).toEqual(bins.toSorted((a, b) => a - b));
    const distinct = new Set(rows.map(({ values }) => values[feature])).size;
    expect(new Set(bins).size).toBeGreaterThanOrEqual(distinct <= 256 ? distinct : 192);
  }
});

test.each([300, 1500])('each of %i members gets the bins of their own features, sampled or not', async (people) => {
  const { profiles, graph } = randomWorld(6, people, 2);
  const view = viewOf(graph, pack(profiles).packed);
  const { bins, binning } = await binsOf(view, people);
  const reader = new FeatureReader(view);
  const stride = rowStride(view.features);
  const expected = new Uint8Array(people * stride);
  for (let person = 0; person < people; person++) {
    reader.readMember(person);
    writeBins(binning, reader.values, 0, view.features, expected, person * stride);
  }
  expect(Buffer.compare(bins, expected)).toBe(0);
});
