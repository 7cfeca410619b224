import type { DecimalMark } from '../../../shared/import/column-choices.ts';
import { classKey } from './spelling.ts';

const GRAMMARS: Record<DecimalMark, RegExp> = {
  '.': /^[-+]?(?:\d+|[1-9]\d{0,2}(?:[, '’]\d{3})+|(?=\.\d))(?:\.\d*)?(?:e[-+]?\d+)?$/i,
  ',': /^[-+]?(?:\d+|[1-9]\d{0,2}(?:[. '’]\d{3})+|(?=,\d))(?:,\d*)?(?:e[-+]?\d+)?$/i,
};

/** NaN unless the text is a number written with that mark, with or without marks between thousands. */
export function parseNumber(text: string, mark: DecimalMark): number {
  const plain = text.normalize('NFKC').replace('−', '-').trim();
  if (!GRAMMARS[mark].test(plain)) return NaN;
  const value = Number(plain.replaceAll(mark === '.' ? /[, '’]/g : /[. '’]/g, '').replace(',', '.'));
  // Numbers are stored in 32 bits.
  return Number.isFinite(Math.fround(value)) ? value : NaN;
}

export const looksLikeNumber = (text: string): boolean =>
  !Number.isNaN(parseNumber(text, '.')) || !Number.isNaN(parseNumber(text, ','));

/** The numbers that a value such as "65+" may stand for, both ends included. */
export interface Span {
  from: number;
  to: number;
}

const YEARS = /(?<=[\d+]) ?(?:years?(?: old)?|yrs?|y\/?o|jahren?|años|anos|ans|anni|jaar)(?= |$)/;
const OR_MORE = '(?:and|or|und|oder|y|o|et|ou|e|en|of) (?:over|older|above|more|up|älter|mehr|más|plus|più|mais|ouder)';
const OR_LESS = '(?:and|or|und|oder|y|o|et|ou|e|en|of) (?:under|younger|below|less|jünger|menos|moins|meno|jonger)';
const SPANS: [RegExp, (first: number, second: number) => Span][] = [
  [/^(\d+)$/, (only) => ({ from: only, to: only })],
  [/^(\d+) ?(?:[-–—]|to|bis|a|à|tot) ?(\d+)$/, (from, to) => ({ from, to })],
  [new RegExp(`^(\\d+) ?(?:\\+|plus|${OR_MORE})$`), (from) => ({ from, to: Infinity })],
  [new RegExp(`^(\\d+) ?${OR_LESS}$`), (to) => ({ from: -Infinity, to })],
  [/^(?:>=|≥|ab) ?(\d+)$/, (from) => ({ from, to: Infinity })],
  [/^(?:<=|≤|up to|bis) ?(\d+)$/, (to) => ({ from: -Infinity, to })],
  [/^(?:>|over|above|older than|more than|über|más de|plus de) ?(\d+)$/, (n) => ({ from: n + 1, to: Infinity })],
  [
    /^(?:<|under|below|younger than|less than|unter|menos de|moins de) ?(\d+)$/,
    (n) => ({ from: -Infinity, to: n - 1 }),
  ],
];

/** Reads "65+", "under 18", "18-24" and "25 years". */
export function parseSpan(text: string): Span | null {
  const plain = classKey(text).replace(YEARS, '');
  for (const [pattern, spanOf] of SPANS) {
    const found = pattern.exec(plain);
    const span = found && spanOf(Number(found[1]), Number(found[2]));
    if (span) return span.from <= span.to && Number.isFinite(standIn(span)) ? span : null;
  }
  return null;
}

/** The middle of a span, or its one end. */
export const standIn = ({ from, to }: Span): number =>
  to === Infinity ? from : from === -Infinity ? to : (from + to) / 2;
