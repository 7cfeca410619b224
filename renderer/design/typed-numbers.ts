// Numbers as people type them, in any country. What is no number reads as NaN, and what could be two things throws.
import { InputError } from '../../shared/input-error.ts';

const DECIMAL = /^[-+]?(\d+[.,]?\d*|[.,]\d+)$/;
const IN_THOUSANDS = /^[1-9]\d{0,2}([,.'’\s])\d{3}(\1\d{3})*$/;

const tidy = (text: string): string => text.normalize('NFKC').replaceAll('−', '-').trim();

function refuse(text: string, one: string, other: string): never {
  throw new InputError(`“${text}” can be read in two ways. Type ${one}, or else ${other}.`);
}

/** In a whole number, a mark before three digits can only separate thousands. */
export function readWhole(typed: string): number {
  const text = tidy(typed);
  return /^\d+$/.test(text) || IN_THOUSANDS.test(text) ? Number(text.replaceAll(/\D/g, '')) : NaN;
}

export function readNumber(typed: string): number {
  const text = tidy(typed);
  if (!IN_THOUSANDS.test(text)) return DECIMAL.test(text) ? Number(text.replace(',', '.')) : NaN;
  if (/^\d+,\d+$/.test(text)) refuse(text, text.replace(',', ''), text.replace(',', '.'));
  return /^\d+\.\d+$/.test(text) ? Number(text) : readWhole(text);
}

/** A comma between two digits may part two numbers or lie within one. `within` tells if one number could look so. */
function readList(typed: string, read: (word: string) => number, within: (word: string) => boolean): number[] {
  const words = tidy(typed)
    .replaceAll(/\s+%/g, '%')
    .split(/(?:[\s;]|(?<!\d),|,(?!\d))+/)
    .filter(Boolean);
  return words.flatMap((word) => {
    if (!word.includes(',')) return read(word);
    if (word.startsWith('0,')) return read(word);
    if (within(word))
      refuse(word, word.replaceAll(',', IN_THOUSANDS.test(word) ? '' : '.'), word.replaceAll(',', ', '));
    const numbers = word.split(',').map(read);
    return numbers.every((value, index) => index === 0 || value > numbers[index - 1]) ? numbers : NaN;
  });
}

const hasOneComma = (word: string): boolean => word.split(',').length === 2;

export const readWholes = (text: string): number[] => readList(text, readWhole, (word) => IN_THOUSANDS.test(word));

export const readNumbers = (text: string): number[] =>
  readList(text, readNumber, (word) => hasOneComma(word) || IN_THOUSANDS.test(word));

/** Leaves out the error that scaling by 100 brings. */
export const exact = (value: number): number => Number(value.toPrecision(10));

function readPercent(word: string): number {
  const value = readNumber(word.replace(/%$/, ''));
  if (value > 0 && value <= 1 && !word.endsWith('%')) refuse(word, `${exact(value * 100)}%`, `${value}%`);
  return exact(value / 100);
}

/** As shares of 1. */
export const readPercents = (text: string): number[] => readList(text, readPercent, hasOneComma);
