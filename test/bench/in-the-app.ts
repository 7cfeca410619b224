import { mkdirSync, rmSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { quantile } from 'simple-statistics';
import { launchDesktop, noDesktop } from '../desktop/launch.ts';
import { PAPERS_PEOPLE } from './audits.ts';
import { inSeconds, sampleFiles, scratch, table, watchMemory } from './commands.ts';

const PASSPHRASE = 'benchmark passphrase';

/** In the page: how late a timer fires, plus a round trip to the main process, ten times a second. */
function probeWaits() {
  window.waits = [];
  const probe = (due) =>
    window.setTimeout(async () => {
      await window.penumbra.call('getState', {});
      window.waits.push(performance.now() - due);
      probe(performance.now() + 100);
    }, 100);
  probe(performance.now() + 100);
}

/** The desktop app in an empty folder, with its peak memory so far. */
export async function openApp() {
  if (noDesktop) throw new Error(`This part needs the desktop app: ${noDesktop}`);
  const folder = scratch('app');
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  const { app, page, choose } = await launchDesktop(folder);
  const memory = watchMemory(app.process().pid);
  const call = async (method, parameters = {}) => {
    const outcome = await page.evaluate(([name, given]) => window.penumbra.call(name, given), [method, parameters]);
    if (!outcome.ok) throw new Error(outcome.error.message);
    return outcome.value;
  };
  return {
    page,
    call,
    memory,
    importFiles: (files) =>
      choose(files, async () => {
        const { value } = await page.evaluate(() => window.penumbra.chooseFiles('network'));
        const tokens = value.map(({ token }) => token);
        await call('createAudit', {
          files: tokens,
          recipe: { joinOrder: 'id' },
          name: 'Study',
          passphrase: PASSPHRASE,
        });
      }),
    /** Calls `onJob` twice a second until the run is finished, with its page on screen. Gives its result. */
    async run(settings, onJob) {
      const { id } = await call('startRun', { settings });
      await page.getByRole('button', { name: /^Run 1/ }).click();
      for (let job; (job = (await call('getState')).job); await setTimeout(500)) onJob(job);
      const { status, result } = await call('getRun', { runId: id });
      if (status !== 'complete') throw new Error('The run did not finish.');
      return result;
    },
    async close() {
      memory.stop();
      await app.close();
    },
  };
}

/** From the press of "Try the sample" to the first point of its chart, and to the end of its run. */
export async function tryTheSample() {
  const row = table('“Try the sample”', 'First point', 'Finished');
  const { page, call, close } = await openApp();
  try {
    await page.getByRole('button', { name: 'Try the sample' }).click();
    const began = performance.now();
    const elapsed = () => inSeconds((performance.now() - began) / 1000);
    const figure = page.getByRole('figure', { name: /^How well friends/ });
    await figure.getByRole('button', { name: 'Table' }).click();
    await figure
      .getByRole('cell', { name: /^0\.\d/ })
      .first()
      .waitFor();
    const first = elapsed();
    while ((await call('getState')).job) await setTimeout(100);
    row('In the app', first, elapsed());
  } finally {
    await close();
  }
}

/** Imports, runs and reopens. */
async function auditInTheApp(people, settings) {
  const files = sampleFiles(people);
  const { page, call, memory, importFiles, run, close } = await openApp();
  const row = table(`${people.toLocaleString('en')} people, in the app`, 'Time', 'Peak memory so far');
  let began = performance.now();
  const lap = (name) => {
    row(name, inSeconds((performance.now() - began) / 1000), memory.peak());
    began = performance.now();
  };

  try {
    await page.evaluate(probeWaits);
    await importFiles(files);
    lap('Import');
    let part;
    const result = await run({ ...settings, attribute: 'orientation' }, ({ step }) => {
      const next = step.replace(/: (?!shuffled|the ).*/, '');
      if (part && next !== part) lap(part);
      part = next;
    });
    lap(part);
    await page.screenshot({ path: scratch(`app-${people}.png`) });

    await call('closeAudit');
    const { audits } = await call('getState');
    began = performance.now();
    await call('openAudit', { file: audits[0].token, passphrase: PASSPHRASE });
    await page.getByRole('tab', { name: 'Findings' }).waitFor();
    lap('Reopening, until the results show');

    const waits = await page.evaluate(() => window.waits);
    const [usual, longest] = [0.99, 1].map((share) => quantile(waits, share).toFixed(0));
    const slow = waits.filter((wait) => wait > 100).length;
    console.log(`\n${result.network.links.toLocaleString('en')} links; verdict ${result.verdict}.`);
    console.log(
      `Of ${waits.length} probes, 99% were answered in ${usual} ms and ${slow} took over 100 ms; the longest took ${longest} ms.`,
    );
  } finally {
    await close();
  }
}

/** Both papers' whole study, with controls. */
export const study = () =>
  auditInTheApp(Number(process.env.PEOPLE ?? PAPERS_PEOPLE), {
    experiments: ['partial', 'full', 'hypothesis', 'mixing'],
  });

/** One partial and one full run on as many accounts and links as the papers' crawl held. Trees add no memory. */
export const largest = () =>
  auditInTheApp(21_700_000, {
    methods: ['forest'],
    levels: [0.5],
    sharing: [0.9],
    repeats: 1,
    trees: 10,
    control: false,
  });
