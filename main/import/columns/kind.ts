import type { ColumnChoice, ColumnKind } from '../../../shared/import/column-choices.ts';
import { MOST_CLASSES } from '../../../shared/settings.ts';
import { means, nameKey, type Meaning } from '../recognise/names.ts';
import { dateOfNumber, looksLikeDate } from './dates.ts';
import { looksLikeNumber } from './numbers.ts';
import { classKey } from './spelling.ts';
import type { Variety } from './variety.ts';

/** A few words among numbers or dates are slips of the pen. */
const mostly = (sample: string[], test: (text: string) => boolean): boolean =>
  sample.length > 0 && sample.filter(test).length >= 0.75 * sample.length;

/** The user's name for a column says as much about it as the file's. */
export const isCalled = ({ name, storeAs = name }: ColumnChoice, ...meanings: Meaning[]): boolean =>
  means(name, ...meanings) || means(storeAs, ...meanings);

/** "Age (years)" and "respondent_age", but neither "age group" nor "account age", where 0 is a value. */
const AGE =
  /^(?:respondent|participant|user|member|current|your)?(?:age|alter|edad|idade|âge|età|leeftijd)[([]?(?:[ie]n)?(?:years?|yrs?|y|jahren?|años|anos|ans|années|anni|jaar|jaren|\d{4}|at(?:survey|interview|signup))?[)\]]?$/;

export const isAge = ({ name, storeAs = name }: ColumnChoice): boolean =>
  AGE.test(nameKey(name)) || AGE.test(nameKey(storeAs));

export const isCode = (text: string): boolean => /^-?\d+$/.test(text);

export const holdsDates = (name: string, { sample }: Variety): boolean =>
  mostly(sample, (text) => looksLikeDate(text) || (means(name, 'birth') && !Number.isNaN(dateOfNumber(Number(text)))));

export const holdsNumbers = ({ sample }: Variety): boolean => mostly(sample, looksLikeNumber);

/** As GEXF, JSON and Python write a list. */
const BRACKETED = /^\[(.*)\]$/s;

export function splitCell(text: string, separator: string): string[] {
  const inside = BRACKETED.exec(text)?.[1];
  if (inside === undefined) return text.split(separator);
  return inside.split(separator).map((part) => part.trim().replace(/^(["'])(.*)\1$/s, '$2'));
}

function sharesParts(sample: string[], separator: string): boolean {
  const parts = sample.flatMap((text) => text.split(separator).map(classKey));
  return new Set(parts).size < parts.length;
}

/** A comma makes a list only of interests ("Paris, France" is none), and a semicolon only if its parts come again. */
export function findSeparator(choice: ColumnChoice, { sample }: Variety): string | undefined {
  if (mostly(sample, (text) => BRACKETED.test(text))) return ',';
  const countWith = (separator: string): number => sample.filter((text) => text.includes(separator)).length;
  if (isCalled(choice, 'interests')) return ['|', ';', ','].find((separator) => countWith(separator) > 0);
  if (countWith('|') > 0.2 * sample.length) return '|';
  return countWith(';') > 0.2 * sample.length && sharesParts(sample, ';') ? ';' : undefined;
}

export function recogniseKind(choice: ColumnChoice, variety: Variety, isAttribute: boolean): ColumnKind {
  const { name, kind, bands, separator, rename, mostClasses } = choice;
  if (kind) return kind;
  if (separator) return 'multi-valued';
  const isDate = holdsDates(name, variety);
  if (bands) return isDate ? 'date' : 'numeric';
  if (isDate && isCalled(choice, 'birth')) return 'date';
  if (isAttribute) return 'categorical';
  if (findSeparator(choice, variety)) return 'multi-valued';
  if (rename || mostClasses) return 'categorical';
  if (isDate) return 'date';
  if (!holdsNumbers(variety)) return 'categorical';
  const areFew = variety.distinct <= Math.min(MOST_CLASSES, Math.max(10, variety.filled / 2));
  const areCodes = areFew && mostly(variety.sample, isCode);
  return areCodes && !isAge(choice) && !isCalled(choice, 'birth', 'joined') ? 'categorical' : 'numeric';
}
