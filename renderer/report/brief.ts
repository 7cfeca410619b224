import { answerOf, type Answer } from '../../shared/findings/answer.ts';
import { blanksCaveat, commonCaveats, nonMemberCaveats } from '../../shared/findings/caveats.ts';
import { present } from '../../shared/findings/finding.ts';
import { smallestShown } from '../../shared/findings/judgement.ts';
import { EXPOSED } from '../../shared/findings/lookup.ts';
import { plural } from '../../shared/findings/numbers.ts';
import { bestSafeguards } from '../../shared/findings/safeguards.ts';
import { triedCaveat } from '../../shared/findings/several-runs.ts';
import { runSource } from '../../shared/findings/source-line.ts';
import type { Report, ReportedRun } from '../../shared/report.ts';
import type { Figure } from '../charts/figure.ts';
import { answerFigure } from '../results/sections.ts';

const MOST_WORDS = 450;
/** For headings, badges, the picture's labels and the line on caveats left out. */
const FIXED_WORDS = 60;
/** The full report has the author's statements whole. */
const MOST_AUTHOR_WORDS = 30;

/** One printed page. */
export interface Brief {
  byline: string;
  answer: Answer;
  picture: Figure | undefined;
  safeguards: string[];
  caveats: string[];
  source: string;
}

const wordsIn = (texts: (string | undefined)[]): number => texts.join(' ').split(/\s+/).filter(Boolean).length;

function shortened(text: string): string {
  const words = text.split(/\s+/);
  return words.length > MOST_AUTHOR_WORDS ? `${words.slice(0, MOST_AUTHOR_WORDS).join(' ')} …` : text;
}

export const bylineOf = ({ signOff }: Report): string =>
  present(signOff.case, signOff.author, signOff.date).join(' · ');

/** Takes the caveats in order while they fit, and owns up to the rest. */
function fitted(caveats: string[], room: number): string[] {
  const kept = caveats.filter((_, index) => wordsIn(caveats.slice(0, index + 1)) <= room);
  const left = caveats.length - kept.length;
  return present(...kept, left > 0 && `The run’s full report has ${plural(left, 'more caveat')}.`);
}

export function briefOf({ result, version }: ReportedRun, report: Report): Brief {
  const { dataSource, limits } = report.signOff;
  const byline = bylineOf(report);
  const answer = answerOf(result);
  const picture = answerFigure(result);
  const safeguards = bestSafeguards(result);
  const source = present(
    `${runSource(result)}; version ${version}.`,
    dataSource && `Data: ${shortened(dataSource)}`,
  ).join(' ');
  const cleared = result.verdict === 'none' && EXPOSED.find((who) => result[who]?.verdict === 'none');
  const caveats = present(
    ...commonCaveats(result),
    cleared && smallestShown(result, cleared),
    triedCaveat(report.attributesTried),
    ...(result.full || result.hypothesis ? nonMemberCaveats(result) : []),
    blanksCaveat(result),
    limits && `The author adds: ${shortened(limits)}`,
  );
  const caption = [picture?.title, picture?.subtitle, ...(picture?.notes ?? [])];
  const spent = wordsIn([byline, answer.headline, ...answer.paragraphs, ...caption, ...safeguards, source]);
  return { byline, answer, picture, safeguards, source, caveats: fitted(caveats, MOST_WORDS - FIXED_WORDS - spent) };
}
