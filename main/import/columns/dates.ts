import type { DateOrder } from '../../../shared/import/column-choices.ts';

const TIME = String.raw`(?:[T ,]+(\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))? ?([ap]m)? ?(?:Z|UTC|GMT|([+-]\d\d):?(\d\d)?)?)?`;
const YEAR_FIRST = new RegExp(String.raw`^(\d{4})(?:[-/]|\.(?=\d+\.))(\d\d?)(?:[-/.](\d\d?))?${TIME}$`, 'i');
const YEAR_LAST = new RegExp(String.raw`^(?:(\d\d?)[-/.] ?|(?=\d+[-/]\d{4}$))(\d\d?)[-/.] ?(\d{4}|\d\d)${TIME}$`, 'i');
const MONTH =
  'jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?';
const IN_WORDS = new RegExp(
  String.raw`^(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?(?:\d\d?[ -])?(?:${MONTH})[., -]+\d[\d ,:+-]+(?:[ap]m|utc|gmt)?$`,
  'i',
);

const DAY = 86_400_000;
/** Spreadsheets count days from here. */
const SERIAL_EPOCH = Date.UTC(1899, 11, 30);

type Parts = (string | undefined)[];

function toTime([year, month, day = '1']: Parts, [hour, minute, second, half, zoneHours, zoneMinutes]: Parts): number {
  const midnight = new Date(Date.UTC(Number(year), Number(month) - 1, Number(day)));
  if (midnight.getUTCMonth() !== Number(month) - 1) return NaN;
  const hours = half ? (Number(hour) % 12) + (half.toLowerCase() === 'pm' ? 12 : 0) : Number(hour ?? 0);
  const zone = 60 * Number(zoneHours ?? 0) + (zoneHours?.startsWith('-') ? -1 : 1) * Number(zoneMinutes ?? 0);
  return midnight.getTime() + 1000 * (60 * (60 * hours + Number(minute ?? 0) - zone) + Number(second ?? 0));
}

/** A year of two digits is the latest such year that is not in the future. */
function fullYear(digits: string, today: Date): string {
  if (digits.length > 2) return digits;
  return String(today.getUTCFullYear() - ((today.getUTCFullYear() - Number(digits)) % 100));
}

/** Milliseconds since 1970, or NaN. A time with no zone is taken as UTC, so that this machine's zone plays no part. */
export function parseDate(text: string, order: DateOrder, today: Date): number {
  const yearFirst = YEAR_FIRST.exec(text);
  if (yearFirst) return toTime(yearFirst.slice(1, 4), yearFirst.slice(4));
  const yearLast = YEAR_LAST.exec(text);
  if (yearLast) {
    const [, first, second, year, ...time] = yearLast;
    const monthAndDay = order === 'day-first' || first === undefined ? [second, first] : [first, second];
    return toTime([fullYear(year, today), ...monthAndDay], time);
  }
  const words = text.replace(/(?<=\d)(?:st|nd|rd|th)\b/i, '');
  if (!IN_WORDS.test(words)) return NaN;
  const withCentury = /\d{4}/.test(words) ? words : words.replace(/\d\d$/, (year) => fullYear(year, today));
  return Date.parse(/[+-]\d{4} /.test(words) ? words : `${withCentury} UTC`);
}

/** A whole number in a column of dates: 19840131, a spreadsheet's count of days, or seconds since 1970. */
export function dateOfNumber(value: number): number {
  if (value > 2100 && value < 80_000) return SERIAL_EPOCH + value * DAY;
  if (value >= 1e8) return 1000 * value;
  const parts = /^(\d{4})(\d\d)(\d\d)$/.exec(String(value));
  return parts ? toTime(parts.slice(1), []) : NaN;
}

const ANY_DAY = new Date(0);

export const looksLikeDate = (text: string): boolean =>
  !Number.isNaN(parseDate(text, 'day-first', ANY_DAY)) || !Number.isNaN(parseDate(text, 'month-first', ANY_DAY));

/** Whole years from a date to a day. */
export function ageOn(today: Date, time: number): number {
  if (Number.isNaN(time)) return NaN;
  const date = new Date(time);
  const years = today.getUTCFullYear() - date.getUTCFullYear();
  date.setUTCFullYear(today.getUTCFullYear());
  return date.getTime() >= today.getTime() + DAY ? years - 1 : years;
}
