import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { findTerms } from '../../shared/glossary.ts';

test('each term is marked once, with the punctuation that belongs to it', () => {
  const uses = findTerms('Kappa is 0.4 (95% interval 0.3 to 0.5); kappa beats the control.').filter(({ use }) => use);
  expect(uses).toEqual([
    { text: 'Kappa', use: { term: 'kappa', before: '', after: '' } },
    { text: '95% interval', use: { term: 'interval', before: '(', after: '' } },
    { text: 'control', use: { term: 'control', before: '', after: '.' } },
  ]);
});

test('marking terms never changes the text', async () => {
  const word = fc.constantFrom('kappa', 'AUC', 'auc', 'base rate', 'control’s', '(', ')', '.', ' ', 'recalled', '“');
  await fc.assert(
    fc.property(fc.array(word), (words) => {
      const pieces = findTerms(words.join(''));
      expect(pieces.map(({ text, use }) => `${use?.before ?? ''}${text}${use?.after ?? ''}`).join('')).toBe(
        words.join(''),
      );
    }),
    { seed: 1 },
  );
});
