import { leadGroup } from '../../../shared/findings/group.ts';
import { EXPOSED, ofClass } from '../../../shared/findings/lookup.ts';
import { percent, plural } from '../../../shared/findings/numbers.ts';
import { remainderWords, riskLeft, safeguardCondition } from '../../../shared/findings/safeguards.ts';
import { EXPOSED_WORDS, methodWords, peopleWords } from '../../../shared/findings/words.ts';
import type {
  Exposed,
  Safeguard,
  SafeguardEffect,
  SafeguardPoint,
  SafeguardsResult,
} from '../../../shared/results/safeguards.ts';
import type { Cell, Choice, Exhibit, Figure, Table } from '../../charts/figure.ts';
import { positionOf, type AttributeRun, type Group } from './groups.ts';
import { SIZE_NOTE, sizeBars, sizePoint } from './verdicts.ts';

const SAFEGUARD = { title: 'Safeguard', format: 'text' } as const;

const LABELS: Record<Safeguard, (strength: number) => string> = {
  contactLimit: (most) => `Keep at most ${plural(most, 'contact')} per upload`,
  fewestUploaders: (fewest) => `Discard if in fewer than ${fewest} uploads`,
  hidingShare: (share) => `${percent(share)} hide their friend lists`,
};

export const safeguardLabel = ({ safeguard, strength }: SafeguardPoint): string => LABELS[safeguard](strength);

const pointsFor = ({ points }: SafeguardsResult, who: Exposed): SafeguardPoint[] =>
  points.filter(({ experiment }) => experiment === who);

const scenario = (tried: SafeguardsResult, who: Exposed): string =>
  `Measured with ${methodWords(tried.method)}, when ${safeguardCondition(tried, who)}.`;

function remainingFigure(tried: SafeguardsResult, who: Exposed): Figure {
  const points = pointsFor(tried, who);
  const today = tried.today[who];
  const controlled = Boolean(today?.control);
  return {
    title: `The risk that each safeguard leaves for ${EXPOSED_WORDS[who]}`,
    subtitle: scenario(tried, who),
    notes: [controlled ? SIZE_NOTE : 'Without a control, these scores cannot be told from luck.'],
    ...sizeBars(
      [
        today
          ? sizePoint('No safeguard', today, 'contrast')
          : { x: 'No safeguard', y: points[0].before, ink: 'contrast' },
        ...points.map((point) =>
          point.remaining
            ? sizePoint(safeguardLabel(point), point.remaining)
            : { x: safeguardLabel(point), y: riskLeft(point) },
        ),
      ],
      SAFEGUARD,
      controlled,
    ),
  };
}

const EFFECT_COLUMNS: Table['columns'] = [
  { title: 'Kappa today', format: 'decimal' },
  { title: 'Kappa with it', format: 'decimal' },
  { title: 'Leak removed', format: 'percent' },
];

const effectCells = (effect: SafeguardEffect | undefined): Cell[] => [
  { value: effect?.before ?? null },
  { value: effect?.after ?? null },
  { value: effect?.removed ?? null, interval: effect?.removedInterval },
];

const removedNote = ({ points }: SafeguardsResult): string =>
  points.some(({ remaining }) => remaining)
    ? 'The share removed is that of kappa above the control’s average, on the same random draws, with its 95% interval. It is given only where today’s kappa shows a leak.'
    : 'The share removed is that of kappa, with its 95% interval. This run set it against no control, so it means something only where there is a leak.';

const effectsTable = ({ result }: AttributeRun, tried: SafeguardsResult, who: Exposed): Table => ({
  title: `What each safeguard does for ${EXPOSED_WORDS[who]}`,
  subtitle: scenario(tried, who),
  notes: [removedNote(tried)],
  columns: [SAFEGUARD, ...EFFECT_COLUMNS, { title: 'What remains', format: 'text' }],
  rows: pointsFor(tried, who).map((point) => [
    { value: safeguardLabel(point) },
    ...effectCells(point),
    { value: remainderWords(result, point) },
  ]),
});

function groupTable({ attribute }: AttributeRun, tried: SafeguardsResult, who: Exposed, { name }: Group): Table {
  const surest = tried.method === 'modern' ? (['surestBefore', 'surestAfter'] as const) : [];
  const titles = { surestBefore: 'Surest flags right today', surestAfter: 'Surest flags right with it' };
  return {
    title: `What each safeguard does for ${peopleWords(attribute, name)} among ${EXPOSED_WORDS[who]}`,
    subtitle: scenario(tried, who),
    notes: [removedNote(tried)],
    columns: [
      SAFEGUARD,
      ...EFFECT_COLUMNS,
      ...surest.map((key) => ({ title: titles[key], format: 'percent' }) as const),
    ],
    rows: pointsFor(tried, who).map((point) => {
      const effect = ofClass(point.classes, name);
      return [
        { value: safeguardLabel(point) },
        ...effectCells(effect),
        ...surest.map((key) => ({ value: effect?.[key] ?? null })),
      ];
    }),
  };
}

export function safeguardExhibits(run: AttributeRun): (Exhibit | Choice)[] {
  const { result, groups } = run;
  const tried = result.safeguards;
  if (!tried) return [];
  return EXPOSED.filter((who) => pointsFor(tried, who).length > 0).flatMap((who) => [
    remainingFigure(tried, who),
    effectsTable(run, tried, who),
    {
      label: 'Group',
      options: groups.map(({ label }) => label),
      initial: positionOf(groups, leadGroup(result)?.name),
      exhibit: (index: number) => groupTable(run, tried, who, groups[index]),
    },
  ]);
}
