import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { quantile } from 'simple-statistics';
import { launchDesktop, noDesktop } from '../desktop/launch.ts';
import { PAPERS_PEOPLE } from './audits.ts';
import { inSeconds, sampleFiles, scratch, table } from './commands.ts';

const PASSPHRASE = 'benchmark passphrase';

/** The resident memory of a process and all its descendants. Pages that they share count once for each. */
function treeGigabytes(root) {
  const listing = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,rss='], { encoding: 'utf8' });
  const processes = listing
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/\s+/).map(Number));
  const under = (id) =>
    processes.reduce((sum, [pid, parent, kib]) => sum + (pid === id ? kib : parent === id ? under(pid) : 0), 0);
  return (under(root) * 1024) / 1e9;
}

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

/** Imports, runs and reopens in the desktop app, with the run's page on screen. */
async function auditInTheApp(people, settings) {
  if (noDesktop) throw new Error(`This part needs the desktop app: ${noDesktop}`);
  const [files, folder] = [sampleFiles(people), scratch('app')];
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  const { app, page, choose } = await launchDesktop(folder);
  const call = async (method, parameters = {}) => {
    const outcome = await page.evaluate(([name, given]) => window.penumbra.call(name, given), [method, parameters]);
    if (!outcome.ok) throw new Error(outcome.error.message);
    return outcome.value;
  };
  let peak = 0;
  const watch = setInterval(() => (peak = Math.max(peak, treeGigabytes(app.process().pid))), 1000);
  const row = table(`${people.toLocaleString('en')} people, in the app`, 'Time', 'Peak memory so far');
  let began = performance.now();
  const lap = (name) => {
    row(name, inSeconds((performance.now() - began) / 1000), `${peak.toFixed(2)} GB`);
    began = performance.now();
  };

  try {
    await page.evaluate(probeWaits);
    await choose(files, async () => {
      const { value } = await page.evaluate(() => window.penumbra.chooseFiles('network'));
      await call('createAudit', {
        files: value.map(({ token }) => token),
        recipe: {},
        name: 'Study',
        passphrase: PASSPHRASE,
      });
    });
    lap('Import');

    const { id } = await call('startRun', { settings: { ...settings, attribute: 'orientation' } });
    await page.getByRole('button', { name: /^Run 1/ }).click();
    const partOf = (job) => job && job.step.replace(/: (?!shuffled|the ).*/, '');
    for (let part, next; (next = partOf((await call('getState')).job)) || part; part = next, await setTimeout(500)) {
      if (part && next !== part) lap(part);
    }
    const { status, result } = await call('getRun', { runId: id });
    if (status !== 'complete') throw new Error('The run did not finish.');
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
    clearInterval(watch);
    await app.close();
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
