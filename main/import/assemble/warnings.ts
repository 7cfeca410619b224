import { DEFAULT_LARGEST_GROUP } from '../../../shared/import/recipe.ts';
import { countLinks, countPeople, type Graph } from '../../engine/network/network.ts';
import type { Profile } from '../columns/profile.ts';
import { formatCount, formatPercent } from '../faults.ts';
import type { Reading } from '../readers/reading.ts';
import type { Plan } from '../recognise/plan.ts';
import { FEW_REPEATS } from './directions.ts';
import type { Links } from './links.ts';
import { matchShare } from './match.ts';
import type { People } from './people.ts';

/** In a smaller network, any shape comes about by chance. */
const FEWEST_JUDGED = 10;

function shapeWarnings(graph: Graph): string[] {
  const people = countPeople(graph);
  const links = countLinks(graph);
  if (people < FEWEST_JUDGED) return [];
  let alone = 0;
  let mostFriends = 0;
  for (let person = 0; person < people; person++) {
    const friends = graph.start[person + 1] - graph.start[person];
    if (friends === 0) alone++;
    mostFriends = Math.max(mostFriends, friends);
  }
  const density = (2 * links) / (people * (people - 1));
  const warnings: string[] = [];
  if (alone > 0.25 * people) {
    warnings.push(
      `${formatPercent(alone / people)} of the people have no link. Friends can reveal nothing about them, so the overall results understate the exposure of the others.`,
    );
  }
  if (density > 0.5) {
    warnings.push(
      `${formatPercent(density)} of all possible links exist. When nearly everyone is linked to everyone, friends say little about a person; a weight threshold may help.`,
    );
  } else if (mostFriends > 0.8 * (people - 1) || mostFriends > Math.max(FEWEST_JUDGED, links / 3)) {
    warnings.push(
      `One account is linked to ${formatPercent(mostFriends / (people - 1))} of the people. The data may have been collected around it, and it makes them all friends of friends.`,
    );
  }
  return warnings;
}

/** A list of friendships often gives each link once, which says nothing about direction. */
function oneWayWarnings({ meaning, links }: Plan, mutualShare: number): string[] {
  const isDirected = meaning === 'following' || links.some(({ table }) => table.directed) || mutualShare > FEW_REPEATS;
  if (!isDirected || meaning === 'contact' || mutualShare >= 0.5) return [];
  const share = mutualShare === 0 ? 'All or nearly all' : formatPercent(1 - mutualShare);
  return [
    `${share} of the links go one way only, yet each counts as a friendship. If they mean following, mutual links alone may give another result.`,
  ];
}

export interface Assembled {
  plan: Plan;
  people: People;
  profile: Profile;
  links: Links;
}

/** What could distort a result. These go into reports, so they name no file, id or value. */
export function findWarnings({ plan, people, profile, links }: Assembled, { complete, recipe }: Reading): string[] {
  // The start of a long file says nothing of the shape of the whole.
  const warnings = complete ? [...oneWayWarnings(plan, links.mutualShare), ...shapeWarnings(links.graph)] : [];
  warnings.push(...profile.warnings);
  if (plan.links.some(({ isMembership }) => isMembership)) {
    const { largestGroup = DEFAULT_LARGEST_GROUP } = recipe;
    const leftOut =
      links.largeGroups > 0 ? `Groups of over ${formatCount(largestGroup)} members were left out, which` : '';
    warnings.push(
      `People count as linked because they share a group, and may not know each other.${leftOut && ` ${leftOut} may understate the exposure.`}`,
    );
  }
  const share = matchShare(plan, people);
  if (plan.people.length > 0 && share < 0.5) {
    const others =
      plan.meaning === 'contact'
        ? 'The other uploads are left out'
        : 'The others count as people with an empty profile';
    warnings.push(`Only ${formatPercent(share)} of the link ends are in the table of people. ${others}.`);
  }
  return warnings;
}
