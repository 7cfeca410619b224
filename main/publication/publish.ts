// The one stage between what the engine measured and every output. It takes each result as it was stored, once.
import type { NetworkSummary, Origin } from '../../shared/network-summary.ts';
import type { RunResult } from '../../shared/results/run.ts';
import { SMALLEST_GROUP } from '../../shared/settings.ts';
import { publishLinks, publishMixing } from './mixing.ts';
import { isSmall, roundCount } from './rounding.ts';
import { publishShadowProfiles } from './shadow-profiles.ts';

function publishOrigin({ origin, people }: { origin: Origin; people: number }, smallestGroup: number): Origin {
  const { contacts } = origin;
  if (!contacts || isSmall(contacts.nonMembers, smallestGroup)) return { ...origin, contacts: null };

  // Each count takes in the next, so their differences are counts too.
  const uploadedBy = contacts.uploadedBy.slice(0, 1);
  for (const row of contacts.uploadedBy.slice(1)) {
    const counts = [row.nonMembers, uploadedBy.at(-1)!.nonMembers - row.nonMembers];
    if (!counts.some((count) => isSmall(count, smallestGroup))) uploadedBy.push(row);
  }

  const uploaders = Math.round(contacts.uploadingShare * people);
  const fewer = Math.min(uploaders, people - uploaders);
  const share = roundCount(fewer, smallestGroup) / people;
  const rounded = fewer === uploaders ? share : 1 - share;
  const uploadingShare = isSmall(fewer, smallestGroup) ? rounded : contacts.uploadingShare;
  return { ...origin, contacts: { ...contacts, uploadingShare, uploadedBy } };
}

export const publishSummary = (summary: NetworkSummary): NetworkSummary => ({
  ...summary,
  origin: publishOrigin(summary, SMALLEST_GROUP),
  classLinks: summary.classLinks.map(({ column, links }) => ({ column, links: publishLinks(links, SMALLEST_GROUP) })),
});

export function publishResult(measured: RunResult): RunResult {
  // Through JSON, so that no two parts share an object, and a fresh result is treated as a stored one is.
  const result: RunResult = JSON.parse(JSON.stringify(measured));
  const { smallestGroup } = result.settings;
  result.network.origin = publishOrigin(result.network, smallestGroup);
  if (result.mixing) result.mixing = publishMixing(result.mixing, smallestGroup);
  publishShadowProfiles(result);
  return result;
}
