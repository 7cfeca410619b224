import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  readNumber,
  readNumbers,
  readPercents,
  readWhole,
  readWholes,
} from '../../../renderer/design/typed-numbers.ts';

test.each([
  [readWhole, '1.000', 1000],
  [readWhole, ' 1,000 ', 1000],
  [readWhole, '１２', 12],
  [readNumber, '12,5', 12.5],
  [readNumber, '0,125', 0.125],
  [readNumber, '−1.5', -1.5],
  [readNumber, '1,000,000', 1_000_000],
  [readWholes, '1, 500', [1, 500]],
  [readWholes, '1,5,20', [1, 5, 20]],
  [readWholes, '5; 1.500', [5, 1500]],
  [readWholes, '', []],
  [readNumbers, '18,30,50', [18, 30, 50]],
  [readPercents, '10%,50 % 90', [0.1, 0.5, 0.9]],
  [readPercents, '10,50,90', [0.1, 0.5, 0.9]],
  [readPercents, '0,5%; 12.5%, 1%', [0.005, 0.125, 0.01]],
])('case %#: %o reads "%s"', (read, text, value) => expect(read(text)).toEqual(value));

test.each([
  [readPercents, '12,5%', 'Type 12.5%, or else 12, 5%.'],
  [readPercents, '1', 'Type 100%, or else 1%.'],
  [readPercents, '0,5', 'Type 50%, or else 0.5%.'],
  [readWholes, '1,500', 'Type 1500, or else 1, 500.'],
  [readNumber, '1,500', 'Type 1500, or else 1.500.'],
  [readNumbers, '18,5', 'Type 18.5, or else 18, 5.'],
])('case %#: %o gives both readings of "%s"', (read, text, advice) => expect(() => read(text)).toThrow(advice));

test('what is no number is not taken for one', () => {
  for (const text of ['', '1.5', '1,00', '0x10', '1e3', '10 trees', '0.100', '1,000.000'])
    expect(readWhole(text)).toBeNaN();
  expect(readPercents('12,5,50')).toEqual([NaN]);
});

test('a whole number reads the same as any country writes it', async () => {
  const locales = fc.constantFrom('en-GB', 'de-DE', 'de-CH', 'fr-FR', 'sv-SE');
  await fc.assert(
    fc.property(fc.nat(), locales, (value, locale) => readWhole(value.toLocaleString(locale)) === value),
    { seed: 1 },
  );
});
