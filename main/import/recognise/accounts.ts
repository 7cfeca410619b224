import { parsePhoneNumberFromString, type CountryCode } from 'libphonenumber-js/core';
import metadata from 'libphonenumber-js/metadata.min.json';
import type { Cell, Cells } from '../store/cells.ts';

const PHONE = /^[+(]{0,2}\d[\d\s()./-]{5,24}$/;
/** In quotes, as a spreadsheet's formula, or as the address of a profile. */
const WRAPPED = /^(?:'(.+)'|="(.+)"|(?:https?:\/\/)?(?:www\.)?(?:twitter|x|instagram)\.com\/([\w.]+)\/?)$/i;
/** Of a phone number, these last digits are the same at home and abroad. */
const TAIL_DIGITS = 8;

/** A phone number has at least this many digits, so a smaller number has one spelling. */
export const SMALLEST_PHONE = 1e6;

/** Address books pad numbers with marks of writing direction, and use several dashes. */
const plain = (text: string): string =>
  text
    .normalize('NFKC')
    .replaceAll(/\p{Cf}/gu, '')
    .replaceAll(/\p{Pd}/gu, '-')
    .trim();

export const isPhone = (text: string): boolean => PHONE.test(plain(text));

function phoneDigits(text: string, country: string | undefined): string {
  const digits = text.replace(/(?<=\d.*)\(0\)/, '').replaceAll(/\D/g, '');
  if (text.includes('+') || (!country && !digits.startsWith('00'))) return digits;
  const number = country
    ? parsePhoneNumberFromString(digits, country.toUpperCase() as CountryCode, metadata)
    : parsePhoneNumberFromString(`+${digits.slice(2)}`, metadata);
  return number?.isPossible() ? number.number.slice(1) : digits;
}

const isSmallLetter = (byte: number): boolean => byte >= 0x61 && byte <= 0x7a;
const isOfHandle = (byte: number): boolean => isSmallLetter(byte) || (byte >= 0x30 && byte <= 0x39) || byte === 0x5f;

/** A handle such as "ada_1" is its own account, and no list. Most ids are, and this makes no string of them. */
export const isPlainHandle = (cell: Cell, cells: Cells): boolean => cells.isMadeOf(cell, isSmallLetter, isOfHandle);

/** What all the spellings of one account share: no capitals, "@", display name or full stop, and of a phone number its digits. */
export function accountOf(written: string, country?: string): string {
  // Most ids are spared the slow patterns.
  if (/^[a-z][\w.@-]*\w$/i.test(written)) return written.toLowerCase();
  if (/^\+\d{7,15}$/.test(written)) return written.slice(1);
  let text = plain(written);
  const opening = text.indexOf('<');
  const [name, address] = [text.slice(0, Math.max(0, opening)), text.slice(opening + 1, -1)];
  // An address before the bracket is another person's, unless it is the same again.
  const isDisplayName = opening !== -1 && text.endsWith('>') && !name.replace(address, '').includes('@');
  if (isDisplayName && !address.includes('<')) text = address;
  text = text.replace(WRAPPED, '$1$2$3').replaceAll(/^(?:mailto:|tel:|@|')|\.$/gi, '');
  return PHONE.test(text) ? phoneDigits(text, country) : text.toLowerCase().replaceAll(/\s+/g, ' ');
}

/** Also equal for a national number and its international form. Good enough as evidence, but not to merge by. */
export function roughAccountOf(written: string): string {
  const account = accountOf(written);
  return /^\d{8,15}$/.test(account) ? `tel:${account.slice(-TAIL_DIGITS)}` : account;
}

/** The country in which two phone numbers are one, if one of them has that country's code. */
export function countryJoining(a: string, b: string): string | undefined {
  return [a, b].flatMap((text) => {
    const code = parsePhoneNumberFromString(`+${accountOf(text)}`, metadata)?.countryCallingCode;
    const country = code && metadata.country_calling_codes[code]?.[0];
    return country && accountOf(a, country) === accountOf(b, country) ? country : [];
  })[0];
}

export const isCountry = (country: string): boolean => country.toUpperCase() in metadata.countries;
