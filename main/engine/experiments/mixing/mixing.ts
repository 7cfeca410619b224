import type { ClassMatrix, MixingAtDistance, MixingResult } from '../../../../shared/results/mixing.ts';
import { times } from '../../arrays.ts';
import { Census, partsOfAWalk, type Survey } from '../../neighbourhood/census.ts';
import { holdersIfQuicker } from '../../neighbourhood/holders.ts';
import { terrainOf } from '../../neighbourhood/hubs.ts';
import { countClassLinks } from '../../network/class-links.ts';
import { MISSING } from '../../network/network.ts';
import { defineKernel } from '../../parallel/pool.ts';
import { sharedArray } from '../../parallel/shared-memory.ts';
import { assortativity } from '../../statistics/assortativity.ts';
import type { Study } from '../../study.ts';
import type { Context } from '../context.ts';
import { drawPicture } from './picture.ts';

const STEP = 'Mixing patterns';

/** Who is linked to whom (2017, Figure 2 and Text A; 2014, Figure 1). */
export async function runMixing(context: Context): Promise<void> {
  context.advance(STEP, 0);
  const mixing = await context.units.get('mixing', () => measureMixing(context.study(), context));
  context.show(() => ({ mixing }));
}

const DISTANCES = 3;
/** Shares are summed as whole parts of this, which add up the same in any order of threads. */
const WHOLE = 2 ** 28;

interface SharesTask {
  survey: Survey;
  groups: Int8Array;
  classes: number;
  labelled: Int32Array;
  /** By distance, class and neighbours' class: the sum of that class's share, in parts of WHOLE. */
  shares: BigInt64Array;
  /** Indexed alike: the people with any such neighbour. */
  people: BigInt64Array;
  /** By distance and class: the people with any labelled neighbour. */
  withNeighbours: BigInt64Array;
}

const sumNeighbourShares = defineKernel('sumNeighbourShares', (task: SharesTask, queue) => {
  const { groups, classes, labelled } = task;
  const census = new Census(task.survey);
  const totals = [task.shares, task.people, task.withNeighbours];
  const [shares, people, withNeighbours] = totals.map(({ length }) => new Float64Array(length));

  for (const [from, to] of census.share(labelled, queue)) {
    for (let at = from; at < to; at++) {
      census.take(labelled[at], census.walk.listFriends(labelled[at]));
      for (let distance = 0; distance < DISTANCES; distance++) {
        const { counts } = census.rings[distance].tallies[0];
        let neighbours = 0;
        for (let other = 0; other < classes; other++) neighbours += counts[other];
        if (neighbours === 0) continue;
        const row = distance * classes + groups[labelled[at]];
        withNeighbours[row]++;
        for (let other = 0; other < classes; other++) {
          shares[row * classes + other] += Math.round((counts[other] / neighbours) * WHOLE);
          people[row * classes + other] += +(counts[other] > 0);
        }
      }
    }
  }
  [shares, people, withNeighbours].forEach((own, kind) =>
    own.forEach((value, cell) => Atomics.add(totals[kind], cell, BigInt(value))),
  );
});

async function measureMixing(
  study: Study,
  { pool, workspace, settings, cost, advance }: Context,
): Promise<MixingResult> {
  const { graph, labelled, profiles, classCount: classes, attribute } = study;
  const { smallestGroup } = settings;
  const [shares, people] = times(2, () => sharedArray(BigInt64Array, DISTANCES * classes * classes));
  const withNeighbours = sharedArray(BigInt64Array, DISTANCES * classes);
  const terrain = terrainOf(graph);
  const sheets = [{ ...profiles, words: Math.ceil(classes / 32), bits: classes, numerics: 0, levels: 1, shown: null }];
  const survey = { terrain, sheets, holders: holdersIfQuicker(terrain, sheets, workspace) };
  const task = { survey, groups: profiles.groups, classes, shares, people, withNeighbours };
  for (const [from, to] of partsOfAWalk(labelled.length)) {
    await pool.run(sumNeighbourShares, { ...task, labelled: labelled.subarray(from, to) });
    advance(STEP, (cost * (to - from)) / labelled.length);
  }

  /** A cell describes those of the row's class with such a neighbour, and those neighbours. */
  const isShown = (distance: number, row: number, column: number): boolean => {
    const cell = (a: number, b: number): number => Number(people[(distance * classes + a) * classes + b]);
    return cell(row, column) + (row === column ? 0 : cell(column, row)) >= smallestGroup;
  };
  const distances = times(DISTANCES, (distance): MixingAtDistance => {
    const means: ClassMatrix = times(classes, (row) => {
      const first = distance * classes + row;
      const count = Number(withNeighbours[first]);
      const own = times(classes, (column) => Number(shares[first * classes + column]) / WHOLE / count);
      return count < smallestGroup
        ? own.map(() => null)
        : own.map((share, column) => (share === 0 || isShown(distance, row, column) ? share : null));
    });
    const overall = study.classes.summary.classes.map(({ share }) => share);
    const logRatios = means.map((row) =>
      row.map((share, column) => (share ? Math.log(share / overall[column]) : null)),
    );
    return { distance: distance + 1, shares: means, logRatios };
  });

  const original = attribute.codes.map((code) => (code !== MISSING && study.classes.isClass[code] ? code : MISSING));
  return {
    assortativity: assortativity(study.network.graph, original, attribute.values.length),
    ...countClassLinks(graph, profiles.groups, classes, smallestGroup),
    distances,
    picture: drawPicture(study),
  };
}
