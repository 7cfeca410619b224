import { LIMITS } from '../../../shared/import/limits.ts';
import type { ObservedContacts } from '../../../shared/network-summary.ts';
import { countLinks, type Graph } from '../../engine/network/network.ts';
import { faultIn, pastLimit } from '../faults.ts';
import type { Reading } from '../readers/reading.ts';
import type { Plan } from '../recognise/plan.ts';
import { ABSENT } from '../store/cell-map.ts';
import { linkContacts } from './contacts.ts';
import { countRepeats, keepMutual } from './directions.ts';
import { graphOf, resolveEnds, type EndResolver, type LinkEnds } from './link-ends.ts';
import { linkMembers } from './memberships.ts';
import type { People } from './people.ts';

export interface Links {
  graph: Graph;
  /** The share of links that are listed in both directions. */
  mutualShare: number;
  contacts: ObservedContacts | null;
  /** Of memberships, the groups that were too large to link anyone. */
  largeGroups: number;
}

function linkPeople(plan: Plan, { register }: People, reading: Reading): LinkEnds[] {
  const listedOnly = reading.recipe.publicOnly ?? false;
  const personOf: EndResolver['source'] = (id, table, row) => {
    const person = register.numberOf(id);
    return person !== ABSENT || listedOnly ? person : register.add(id, table, row);
  };
  const resolver: EndResolver = { source: personOf, target: personOf, refusal: 'not-public' };
  return plan.links.map((links) => (links.isMembership ? linkMembers : resolveEnds)(links, plan, resolver, reading));
}

function whyNoLinks({ meaning, links }: Plan, { recipe }: Reading): string {
  if (links.every(({ table }) => table.rows === 0))
    return 'the table of links is empty. Export the network with its links.';
  if (links.every(({ isMembership }) => isMembership))
    return 'no group has two members. Check which column holds the groups.';
  if (meaning === 'contact')
    return 'no contact matches a member. Choose the column of the members that contacts refer to.';
  if (meaning === 'mutual-following')
    return 'no link is listed in both directions. Use all links, not only mutual ones.';
  if (recipe.weight) return 'no link reaches the weight threshold. Lower it.';
  return 'no row links two different people. Check which columns hold the two ends of a link.';
}

export function gatherLinks(plan: Plan, people: People, reading: Reading): Links {
  const files = plan.links.map(({ table }) => table.name).join(', ');
  const rows = plan.links.reduce((sum, { table }) => sum + table.rows, 0);
  if (rows > LIMITS.links) throw faultIn(files, pastLimit(LIMITS.links, 'links'));

  const { all, contacts } =
    plan.meaning === 'contact'
      ? linkContacts(plan, people, reading)
      : { all: linkPeople(plan, people, reading), contacts: null };
  if (plan.meaning === 'mutual-following') keepMutual(people.register.size, all);
  const graph = graphOf(people.register.size, all);
  if (countLinks(graph) === 0 && reading.complete) throw faultIn(files, whyNoLinks(plan, reading));
  const largeGroups = all.reduce((sum, links) => sum + (links.largeGroups ?? 0), 0);
  return { graph, mutualShare: countRepeats(graph, all), contacts, largeGroups };
}
