import { execFile, execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, renameSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';

export const fromRoot = (...parts) => path.resolve(import.meta.dirname, '../..', ...parts);

/** The Python peer and the public networks are kept outside the project. */
const fromReference = (...parts) => path.resolve(process.env.PENUMBRA_REFERENCE ?? fromRoot('../shared'), ...parts);

/** Generated inputs stay here between runs. */
export const scratch = (...parts) => {
  const folder = path.join(tmpdir(), 'penumbra-bench');
  mkdirSync(folder, { recursive: true });
  return path.join(folder, ...parts);
};

/** Runs a whole command, and gives its seconds and what it printed. */
export function timed(command, args) {
  const env = { ...process.env, NUMBA_CACHE_DIR: scratch('numba'), PENUMBRA_PASSPHRASE: 'benchmark passphrase' };
  // These hold OpenBLAS to old kernels on some machines, which would slow the peer.
  delete env.OPENBLAS_CORETYPE;
  delete env.OPENBLAS_L2_SIZE;
  const began = performance.now();
  const output = execFileSync(command, args.map(String), { env, encoding: 'utf8', maxBuffer: 2 ** 28, stdio: 'pipe' });
  return { seconds: (performance.now() - began) / 1000, output };
}

export const penumbra = (...args) => timed(process.execPath, [fromRoot('bin/penumbra.cjs'), ...args]);

export const python = () => timed(fromReference('peer/setup'), []).output.trim();

const withJson = ({ seconds, output }) => ({ seconds, result: JSON.parse(output) });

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

export function watchMemory(pid) {
  let peak = 0;
  const timer = setInterval(() => (peak = Math.max(peak, treeGigabytes(pid))), 1000);
  return { peak: () => `${peak.toFixed(1)} GB`, stop: () => clearInterval(timer) };
}

const auditCommand = (launcher, [people, links], args) =>
  [launcher, 'audit', '--people', people, '--links', links, '--join-order', 'id', '--json', '-', ...args].map(String);

/** `launcher` may be that of another version. */
export const auditWith = (launcher, files, ...args) =>
  withJson(timed(process.execPath, auditCommand(launcher, files, args)));

export const wholeAudit = (files, ...args) => auditWith(fromRoot('bin/penumbra.cjs'), files, ...args);

/** The same, with its peak memory. */
export async function watchedAudit(files, ...args) {
  const began = performance.now();
  const command = auditCommand(fromRoot('bin/penumbra.cjs'), files, args);
  const running = promisify(execFile)(process.execPath, command, { maxBuffer: 2 ** 28 });
  const memory = watchMemory(running.child.pid);
  const { stdout } = await running.finally(memory.stop);
  return { ...withJson({ seconds: (performance.now() - began) / 1000, output: stdout }), peak: memory.peak() };
}

/** Only what the peer does too: the forest, with no controls or resamples. */
export const audit = (files, ...args) =>
  wholeAudit(files, '--methods', 'forest', '--no-control', '--resamples', 0, ...args);

/** The modern method at R = 0.5 with no control: the peer's seconds and kappa, then Penumbra's. */
export function modernSideBySide(files, ...args) {
  const headline = ['--experiments', 'partial', '--levels', 0.5, ...args];
  const theirs = withJson(timed(python(), [fromReference('peer/modern.py'), ...files, ...headline]));
  const ours = wholeAudit(files, ...headline, '--methods', 'modern', '--no-control');
  return [
    { seconds: theirs.seconds, kappa: theirs.result.partial[0].kappa },
    { seconds: ours.seconds, kappa: ours.result.partial.statistic },
  ];
}

export const peer = (files, ...args) =>
  withJson(timed(python(), [fromReference('peer/peer.py'), ...files, '--forest', 'onedal', ...args]));

/** Compiles and caches the peer's walks, so that no timed run pays for that. */
export const warmUpPeer = () => peer(sampleFiles(5000), '--levels', 0.5, '--repeats', 1, '--trees', 2);

/** The people and links files in a folder that `write` fills the first time. */
export function generated(name, write) {
  if (!existsSync(scratch(name))) {
    const draft = scratch(`${name}-${process.pid}`);
    mkdirSync(draft);
    write(draft);
    renameSync(draft, scratch(name));
  }
  return [scratch(name, 'people.csv'), scratch(name, 'links.csv')];
}

export const sampleFiles = (people) =>
  generated(`sample-${people}`, (folder) => penumbra('sample', '--people', people, '--seed', 7, '--out', folder));

/** Shaped like a university's Facebook: dense, with hubs and communities. */
export const campusFiles = (people, friends) =>
  generated(`campus-${people}-${friends}`, (folder) =>
    timed(python(), [fromReference('peer/campus.py'), people, friends, 1, folder]),
  );

export const twitchFiles = () => ['people', 'links'].map((name) => fromReference(`data/twitch_de/${name}.csv`));
export const lastFmFiles = () =>
  ['target', 'edges'].map((name) => fromReference(`data/lastfm_asia/lastfm_asia_${name}.csv`));

/** Prints a Markdown table's head, and gives a function that prints a row. */
export function table(...headings) {
  const row = (...cells) => console.log(`| ${cells.join(' | ')} |`);
  console.log();
  row(...headings);
  row(...headings.map(() => '---'));
  return row;
}

export const inSeconds = (seconds) => `${seconds.toFixed(seconds < 10 ? 2 : seconds < 100 ? 1 : 0)} s`;
