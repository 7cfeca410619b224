import { timeLeft } from '../../main/app/time-left.ts';
import { defaultThreads } from '../../main/engine/parallel/default-threads.ts';
import { outlineNetwork } from '../../main/engine/summarise.ts';
import { importNetwork } from '../../main/import/import-network.ts';
import { estimateSeconds, resolveChoices } from '../../shared/choices.ts';
import { recipeSchema } from '../../shared/import/recipe.ts';
import { QUICK, runSettingsSchema } from '../../shared/settings.ts';
import { run } from '../engine/networks.ts';
import { campusFiles, inSeconds, lastFmFiles, sampleFiles, table, twitchFiles } from './commands.ts';
import { aroundAHub, fortyFriends, manyClasses, planted } from './shapes.ts';

const EVERY_QUESTION = { ...QUICK, experiments: ['partial', 'full', 'hypothesis', 'mixing', 'safeguards'] };
const twentyColumns = () => planted('columns', { people: 5000, classes: 3, linksEach: 10, loyalty: 0.3, columns: 20 });

const SHAPES = [
  ['The sample of 30,000, every question', () => sampleFiles(30_000), { ...EVERY_QUESTION, attribute: 'orientation' }],
  ['Twitch DE, every question', twitchFiles, { ...EVERY_QUESTION, attribute: 'mature' }],
  ['Campus, every question', () => campusFiles(20_000, 80), { ...EVERY_QUESTION, attribute: 'gender' }],
  ['LastFM, 18 classes', lastFmFiles, QUICK],
  ['64 classes, one repeat', manyClasses, { ...QUICK, repeats: 1 }],
  ['A hub linked to half of 30,000', () => aroundAHub(30_000), QUICK],
  ['100,000 people with 40 friends each', () => fortyFriends(100_000), QUICK],
  ['500,000 people with 40 friends each, one repeat', () => fortyFriends(500_000), { ...QUICK, repeats: 1 }],
  ['Ranking 20 columns of 5,000 people', twentyColumns, { ...QUICK, experiments: ['ranking'] }],
];

/** What the app promises for a quick run, over the time that it takes: before it starts, and as the time left. */
export async function estimates() {
  const row = table('Quick run', 'Time', 'Estimate over time', 'Time left over true, at 25%, 50%, 75%');
  for (const [name, files, given] of SHAPES) {
    const sources = files().map((path) => ({ name: path, path }));
    const { network } = await importNetwork(sources, recipeSchema.parse({}), () => {});
    const [settings, threads] = [runSettingsSchema.parse(given), defaultThreads(network)];
    const estimate = estimateSeconds(resolveChoices(outlineNetwork(network, 10), settings), settings, threads);

    const [began, withTimeLeft, told] = [performance.now(), timeLeft(), []];
    const elapsed = () => (performance.now() - began) / 1000;
    await run(network, given, {
      threads,
      onProgress: (progress) => told.push({ at: elapsed(), ...withTimeLeft(progress) }),
    });
    const seconds = elapsed();
    const ratios = [0.25, 0.5, 0.75].map((share) => {
      const { at, secondsLeft } = told.findLast((one) => one.at <= share * seconds);
      return secondsLeft === null ? 'not yet told' : (secondsLeft / (seconds - at)).toFixed(1);
    });
    row(name, inSeconds(seconds), (estimate / seconds).toFixed(1), ratios.join(', '));
  }
}
