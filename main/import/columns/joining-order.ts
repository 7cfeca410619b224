import { MISSING } from '../../engine/network/network.ts';
import type { Field, People } from '../assemble/people.ts';
import { faultIn } from '../faults.ts';
import type { Reading } from '../readers/reading.ts';
import { means, sameName } from '../recognise/names.ts';
import type { Plan } from '../recognise/plan.ts';
import { allocateInts } from '../store/memory.ts';
import { holdsDates } from './kind.ts';
import type { Profile } from './profile.ts';
import { markedMissing, parseDates, parseNumbers, rangeOf, readNumbers } from './quantities.ts';
import { sampledVariety } from './variety.ts';

/** Row or id order is never assumed to be joining order, except in the papers' own data. */
export function chooseJoinOrder(plan: Plan, { fields }: People, profile: Profile, { recipe }: Reading): Field | null {
  if (recipe.joinOrder === null) return null;
  const isOrdered = ({ name }: Field): boolean =>
    profile.columns.some(({ preview }) => preview.name === name && preview.canOrderJoining);
  const chosen = fields.find(({ name }) => sameName(recipe.joinOrder, name));
  if (chosen && !isOrdered(chosen)) {
    const cause = `"${chosen.name}" holds neither numbers nor dates, so it cannot be the joining order.`;
    throw faultIn(chosen.table.name, `${cause} Choose another column, or none.`);
  }
  if (chosen) return chosen;
  const id = fields.find((field) => field.name === plan.people[0].id.name && isOrdered(field)) ?? null;
  if (plan.people.some(({ table }) => table.idsInJoiningOrder)) return id;
  const named = fields.find((field) => means(field.name, 'joined') && isOrdered(field));
  return named ?? (profile.isFriendsterShaped ? id : null);
}

/** For whole numbers that lie close together, counting beats sorting. */
function countEarlier(times: Float64Array, least: number, span: number): (time: number) => number {
  const earlier = allocateInts(span + 2);
  for (let at = 0; at < times.length; at++) if (!Number.isNaN(times[at])) earlier[times[at] - least + 1]++;
  for (let at = 1; at < earlier.length; at++) earlier[at] += earlier[at - 1];
  return (time) => earlier[time - least];
}

function searchEarlier(times: Float64Array): (time: number) => number {
  // NaN sorts last, and is less than nothing.
  const sorted = times.toSorted();
  return (time) => {
    let low = 0;
    for (let high = sorted.length; low < high;) {
      const middle = (low + high) >>> 1;
      if (sorted[middle] < time) low = middle + 1;
      else high = middle;
    }
    return low;
  };
}

/** A person's rank is the number of people who joined before them. */
function rank(times: Float64Array, people: number): Int32Array {
  const { least, most } = rangeOf(times) ?? { least: 0, most: 0 };
  const isDense = most - least < Math.min(8 * times.length, 2 ** 28) && !times.some((time) => time > Math.floor(time));
  const earlierThan = isDense ? countEarlier(times, least, most - least) : searchEarlier(times);
  const ranks = allocateInts(people).fill(MISSING);
  for (let person = 0; person < times.length; person++)
    if (!Number.isNaN(times[person])) ranks[person] = earlierThan(times[person]);
  return ranks;
}

export function joiningRank(field: Field, plan: Plan, { register }: People, reading: Reading): Int32Array {
  // People who are only in the links have an id too.
  const isId = plan.people.some(({ id }) => id.name === field.name);
  const column = isId ? { ...field, cells: register.ids.view() } : field;
  const isDate = holdsDates(field.name, sampledVariety(column.cells, reading));
  const times = readNumbers(column, reading, isDate ? parseDates : parseNumbers);
  const missing = markedMissing(field.name, reading);
  if (!isId && missing.size > 0) {
    for (let person = 0; person < times.length; person++) if (missing.has(column.cells[person])) times[person] = NaN;
  }
  return rank(reading.recipe.latestFirst ? times.map((time) => -time) : times, register.size);
}
