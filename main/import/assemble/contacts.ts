import type { ObservedContacts } from '../../../shared/network-summary.ts';
import type { Reading } from '../readers/reading.ts';
import type { Plan } from '../recognise/plan.ts';
import { ABSENT, CellMap } from '../store/cell-map.ts';
import { EMPTY, type Cell } from '../store/cells.ts';
import { graphOf, resolveEnds, skipLinks, type EndResolver, type LinkEnds } from './link-ends.ts';
import { linkMembers } from './memberships.ts';
import type { People } from './people.ts';
import { Register } from './register.ts';

/** The member with that id or key, or ABSENT. */
type Lookup = (key: Cell) => number;

const UPLOADER_COUNTS = [1, 2, 5, 10];

/** With no table of members, the members are those who uploaded. */
function enrolUploaders({ links, spellings }: Plan, register: Register): void {
  for (const { table, source } of links) {
    source.cells.view().forEach((cell, row) => {
      const id = spellings.idOf(cell);
      if (id !== EMPTY && register.numberOf(id) === ABSENT) register.add(id, table, row);
    });
  }
}

function membersByKey(contactKey: string | null, plan: Plan, { register, fields }: People, notes: string[]): Lookup {
  const field = fields.find(({ name }) => name === contactKey);
  if (!field) return (id) => register.numberOf(id);
  const members = new CellMap(8 * register.size + 4096);
  let shared = 0;
  field.cells.forEach((cell, member) => {
    const key = plan.spellings.idOf(cell);
    if (key === EMPTY) return;
    if (members.get(key) === ABSENT) members.set(key, member);
    else shared++;
  });
  if (shared > 0)
    notes.push(`Members with the same "${field.name}" as an earlier member, who gets their links: ${shared}.`);
  return (key) => members.get(key);
}

/** People numbered from `members` up are non-members, so their friends in the graph are their distinct uploaders. */
function countUploads(members: number, nonMembers: number, all: LinkEnds[]): ObservedContacts['uploadedBy'] {
  const start = graphOf(members + nonMembers, all).start.subarray(members);
  return UPLOADER_COUNTS.map((atLeast) => {
    let count = 0;
    for (let at = 1; at < start.length; at++) if (start[at] - start[at - 1] >= atLeast) count++;
    return { atLeast, nonMembers: count };
  });
}

function shareUploading(members: number, all: LinkEnds[]): number {
  const uploaded = new Uint8Array(members);
  for (const { ends } of all) {
    for (let at = 0; at < ends.length; at += 2) if (ends[at] !== ends[at + 1]) uploaded[ends[at]] = 1;
  }
  return uploaded.reduce((sum, flag) => sum + flag, 0) / Math.max(1, members);
}

/** Links members to the members they uploaded. Other contacts are real non-members: counted here, and then left out. */
export function linkContacts(
  plan: Plan,
  people: People,
  reading: Reading,
): { all: LinkEnds[]; contacts: ObservedContacts } {
  const { register } = people;
  if (plan.people.length === 0) enrolUploaders(plan, register);
  const members = register.size;
  const keys = [...new Set(plan.links.map(({ contactKey }) => contactKey))];
  const byKeys = keys.map((key) => membersByKey(key, plan, people, reading.notes));
  const outsiders = new Register(plan.spellings, plan.links[0].table.rows / 4);

  const resolverFor = (byKey: Lookup): EndResolver => ({
    refusal: 'unknown-uploader',
    source(id, table, row) {
      plan.spellings.check(id, table, row);
      return register.numberOf(id);
    },
    target(key, table, row) {
      plan.spellings.check(key, table, row);
      if (byKey(key) !== ABSENT) return byKey(key);
      const known = outsiders.numberOf(key);
      return members + (known === ABSENT ? outsiders.add(key, table, row) : known);
    },
  });
  const all = plan.links.map((links) =>
    (links.isMembership ? linkMembers : resolveEnds)(
      links,
      plan,
      resolverFor(byKeys[keys.indexOf(links.contactKey)]),
      reading,
    ),
  );
  const uploadedBy = countUploads(members, outsiders.size, all);
  const contacts = { nonMembers: uploadedBy[0].nonMembers, uploadingShare: shareUploading(members, all), uploadedBy };
  skipLinks(all, 'non-member', (_, target) => target >= members);
  return { all, contacts };
}
