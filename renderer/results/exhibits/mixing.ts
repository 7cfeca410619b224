import { leadGroup } from '../../../shared/findings/group.ts';
import { attributeWords, capitalised, peopleWords } from '../../../shared/findings/words.ts';
import type { MixingAtDistance, MixingResult } from '../../../shared/results/mixing.ts';

import type { Axis, AxisPanel, Choice, Exhibit, Figure, HeatPanel, Series, Table } from '../../charts/figure.ts';
import { positionOf, type AttributeRun } from './groups.ts';
import { barLayout, matrixHeight, onOneScale, single } from './layout.ts';

const NEIGHBOURS = ['friends', 'friends of friends', 'people three steps away'];
const NEIGHBOUR_AXIS: Axis = { title: 'Neighbours’ group', format: 'text' };
const LOG_RATIO: Axis = {
  title: 'Log ratio to everyone',
  format: 'decimal',
  range: [-0.5, 0.5],
};
const RATIO_NOTE =
  'The scale is the natural log of a group’s share among these neighbours over its share among all labelled people: 0 is random mixing, 0.7 twice as common, −0.7 half as common.';

/** A radar needs three spokes, and its labels collide beyond twenty. */
const FEWEST_SPOKES = 3;
const MOST_SPOKES = 20;
const MOST_SIDE_BY_SIDE = 8;

/** One scale for all distances shows how the pattern fades. Past about twentyfold, more colour tells nothing. */
function ratioColours(mixing: MixingResult): HeatPanel['colours'] {
  const ratios = mixing.distances.flatMap(({ logRatios }) => logRatios.flat()).map((ratio) => Math.abs(ratio ?? 0));
  const reach = Math.min(3, Math.max(0.7, ...ratios));
  return { range: [-reach, reach], centre: 0, format: 'decimal' };
}

const profileStrip = ({ groups }: AttributeRun, mixing: MixingResult, row: number): HeatPanel => ({
  kind: 'heat',
  title: groups[row].label,
  rowTitle: NEIGHBOUR_AXIS.title,
  x: { title: 'Distance', format: 'text' },
  y: LOG_RATIO,
  colours: ratioColours(mixing),
  series: groups.map(({ label, ink }, column) => ({
    name: label,
    mark: 'bar',
    ink,
    points: mixing.distances.map(({ distance, logRatios }) => ({ x: String(distance), y: logRatios[row][column] })),
  })),
});

function profilePanel({ groups }: AttributeRun, mixing: MixingResult, row: number): AxisPanel {
  const radar = groups.length >= FEWEST_SPOKES;
  const series = mixing.distances.map(({ distance, logRatios }, index, all): Series => ({
    name: `Distance ${distance}`,
    mark: radar ? 'line' : 'bar',
    ink: groups[row].ink,
    step: { index: all.length - 1 - index, of: all.length },
    points: groups.map(({ label }, column) => ({ x: label, y: logRatios[row][column] })),
  }));
  const random: Series = {
    name: 'Random mixing',
    mark: 'rule',
    ink: 'muted',
    points: groups.map(({ label }) => ({ x: label, y: 0 })),
  };
  return {
    kind: radar ? 'radar' : 'bars',
    title: groups[row].label,
    x: NEIGHBOUR_AXIS,
    y: LOG_RATIO,
    series: radar ? [...series, random] : series,
  };
}

function profiles(run: AttributeRun, mixing: MixingResult): Figure | Choice {
  const { groups, attribute, result } = run;
  const caption = {
    title: 'Who surrounds each group',
    after: 'Figures 2 and S1 of Garcia (2017)',
    notes: [RATIO_NOTE],
  };
  if (groups.length <= MOST_SIDE_BY_SIDE) {
    const panels = onOneScale(groups.map((_, row) => profilePanel(run, mixing, row)));
    return {
      ...caption,
      subtitle: 'How much more or less common each group is at distances 1 to 3 than among everyone.',
      ...(panels[0].kind === 'bars' ? barLayout(...panels) : { panels, across: 2, panelHeight: 270 }),
    };
  }
  return {
    label: 'Group',
    options: groups.map(({ label }) => label),
    initial: positionOf(groups, leadGroup(result)?.name),
    exhibit: (row) => ({
      ...caption,
      subtitle: `How much more or less common each group is at distances 1 to 3 from ${peopleWords(attribute, groups[row].name)} than among everyone.`,
      ...(groups.length <= MOST_SPOKES
        ? single(profilePanel(run, mixing, row), 440)
        : single(profileStrip(run, mixing, row), matrixHeight(groups.length))),
    }),
  };
}

function mixingMatrixFigure({ groups, attribute }: AttributeRun, mixing: MixingResult, at: MixingAtDistance): Figure {
  // A share of 0 has no log. It is coloured as half a person, so it is dark only where many were to be expected.
  const none = (row: number, column: number): number =>
    Math.min(0, Math.log(0.5 / (attribute.classes[row].people * attribute.classes[column].share)));
  const neighbours = NEIGHBOURS[at.distance - 1];
  return {
    title: `Mixing matrix for ${neighbours}`,
    subtitle: `For the people of each row, the average share of each group among their labelled neighbours at distance ${at.distance}.`,
    after: 'Figure S2 of Garcia (2017)',
    notes: [
      'Colour is the natural log of that share over the group’s share among everyone: blue is more common than at random, brown less.',
    ],
    ...single(
      {
        kind: 'heat',
        rowTitle: 'Own group',
        x: NEIGHBOUR_AXIS,
        y: { title: `Share of ${neighbours}`, format: 'percent' },
        colours: ratioColours(mixing),
        series: groups.map(({ label, ink }, row) => ({
          name: label,
          mark: 'bar',
          ink,
          points: groups.map((other, column) => ({
            x: other.label,
            y: at.shares[row][column],
            heat: at.logRatios[row][column] ?? none(row, column),
          })),
        })),
      },
      matrixHeight(groups.length),
    ),
  };
}

const overallTable = ({ attribute }: AttributeRun, mixing: MixingResult): Table => ({
  title: 'Assortativity and links within a group',
  subtitle:
    'Over the links between labelled people. Assortativity is 0 for random mixing and 1 if every link stays within a group.',
  notes: attribute.pooled === null ? [] : ['Assortativity is computed before small groups are pooled.'],
  columns: [
    { title: 'Attribute', format: 'text' },
    { title: 'Assortativity', format: 'decimal' },
    { title: 'Links within a group', format: 'percent' },
  ],
  rows: [
    [
      { value: capitalised(attributeWords(attribute)) },
      { value: mixing.assortativity },
      { value: mixing.withinClassShare },
    ],
  ],
});

export function mixingExhibits(run: AttributeRun): (Exhibit | Choice)[] {
  const { mixing } = run.result;
  if (!mixing || mixing.distances.length === 0) return [];
  return [
    overallTable(run, mixing),
    profiles(run, mixing),
    ...mixing.distances.map((at) => mixingMatrixFigure(run, mixing, at)),
  ];
}
