import type { Plan } from '../recognise/plan.ts';
import { ABSENT } from '../store/cell-map.ts';
import type { People } from './people.ts';

/** The share of link ends (of uploaders, for contacts) that the tables of people list. */
export function matchShare({ endSample }: Plan, { register, listed }: People): number {
  const found = endSample.filter((id) => register.numberOf(id) !== ABSENT && register.numberOf(id) < listed);
  return found.length / Math.max(1, endSample.length);
}
