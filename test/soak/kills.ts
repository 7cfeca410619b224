// Kills imports, runs and changes of passphrase at random moments, and checks what they leave.
import assert from 'node:assert/strict';
import { copyFileSync, existsSync, readFileSync, rmSync, watch } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { Archive } from '../../main/archive/archive.ts';
import { publishResult } from '../../main/publication/publish.ts';
import { PassphraseError } from '../../main/system/faults.ts';
import { outcomeOf, PASSPHRASE, penumbra, startCli } from '../support/cli.ts';

const NEXT = 'the passphrase after';
const ARCHIVE = 'case.penumbra';
const IMPORT = ['import', 'people.csv', 'links.csv', '--archive', ARCHIVE];
const RUN = [
  'run',
  ARCHIVE,
  '--json',
  '-',
  '--quiet',
  ...'--experiments partial,full,hypothesis --repeats 3 --trees 20 --samples 5 --resamples 50'.split(' '),
];
const CHANGE = ['passphrase', ARCHIVE];
const env = { PENUMBRA_NEW_PASSPHRASE: NEXT };

/** `assert.deepEqual` would describe the difference between two large buffers, and use up all memory doing so. */
const assertSame = (found: unknown, expected: unknown) => assert.ok(isDeepStrictEqual(found, expected));

export async function soak(folder: string, { kills, seed }: { kills: number; seed: number }) {
  const path = join(folder, ARCHIVE);
  const tally = { import: 0, run: 0, passphrase: 0, jobAlone: 0, leftDraft: 0, leftJournal: 0, resumedRuns: 0 };
  let state = seed;
  const random = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;

  /** The network and the runs that the archive holds, under whichever of the passphrases fits. */
  async function contents([passphrase, ...others]: string[]) {
    const archive = await Archive.open(path, async () => passphrase).catch((error) => {
      if (!(error instanceof PassphraseError && others.length > 0)) throw error;
    });
    if (!archive) return contents(others);
    const found = archive.use((db) => ({
      check: db.pragma('integrity_check', { simple: true }),
      network: [db.prepare('SELECT * FROM documents').all(), db.prepare('SELECT * FROM chunks').all()],
      runs: db.prepare('SELECT * FROM runs').all(),
    }));
    archive.close();
    assert.equal(found.check, 'ok');
    return found;
  }

  /** How long a command takes, and how often it touches the folder. */
  async function unbroken(args: string[]) {
    let touches = 0;
    const watcher = watch(folder, () => touches++);
    const began = performance.now();
    const { stdout } = await penumbra(folder, args, { env });
    watcher.close();
    return { args, stdout, touches, ms: performance.now() - began };
  }

  /** Half of the kills come at a random time, and half at a random write, where a kill could do most harm. */
  async function broken({ args, touches, ms }: Awaited<ReturnType<typeof unbroken>>) {
    const child = startCli(folder, args, { env, detached: true });
    const aimAtJob = random() < 0.25;
    let jobKilled = false;
    function kill() {
      try {
        const job = aimAtJob && Number.parseInt(readFileSync(`/proc/${child.pid}/task/${child.pid}/children`, 'utf8'));
        process.kill(job || -child.pid, 'SIGKILL');
        jobKilled = Boolean(job);
      } catch {
        // It had just ended, or this system cannot list a process's children.
      }
    }
    let touchesLeft = random() < 0.5 ? Math.ceil(random() * touches) : Infinity;
    const timer = touchesLeft === Infinity ? setTimeout(kill, random() * ms) : undefined;
    const watcher = watch(folder, () => --touchesLeft === 0 && kill());
    const outcome = await outcomeOf(child);
    clearTimeout(timer);
    watcher.close();

    if (outcome.status === 0) return outcome;
    if (jobKilled) assert.match(outcome.stderr, /ended from outside/);
    else assert.equal(outcome.status, null, outcome.stderr);
    tally[args[0]]++;
    tally.jobAlone += Number(jobKilled);
    tally.leftDraft += Number(existsSync(`${path}-partial`));
    tally.leftJournal += Number(existsSync(`${path}-journal`));
    return outcome;
  }

  function restore(copy: string) {
    rmSync(`${path}-journal`, { force: true });
    copyFileSync(join(folder, copy), path);
  }

  await penumbra(folder, ['sample', '--people', '1500', '--out', '.']);
  const importing = await unbroken(IMPORT);
  copyFileSync(path, join(folder, 'imported'));
  const running = await unbroken(RUN);
  copyFileSync(path, join(folder, 'run'));
  const sound = await contents([PASSPHRASE]);
  const changing = await unbroken(CHANGE);
  const share = Math.floor(kills / 4);

  while (tally.import < share) {
    rmSync(path, { force: true });
    await broken(importing);
    if (existsSync(path)) assertSame((await contents([PASSPHRASE])).network, sound.network);
  }
  while (tally.passphrase < share) {
    restore('run');
    await broken(changing);
    assertSame(await contents([PASSPHRASE, NEXT]), sound);
  }
  while (tally.run < kills - 2 * share) {
    restore('imported');
    let runs = [];
    const unfinished = () => !runs[0]?.complete;
    for (let times = 0; times < 3 && unfinished() && tally.run < kills - 2 * share; times++) {
      await broken(running);
      ({ runs } = await contents([PASSPHRASE]));
    }
    tally.resumedRuns += Number(runs.length > 0 && unfinished());
    if (unfinished()) await penumbra(folder, RUN);
    const after = await contents([PASSPHRASE]);
    assertSame(after.network, sound.network);
    assertSame(
      after.runs.map(({ result }) => JSON.parse(JSON.stringify(publishResult(JSON.parse(result))))),
      [JSON.parse(running.stdout)],
    );
  }
  return tally;
}
