// Everyone who knows a hub has all its friends at distance 2, so walking to them each time takes the square of their
// number. A hub's neighbourhood is walked once instead, and shared.
import { countPeople, type Graph } from '../network/network.ts';
import type { Terrain } from './walk.ts';

const FEWEST_FRIENDS = 1024;
/** Few hubs make few combinations, and each combination has a neighbourhood of its own. */
const MOST_HUBS = 64;
/** A hub has at least so many times the friends of the first person who cannot be one. */
const STANDS_OUT = 8;
/** Hubs are set apart only where they account for this share of all steps to distance 2. */
const WORTH_IT = 0.75;
const NO_HUBS = 2 ** 30;

/** The whole graph, to distance 3. */
export const terrainOf = (graph: Graph): Terrain => ({
  graph,
  members: countPeople(graph),
  depth: 3,
  hubFriends: hubFriendsOf(graph),
});

/** The number of friends from which someone is a hub. */
function hubFriendsOf({ start }: Graph): number {
  const many: number[] = [];
  let steps = 0;
  for (let person = 0; person + 1 < start.length; person++) {
    const friends = start[person + 1] - start[person];
    steps += friends * friends;
    if (friends * STANDS_OUT >= FEWEST_FRIENDS) many.push(friends);
  }
  const fewest = Math.max(FEWEST_FRIENDS, STANDS_OUT * (many.toSorted((a, b) => b - a)[MOST_HUBS] ?? 0));
  const viaHubs = many.reduce((total, friends) => total + (friends >= fewest ? friends * friends : 0), 0);
  return viaHubs >= WORTH_IT * steps ? fewest : NO_HUBS;
}

/** How far people are from someone by way of that person's hubs: two bits each, and 0 for out of reach. */
export type Distances = Int32Array;

export const distanceIn = (distances: Distances, person: number): number =>
  (distances[person >> 4] >> (person << 1)) & 3;

/** The people whom some hubs, at distances 1 and 2 from a person, put at distances 2 and 3. */
export function walkFromHubs(
  { graph, members, depth }: Terrain,
  [near, far]: readonly [number[], number[]],
): { distances: Distances; rings: [second: Int32Array, third: Int32Array] } {
  const { start, friends } = graph;
  const distances = new Int32Array(Math.ceil(countPeople(graph) / 16));
  const friendsOf = (people: number[], distance: number): number[] => {
    const ring: number[] = [];
    for (const person of people) {
      for (let link = start[person]; link < start[person + 1] && friends[link] < members; link++) {
        const other = friends[link];
        if (distanceIn(distances, other) !== 0) continue;
        distances[other >> 4] |= distance << (other << 1);
        ring.push(other);
      }
    }
    return ring;
  };
  const second = friendsOf(near, 2);
  const third = depth === 3 ? friendsOf(far.concat(second), 3) : [];
  return { distances, rings: [Int32Array.from(second), Int32Array.from(third)] };
}
