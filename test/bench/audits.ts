import { rmSync } from 'node:fs';
import { mean } from 'simple-statistics';
import {
  audit,
  inSeconds,
  modernSideBySide,
  peer,
  penumbra,
  sampleFiles,
  scratch,
  table,
  warmUpPeer,
} from './commands.ts';

export const PAPERS_PEOPLE = 3_431_335;

/** Mean kappa over the grid, or mean AUC for the hypothesis. */
const meanScore = (result, experiment) =>
  mean(
    experiment === 'hypothesis'
      ? result.hypothesis.grid.map(({ auc }) => auc)
      : result[experiment].points.map(({ kappa }) => kappa),
  );

/** Gives functions that time one experiment in the peer and in Penumbra, on the same files and options. */
export function comparison() {
  warmUpPeer();
  const row = table('Work', 'Peer', 'Penumbra', 'Ratio', 'Peer’s kappa or AUC', 'Penumbra’s');
  const timesRow = (name, theirs, ours, ...scores) =>
    row(
      name,
      inSeconds(theirs.seconds),
      inSeconds(ours.seconds),
      (theirs.seconds / ours.seconds).toFixed(1),
      ...scores,
    );
  const compare = (name, files, experiment, ...args) => {
    const both = [peer, audit].map((run) => run(files, '--experiments', experiment, ...args));
    timesRow(name, ...both, ...both.map(({ result }) => meanScore(result, experiment).toFixed(4)));
  };
  const compareModern = (name, files, ...args) => {
    const both = modernSideBySide(files, ...args);
    timesRow(name, ...both, ...both.map(({ kappa }) => kappa.toFixed(4)));
  };
  return { compare, compareModern, timesRow };
}

export function everyday() {
  const { compare } = comparison();
  compare('Partial, full grid, 200,000 people', sampleFiles(200_000), 'partial');
  compare('Full, full grid, 200,000 people', sampleFiles(200_000), 'full');
  compare('Hypothesis, 1,000,000 people', sampleFiles(1_000_000), 'hypothesis');
}

/** The peer would need hours for the grid, so it runs two levels of the same mean once. */
export function papersSize() {
  const { timesRow } = comparison();
  const files = sampleFiles(PAPERS_PEOPLE);
  const archive = scratch('import.penumbra');
  rmSync(archive, { force: true });
  timesRow(
    'Import, 3,431,335 people',
    peer(files, '--experiments', 'mixing'),
    penumbra('import', ...files, '--archive', archive),
    '',
    '',
  );

  const once = ['--experiments', 'partial', '--repeats', 1];
  const [theirs, ours] = [peer(files, ...once, '--levels', '0.3,0.7'), audit(files, ...once)];
  const atThoseLevels = ({ result }) =>
    mean(
      result.partial.points.filter(({ disclosure }) => [0.3, 0.7].includes(disclosure)).map(({ kappa }) => kappa),
    ).toFixed(4);
  const perRun = [{ seconds: theirs.result.seconds.partial / 2 }, { seconds: ours.seconds / 9 }];
  timesRow('Partial, one run of the grid, 3,431,335 people', ...perRun, atThoseLevels(theirs), atThoseLevels(ours));
}
