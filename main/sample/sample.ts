import { InputError } from '../../shared/input-error.ts';
import { indices } from '../engine/arrays.ts';
import { buildGraph } from '../engine/network/build-graph.ts';
import type { Graph, Network } from '../engine/network/network.ts';
import { drawLinks } from './links.ts';
import { drawProfiles, type SampleProfiles } from './profiles.ts';

export interface SampleOptions {
  people: number;
  seed: number;
}

const MOST_PEOPLE = 50_000_000;

export function drawSample({ people, seed }: SampleOptions): { profiles: SampleProfiles; graph: Graph } {
  if (!Number.isInteger(people) || people < 1 || people > MOST_PEOPLE) {
    throw new InputError(`A sample holds 1 to ${MOST_PEOPLE.toLocaleString('en')} people. Ask for a number between.`);
  }
  const profiles = drawProfiles(people, seed);
  return { profiles, graph: buildGraph(people, [drawLinks(profiles, seed)]) };
}

/** A synthetic network shaped like Friendster's public profiles. People are numbered as they joined. */
export function createSample(options: SampleOptions): Network {
  const { profiles, graph } = drawSample(options);
  return {
    graph,
    columns: Object.values(profiles),
    joiningRank: indices(options.people),
    origin: { synthetic: true, linkMeaning: 'friendship', warnings: [], contacts: null },
    generated: true,
  };
}
