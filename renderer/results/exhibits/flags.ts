// What a ranking of people shows: the surest flags, the near-certain ones and the curve between.
import { present } from '../../../shared/findings/finding.ts';
import { flagsOf, leadGroup } from '../../../shared/findings/group.ts';
import { isForestOnly } from '../../../shared/findings/judgement.ts';
import { EXPOSED, ofClass, rankedScores } from '../../../shared/findings/lookup.ts';
import { count, list, percent, plural, span } from '../../../shared/findings/numbers.ts';
import {
  capitalised,
  conditionWords,
  EXPOSED_WORDS,
  peopleWords,
  verdictWords,
  WHO,
} from '../../../shared/findings/words.ts';
import type { Exposed } from '../../../shared/results/safeguards.ts';
import { NEAR_CERTAIN, SUREST_SHARE } from '../../../shared/settings.ts';
import type { Exhibit, Figure, Panel, Table } from '../../charts/figure.ts';
import type { AttributeRun } from './groups.ts';
import { GROUP_AXIS, SHARE, smallMultiples } from './layout.ts';

/** 100 people flagged beside 100 picked blindly, wherever there is a verdict to illustrate. */
export function flaggedFigure({ result, attribute }: AttributeRun): Figure | null {
  const name = leadGroup(result)?.name;
  if (name === undefined) return null;
  const shown = EXPOSED.flatMap((who) => {
    const flags = result[who]?.verdict === 'unclear' ? null : flagsOf(result, who, name);
    return flags ? [{ who, ...flags }] : [];
  });
  if (shown.length === 0) return null;
  const people = peopleWords(attribute, name);
  const intervals = shown.flatMap(({ interval, surest }) =>
    interval ? `${span(interval, percent)}${surest === null ? '' : ` (${count(surest)} flagged)`}` : [],
  );
  return {
    title: `Of every 100 people picked, how many really are ${people}?`,
    subtitle: `Each coloured dot is a right pick.${isForestOnly(result) ? '' : ' The surest flags are the few people ranked highest.'}`,
    notes: present(
      intervals.length > 0 && `95% ${intervals.length > 1 ? 'intervals' : 'interval'}: ${list(intervals)}.`,
      `Means of ${plural(result.settings.repeats, 'simulation')} in which ${shown.map(({ who }) => conditionWords(result, who)).join('; on the right, ')}.`,
    ),
    panels: shown.map(({ who, surest, precision, interval, baseRate }) => ({
      kind: 'dots',
      title: `${capitalised(WHO[who])}${result[who]?.verdict === 'leak' ? '' : ': no leak found'}`,
      x: { title: 'How they are picked', format: 'text' },
      y: { title: 'Share picked rightly', format: 'percent' },
      series: [
        {
          name: capitalised(people),
          mark: 'bar',
          ink: 'main',
          points: [
            { x: surest === null ? 'Flagged' : 'Flagged most surely', y: precision, interval },
            { x: 'Picked blindly', y: baseRate },
          ],
        },
      ],
    })),
    across: shown.length,
    panelHeight: 256,
  };
}

function flagsTable({ result, groups }: AttributeRun, who: Exposed): Table {
  return {
    title: `The surest flags for ${EXPOSED_WORDS[who]}, by group`,
    subtitle: `The modern method ranks people when ${conditionWords(result, who)}. A blind pick gets the base rate.`,
    notes: [
      `The surest flags are the people ranked highest: ${percent(SUREST_SHARE)} of the group’s size, and at least ${count(result.settings.smallestGroup)}. Near-certain flags lie above the point at which ${percent(NEAR_CERTAIN)} were right in training; a majority has none.`,
    ],
    columns: [
      GROUP_AXIS,
      { title: 'Base rate', format: 'percent' },
      { title: 'Surest flags', format: 'count' },
      { title: 'Of these, right', format: 'percent' },
      { title: 'Found with near certainty', format: 'percent' },
      { title: 'Near-certain flags right', format: 'percent' },
      { title: 'AUC', format: 'auc' },
      { title: 'Verdict', format: 'text' },
    ],
    rows: groups.map(({ name, label, ink }) => {
      const found = ofClass(rankedScores(result, who)?.classes, name);
      const judgement = ofClass(result[who]?.classJudgements, name);
      return [
        { value: label, ink },
        { value: found?.baseRate ?? null },
        { value: found?.surest?.flagged ?? null },
        { value: found?.surest?.precision ?? null, interval: found?.surest?.interval },
        { value: found?.nearCertain?.found ?? null },
        { value: found?.nearCertain?.precision ?? null },
        { value: found?.auc ?? null, interval: found?.aucInterval },
        { value: judgement ? verdictWords(judgement) : null },
      ];
    }),
  };
}

function curvesFigure({ result, groups }: AttributeRun, who: Exposed): Figure {
  const panels = groups.map(({ name, label, ink }): Panel => {
    const curve = ofClass(result[who]?.modern?.curves, name) ?? [];
    const baseRate = ofClass(rankedScores(result, who)?.classes, name)?.baseRate ?? null;
    return {
      kind: 'lines',
      title: label,
      x: { title: 'Recall', format: 'percent', range: SHARE },
      y: { title: 'Precision', format: 'percent', range: SHARE, bare: true },
      series: [
        {
          name: 'Precision',
          mark: 'curve',
          ink,
          points: curve.map(({ recall, precision }) => ({ x: recall, y: precision })),
        },
        {
          name: 'Base rate',
          mark: 'rule',
          ink: 'muted',
          points: curve.map(({ recall }) => ({ x: recall, y: baseRate })),
        },
      ],
    };
  });
  return {
    title: `Precision as more ${EXPOSED_WORDS[who]} are flagged`,
    subtitle: `From the modern method’s surest flags on the left to everyone on the right, when ${conditionWords(result, who)}. Recall is the share of the group found so far.`,
    notes: [
      `Each step takes at least ${count(result.settings.smallestGroup)} people. A group too small for that has no curve.`,
    ],
    ...smallMultiples(panels),
  };
}

export const flagExhibits = (run: AttributeRun, who: Exposed): Exhibit[] =>
  isForestOnly(run.result) ? [] : [flagsTable(run, who), curvesFigure(run, who)];
