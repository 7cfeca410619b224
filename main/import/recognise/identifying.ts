import type { Identifying } from '../../../shared/import/column-preview.ts';
import { LIMITS } from '../../../shared/import/limits.ts';
import { MOST_CLASSES } from '../../../shared/settings.ts';
import { looksLikeDate } from '../columns/dates.ts';
import { holdsDates, holdsNumbers } from '../columns/kind.ts';
import type { Variety } from '../columns/variety.ts';
import { means, nameKey } from './names.ts';

/** These are personal however often a value repeats. */
const PERSONAL_NAME =
  /^(?:(?:first|last|middle|given|family|maiden|nick|full|real|sur|fore|vor|nach)name|apellidos?|pr[ée]nom)$/;

/** These are personal if their values vary: "phone" may also be iPhone or Android, and "party name" a class. */
const BY_NAME: [RegExp, Identifying][] = [
  [/e?mail/, 'email'],
  [/phone|mobile|msisdn|^tel|^fax$/, 'phone'],
  [/address|street|postcode|postalcode|^zip|^ip$|url|website|^lat(?:itude)?$|^lo?ng(?:itude)?$/, 'address'],
  [/name|^label$|handle|login$|^nom(?:bre)?$/, 'name'],
  [/^(?:bio|biography|about(?:me)?|notes?|comments?|description|message|text)$/, 'text'],
  [/hash|passport|^ssn$|iban|imei|token|password|^(?:user|device|other)?u?id$/, 'id'],
];

/** A pattern may take the square of a text's length. */
const LONGEST_JUDGED = 500;

const BY_CONTENT: [RegExp, Identifying][] = [
  [/[^\s@]@[\w-]+\.\w/, 'email'],
  [/^(?:\+|00?\d|\(\d)[\d\s()./-]{6,20}$|^\d{3}[ .-]\d{3}[ .-]\d{4}$/, 'phone'],
  [/^(?:https?:|www\.)|^\d{1,3}(?:\.\d{1,3}){3}$/, 'address'],
];

/** Why a column could single people out, or null if it looks harmless. */
export function judgeIdentifying(name: string, variety: Variety): Identifying | null {
  const { sample, distinct, filled } = variety;
  if (filled === 0) return null;
  const shareOf = (test: (text: string) => boolean): number => sample.filter(test).length / sample.length;
  const varies = distinct / filled;
  if (PERSONAL_NAME.test(nameKey(name))) return 'name';
  if (holdsDates(name, variety) && (distinct > MOST_CLASSES || varies > 0.5 || means(name, 'birth'))) return 'date';

  const byContent = BY_CONTENT.find(
    ([pattern]) => shareOf((text) => !looksLikeDate(text) && pattern.test(text.slice(0, LONGEST_JUDGED))) > 0.2,
  );
  if (byContent) return byContent[1];
  if (means(name, 'age', 'gender') && shareOf((text) => text.length < 20) > 0.5) return null;
  const byName = BY_NAME.find(([pattern]) => pattern.test(nameKey(name)));
  if (byName && (varies > 0.5 || (distinct > 4 * MOST_CLASSES && byName[1] !== 'name') || distinct > 1000))
    return byName[1];

  const isList = shareOf((text) => text.includes('|')) > 0.2 || means(name, 'interests');
  const isWordy = shareOf((text) => text.split(/\s+/, 5).length > 4) > 0.3;
  if (isWordy && !isList && varies > 0.3) return 'text';
  if (varies > 0.8 && distinct > 2 && !(isList && distinct <= 1000)) return 'unique';
  const areTooMany = distinct > LIMITS.classes || (varies > 0.5 && distinct > 20 && !isList);
  return areTooMany && !holdsNumbers(variety) ? 'text' : null;
}
