import type { RunResult } from '../results/run.ts';
import type { Verdict } from '../results/scores.ts';
import type { Answer } from './answer.ts';
import { COULD_INFER } from './caveats.ts';
import { paragraph, present } from './finding.ts';
import { FALSE_ALARM_WORDS, isForestOnly, RUN_AGAIN } from './judgement.ts';
import { count, list, plural } from './numbers.ts';
import { attributeWords } from './words.ts';

export const triedCaveat = (attributesTried: number): string | null =>
  attributesTried > 1
    ? `This audit tried ${count(attributesTried)} attributes. Luck alone shows a leak ${FALSE_ALARM_WORDS} for each.`
    : null;

/** What several runs of one audit say together. */
export function answerOfSeveral(results: RunResult[], attributesTried: number): Answer {
  const named = (verdicts: (Verdict | null)[]): Map<string, string> =>
    new Map(
      results.flatMap(({ attribute, verdict }) =>
        attribute && verdicts.includes(verdict) ? [[attribute.name, attributeWords(attribute)]] : [],
      ),
    );
  // An attribute that was run twice counts once, under its gravest verdict.
  const leaking = named(['leak']);
  const clean = [...named(['none'])].filter(([name]) => !named(['leak', 'unclear']).has(name));
  const open = [...named(['unclear', null])].filter(([name]) => !leaking.has(name) && !new Map(clean).has(name));
  const all = plural(leaking.size + clean.length + open.length, 'attribute');
  const names = (entries: Iterable<[string, string]>): string => list([...entries].map(([, words]) => words));
  return {
    headline:
      leaking.size > 0
        ? `Friends are a clue to ${clean.length + open.length > 0 ? `${count(leaking.size)} of the ${all}` : 'every attribute'} in this report`
        : clean.length > 0 && open.length > 0
          ? `Of the ${all} in this report, no leak was found in ${count(clean.length)}, and ${count(open.length)} could not be judged`
          : `${clean.length > 0 ? 'No leak found in' : 'No verdict on'} the ${all} in this report`,
    paragraphs: present(
      paragraph(
        leaking.size > 0 && `A leak was found for ${names(leaking)}.`,
        clean.length > 0 && `No leak was found for ${names(clean)}, which does not prove people safe.`,
        open.length > 0 && `There is no verdict for ${names(open)}.`,
        results.some((result) => result.verdict === 'none' && isForestOnly(result)) && RUN_AGAIN,
      ),
      // As a brief, this page stands alone.
      paragraph(COULD_INFER, triedCaveat(attributesTried)),
    ),
  };
}
