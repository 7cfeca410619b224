import { findColumn } from '../../shared/names.ts';
import type { ColumnSummary, DegreeBin, NetworkOutline, NetworkSummary } from '../../shared/network-summary.ts';
import { FRIENDSTER_COLUMNS, ORIENTATION } from '../../shared/orientation.ts';
import { SMALLEST_GROUP } from '../../shared/settings.ts';
import { terrainOf } from './neighbourhood/hubs.ts';
import { walkLength } from './neighbourhood/walk.ts';
import { countClassLinks } from './network/class-links.ts';
import { classesOrRefusal, groupsOf } from './network/classes.ts';
import { type Column, countLinks, countPeople, type Graph, MISSING, type Network } from './network/network.ts';
import { featureCount } from './network/profiles.ts';
import { DOUBLING, mergeSmallBins } from './statistics/bins.ts';

export function summariseNetwork(network: Network): NetworkSummary {
  const classLinks = network.columns.flatMap((column) => {
    const classes = classesOrRefusal(column, SMALLEST_GROUP);
    if (typeof classes === 'string' || column.kind !== 'categorical') return [];
    const classOf = groupsOf(column, classes.groupOf);
    const { links } = countClassLinks(network.graph, classOf, classes.summary.classes.length, SMALLEST_GROUP);
    return [{ column: column.name, links }];
  });
  return { ...outlineNetwork(network, SMALLEST_GROUP), classLinks };
}

/** What may be shown of a network: counts over groups of at least `smallestGroup` people. */
export function outlineNetwork(network: Network, smallestGroup: number): NetworkOutline {
  const { graph, origin, joiningRank } = network;
  const defaults = defaultFeatureColumns(network);
  const columns = network.columns.map((column): ColumnSummary => {
    const classes = classesOrRefusal(column, smallestGroup);
    return {
      name: column.name,
      kind: column.kind,
      attribute: typeof classes === 'string' ? null : classes.summary,
      unusable: typeof classes === 'string' ? classes : null,
      featureCount: featureCount(column, smallestGroup),
      isDefaultFeature: defaults.includes(column),
      derivedFrom: column.kind === 'categorical' ? column.derivedFrom : [],
    };
  });
  return {
    people: countPeople(graph),
    links: countLinks(graph),
    origin,
    simulatedJoiningOrder: !joiningRank?.some((rank) => rank !== MISSING),
    degrees: degreeBins(graph, smallestGroup),
    walkLength: walkLength(terrainOf(graph)),
    columns,
  };
}

/** Table 3's columns if the network is Friendster-shaped, otherwise none. */
function defaultFeatureColumns({ columns }: Network): Column[] {
  const { gender, interests } = FRIENDSTER_COLUMNS;
  if (![ORIENTATION, gender, interests].every((name) => findColumn(columns, name))) return [];
  return [ORIENTATION, ...Object.values(FRIENDSTER_COLUMNS)].flatMap((name) => findColumn(columns, name) ?? []);
}

function degreeBins({ start }: Graph, smallestGroup: number): DegreeBin[] {
  const people = new Int32Array(DOUBLING.bins);
  for (let person = 0; person + 1 < start.length; person++) people[DOUBLING.binOf(start[person + 1] - start[person])]++;
  return mergeSmallBins(people, smallestGroup).map(([first, last]) => ({
    from: DOUBLING.range(first)[0],
    to: DOUBLING.range(last)[1],
    people: people.subarray(first, last + 1).reduce((total, count) => total + count),
  }));
}
