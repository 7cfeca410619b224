// Two runs in figures: a panel for each, on the same axes.
import { fullAt, ofClass, partialAt } from '../../../shared/findings/lookup.ts';
import { percent } from '../../../shared/findings/numbers.ts';
import { disclosureWords, EXPOSED_WORDS, methodWords, methodLabel, oneLine } from '../../../shared/findings/words.ts';
import type { RunResult } from '../../../shared/results/run.ts';
import type { Exposed } from '../../../shared/results/safeguards.ts';
import type { Judgement, Scores } from '../../../shared/results/scores.ts';
import { METHODS, type Method } from '../../../shared/settings.ts';
import type { Axis, AxisPanel, Figure, Ink, Panel, Point, Series } from '../../charts/figure.ts';
import { conditionOf, conditionsOf, GAP_NOTE, type ComparedRun } from './comparison-tables.ts';
import { attributeRunOf, groupsOf } from './groups.ts';
import { gridLinesFigure, SPREAD } from './hypothesis.ts';
import { barLayout, DISCLOSURE, GROUP_AXIS, JOINED, KAPPA, levelAxis, onOneScale } from './layout.ts';

const METHOD_INKS: Record<Method, Ink> = { forest: 'contrast', modern: 'main' };

const kappaAt = (x: number, scores: Scores | undefined): Point => ({
  x,
  y: scores?.kappa ?? null,
  interval: scores?.kappaInterval,
});

const allOf = (runs: ComparedRun[], setting: 'levels' | 'sharing'): number[] =>
  [...new Set(runs.flatMap(({ result }) => result.settings[setting]))].toSorted((a, b) => a - b);

/** Nothing unless every run has its panel. */
function sideBySide(
  runs: ComparedRun[],
  caption: Pick<Figure, 'title' | 'subtitle' | 'spread'>,
  panelOf: (result: RunResult) => Panel | null | undefined | false,
): Figure[] {
  const own = runs.flatMap(({ label, result }) => {
    const panel = panelOf(result);
    return panel ? { ...panel, title: label } : [];
  });
  if (own.length < runs.length) return [];
  const panels = onOneScale(own);
  const notes = ['Both panels have the same scale.', GAP_NOTE];
  if (panels[0].kind === 'bars') {
    const roomFor = panels.flatMap(({ series }) => series[0].points.map(({ x }) => String(x)));
    return [{ ...caption, notes, ...barLayout(...panels.map((panel) => ({ ...panel, roomFor }))) }];
  }
  // The runs may differ in their methods or sharing rates, and one key must fit both.
  const legend = [...new Map(panels.flatMap(({ series }) => series).map((one) => [one.name, one])).values()];
  legend.sort((a, b) => (a.step?.index ?? Infinity) - (b.step?.index ?? Infinity) || 0);
  return [{ ...caption, notes, legend, panels, across: runs.length, panelHeight: 260 }];
}

const kappaLines = (runs: ComparedRun[], title: string, series: Series[]): AxisPanel => ({
  kind: 'lines',
  x: levelAxis(title, allOf(runs, 'levels')),
  y: KAPPA,
  series,
});

export const partialFigures = (runs: ComparedRun[]): Figure[] =>
  sideBySide(
    runs,
    { title: 'Private members in both runs', subtitle: 'Kappa as disclosure grows, with 95% intervals.' },
    ({ partial, settings: { methods, levels } }) =>
      partial &&
      kappaLines(
        runs,
        DISCLOSURE,
        methods.toReversed().map((method) => ({
          name: methodLabel(method),
          mark: method === 'forest' ? 'dashed' : 'line',
          ink: METHOD_INKS[method],
          points: levels.map((level) => kappaAt(level, partialAt(partial, method, level))),
        })),
      ),
  );

export function fullFigures(runs: ComparedRun[]): Figure[] {
  const rates = allOf(runs, 'sharing');
  return METHODS.toReversed().flatMap((method) =>
    sideBySide(
      runs,
      {
        title: `Non-members in both runs, with ${methodWords(method)}`,
        subtitle: 'Kappa by network size and sharing rate, with 95% intervals.',
      },
      ({ full, settings }) =>
        full &&
        settings.methods.includes(method) &&
        kappaLines(
          runs,
          JOINED,
          settings.sharing.map((sharing) => ({
            name: `${percent(sharing)} sharing`,
            mark: 'line',
            ink: METHOD_INKS[method],
            step: { index: rates.indexOf(sharing), of: rates.length },
            points: settings.levels.map((size) => kappaAt(size, fullAt(full, method, { size, sharing }))),
          })),
        ),
    ),
  );
}

/** Kappa and not a leak's size, which a run without a control does not have. */
const kappaBars = (x: Axis, rows: { label: string; ink: Ink; judgement: Judgement | undefined }[]): AxisPanel => ({
  kind: 'bars',
  x,
  y: KAPPA,
  series: [
    {
      name: KAPPA.title,
      mark: 'bar',
      ink: 'main',
      points: rows.map(({ label, ink, judgement }) => ({
        x: label,
        ink,
        y: judgement?.statistic ?? null,
        interval: judgement?.interval,
      })),
    },
  ],
});

const OF_THE_STRONGER = 'Kappa of the stronger method, with 95% intervals.';

export const groupFigures = (runs: ComparedRun[], who: Exposed): Figure[] =>
  sideBySide(
    runs,
    {
      title: `Each group of ${EXPOSED_WORDS[who]} in both runs`,
      subtitle: `${OF_THE_STRONGER} ${conditionsOf(runs, (result) => conditionOf(result, who))}`,
    },
    ({ attribute, [who]: outcome }) =>
      attribute &&
      outcome &&
      kappaBars(
        GROUP_AXIS,
        groupsOf(attribute).map((group) => ({ ...group, judgement: ofClass(outcome.classJudgements, group.name) })),
      ),
  );

export const rankingFigures = (runs: ComparedRun[]): Figure[] =>
  sideBySide(
    runs,
    {
      title: 'The attributes in both runs',
      subtitle: `${OF_THE_STRONGER} ${conditionsOf(runs, ({ ranking }) => ranking && `when ${disclosureWords(ranking.headline.disclosure)}`)}`,
    },
    ({ ranking }) =>
      ranking &&
      kappaBars(
        { title: 'Attribute', format: 'text' },
        ranking.columns.map((column) => ({ label: oneLine(column.name), ink: 'main', judgement: column })),
      ),
  );

export const countingFigures = (runs: ComparedRun[]): Figure[] =>
  sideBySide(
    runs,
    {
      title: 'Counting friends in both runs',
      subtitle: `AUC for non-members by network size and sharing rate, with ${SPREAD}.`,
      spread: SPREAD,
    },
    (result) => {
      const run = result.hypothesis && attributeRunOf(result);
      const panel = run && gridLinesFigure(run).panels[0];
      return panel && { ...panel, y: { ...panel.y, bare: false } };
    },
  );
