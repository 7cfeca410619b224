// What the partial and the full experiment show alike.
import { paragraph, present } from '../../../shared/findings/finding.ts';
import { shuffledWords } from '../../../shared/findings/judgement.ts';
import { headlineScores, ofClass } from '../../../shared/findings/lookup.ts';
import { ROUNDING_NOTE } from '../../../shared/findings/method.ts';
import { fewerRepeats, kappaRoundingNote } from '../../../shared/findings/shadow-profiles.ts';
import { methodWords, methodLabel, verdictWords } from '../../../shared/findings/words.ts';
import type { Exposed } from '../../../shared/results/safeguards.ts';
import type { ClassScores, Scores } from '../../../shared/results/scores.ts';
import type { Method } from '../../../shared/settings.ts';
import type { Axis, Cell, Choice, Exhibit, Figure, Ink, Point, Series, Table } from '../../charts/figure.ts';
import type { AttributeRun, Group } from './groups.ts';
import { GROUP_AXIS, KAPPA, matrixHeight, SHARE, single } from './layout.ts';

/** The scores at one level, once it has run. */
export interface Level<S extends Scores = Scores> {
  x: number;
  scores: S | undefined;
}

export const methodsOf = ({ result }: AttributeRun): Method[] => result.settings.methods;

/** The strongest method of the run has the main colour. */
const methodInk = (run: AttributeRun, method: Method): Ink => (method === methodsOf(run).at(-1) ? 'main' : 'contrast');

/** An exhibit for each method. Only the forest's follows the papers, and it is the one that a printed report shows. */
export function byMethod(run: AttributeRun, make: (method: Method) => Exhibit): Exhibit | Choice {
  const methods = methodsOf(run);
  function exhibit(option: number): Exhibit {
    const method = methods[option];
    const { after, ...made } = make(method);
    return { ...made, title: `${made.title}: ${methodWords(method)}`, ...(method === 'forest' && { after }) };
  }
  return methods.length > 1 ? { label: 'Method', options: methods.map(methodLabel), initial: 0, exhibit } : exhibit(0);
}

export const kappaPoints = (levels: Level[]): Point[] =>
  levels.map(({ x, scores }) => ({ x, y: scores?.kappa ?? null, interval: scores?.kappaInterval }));

export const kappaByMethod = (run: AttributeRun, levelsOf: (method: Method) => Level[]): Series[] =>
  methodsOf(run).map((method) => ({
    name: methodLabel(method),
    mark: method === methodsOf(run).at(-1) ? 'line' : 'dashed',
    ink: methodInk(run, method),
    points: kappaPoints(levelsOf(method)),
  }));

export const classPoints = (levels: Level[], group: Group, measure: 'recall' | 'precision' | 'baseRate'): Point[] =>
  levels.map(({ x, scores }) => {
    const found = ofClass(scores?.classes, group.name);
    return { x, y: found?.[measure] ?? null, interval: measure === 'baseRate' ? null : found?.[`${measure}Interval`] };
  });

export const baseRateSeries = (levels: Level[], group: Group): Series => ({
  name: 'Base rate',
  mark: 'rule',
  ink: 'muted',
  points: classPoints(levels, group, 'baseRate'),
});

/** The control runs at the headline level alone. Without a method, it is the stronger one's. */
export function controlSeries({ result }: AttributeRun, who: Exposed, method?: Method): Series[] {
  if (!result.settings.control) return [];
  const control = (method ? result[who]?.methods[method] : result[who])?.control;
  const headline = who === 'partial' ? result.partial?.headline.disclosure : result.full?.headline.size;
  const points = (y: number | undefined): Point[] =>
    result.settings.levels.map((x) => ({ x, y: x === headline ? (y ?? null) : null }));
  return [
    { name: 'Shuffled profiles', mark: 'dot', ink: 'muted', points: points(control?.mean) },
    { name: 'The most that luck gives', mark: 'tick', ink: 'muted', points: points(control?.bound) },
  ];
}

/** An exported chart must say neither more nor less than the finding does, so it carries the verdict. */
export function controlNote({ result }: AttributeRun, who: Exposed, method?: Method): string {
  if (!result.settings.control) return 'The control was turned off, so these scores cannot be told from luck.';
  const outcome = result[who];
  if (!outcome) return 'There is no verdict yet.';
  const shown = method ?? outcome.method;
  const { statistic = null, control = null } = outcome.methods[shown] ?? {};
  return paragraph(
    `The grey marks are ${methodWords(shown)} with ${shuffledWords(result)}.`,
    `The run’s verdict: ${verdictWords(outcome).toLowerCase()}.`,
    outcome.verdict === 'leak' &&
      statistic !== null &&
      control &&
      statistic <= control.bound &&
      'This kappa does not show it.',
  );
}

export function bandNotes({ result }: AttributeRun, who: Exposed, method: Method = 'modern'): string[] {
  const points = [result[who], result[who]?.modern].flatMap((series): Scores[] => series?.points ?? []);
  return present(
    paragraph('Bands are 95% intervals.', kappaRoundingNote(points)),
    method === 'modern' && fewerRepeats(result, who),
  );
}

export const PRECISION_AND_RECALL =
  'Recall is the share of a group that is picked out; precision, the share of those flagged who really belong to it. Blind guessing gets the base rate.';

export function accuracySeries(run: AttributeRun, levelsOf: (method: Method) => Level[]): Series[] {
  const points = (method: Method, key: 'accuracy' | 'majorityAccuracy'): Point[] =>
    levelsOf(method).map(({ x, scores }) => ({ x, y: scores?.[key] ?? null }));
  return [
    ...kappaByMethod(run, levelsOf).map((series, index) => ({
      ...series,
      points: points(methodsOf(run)[index], 'accuracy'),
    })),
    {
      name: 'Always guessing the largest group',
      mark: 'rule',
      ink: 'muted',
      points: points(methodsOf(run)[0], 'majorityAccuracy'),
    },
  ];
}

export const ACCURACY: Axis = { title: 'Guessed correctly', format: 'percent', range: SHARE };

/** One matrix for each method at each level. */
export function confusionChoice(
  run: AttributeRun,
  whom: string,
  levels: { label: string; when: string; headline: boolean; scores: (method: Method) => Scores | undefined }[],
  unreached: boolean,
): Choice {
  const { groups } = run;
  const options = methodsOf(run).flatMap((method) => levels.map((level) => ({ method, ...level })));
  const guesses = [...groups.map(({ label }) => label), ...(unreached ? ['No guess'] : [])];

  function exhibit(option: number): Figure {
    const { method, when } = options[option];
    const scores = options[option].scores(method);
    const series = groups.map(({ name, label, ink }, row): Series => {
      const people = guesses.map((_, column) => scores?.confusion[row]?.[column] ?? null);
      const all = (ofClass(scores?.classes, name)?.baseRate ?? 0) * (scores?.scored ?? 0);
      return {
        name: label,
        mark: 'bar',
        ink,
        points: people.map((y, column) => ({ x: guesses[column], y, heat: all > 0 ? (y ?? 0) / all : 0 })),
      };
    });
    return {
      title: `Confusion matrix for ${whom}`,
      subtitle: `Whom ${methodWords(method)} takes for whom when ${when}: people in one repeat, on average. The diagonal holds the correct guesses.`,
      notes: ['Colour is a cell’s share of its row.'],
      ...single(
        {
          kind: 'heat',
          rowTitle: 'True group',
          x: { title: 'Guessed group', format: 'text' },
          y: { title: 'People', format: 'count' },
          colours: { range: SHARE, format: 'percent' },
          series,
        },
        matrixHeight(groups.length),
      ),
    };
  }
  return {
    label: 'Method and level',
    options: options.map(({ method, label }) => `${methodLabel(method)}, ${label}`),
    initial: Math.max(
      0,
      options.findIndex(({ headline }) => headline),
    ),
    exhibit,
  };
}

const MEASURES = [
  { key: 'recall', title: 'Recall', format: 'percent' },
  { key: 'precision', title: 'Precision', format: 'percent' },
  { key: 'kappa', ...KAPPA },
] as const;

/** At the headline level, unless `scoresOf` picks out a part of the people there. */
export function classScoresTable(
  run: AttributeRun,
  who: Exposed,
  { whom, when }: { whom: string; when: string },
  scoresOf = (method: Method): Scores | undefined => headlineScores(run.result, who, method),
): Table {
  const methods = methodsOf(run).toReversed();
  const found = (method: Method, name: string): ClassScores | undefined => ofClass(scoresOf(method)?.classes, name);
  return {
    title: `Scores for ${whom}, by group`,
    subtitle: `One guess for each person when ${when}: recall, precision, base rate and kappa, with 95% intervals.`,
    notes: present(methods.some((method) => scoresOf(method)?.confusion.flat().includes(null)) && ROUNDING_NOTE),
    columns: [
      GROUP_AXIS,
      { title: 'Base rate', format: 'percent' },
      ...methods.flatMap((method) => MEASURES.map(({ title, format }) => ({ title: `${title}, ${method}`, format }))),
    ],
    rows: run.groups.map(({ name, label, ink }): Cell[] => [
      { value: label, ink },
      { value: found(methods[0], name)?.baseRate ?? null },
      ...methods.flatMap((method) =>
        MEASURES.map(({ key }) => ({
          value: found(method, name)?.[key] ?? null,
          interval: found(method, name)?.[`${key}Interval`],
        })),
      ),
    ]),
  };
}
