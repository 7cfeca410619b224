import type { Batch } from '../../../../shared/batches.ts';
import { indices } from '../../arrays.ts';
import type { NonMembers } from '../../methods/method.ts';
import { countMembers } from '../../network/joining-order.ts';
import { countPeople, type Graph } from '../../network/network.ts';
import type { Workspace } from '../../parallel/shared-memory.ts';
import { bitsAt, shuffle, type Stream, streamFor, uniformAt } from '../../random.ts';
import type { Context } from '../context.ts';

/** What the batch's safeguard leaves to the operator. It lasts until the next call. */
export function applyGuard(
  graph: Graph,
  { guard, experiment, levels }: Batch,
  { settings, workspace }: Context,
): Pick<NonMembers, 'graph' | 'uploads' | 'fewestUploaders'> {
  const unguarded = { graph, uploads: graph, fewestUploaders: 1 };
  if (!guard) return unguarded;
  const { safeguard, strength } = guard;
  const members = countMembers(countPeople(graph), experiment === 'full' ? levels[0] : 1);
  const guarding = { members, strength, stream: streamFor(settings.seed, 'safeguard', safeguard) };
  switch (safeguard) {
    case 'fewestUploaders':
      return { ...unguarded, fewestUploaders: strength };
    case 'contactLimit':
      return { ...unguarded, uploads: limitContacts(graph, guarding, workspace) };
    case 'hidingShare': {
      const left = hideFriendLists(graph, guarding, workspace);
      return { ...unguarded, graph: left, uploads: left };
    }
  }
}

/** A graph with some links left out. `keeps` is asked for each direction. It lasts until the next call. */
function filterLinks(
  { start, friends }: Graph,
  keeps: (person: number, friend: number) => boolean,
  workspace: Workspace,
): Graph {
  const keptStart = workspace.array('guarded start', Int32Array, start.length);
  const kept = workspace.array('guarded friends', Int32Array, friends.length);
  let size = (keptStart[0] = 0);
  for (let person = 0; person + 1 < start.length; person++) {
    for (let link = start[person]; link < start[person + 1]; link++) {
      if (keeps(person, friends[link])) kept[size++] = friends[link];
    }
    keptStart[person + 1] = size;
  }
  return { start: keptStart, friends: kept.subarray(0, size) };
}

interface Guarding {
  members: number;
  strength: number;
  /** The same stream at a greater strength removes the same links and more. */
  stream: Stream;
}

/** Who is left in the uploads if each keeps `strength` of the member's contacts, drawn from all of them. */
export function limitContacts(graph: Graph, { members, strength, stream }: Guarding, workspace: Workspace): Graph {
  const { start } = graph;
  const isKept = new Uint8Array(start[members]);
  for (let member = 0; member < members; member++) {
    const drawn = shuffle(indices(start[member + 1] - start[member]), bitsAt(stream, member));
    for (const contact of drawn.subarray(0, strength)) isKept[start[member] + contact] = 1;
  }
  // People are asked in ascending order, which is their order in each member's list.
  const next = start.slice(0, members);
  return filterLinks(graph, (_, friend) => friend < members && isKept[next[friend]++] === 1, workspace);
}

/** Each member hides their friend list with probability `strength`, and the operator then uses none of their links. */
export function hideFriendLists(graph: Graph, { members, strength, stream }: Guarding, workspace: Workspace): Graph {
  const hides = new Uint8Array(countPeople(graph));
  for (let member = 0; member < members; member++) hides[member] = +(uniformAt(stream, member) < strength);
  return filterLinks(graph, (person, friend) => hides[person] + hides[friend] === 0, workspace);
}
