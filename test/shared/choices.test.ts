import { expect, test } from 'vitest';
import { outlineNetwork } from '../../main/engine/summarise.ts';
import { createSample } from '../../main/sample/sample.ts';
import { resolveChoices } from '../../shared/choices.ts';
import { settingsInUse } from '../../shared/experiments.ts';
import { EXPERIMENTS, runSettingsSchema } from '../../shared/settings.ts';
import { column, inTurn, partyNetwork, run } from '../engine/networks.ts';

const loyal = partyNetwork({ parties: inTurn(240, ['a', 'b', 'c']) });
const network = {
  ...loyal,
  columns: [
    ...loyal.columns,
    column('home_town', inTurn(240, ['x', 'y'])),
    column('paper', inTurn(240, ['p', 'q', 'r'])),
  ],
};
const resolve = (given, of = network) => resolveChoices(outlineNetwork(of, 10), runSettingsSchema.parse(given));

test.each(['home-town', 'Home Town', 'home.town'])('%s names the column home_town', (attribute) => {
  expect(resolve({ attribute }).subject.attribute.name).toBe('home_town');
});

test('the more people hide their friends, the less a safeguard costs, except with the library’s forest', () => {
  const costs = (engine, method = 'forest') =>
    [0.25, 0.75].map((share) => {
      const given = { experiments: ['safeguards'], methods: [method], engine, trees: 2, repeats: 1 };
      return resolve({ ...given, attribute: 'party', hidingShares: [share] }).costs[0];
    });
  const [builtin, library] = [costs('builtin'), costs('ml-random-forest')];
  expect(builtin[1]).toBeLessThan(builtin[0]);
  expect(library[1]).toBe(library[0]);
  expect(costs('ml-random-forest', 'modern')).toEqual(costs('builtin', 'modern'));
});

test('a ranking after the partial experiment takes over its trials, and neither prices nor counts them again', async () => {
  const alone = { attribute: 'party', experiments: ['ranking'], levels: [0.5], repeats: 2, trees: 5 };
  const both = { ...alone, experiments: ['partial', 'ranking'] };
  const [partial, rest] = resolve(both).costs;
  expect((partial + rest) / resolve(alone).costs[0]).toBeCloseTo(1, 6);

  const steps = new Set();
  const { ranking } = await run(network, both, { onProgress: ({ step }) => steps.add(step) });
  expect([...steps].filter((step) => step.startsWith('Ranking'))).toEqual([
    'Ranking: column 2 of 3',
    'Ranking: column 3 of 3',
  ]);
  expect(ranking).toEqual((await run(network, alone)).ranking);
});

test('own fields are every other column, or the chosen ones, but never what the attribute is derived from', () => {
  const party = { attribute: 'party', ownFields: true };
  expect(resolve(party).subject).toMatchObject({ features: [], ownFields: ['home_town', 'paper'] });
  expect(resolve({ ...party, features: ['paper'] }).subject).toMatchObject({
    features: ['paper'],
    ownFields: ['paper'],
  });
  const { ownFields } = resolve({ ownFields: true }, createSample({ people: 1000, seed: 1 })).subject;
  expect(ownFields).toEqual(['age', 'relationship_status']);
});

const SMALL = {
  attribute: 'party',
  levels: [0.5],
  sharing: [0.9],
  repeats: 2,
  trees: 3,
  samples: 2,
  resamples: 5,
  control: false,
  contactLimits: [1],
  fewestUploaders: [2],
  hidingShares: [0.5],
};
const CHANGES = {
  methods: ['forest'],
  positive: ['a'],
  features: ['paper'],
  ownFields: true,
  levels: [0.4],
  sharing: [0.5],
  repeats: 1,
  trees: 1,
  samples: 1,
  resamples: 0,
  control: true,
  contactLimits: [2],
  fewestUploaders: [3],
  hidingShares: [0.2],
};

test.each(EXPERIMENTS)('a setting changes the numbers of %s if its descriptor says so, and only then', async (name) => {
  const given = { ...SMALL, experiments: [name] };
  const before = JSON.stringify((await run(network, given))[name]);
  const changing = [];
  for (const [setting, value] of Object.entries(CHANGES)) {
    if (JSON.stringify((await run(network, { ...given, [setting]: value }))[name]) !== before) changing.push(setting);
  }
  const used = settingsInUse(runSettingsSchema.parse(given));
  expect(changing).toEqual(Object.keys(CHANGES).filter((setting) => used.has(setting)));
});
