import { fileURLToPath } from 'node:url';
import * as fc from 'fast-check';
import { indices } from '../../main/engine/arrays.ts';
import { buildGraph } from '../../main/engine/network/build-graph.ts';
import { joinNetwork } from '../../main/engine/network/joining-order.ts';
import { createPool } from '../../main/engine/parallel/pool.ts';
import { shuffle, streamFor, uniforms } from '../../main/engine/random.ts';
import { runExperiments } from '../../main/engine/run.ts';
import { prepareStudy } from '../../main/engine/study.ts';
import { outlineNetwork } from '../../main/engine/summarise.ts';
import { resolveChoices } from '../../shared/choices.ts';
import { runSettingsSchema } from '../../shared/settings.ts';

export const THREAD_ENTRY = fileURLToPath(new URL('../../main/engine/thread.ts', import.meta.url));

export const seeds = fc.integer({ min: 0, max: 2 ** 31 - 1 });

export function randomFor(seed) {
  const next = uniforms(streamFor(seed, 'test'));
  return Object.assign(next, { below: (count) => Math.floor(next() * count) });
}

/** A categorical column from each person's value, null for none. */
export function column(name, perPerson) {
  const values = [...new Set(perPerson)].filter((value) => value !== null);
  const codes = Int16Array.from(perPerson, (value) => values.indexOf(value));
  return { kind: 'categorical', name, values, codes, derivedFrom: [] };
}

export function networkOf(people, links, columns) {
  return {
    graph: buildGraph(people, [Int32Array.from(links.flat())]),
    columns,
    joiningRank: indices(people),
    origin: { synthetic: false, linkMeaning: 'friendship', warnings: [], contacts: null },
  };
}

/** Each link stays within a party with the given chance, and is otherwise blind to it. */
export function partyNetwork({ parties, linksEach = 4, loyalty = 0.8, seed = 1 }) {
  const random = randomFor(seed);
  const links = parties.flatMap((own, person) => {
    const alike = parties.flatMap((party, other) => (party === own ? [other] : []));
    return Array.from({ length: linksEach }, () => [
      person,
      random() < loyalty ? alike[random.below(alike.length)] : random.below(parties.length),
    ]);
  });
  return networkOf(parties.length, links, [column('party', parties)]);
}

export const inTurn = (people, names) => Array.from({ length: people }, (_, person) => names[person % names.length]);

/** The network with whole profiles dealt out anew among those who share a `groupOf`. */
export function withShuffledProfiles(network, seed, groupOf = (_person) => 0) {
  const everyone = indices(network.graph.start.length - 1);
  const donors = everyone.slice();
  for (const group of Map.groupBy(everyone, groupOf).values()) {
    const dealt = shuffle(Int32Array.from(group), streamFor(seed, 'test shuffle', group[0]));
    group.forEach((person, at) => (donors[person] = dealt[at]));
  }
  const columns = network.columns.map((one) => {
    const field = one.kind === 'numeric' ? 'numbers' : 'codes';
    return { ...one, [field]: one[field].map((_, person) => one[field][donors[person]]) };
  });
  return { ...network, columns };
}

export async function run(network, settings, { threads = 1, ...hooks } = {}) {
  const pool = createPool({ threads, entry: THREAD_ENTRY });
  try {
    return await runExperiments({ network, settings: runSettingsSchema.parse(settings), pool, ...hooks });
  } finally {
    await pool.close();
  }
}

export function studyOf(network, given = {}) {
  const settings = runSettingsSchema.parse(given);
  const { subject } = resolveChoices(outlineNetwork(network, settings.smallestGroup), settings);
  return prepareStudy(joinNetwork(network, settings.seed), subject, settings);
}

export const friendsOf = ({ start, friends }, person) => [...friends.subarray(start[person], start[person + 1])];

/** The people at exactly distance 1, 2 and 3, found with sets. */
export function ringsAround(person, firstRing, neighboursOf) {
  const seen = new Set([person, ...firstRing]);
  const rings = [firstRing];
  while (rings.length < 3) {
    const next = [...new Set(rings.at(-1).flatMap(neighboursOf))].filter((other) => !seen.has(other));
    for (const other of next) seen.add(other);
    rings.push(next);
  }
  return rings;
}

export const total = (numbers) => numbers.reduce((sum, number) => sum + number, 0);
