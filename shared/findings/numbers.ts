import type { Interval } from '../results/scores.ts';

// One fixed locale, so that a finding reads the same on every machine.
const LOCALE = 'en-GB';
const WHOLE = new Intl.NumberFormat(LOCALE, { maximumFractionDigits: 0 });
const LIST = new Intl.ListFormat(LOCALE);

const withMinus = (text: string): string => text.replace(/^-(?=.*[1-9])/, '−').replace(/^-/, '');

export const count = (value: number): string => WHOLE.format(value);

export const plural = (value: number, one: string, many = `${one}s`): string =>
  `${count(value)} ${Math.round(value) === 1 ? one : many}`;

/** By default two places, and a third where two would leave a single digit. */
export function decimal(value: number, places?: number): string {
  if (places !== undefined) return withMinus(value.toFixed(places));
  return withMinus(Math.abs(value) < 0.0995 ? value.toFixed(3).replace(/0$/, '') : value.toFixed(2));
}

export const auc = (value: number): string => decimal(value, 3);

/** Whole percents, with one place where rounding would claim none or all. */
export function percent(share: number): string {
  if (share > 0 && share < 0.0005) return '<0.1%';
  if (share < 1 && share >= 0.9995) return '>99.9%';
  const places = Math.abs(share) < 0.0995 || (share > 0.99 && share < 1) ? 1 : 0;
  return `${withMinus(String(Number((share * 100).toFixed(places))))}%`;
}

/** The number in "48 of every 100". It never rounds some to none, or most to all. */
export function per100(share: number): string {
  if (share > 0 && share < 0.005) return 'fewer than 1';
  if (share < 1 && share >= 0.995) return 'more than 99';
  return count(share * 100);
}

export const pValue = (p: number): string => (p < 0.001 ? '<0.001' : decimal(p));

export const span = ([low, high]: Interval, write: (value: number) => string = decimal): string =>
  `${write(low)} to ${write(high)}`;

export const withInterval = (
  value: number,
  interval: Interval | null,
  write: (value: number) => string = decimal,
): string => (interval ? `${write(value)} (95% interval ${span(interval, write)})` : write(value));

export const list = (items: string[]): string => LIST.format(items);
