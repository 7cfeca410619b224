import { LARGEST_NUMBER } from '../store/cells.ts';
import type { GraphRecord, Records } from './graph-tables.ts';

/** Binary data up to this length may be a key, such as a UUID or a hash. Anything longer is a picture or the like. */
const KEY_BYTES = 64;

export const withoutMidnight = (time: string): string => time.replace(/T00:00:00(?:\.0+)?Z?$/, '');

/** A typed value as the text that CSV would have for it. */
export function textOf(value: unknown): string {
  if (typeof value === 'string') return value;
  if (value === null || value === undefined || Number.isNaN(value)) return '';
  if (value instanceof Date) return withoutMidnight(value.toJSON() ?? '');
  if (value instanceof Uint8Array) return value.length > KEY_BYTES ? '' : Buffer.from(value).toString('hex');
  // With its exponent, an id whose last digits a fraction could not hold is refused as ruined.
  if (typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER) return value.toExponential(5);
  return String(value);
}

export function putValue(records: Records, record: GraphRecord, position: number, value: unknown): void {
  const number = typeof value === 'bigint' || typeof value === 'number' ? Number(value) : -1;
  if (number >= 0 && number <= LARGEST_NUMBER && Number.isInteger(number)) records.put(record, position, number | 0);
  else records.set(record, position, textOf(value));
}
