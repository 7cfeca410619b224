import { PAPERS_PEOPLE } from './audits.ts';
import {
  auditWith,
  campusFiles,
  inSeconds,
  lastFmFiles,
  modernSideBySide,
  peer,
  sampleFiles,
  table,
  twitchFiles,
  warmUpPeer,
  watchedAudit,
  wholeAudit,
} from './commands.ts';
import { manyClasses } from './shapes.ts';

const twitch = () => ['Twitch DE', twitchFiles(), 'mature'];
const campus = () => ['Campus', campusFiles(20_000, 80), 'gender'];

/** What a user waits for: a default audit. PENUMBRA_EARLIER may name the launcher of another version to time beside it. */
export function waits() {
  const earlier = process.env.PENUMBRA_EARLIER;
  const row = table('Default audit', 'People', 'Links', 'Time', 'Forest’s kappa', 'Modern', 'Earlier version', 'Ratio');
  const networks = [
    twitch(),
    campus(),
    ['LastFM', lastFmFiles(), 'target'],
    ['The sample', sampleFiles(30_000), 'orientation'],
    ['A larger campus', campusFiles(100_000, 40), 'gender'],
    ['64 classes', manyClasses(), 'target'],
  ];
  for (const [at, [name, files, attribute]] of networks.entries()) {
    const { seconds, result } = wholeAudit(files, '--attribute', attribute);
    const time = (...args) => auditWith(earlier, files, '--attribute', attribute, ...args).seconds;
    // It walked once for each repeat and each repeat of a shuffle, so one repeat is a tenth of its partial experiment.
    const before =
      earlier && at < 2 && 10 * time('--experiments', 'partial', '--repeats', 1) + time('--experiments', 'full');
    row(
      name,
      ...[result.network.people, result.network.links].map((count) => count.toLocaleString('en')),
      inSeconds(seconds),
      ...['forest', 'modern'].map((method) => result.partial.methods[method].statistic.toFixed(2)),
      ...(before ? [inSeconds(before), (before / seconds).toFixed(1)] : ['', '']),
    );
  }
}

/** Both papers' whole study at their size. An earlier version runs a tenth of its partial experiment. */
export async function papersStudy() {
  const files = sampleFiles(PAPERS_PEOPLE);
  const row = table('The whole study', 'Time', 'Peak memory', 'Times as long');
  const { seconds, peak } = await watchedAudit(files, '--experiments', 'partial,full,hypothesis,mixing');
  row('Both methods', inSeconds(seconds), peak, '');
  if (!process.env.PENUMBRA_EARLIER) return;

  const time = (...args) => auditWith(process.env.PENUMBRA_EARLIER, files, ...args).seconds;
  const starting = time('--experiments', 'hypothesis', '--samples', 1, '--resamples', 0, '--no-control');
  const once = (...args) => time('--experiments', 'partial', '--repeats', 1, '--no-control', ...args) - starting;
  // At this size its control is ten trials at R = 0.5.
  const before = 10 * once() + 10 * once('--levels', 0.5) + time('--experiments', 'full,hypothesis,mixing');
  row('The earlier version, extrapolated', inSeconds(before), '', (before / seconds).toFixed(2));
}

/** Seconds for each trial of the partial experiment, at R = 0.5 in the peer. */
export function trials() {
  warmUpPeer();
  const row = table('Each trial', 'Peer', 'Penumbra', 'Ratio', 'Peer’s kappa', 'Penumbra’s');
  const compare = (name, theirs, ours, ...kappas) =>
    row(
      name,
      `${theirs.toFixed(2)} s`,
      `${ours.toFixed(3)} s`,
      (theirs / ours).toFixed(1),
      ...kappas.map((kappa) => kappa.toFixed(3)),
    );

  for (const [name, files, attribute] of [twitch(), campus()]) {
    const partial = ['--attribute', attribute, '--experiments', 'partial'];
    const theirs = peer(files, ...partial, '--levels', 0.5, '--repeats', 2).result;
    const { seconds, result } = wholeAudit(files, ...partial, '--methods', 'forest');
    // Nine levels and ten shuffles, ten times each.
    compare(
      `Forest with its control, ${name}`,
      theirs.seconds.partial / 2,
      seconds / 190,
      theirs.partial.points[0].kappa,
      result.partial.statistic,
    );
  }
  for (const [name, files, attribute] of [campus(), ['the sample of 200,000', sampleFiles(200_000), 'orientation']]) {
    const [theirs, ours] = modernSideBySide(files, '--attribute', attribute);
    compare(`Modern method, ${name}`, theirs.seconds / 10, ours.seconds / 10, theirs.kappa, ours.kappa);
  }
}
