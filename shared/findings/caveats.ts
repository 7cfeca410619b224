import type { RunResult } from '../results/run.ts';
import { MOST_BINS, runSettingsSchema } from '../settings.ts';
import { present } from './finding.ts';
import { groupChoice } from './group.ts';
import { isForestOnly } from './judgement.ts';
import { count, decimal, plural } from './numbers.ts';

const PAPERS = runSettingsSchema.parse({});

const LABELS = {
  stated: 'People stated the attribute themselves. Those who really conceal it may differ.',
  inferred:
    'The attribute was itself inferred, so the guesses are scored against values that may be wrong or rest on friends.',
  unknown: 'It is not recorded whether people stated the attribute. Those who really conceal it may differ.',
};

const LINKS = {
  friendship: null,
  following: 'A “friend” here is anyone a person follows or is followed by.',
  'mutual-following': 'A “friend” here is someone a person follows and is followed by.',
  contact: 'A “friend” here is an uploaded contact, in either direction.',
};

export const COULD_INFER = 'This shows what an operator could infer, not that anyone did. A better method may do more.';

const trains = ({ settings }: RunResult): boolean =>
  settings.experiments.some((name) => name !== 'hypothesis' && name !== 'mixing');

const isQuick = (result: RunResult): boolean =>
  (trains(result) && result.settings.repeats < PAPERS.repeats) ||
  (result.settings.experiments.includes('hypothesis') && result.settings.samples < PAPERS.samples);

/** A few words each, which go wherever a figure of the run goes. */
export const runMarks = (result: RunResult): string[] =>
  present(
    isQuick(result) && 'quick run',
    trains(result) &&
      result.settings.methods.length === 1 &&
      (isForestOnly(result) ? 'forest only' : 'modern method only'),
    !result.complete && 'run not finished',
  );

/** What holds for every finding of a run, the weightiest first. */
export function commonCaveats(result: RunResult): string[] {
  const {
    network: { origin },
    settings,
    complete,
  } = result;
  return present(
    origin.synthetic && 'The data is synthetic. It describes no real person or network.',
    !complete && 'The run is not finished, so these figures may change.',
    isQuick(result) && 'This is a quick run, with fewer repeats than the papers used. Run the full grid to publish.',
    trains(result) && isForestOnly(result) && 'Only the forest was run. The modern method often finds far more.',
    trains(result) &&
      settings.methods.includes('forest') &&
      settings.bins < MOST_BINS &&
      `The forest had at most ${count(settings.bins)} bins for each count, which can lower its score in a dense network.`,
    COULD_INFER,
    groupChoice(result),
    result.attribute?.studied === 'orientation' &&
      result.verdict === 'leak' &&
      'Part of the gain over a blind pick comes from guessing gender. The verdict discounts that.',
    ...origin.warnings,
    !origin.synthetic && LABELS[settings.labelSource],
    LINKS[origin.linkMeaning],
  );
}

/** For findings about people who never joined. */
export const nonMemberCaveats = ({ network }: RunResult): string[] => [
  network.simulatedJoiningOrder
    ? 'The data has no joining order, so members drawn at random stand in for non-members. Real ones may differ.'
    : 'Members who joined late stand in for non-members. Real ones may differ.',
];

export function blanksCaveat({ partial }: RunResult): string | null {
  if (!partial?.blanks || partial.reason === 'too-few-people') return null;
  const { people, medianFriends, scoredMedianFriends, kappa } = partial.blanks;
  const weighted = kappa[partial.method] ?? null;
  const same = weighted !== null && partial.statistic !== null && decimal(weighted) === decimal(partial.statistic);
  const effect = same
    ? ' Allowing for that leaves the score as it is.'
    : weighted !== null && partial.statistic !== null
      ? ` Allowing for that, the score (kappa) is ${decimal(weighted)} in place of ${decimal(partial.statistic)}.`
      : '';
  return `The ${count(people)} who really left it blank typically have ${plural(medianFriends, 'friend')}, and those scored ${count(scoredMedianFriends)}.${effect}`;
}
