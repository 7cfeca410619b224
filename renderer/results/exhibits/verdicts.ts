// Scores beside their controls.
import { present } from '../../../shared/findings/finding.ts';
import { shuffledWords } from '../../../shared/findings/judgement.ts';
import { fullAt, headlineScores, ofClass } from '../../../shared/findings/lookup.ts';
import { conditionWords, EXPOSED_WORDS, methodLabel, verdictWords } from '../../../shared/findings/words.ts';
import type { Exposed } from '../../../shared/results/safeguards.ts';
import type { Interval, Judgement } from '../../../shared/results/scores.ts';
import type { Axis, Cell, Figure, Ink, Point, Table } from '../../charts/figure.ts';
import type { AttributeRun } from './groups.ts';
import { barLayout, GROUP_AXIS, KAPPA } from './layout.ts';
import { methodsOf } from './scores.ts';

export const LEAK_SIZE: Axis = { title: 'Size of the leak', format: 'decimal', range: [0, 0.2] };

export const SIZE_NOTE =
  'A leak’s size is the part of the way from the kappa of shuffled profiles to a perfect one. Whiskers are 95% intervals. A grey bar does not beat its control.';

/** Leaks are ranked by size, so bars show size too. Without a control there is only kappa. */
export function sizePoint(label: string, judgement: Judgement | undefined, ink: Ink = 'main'): Point {
  const mean = judgement?.control?.mean ?? 0;
  return {
    x: label,
    y: (judgement?.control ? judgement.size : judgement?.statistic) ?? null,
    interval: judgement?.interval?.map((end) => (end - mean) / (1 - mean || 1)) as Interval | undefined,
    ink: judgement?.verdict === 'leak' ? ink : 'muted',
  };
}

export function sizeBars(points: Point[], x: Axis, controlled: boolean): ReturnType<typeof barLayout> {
  const y = controlled ? LEAK_SIZE : KAPPA;
  return barLayout({ kind: 'bars', x, y, series: [{ name: y.title, mark: 'bar', ink: 'main', points }] });
}

export function classRankingFigure({ groups, result }: AttributeRun, who: Exposed): Figure {
  const outcome = result[who];
  const leader = groups.find(({ name }) => name === outcome?.mostExposed);
  return {
    title: `Exposure of ${EXPOSED_WORDS[who]}, by group`,
    subtitle: `How well the stronger method tells each group from all the others, when ${conditionWords(result, who)}.`,
    notes: present(
      result.settings.control ? SIZE_NOTE : 'The control was turned off, so these scores cannot be told from luck.',
      groups.length > 2 &&
        (leader
          ? `Clearly the most exposed: ${leader.label}.`
          : 'No group is clearly more exposed than all the others.'),
    ),
    ...sizeBars(
      groups.map(({ name, label, ink }) => sizePoint(label, ofClass(outcome?.classJudgements, name), ink)),
      GROUP_AXIS,
      result.settings.control,
    ),
  };
}

/** Methods are columns, so that each row has one measure. */
export function methodsTable(run: AttributeRun, who: Exposed): Table {
  const { result } = run;
  const methods = methodsOf(run).toReversed();
  const columns = methods.map((method) => ({
    scores: headlineScores(result, who, method),
    judged: result[who]?.methods[method],
    coverage: fullAt(result.full, method)?.coverage,
  }));
  const row = (
    title: string,
    format: Cell['format'],
    cell: (column: (typeof columns)[number]) => Cell['value'] | undefined,
    interval?: (column: (typeof columns)[number]) => Cell['interval'],
  ): Cell[] => [
    { value: title },
    ...columns.map((column) => ({ value: cell(column) ?? null, interval: interval?.(column), format })),
  ];
  const ranks = methods.includes('modern');
  // The forest has no AUC, which is not the same as one that is withheld.
  const ofAuc = (title: string, value: (auc: Judgement) => number | null | undefined): Cell[] =>
    row(title, 'auc', ({ judged }) => (judged && !judged.auc ? 'Does not apply' : judged?.auc && value(judged.auc)));
  return {
    title: `Each method against its control, for ${EXPOSED_WORDS[who]}`,
    subtitle: `Over all groups, when ${conditionWords(result, who)}. The control is the same test with ${shuffledWords(result)}.`,
    notes: present(
      methods.includes('forest') && 'The forest is tested by kappa.',
      ranks && 'The modern method is tested by AUC, over all groups and for each one.',
    ),
    columns: [
      { title: 'Measure', format: 'text' },
      ...methods.map((method) => ({ title: methodLabel(method), format: 'decimal' }) as const),
    ],
    rows: [
      row('Verdict', 'text', ({ judged }) => judged && verdictWords(judged)),
      row(
        'Kappa',
        'decimal',
        ({ scores }) => scores?.kappa,
        ({ scores }) => scores?.kappaInterval,
      ),
      row('Kappa of shuffled profiles', 'decimal', ({ judged }) => judged?.control?.mean),
      row('The most kappa that luck gives', 'decimal', ({ judged }) => judged?.control?.bound),
      row('Size of the leak', 'decimal', ({ judged }) => judged?.size),
      row('Smallest leak that would show', 'decimal', ({ judged }) => judged?.smallestDetectable),
      ...(ranks
        ? [
            ofAuc('AUC', ({ statistic }) => statistic),
            ofAuc('AUC of shuffled profiles', ({ control }) => control?.mean),
            ofAuc('The most AUC that luck gives', ({ control }) => control?.bound),
          ]
        : []),
      row('Guessed correctly', 'percent', ({ scores }) => scores?.accuracy),
      row('Always guessing the largest group', 'percent', ({ scores }) => scores?.majorityAccuracy),
      ...(who === 'full' ? [row('Reached by a contact list', 'percent', ({ coverage }) => coverage)] : []),
      row('People scored', 'count', ({ scores }) => scores?.scored),
      row('Repeats', 'count', ({ scores }) => scores?.repeats),
    ],
  };
}
