import { stripVTControlCharacters } from 'node:util';
import { DEFAULT_MISSING } from '../../../shared/import/column-choices.ts';
import type { Recipe } from '../../../shared/import/recipe.ts';

/** As a class is shown: on one line, without what cannot be seen. */
export const tidy = (text: string): string =>
  stripVTControlCharacters(text)
    .normalize('NFC')
    .replaceAll(/[\s\p{Cc}\u200b]+/gu, ' ')
    .trim();

/** Spellings with one key are one class. */
export const classKey = (text: string): string =>
  tidy(text)
    .normalize('NFKC')
    .toLowerCase()
    .replace(/(?<=\p{L})\.$/u, '');

const SPREADSHEET_ERROR = /^#(?:div\/0!|ref!|value!|name\?|num!|null!)$/;

export function missingTest(recipe: Recipe): (text: string) => boolean {
  const keys = new Set(['', ...(recipe.missing ?? DEFAULT_MISSING).map(classKey)]);
  return (text) => {
    const key = classKey(text);
    return keys.has(key) || SPREADSHEET_ERROR.test(key);
  };
}
