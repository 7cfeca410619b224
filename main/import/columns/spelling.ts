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

/** "(not set)", "Not_Set" and "not-set" are one marker. */
const markerKey = (text: string): string =>
  classKey(text)
    .replace(/^[([](.+)[)\]]$/, '$1')
    .replaceAll(/(?<=\p{L})[_-](?=\p{L})/gu, ' ')
    .replaceAll('’', "'");

export function missingTest(recipe: Recipe): (text: string) => boolean {
  const keys = new Set(['', ...(recipe.missing ?? DEFAULT_MISSING).map(markerKey)]);
  return (text) => {
    const key = markerKey(text);
    return keys.has(key) || SPREADSHEET_ERROR.test(key);
  };
}

/** Tests whether a text is among the values, in any spelling. */
export function among(values: string[] = []): (text: string) => boolean {
  const keys = new Set(values.map(classKey));
  return (text) => keys.size > 0 && keys.has(classKey(text));
}
