// Two runs in tables, each of which names the levels at which its scores were taken.
import { present } from '../../../shared/findings/finding.ts';
import { EXPOSED, headlineScores, rankedScores } from '../../../shared/findings/lookup.ts';
import { settingsOf } from '../../../shared/findings/method.ts';
import { remainderWords, safeguardCondition } from '../../../shared/findings/safeguards.ts';
import {
  conditionWords,
  EXPOSED_WORDS,
  growthWords,
  methodWords,
  verdictWords,
} from '../../../shared/findings/words.ts';
import type { RunResult } from '../../../shared/results/run.ts';
import type { Exposed, SafeguardsResult } from '../../../shared/results/safeguards.ts';
import { METHODS } from '../../../shared/settings.ts';
import type { Cell, Table } from '../../charts/figure.ts';
import { safeguardLabel } from './safeguards.ts';

export interface ComparedRun {
  /** Goes into every export, so it is never the name that the user gave the run. */
  label: string;
  result: RunResult;
}

/** Undefined for a run that did not measure it. */
type Measure = [title: string, cell: (result: RunResult) => Cell | undefined];

const NOT_RUN = 'Not run';

export const GAP_NOTE =
  'A gap or a dash is not zero. The value is undefined, not computed yet, or withheld to protect a small group.';

/** A row for each measure that either run has, and a column for each run. */
function byRun(runs: ComparedRun[], heading: string, measures: Measure[]): Pick<Table, 'columns' | 'rows'> {
  return {
    columns: [
      { title: heading, format: 'text' },
      ...runs.map(({ label }) => ({ title: label, format: 'decimal' }) as const),
    ],
    rows: measures
      .map(([title, cell]) => ({ title, cells: runs.map(({ result }) => cell(result)) }))
      .filter(({ cells }) => cells.some(Boolean))
      .map(({ title, cells }) => [{ value: title }, ...cells.map((cell) => cell ?? { value: NOT_RUN })]),
  };
}

/** Names what each run was measured under, and warns if that is not the same. Null if no run was. */
export function conditionsOf(runs: ComparedRun[], of: (result: RunResult) => string | undefined): string | null {
  const measured = runs.flatMap(({ label, result }) => present(of(result)).map((condition) => ({ label, condition })));
  if (measured.length === 0) return null;
  if (measured.every(({ condition }) => condition === measured[0].condition))
    return `Measured ${measured[0].condition}.`;
  const each = measured.map(({ label, condition }) => `${label} is measured ${condition}.`);
  return `Not like for like. ${each.join(' ')}`;
}

export const conditionOf = (result: RunResult, who: Exposed): string | undefined =>
  result[who] && `when ${conditionWords(result, who)}`;

const scoreTable = (runs: ComparedRun[], title: string, subtitle: string | null, measures: Measure[]): Table[] =>
  subtitle === null
    ? []
    : [
        {
          title,
          subtitle,
          notes: [
            'Below a score is its 95% interval. Where two intervals overlap, the difference may be luck.',
            GAP_NOTE,
          ],
          ...byRun(runs, 'Measure', measures),
        },
      ];

export function verdictTable(runs: ComparedRun[], who: Exposed): Table[] {
  const kappas = METHODS.toReversed().map((method): Measure => [
    `Kappa of ${methodWords(method)}`,
    (result) => {
      const scores = headlineScores(result, who, method);
      return scores && { value: scores.kappa, interval: scores.kappaInterval };
    },
  ]);
  const auc = (result: RunResult): Cell | undefined => {
    const scores = rankedScores(result, who);
    return scores && { value: scores.auc, interval: scores.aucInterval, format: 'auc' };
  };
  return scoreTable(
    runs,
    `Verdicts for ${EXPOSED_WORDS[who]}`,
    conditionsOf(runs, (result) => conditionOf(result, who)),
    [
      ['Verdict', ({ [who]: outcome }) => outcome && { value: verdictWords(outcome) }],
      ...kappas,
      [`AUC of ${methodWords('modern')}`, auc],
    ],
  );
}

export const countingTable = (runs: ComparedRun[]): Table[] =>
  scoreTable(
    runs,
    'Verdicts for non-members, by counting friends',
    conditionsOf(runs, ({ hypothesis }) => hypothesis && `when ${growthWords(hypothesis.headline)}`),
    [
      ['Verdict', ({ hypothesis }) => hypothesis && { value: verdictWords(hypothesis) }],
      [
        'Twice the distance of AUC from 0.5',
        ({ hypothesis }) => hypothesis && { value: hypothesis.statistic, interval: hypothesis.interval },
      ],
    ],
  );

function triedUnder(tried: SafeguardsResult | undefined, who: Exposed): string | undefined {
  if (!tried?.points.some(({ experiment }) => experiment === who)) return undefined;
  return `with ${methodWords(tried.method)}, when ${safeguardCondition(tried, who)}`;
}

export const safeguardTables = (runs: ComparedRun[]): Table[] =>
  EXPOSED.flatMap((who) => {
    const subtitle = conditionsOf(runs, ({ safeguards }) => triedUnder(safeguards, who));
    if (subtitle === null) return [];
    const tried = runs.map(({ label, result }) => ({
      label,
      points: result.safeguards?.points.filter(({ experiment }) => experiment === who) ?? [],
    }));
    const inOrder = tried
      .flatMap(({ points }) => points)
      .toSorted((a, b) => a.safeguard.localeCompare(b.safeguard) || a.strength - b.strength);
    const rows = [...new Set(inOrder.map(safeguardLabel))].map((name): Cell[] => [
      { value: name },
      ...tried.flatMap(({ points }, index): Cell[] => {
        const point = points.find((one) => safeguardLabel(one) === name);
        if (!point) return [{ value: NOT_RUN }, { value: '' }];
        return [{ value: point.after }, { value: remainderWords(runs[index].result, point) }];
      }),
    ]);
    const today = tried.flatMap(({ points: [first] }, index): Cell[] => {
      const judgement = runs[index].result.safeguards?.today[who];
      if (!first) return [{ value: NOT_RUN }, { value: '' }];
      return [{ value: first.before }, { value: judgement ? verdictWords(judgement) : 'Not tested' }];
    });
    return {
      title: `What each safeguard leaves for ${EXPOSED_WORDS[who]}`,
      subtitle,
      notes: ['A smaller kappa is better protection. What remains is judged against a control of its own.', GAP_NOTE],
      columns: [
        { title: 'Safeguard', format: 'text' },
        ...runs.flatMap(({ label }): Table['columns'] => [
          { title: `Kappa in ${label}`, format: 'decimal' },
          { title: `What remains in ${label}`, format: 'text' },
        ]),
      ],
      rows: [[{ value: 'No safeguard' }, ...today], ...rows],
    };
  });

export function settingsTable(runs: ComparedRun[]): Table {
  const settings = runs.map(({ result }) => new Map(settingsOf(result)));
  const differing = [...new Set(settings.flatMap((own) => [...own.keys()]))].filter(
    (name) => new Set(settings.map((own) => own.get(name))).size > 1,
  );
  return {
    title: 'What differs in the settings',
    subtitle:
      differing.length > 0 ? 'Every other setting is the same.' : 'Nothing: the two runs have the same settings.',
    notes: [],
    columns: [
      { title: 'Setting', format: 'text' },
      ...runs.map(({ label }) => ({ title: label, format: 'text' }) as const),
    ],
    rows: differing.map((name) => [
      { value: name },
      ...settings.map((own) => ({ value: own.get(name) ?? 'Does not apply' })),
    ]),
  };
}
