import { join } from 'node:path';
import { expect, test } from 'vitest';
import { times } from '../../main/engine/arrays.ts';
import { summariseNetwork } from '../../main/engine/summarise.ts';
import { importNetwork } from '../../main/import/import-network.ts';
import { createSample } from '../../main/sample/sample.ts';
import { writeSample } from '../../main/sample/write-sample.ts';
import { friendsOf, run, total } from '../engine/networks.ts';
import { importFiles } from '../import/files.ts';
import { scratch } from '../support/scratch.ts';

const sample = createSample({ people: 40_000, seed: 1 });

test('the seed decides the sample, at any size', () => {
  expect(createSample({ people: 500, seed: 1 })).toEqual(createSample({ people: 500, seed: 1 }));
  expect(createSample({ people: 500, seed: 2 }).graph).not.toEqual(createSample({ people: 500, seed: 1 }).graph);
  expect(summariseNetwork(createSample({ people: 1, seed: 1 }))).toMatchObject({ people: 1, links: 0 });
});

test('it has the papers’ density and class shares', () => {
  const { people, links, columns, origin } = summariseNetwork(sample);
  const { labelled, classes } = columns.find(({ name }) => name === 'orientation').attribute;
  expect(origin.synthetic).toBe(true);
  expect(links / people).toBeCloseTo(3.2, 1);
  expect(Math.abs(labelled / people - 0.3)).toBeLessThan(0.01);
  [0.47, 0.23, 0.09, 0.16, 0.04, 0.02].forEach((share, at) =>
    expect(Math.abs(classes[at].share - share)).toBeLessThan(0.015),
  );
});

test('its degrees have a heavy tail, and friends are often friends of each other', () => {
  const friends = times(40_000, (person) => friendsOf(sample.graph, person));
  expect(Math.max(...friends.map(({ length }) => length))).toBeGreaterThan(30 * 6.4);
  const clustering = friends
    .filter(({ length }) => length > 1)
    .map(
      (own) =>
        total(own.map((friend) => friends[friend].filter((other) => own.includes(other)).length)) /
        (own.length * (own.length - 1)),
    );
  expect(total(clustering) / clustering.length).toBeGreaterThan(0.05);
});

test('it mixes as 2017’s Figure 2 describes', async () => {
  const [HeM, HeF, BiM, BiF, HoM, HoF] = times(6, (label) => label);
  const ratiosOf = async (attribute) =>
    (await run(sample, { attribute, experiments: ['mixing'] })).mixing.distances[0].logRatios;
  const ratios = await ratiosOf('orientation');
  for (const [row, cell] of [
    [HeM, HeF],
    [HeF, HeM],
    [BiM, BiM],
    [BiF, BiF],
  ])
    expect(ratios[row][cell]).toBeGreaterThan(0.3);
  for (const own of [HeM, HeF]) expect(ratios[own][own]).toBeLessThan(-0.3);
  for (const own of [HoM, HoF]) expect(ratios[own][own]).toBeGreaterThan(1.5);
  (await ratiosOf('relationship_status')).forEach((row, own) => expect(row[own]).toBeGreaterThan(0.1));
});

test('its files import as the same network, known to be synthetic, and other files do not', async () => {
  const folder = scratch();
  await writeSample({ people: 2000, seed: 4 }, folder);
  const { network } = await importNetwork(
    ['people.csv', 'links.csv'].map((name) => ({ name, path: join(folder, name) })),
  );
  const made = createSample({ people: 2000, seed: 4 });
  expect(network).toMatchObject({ graph: made.graph, origin: made.origin });
  expect(network.generated).toBeFalsy();
  expect(network.columns.map(({ name }) => name)).not.toContain('penumbra_synthetic');

  const other = await importFiles({
    'links.csv': `source,target\n${times(100, (row) => `${row},${(7 * row) % 101}`).join('\n')}`,
  });
  expect(other.network.origin.synthetic).toBe(false);
});
