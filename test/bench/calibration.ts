import { times } from '../../main/engine/arrays.ts';
import { createSample } from '../../main/sample/sample.ts';
import { column, networkOf, randomFor, run, withShuffledProfiles } from '../engine/networks.ts';
import { table } from './commands.ts';

const JUDGED = ['partial', 'full', 'hypothesis'];
const EACH = 125;

const genderOf = (network) => (person) => network.columns.find(({ name }) => name === 'gender').codes[person];

/** Classes of these sizes and some people with none, shuffled over links that `friendsOf` draws. */
const planted = (sizes, unlabelled, friendsOf) => (seed) => {
  const random = randomFor(seed);
  const values = [...sizes.flatMap((size, label) => times(size, () => `c${label}`)), ...times(unlabelled, () => null)];
  const links = values.flatMap((_, person) =>
    friendsOf(person, values.length, random).map((friend) => [person, friend]),
  );
  return withShuffledProfiles(networkOf(values.length, links, [column('group', values)]), seed);
};
const atRandom = (count) => (_, people, random) => times(count, () => random.below(people));
const skewed = (count) => (_, people, random) => times(count, () => Math.floor(people * random() ** 3));
const inCliques = (person, people, random) => [
  ...times(person % 20, (back) => person - back - 1),
  random.below(people),
];

const KINDS = [
  ['200 people, 2 even classes', planted([100, 100], 0, atRandom(3))],
  ['300 people with 40 friends each, 3 classes', planted([150, 100, 50], 0, atRandom(20))],
  ['400 people in cliques of 20', planted([260, 140], 0, inCliques)],
  ['1,000 people, a class of 4%', planted([960, 40], 0, atRandom(3))],
  ['1,000 people around hubs, a class of 10%, 30% unlabelled', planted([630, 70], 300, skewed(2))],
  ['400 people, 6 classes of 12 to 180', planted([180, 100, 55, 33, 20, 12], 0, skewed(3))],
  ['1,500 people, classes of 2% and 18%', planted([1200, 270, 30], 0, skewed(2))],
  [
    'The sample of 1,000, shuffled within gender',
    (seed) => {
      const sample = createSample({ people: 1000, seed });
      return withShuffledProfiles(sample, seed, genderOf(sample));
    },
  ],
];

/**
 * How often an attribute gets the verdict `leak` by chance. Every test that can give it runs, with both methods, at one
 * level and with 25 trees. One network in five has the default 10 repeats, and the others the quick run's 3.
 */
export async function calibration() {
  const row = table('Networks', 'How many', '`leak`', ...JUDGED.map((name) => `from ${name}`), '`none`');
  for (const [name, networkFor] of KINDS) {
    const results = [];
    for (let seed = 1; seed <= EACH; seed++) {
      const depth = seed % 5 === 0 ? {} : { repeats: 3, samples: 20 };
      const settings = { experiments: JUDGED, levels: [0.5], sharing: [0.9], trees: 25, resamples: 0, seed, ...depth };
      results.push(await run(networkFor(seed), settings));
    }
    const count = (verdict, part) =>
      results.filter((result) => (part ? result[part] : result).verdict === verdict).length;
    row(name, EACH, count('leak'), ...JUDGED.map((part) => count('leak', part)), count('none'));
  }
}
