import { forceLink, forceManyBody, forceSimulation, forceX, forceY, type SimulationNodeDatum } from 'd3-force';
import { count } from '../../../shared/findings/numbers.ts';
import type { AttributeSummary } from '../../../shared/network-summary.ts';
import type { ClassMatrix, SyntheticPicture } from '../../../shared/results/mixing.ts';
import type { Figure, NetworkPanel } from '../../charts/figure.ts';
import { groupsOf, type AttributeRun } from './groups.ts';
import { GROUP_AXIS, single } from './layout.ts';

/** Beyond this many lines, the diagram is a tangle. */
const MOST_LINES = 60;
const LAYOUT_STEPS = 90;

export function classDiagram(attribute: AttributeSummary, links: ClassMatrix, smallestGroup: number): Figure {
  const groups = groupsOf(attribute);
  const crowded = groups.length > 10;
  const largest = Math.max(...attribute.classes.map(({ people }) => people));
  const pairs = links
    .flatMap((row, from) => row.map((number, to) => ({ from, to, number: number ?? 0 })))
    .filter(({ from, to, number }) => from <= to && number > 0)
    .toSorted((a, b) => b.number - a.number);
  const between = pairs.filter(({ from, to }) => from !== to);
  const drawn = [...between.slice(0, MOST_LINES), ...pairs.filter(({ from, to }) => from === to)];
  const scale = groups.length > 20 ? 0.35 : crowded ? 0.6 : 1;
  const panel: NetworkPanel = {
    kind: 'network',
    x: GROUP_AXIS,
    y: { title: 'Links', format: 'count' },
    series: groups.map(({ label, ink }, column) => ({
      name: label,
      mark: 'bar',
      ink,
      points: groups.map((group, row) => ({ x: group.label, y: links[row][column] })),
    })),
    nodes: groups.map(({ label, ink }, index) => {
      const angle = (2 * Math.PI * index) / groups.length - (groups.length === 2 ? Math.PI / 2 : 0);
      const radius = Math.max(2.5, 24 * scale * Math.sqrt(attribute.classes[index].people / largest));
      return { x: Math.sin(angle), y: Math.cos(angle), radius, ink, label };
    }),
    links: drawn.map(({ from, to, number }) => ({
      from,
      to,
      width: Math.max(0.6, (16 * scale * number) / pairs[0].number),
      ink: from === to ? groups[from].ink : 'muted',
    })),
  };
  return {
    title: 'The groups and the links between them',
    subtitle:
      'Larger circles have more people. Thicker lines have more links between two groups, and thicker rings more links within one.',
    notes: [
      `Links that involve fewer than ${smallestGroup} people are withheld: they are not drawn, and have a dash in the table.${between.length > MOST_LINES ? `  Only the ${MOST_LINES} strongest lines are drawn.` : ''}`,
    ],
    ...single(panel, groups.length === 2 ? 260 : crowded ? 520 : 400),
  };
}

let lastLayout: { key: string; places: { x: number; y: number }[] } | undefined;

/** d3-force draws its own fixed random numbers, so a network always looks the same. Kept, since a run repeats it. */
function layOut({ classes, links }: SyntheticPicture): { x: number; y: number }[] {
  const key = `${classes.length} ${links.join(' ')}`;
  if (lastLayout?.key === key) return lastLayout.places;
  const nodes = classes.map((): SimulationNodeDatum => ({}));
  forceSimulation(nodes)
    .alphaDecay(1 - 0.005 ** (1 / LAYOUT_STEPS))
    .force('links', forceLink(links.map(([source, target]) => ({ source, target }))).distance(12))
    .force('apart', forceManyBody().strength(-18).theta(1.2))
    .force('x', forceX().strength(0.04))
    .force('y', forceY().strength(0.09))
    .stop()
    .tick(LAYOUT_STEPS);
  const [wide, high] = (['x', 'y'] as const).map((axis) =>
    Math.max(1, ...nodes.map((node) => Math.abs(node[axis] ?? 0))),
  );
  lastLayout = { key, places: nodes.map(({ x = 0, y = 0 }) => ({ x: x / wide, y: y / high })) };
  return lastLayout.places;
}

function syntheticPicture({ groups }: AttributeRun, picture: SyntheticPicture): Figure {
  const { classes, links } = picture;
  const inkOf = (person: number): number | 'muted' => groups[classes[person]]?.ink ?? 'muted';
  const kinds = [...groups, { label: 'Not labelled', ink: 'muted' as const }].filter(({ ink }) =>
    classes.some((_, person) => inkOf(person) === ink),
  );
  return {
    title: 'A part of the synthetic network, person by person',
    subtitle: `${count(classes.length)} invented people, coloured by group. A coloured link joins two people of the same group.`,
    after: 'Figure 1 of Sarigol, Garcia and Schweitzer (2014)',
    notes: ['Only the synthetic sample is drawn like this, since insiders can recognise people in a real network.'],
    legend: kinds.map(({ label, ink }) => ({ name: label, mark: 'bar', ink })),
    ...single(
      {
        kind: 'network',
        x: GROUP_AXIS,
        y: { title: 'People in the picture', format: 'count' },
        series: [
          {
            name: 'People in the picture',
            mark: 'bar',
            ink: 'main',
            points: kinds.map(({ label, ink }) => ({
              x: label,
              ink,
              y: classes.filter((_, person) => inkOf(person) === ink).length,
            })),
          },
        ],
        nodes: layOut(picture).map((place, person) => ({
          ...place,
          ink: inkOf(person),
          radius: inkOf(person) === 'muted' ? 1.8 : 3.4,
        })),
        links: links.map(([from, to]) => {
          const ink = inkOf(from) === inkOf(to) ? inkOf(from) : 'muted';
          return { from, to, ink, width: ink === 'muted' ? 0.5 : 1.6 };
        }),
      },
      460,
    ),
  };
}

export function diagrams(run: AttributeRun): Figure[] {
  const { mixing, settings } = run.result;
  if (!mixing) return [];
  return [
    classDiagram(run.attribute, mixing.links, settings.smallestGroup),
    ...(mixing.picture ? [syntheticPicture(run, mixing.picture)] : []),
  ];
}
