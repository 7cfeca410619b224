import { expect, test } from 'vitest';
import { times } from '../../main/engine/arrays.ts';
import { summariseNetwork } from '../../main/engine/summarise.ts';
import { createSample } from '../../main/sample/sample.ts';
import { column, friendsOf, inTurn, networkOf, partyNetwork, ringsAround, run, total } from './networks.ts';

const MIXING = { experiments: ['mixing'] };

test('mixing at each distance matches brute force', async () => {
  const parties = inTurn(400, ['a', 'b', 'a', null, 'c', 'a', 'b']);
  const network = partyNetwork({ parties, linksEach: 2, loyalty: 0.3 });
  const { mixing, attribute } = await run(network, MIXING);
  const neighboursOf = (person) => friendsOf(network.graph, person);

  for (const { distance, shares, logRatios } of mixing.distances) {
    attribute.classes.forEach((own, row) => {
      const neighbourhoods = parties
        .flatMap((party, person) =>
          party === own.name ? [ringsAround(person, neighboursOf(person), neighboursOf)] : [],
        )
        .map((rings) => rings[distance - 1].flatMap((other) => parties[other] ?? []))
        .filter((seen) => seen.length > 0);
      attribute.classes.forEach((other, cell) => {
        const each = neighbourhoods.map((seen) => seen.filter((party) => party === other.name).length / seen.length);
        const overall = parties.filter((party) => party === other.name).length / parties.filter(Boolean).length;
        expect(shares[row][cell]).toBeCloseTo(total(each) / each.length, 7);
        expect(logRatios[row][cell]).toBeCloseTo(Math.log(total(each) / each.length / overall), 6);
      });
    });
  }
});

test('assortativity matches a worked example', async () => {
  // Two rings of 20 and 10 links across: 80% of links are within, chance is 50%, so r = 0.3 / 0.5.
  const rings = times(40, (person) => [person, (person + 2) % 40]);
  const across = times(10, (pair) => [2 * pair, 2 * pair + 1]);
  const { mixing } = await run(networkOf(40, [...rings, ...across], [column('party', inTurn(40, ['a', 'b']))]), MIXING);
  expect(mixing).toMatchObject({
    assortativity: expect.closeTo(0.6, 9),
    withinClassShare: 0.8,
    links: [
      [20, 10],
      [10, 20],
    ],
  });
});

test('the overview withholds the links between two classes when few people are at their ends', () => {
  const links = [...times(40, (person) => [person, (person + 2) % 40]), ...times(8, (spoke) => [0, 2 * spoke + 1])];
  const { classLinks } = summariseNetwork(networkOf(40, links, [column('party', inTurn(40, ['a', 'b']))]));
  expect(classLinks).toEqual([
    {
      column: 'party',
      links: [
        [20, null],
        [null, 20],
      ],
    },
  ]);
});

test('only a generated sample is drawn person by person, and not files that say they are synthetic', async () => {
  const sample = createSample({ people: 3000, seed: 1 });
  expect((await run(sample, MIXING)).mixing.picture.links.length).toBeGreaterThan(100);
  const imported = { ...sample, generated: false };
  expect((await run(imported, MIXING)).mixing.picture).toBeNull();
});
