import { z } from 'zod';
import { present } from '../../shared/findings/finding.ts';
import { count, plural } from '../../shared/findings/numbers.ts';
import { oneLine } from '../../shared/findings/words.ts';
import type { RunResult } from '../../shared/results/run.ts';
import { publishResult } from '../publication/publish.ts';
import type { Provenance, Receipt } from './receipt.ts';

/** Logarithms and the like may differ in their last bits between runtimes. */
const TOLERANCE = 1e-9;
const MOST_LISTED = 10;

export interface Verification {
  matches: boolean;
  text: string;
}

interface Difference {
  path: string;
  recorded: unknown;
  rerun: unknown;
}

const rankingSchema = z.object({ columns: z.array(z.object({ name: z.string() })) });

const isBranch = (value: unknown): value is object => value !== null && typeof value === 'object';

/** Every value of either, by its path, with what the other has there. */
function pairs(recorded: unknown, rerun: unknown, path: string): Difference[] {
  if (!isBranch(recorded) || !isBranch(rerun)) return [{ path, recorded, rerun }];
  const [before, after] = [new Map(Object.entries(recorded)), new Map(Object.entries(rerun))];
  const keys = [...new Set([...before.keys(), ...after.keys()])];
  return keys.flatMap((key) => pairs(before.get(key), after.get(key), `${path}.${key}`));
}

const differs = ({ recorded, rerun }: Difference): boolean =>
  typeof recorded === 'number' && typeof rerun === 'number'
    ? Math.abs(recorded - rerun) > TOLERANCE
    : recorded !== rerun;

/** What is concluded from the measurements. A later version may conclude otherwise. */
const RULES =
  /^result\..*\b(verdict|reason|strength|smallestDetectable|control\.bound|holds|mostExposed|leakiest|removed|removedInterval(\.\d)?)$/;
/** How an import describes itself. 0.1.0 also took some imported files for the sample, and drew their people. */
const WORDING =
  /^ledger\.(notes|tables\.\d+\.(format|decisions|otherLines)|leftOutColumns\.\d+\.identifying)\b|^result\.(network\.origin\.(warnings|synthetic)|mixing\.picture)\b/;
/** What 0.1.0 did not record, and the cells that its engine withheld and that are now withheld at publication. */
const UNRECORDED =
  /\.(methods?|settings\.features|ownFields(\.\d+)?|blanks|today(\.\w+)?|remaining|surestBefore|surestAfter|(confusion|shares|logRatios)\.\d+\.\d+)$/;

/** Whether a verdict of 0.1.0 goes against the receipt's own figures, as none that it gave does. */
function isUnfounded({ path, recorded: verdict }: Difference, values: Difference[]): boolean {
  if (!path.endsWith('.verdict')) return false;
  const beside = (key: string): unknown =>
    values.find((value) => value.path === path.replace(/verdict$/, key))?.recorded;
  if (path === 'result.verdict') {
    return verdict !== 'leak' && [beside('partial.verdict'), beside('full.verdict')].includes('leak');
  }
  const [statistic, bound] = [beside('statistic'), beside('control.bound')];
  if (typeof statistic !== 'number' || typeof bound !== 'number') return false;
  return verdict === 'leak' ? statistic < bound : verdict === 'none' && statistic > bound + TOLERANCE;
}

/** The order of a ranking is one of the rules, so its columns are compared by name. */
function inRecordedOrder(recorded: Receipt['result'], rerun: RunResult): RunResult {
  const names = rankingSchema.safeParse(recorded.ranking).data?.columns.map(({ name }) => name);
  if (!names || !rerun.ranking) return rerun;
  const columns = rerun.ranking.columns.toSorted((a, b) => names.indexOf(a.name) - names.indexOf(b.name));
  return { ...rerun, ranking: { ...rerun.ranking, columns } };
}

function show(value: unknown): string {
  if (value === undefined) return 'nothing';
  return isBranch(value) ? 'a group of values' : JSON.stringify(value);
}

const listed = (differences: Difference[]): string[] =>
  present(
    ...differences
      .slice(0, MOST_LISTED)
      .map(
        ({ path, recorded, rerun }) =>
          `  ${oneLine(`${path}: the receipt has ${show(recorded)}, the rerun ${show(rerun)}`)}`,
      ),
    differences.length > MOST_LISTED && `  and ${count(differences.length - MOST_LISTED)} more`,
  );

/** `missing` names the recorded inputs that no given file matches, and `extra` the given files that match none. */
export const inputsDiffer = (missing: string[], extra: string[]): Verification => ({
  matches: false,
  text: [
    'Not verified: the inputs differ, so nothing was rerun.',
    ...missing.map((name) => `  No file given has the SHA-256 recorded for ${oneLine(name)}.`),
    ...extra.map((name) => `  The receipt records no file with the SHA-256 of ${oneLine(name)}.`),
  ].join('\n'),
});

export const cannotRerun = (cause: string): Verification => ({
  matches: false,
  text: `Not verified: the inputs are the same, by SHA-256, but the rerun did not finish.\n  ${cause}`,
});

/** Compares a receipt with a rerun on the same inputs. The rerun's result is as measured, before publication. */
export function verifyReceipt(receipt: Receipt, rerun: Omit<Provenance, 'recipe'>): Verification {
  const isPublished = receipt.format > 1;
  const earlierRules = !isPublished || receipt.version !== rerun.version;
  // An archive keeps the ledger of the version that imported it, whichever version ran it.
  const earlierLedger = earlierRules || receipt.ledger.tables.some((table) => !('decisions' in table));
  const measured = earlierRules ? inRecordedOrder(receipt.result, rerun.result) : rerun.result;
  const result = isPublished ? publishResult(measured) : measured;
  const again = JSON.parse(JSON.stringify({ ledger: rerun.ledger, result }));
  const values = [...pairs(receipt.ledger, again.ledger, 'ledger'), ...pairs(receipt.result, again.result, 'result')];

  const isUnrecorded = ({ path, recorded }: Difference): boolean =>
    earlierRules && (recorded ?? null) === null && UNRECORDED.test(path);
  const differences = values.filter((value) => differs(value) && !isUnrecorded(value));
  const {
    rules = [],
    wording = [],
    faults = [],
  } = Object.groupBy(differences, (difference) => {
    const { path } = difference;
    if (!isPublished && isUnfounded(difference, values)) return 'faults';
    if (earlierLedger && WORDING.test(path)) return 'wording';
    return earlierRules && RULES.test(path) ? 'rules' : 'faults';
  });
  const numbers = values.filter((value) => typeof value.recorded === 'number' && !differs(value)).length;
  // The run's own verdict first, or those of its classes could push it off the list.
  const verdicts = rules
    .filter(({ path }) => path.endsWith('.verdict') && !path.includes('.methods.'))
    .toSorted((a, b) => a.path.length - b.path.length);
  const matches = faults.length === 0;
  const lines = present(
    !matches && 'Not verified: the rerun does not match the receipt.',
    matches && `Verified: the rerun matches the receipt${rules.length > 0 ? "'s measurements" : ''}.`,
    'The inputs are the same, by SHA-256.',
    matches ? `All ${count(numbers)} numbers match.` : `They differ in ${plural(faults.length, 'place')}:`,
    ...listed(faults),
    matches &&
      rules.length > 0 &&
      `Only the verdict rules have changed. Today's give other bounds, verdicts or rankings in ${plural(rules.length, 'place')}, which cannot be checked against the earlier rules. An edit there would look the same, so rely on today's.`,
    ...(matches ? listed(verdicts) : []),
    wording.length > 0 &&
      `The import describes itself differently today, so these were not checked: ${[...new Set(wording.map(({ path }) => WORDING.exec(path)![0].split('.').at(-1)))].join(', ')}.`,
    receipt.version !== rerun.version &&
      `The receipt is from Penumbra ${oneLine(receipt.version)}, and this is ${rerun.version}.`,
  );
  return { matches, text: lines.join('\n') };
}
