import type { DecimalMark } from '../../../shared/import/column-choices.ts';

const GRAMMARS: Record<DecimalMark, RegExp> = {
  '.': /^[-+]?(?:\d+|[1-9]\d{0,2}(?:[, '’]\d{3})+|(?=\.\d))(?:\.\d*)?(?:e[-+]?\d+)?$/i,
  ',': /^[-+]?(?:\d+|[1-9]\d{0,2}(?:[. '’]\d{3})+|(?=,\d))(?:,\d*)?(?:e[-+]?\d+)?$/i,
};

/** NaN unless the text is a number written with that mark, with or without marks between thousands. */
export function parseNumber(text: string, mark: DecimalMark): number {
  const plain = text.normalize('NFKC').replace('−', '-').trim();
  if (!GRAMMARS[mark].test(plain)) return NaN;
  const value = Number(plain.replaceAll(mark === '.' ? /[, '’]/g : /[. '’]/g, '').replace(',', '.'));
  return Number.isFinite(value) ? value : NaN;
}

export const looksLikeNumber = (text: string): boolean =>
  !Number.isNaN(parseNumber(text, '.')) || !Number.isNaN(parseNumber(text, ','));
