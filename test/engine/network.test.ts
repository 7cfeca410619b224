import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { times } from '../../main/engine/arrays.ts';
import { poolClasses } from '../../main/engine/network/classes.ts';
import { countMembers, joinNetwork } from '../../main/engine/network/joining-order.ts';
import { column, friendsOf, networkOf } from './networks.ts';

const ascending = (numbers) => [...numbers].toSorted((a, b) => a - b);

test('a graph is simple and undirected, and stays the same graph in joining order', async () => {
  const property = (links, seed) => {
    const network = { ...networkOf(60, links, []), joiningRank: null };
    const { graph, order } = joinNetwork(network, seed);
    for (let person = 0; person < 60; person++) {
      const others = links.flatMap(([a, b]) => (a === b ? [] : a === person ? [b] : b === person ? [a] : []));
      expect(friendsOf(network.graph, person)).toEqual(ascending(new Set(others)));
      expect(friendsOf(graph, order.indexOf(person))).toEqual(
        ascending(new Set(others.map((other) => order.indexOf(other)))),
      );
    }
  };
  const link = fc.tuple(fc.oneof(fc.constant(0), fc.nat(59)), fc.nat(59));
  await fc.assert(fc.property(fc.array(link, { maxLength: 300, size: 'max' }), fc.nat(), property), {
    seed: 1,
    numRuns: 30,
  });
});

test('joining order follows the ranks; the seed places ties, people with no rank, and everyone if none is known', () => {
  const joiningRank = Int32Array.from({ length: 200 }, (_, person) => (person % 10 === 0 ? -1 : (199 - person) >> 2));
  const orderOf = (ranks, seed) => [...joinNetwork({ ...networkOf(200, [], []), joiningRank: ranks }, seed).order];
  const order = orderOf(joiningRank, 1);
  const known = order.map((person) => joiningRank[person]).filter((rank) => rank >= 0);
  expect(known).toEqual(ascending(known));
  expect(ascending(order)).toEqual(times(200, (person) => person));
  expect(orderOf(joiningRank, 1)).toEqual(order);
  expect(orderOf(joiningRank, 2)).not.toEqual(order);
  expect(order.slice(0, 100).filter((person) => joiningRank[person] < 0).length).toBeGreaterThan(3);
  expect(
    orderOf(null, 1)
      .slice(0, 100)
      .filter((person) => person < 100).length,
  ).toBeLessThan(65);
});

test('members are floor(size · people) in exact arithmetic', () => {
  for (let people = 0; people < 500; people++) {
    for (let tenths = 1; tenths < 10; tenths++)
      expect(countMembers(people, tenths / 10)).toBe(Math.floor((people * tenths) / 10));
  }
});

const classesOf = (name, counts) =>
  poolClasses(
    column(
      name,
      Object.entries(counts).flatMap(([value, count]) => times(count, () => value)),
    ),
    10,
  ).summary;

test('small classes are pooled, and a small pool counts as unlabelled', () => {
  const names = (summary) => summary.classes.map(({ name, people }) => `${name} ${people}`);
  expect(names(classesOf('party', { x: 6, b: 20, a: 30, y: 5 }))).toEqual(['a 30', 'b 20', 'other 11']);
  expect(names(classesOf('party', { other: 20, a: 30, x: 6, y: 5 }))).toEqual([
    'a 30',
    'other 20',
    'other (pooled) 11',
  ]);
  expect(classesOf('party', { a: 30, b: 20, x: 9 })).toMatchObject({
    labelled: 50,
    pooled: null,
    defaultPositive: ['b'],
  });
});

test('the papers’ attributes are split as they split them', () => {
  expect(classesOf('Orientation', { FF: 50, hom: 10, HeF: 30, BiF: 12, HeM: 20 })).toMatchObject({
    studied: 'orientation',
    labelled: 72,
    classes: [{ name: 'HeM' }, { name: 'HeF' }, { name: 'BiF' }, { name: 'HoM', words: 'homosexual men' }],
    unscored: [{ name: 'FF', people: 50 }],
    defaultPositive: ['BiF', 'HoM'],
  });
  expect(
    classesOf('relationship_status', { Single: 40, Married: 20, 'In a Relationship': 15, "It's Complicated": 10 }),
  ).toMatchObject({
    studied: 'relationship',
    defaultPositive: ['Married', 'In a Relationship'],
  });
});
