import { estimateSeconds, resolveChoices } from '../../shared/choices.ts';
import { QUICK, runSettingsSchema } from '../../shared/settings.ts';
import { campusFiles, inSeconds, lastFmFiles, sampleFiles, table, twitchFiles, wholeAudit } from './commands.ts';
import { openApp } from './in-the-app.ts';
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
  [
    '100,000 people with 40 friends each, every question',
    () => campusFiles(100_000, 40),
    { ...EVERY_QUESTION, attribute: 'gender' },
  ],
  ['500,000 with 40 friends each, 5,000 labelled, one repeat', () => fortyFriends(500_000), { ...QUICK, repeats: 1 }],
  [
    '500,000 with 40 friends each, partial, one repeat, no control',
    () => campusFiles(500_000, 40),
    { ...QUICK, attribute: 'gender', experiments: ['partial'], repeats: 1, control: false },
  ],
  ['Ranking 20 columns of 5,000 people', twentyColumns, { ...QUICK, experiments: ['ranking'] }],
];

const asOptions = (settings) =>
  Object.entries(settings).flatMap(([name, value]) => (value === false ? `--no-${name}` : [`--${name}`, value]));

/** Quick runs as commands and in the app, and what the app promised over the time that it took. SHAPES picks rows. */
export async function estimates() {
  const row = table('Quick run', 'Command', 'App', 'Its memory', 'Estimate over time', 'Time left over true');
  for (const [name, files, given] of SHAPES.filter(([shape]) => shape.match(process.env.SHAPES ?? ''))) {
    const command = wholeAudit(files(), ...asOptions(given));
    const app = await openApp();
    try {
      await app.importFiles(files());
      const { audit, cores } = await app.call('getState');
      const settings = runSettingsSchema.parse(given);
      const estimate = estimateSeconds(resolveChoices(audit.network, settings), settings, cores);

      const [began, told] = [performance.now(), [{ at: 0, secondsLeft: null }]];
      const elapsed = () => (performance.now() - began) / 1000;
      await app.run(given, ({ secondsLeft }) => told.push({ at: elapsed(), secondsLeft }));
      const seconds = elapsed();
      const ratios = [0.25, 0.5, 0.75].map((share) => {
        const { at, secondsLeft } = told.findLast((one) => one.at <= share * seconds);
        return secondsLeft === null ? 'not yet told' : (secondsLeft / (seconds - at)).toFixed(1);
      });
      row(
        name,
        inSeconds(command.seconds),
        inSeconds(seconds),
        app.memory.peak(),
        (estimate / seconds).toFixed(1),
        ratios.join(', '),
      );
    } finally {
      await app.close();
    }
  }
}
