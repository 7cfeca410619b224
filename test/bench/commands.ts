import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, renameSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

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

/** `launcher` may be that of another version. */
export const auditWith = (launcher, [people, links], ...args) => {
  const input = ['--people', people, '--links', links, '--join-order', 'id'];
  return withJson(timed(process.execPath, [launcher, 'audit', ...input, '--json', '-', ...args]));
};

export const wholeAudit = (files, ...args) => auditWith(fromRoot('bin/penumbra.cjs'), files, ...args);

/** Only what the peer does too: the forest, with no controls or resamples. */
export const audit = (files, ...args) =>
  wholeAudit(files, '--methods', 'forest', '--no-control', '--resamples', 0, ...args);

export const modernPeer = (files, ...args) =>
  withJson(timed(python(), [fromReference('peer/modern.py'), ...files, ...args]));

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
