import type { RankingResult } from '../results/ranking.ts';
import type { RunResult } from '../results/run.ts';
import { standsInTheWay } from '../results/scores.ts';
import { paragraph, present, type Finding } from './finding.ts';
import { isForestOnly, methodsWords, RUN_AGAIN, scoreSentence, whyUnclear } from './judgement.ts';
import { decimal, list, plural } from './numbers.ts';
import { quoted, shareOfMembers } from './words.ts';

const MOST_NAMED = 8;

const some = (items: string[]): string =>
  list(items.length > MOST_NAMED ? [...items.slice(0, MOST_NAMED), `${items.length - MOST_NAMED} more`] : items);

function headline(result: RunResult, { columns, leakiest }: RankingResult): string {
  const { complete, settings } = result;
  const leaking = columns.filter(({ verdict }) => verdict === 'leak');
  if (leakiest !== null) return `Of ${plural(columns.length, 'attribute')} tried, ${quoted(leakiest)} leaks most`;
  if (!complete) return 'No ranking yet';
  if (leaking.length > 1)
    return `Of ${plural(columns.length, 'attribute')} tried, ${leaking.length} leak, and none clearly most`;
  if (leaking.length === 1)
    return `Of ${plural(columns.length, 'attribute')} tried, a leak is clear only in ${quoted(leaking[0].name)}`;
  if (!settings.control) return 'The attributes cannot be ranked, since the control was off';
  const clean = columns.filter(({ verdict }) => verdict === 'none').length;
  if (clean === 0) return 'This data cannot settle a leak of any attribute';
  return clean === columns.length
    ? `No leak found by ${methodsWords(result)} in any attribute`
    : `Of ${plural(columns.length, 'attribute')} tried, no leak was found in ${clean}, and ${columns.length - clean} could not be judged`;
}

export function rankingFinding(result: RunResult, ranking: RankingResult): Finding {
  const [leaking, clean, unclear] = (['leak', 'none', 'unclear'] as const).map((verdict) =>
    ranking.columns.filter((column) => column.verdict === verdict),
  );
  const names = (columns: RankingResult['columns']): string => some(columns.map(({ name }) => quoted(name)));
  const suspect = unclear.filter(standsInTheWay);
  const first = ranking.columns.at(0);
  return {
    topic: 'ranking',
    basis: 'simulated',
    judgement: null,
    headline: headline(result, ranking),
    paragraphs: present(
      leaking.length > 0 &&
        `When ${shareOfMembers(ranking.headline.disclosure)} share an attribute, friends are a clue to that of the others for ${some(leaking.map(({ name, strength, size }) => `${quoted(name)} (${strength}, ${decimal(size ?? 0)})`))}. The number is the leak’s size, from 0 (chance) to 1 (every guess right).`,
      paragraph(
        clean.length > 0 && `No leak was found for ${names(clean)}, which does not prove people safe.`,
        unclear.length > 0 && `There is no verdict for ${names(unclear)}.`,
        suspect.length > 0 && `There are signs of a leak in ${names(suspect)}.`,
        clean.length > 0 && isForestOnly(result) && RUN_AGAIN,
      ),
      first && unclear.length === ranking.columns.length && whyUnclear(first),
    ),
    uncertainty: first
      ? scoreSentence(
          first,
          (score) =>
            `For ${quoted(first.name)}, kappa is ${score}. One attribute is named as the leakiest only if it is clearly ahead.`,
        )
      : null,
    control: result.settings.control
      ? 'Each attribute has a control of its own, made stricter for the number of attributes tried.'
      : 'The control was turned off.',
    caveats: [
      'The ranking says where to look. It weighs how well an attribute is guessed, not the harm of guessing it.',
    ],
  };
}
