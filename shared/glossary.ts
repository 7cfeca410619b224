import { percent } from './findings/numbers.ts';
import { NEAR_CERTAIN, SUREST_SHARE } from './settings.ts';

interface Entry {
  title: string;
  /** How the term is written in running text. */
  pattern: RegExp;
  meaning: string;
}

export const GLOSSARY = {
  accuracy: {
    title: 'Accuracy',
    pattern: /\baccuracy\b/i,
    meaning:
      'The share of people guessed correctly. With one large group it is high even for a blind guess, so it always stands beside that guess.',
  },
  assortativity: {
    title: 'Assortativity',
    pattern: /\bassortativity\b/i,
    meaning:
      'How strongly links stay within a group: 1 if all of them do, 0 for random mixing, and negative if people tend to link to other groups.',
  },
  auc: {
    title: 'AUC',
    pattern: /\bAUC\b/,
    meaning:
      'Take one person from a group and one from outside it. AUC is how often a score tells which is which: 0.5 is a coin toss and 1 is always.',
  },
  baseRate: {
    title: 'Base rate',
    pattern: /\bbase rates?\b/i,
    meaning: 'A group’s share of the people scored. Flagging people blindly would be right this often.',
  },
  control: {
    title: 'Control',
    pattern: /\bcontrol\b/i,
    meaning:
      'The same test after profiles are shuffled among people, so that friends say nothing. A leak must beat the control’s bound, the most that luck gives once everything tried is allowed for.',
  },
  coverage: {
    title: 'Coverage',
    pattern: /\bcoverage\b/i,
    meaning: 'The share of people who have at least one friend that the operator can learn from.',
  },
  disclosure: {
    title: 'Disclosure',
    pattern: /\bdisclosure\b/i,
    meaning: 'The share of members who show the attribute on their profile. The papers call it R or d.',
  },
  distance: {
    title: 'Distance',
    pattern: /\bdistances? \d/i,
    meaning: 'Friends are at distance 1, their friends at distance 2, and so on, by the shortest path.',
  },
  forest: {
    title: 'The forest',
    pattern: /\bthe forest\b/i,
    meaning: 'The papers’ method, a Random Forest. It counts a person’s friends by group and makes one guess.',
  },
  interval: {
    title: '95% interval',
    pattern: /95% intervals?/,
    meaning:
      'The range in which the figure would probably lie, given the luck of the random draws. It does not cover flaws in the data.',
  },
  kappa: {
    title: 'Kappa',
    pattern: /\bkappa\b/i,
    meaning:
      'How much better than chance the guesses are: 0 is chance and 1 is every guess right. Always guessing the largest group earns nothing.',
  },
  labelled: {
    title: 'Labelled people',
    pattern: /\blabelled (?:people|friends|neighbours)\b/i,
    meaning: 'People whose value of the attribute is in the data. Only they are scored; nobody else is ever guessed.',
  },
  leakFactor: {
    title: 'Privacy leak factor',
    pattern: /\b(?:privacy )?leak factors?\b/i,
    meaning:
      'How fast kappa rises as more members share or join: the slope of a straight line through the results. It measures growth, not exposure.',
  },
  modern: {
    title: 'The modern method',
    pattern: /\bmodern method\b/i,
    meaning:
      'What an operator would use today. It learns from who the friends are, and ranks people by how likely they are to be in a group.',
  },
  nearCertain: {
    title: 'Near-certain',
    pattern: /\bnear-certain\b/i,
    meaning: `A flag above the point at which ${percent(NEAR_CERTAIN)} of flags were right in training. How often such flags really are right is then measured on the hidden people.`,
  },
  pValue: {
    title: 'p-value',
    pattern: /\bp-values?\b/i,
    meaning:
      'How often luck alone would give so strong a trend. Here it covers only the noise of the simulation, so it never makes a verdict.',
  },
  precision: {
    title: 'Precision',
    pattern: /\bprecision\b/i,
    meaning:
      'Of the people flagged as belonging to a group, the share who really do. It means little without recall and the base rate.',
  },
  recall: {
    title: 'Recall',
    pattern: /\brecall\b/i,
    meaning: 'Of the people in a group, the share who are picked out.',
  },
  roc: {
    title: 'ROC curve',
    pattern: /\bROC curves?\b/,
    meaning:
      'For every threshold, the share of one side picked out against the share of the other wrongly flagged. The diagonal is chance, and the area below the curve is AUC.',
  },
  shadowProfile: {
    title: 'Shadow profile',
    pattern: /\bshadow profiles?\b/i,
    meaning:
      'What an operator can work out about someone from what other people share. It is partial for a member who withheld something, and full for someone who never joined.',
  },
  sharing: {
    title: 'Sharing',
    pattern: /\bsharing rates?\b/i,
    meaning: 'The share of members who give the operator their contact lists. The papers call it rho (ρ).',
  },
  size: {
    title: 'Network size',
    pattern: /\bnetwork size\b/i,
    meaning: 'The share of all the people who have joined so far. The papers call it a or t.',
  },
  surest: {
    title: 'Surest flags',
    pattern: /\b(?:surest flags|most surely)\b/i,
    meaning: `The people whom the modern method ranks highest for a group: ${percent(SUREST_SHARE)} of the group’s size, or the smallest group that may be reported. They show how sure an operator can be of some people, not how many it finds.`,
  },
  tau: {
    title: 'Kendall’s tau',
    pattern: /\b(?:Kendall’s )?tau\b/,
    meaning:
      'How consistently two quantities rise together, from −1 to 1. A partial tau first takes out the effect of a third.',
  },
} satisfies Record<string, Entry>;

export type TermName = keyof typeof GLOSSARY;

const ANY_TERM = new RegExp(
  `(\\(?)(${Object.values(GLOSSARY)
    .map(({ pattern }) => pattern.source)
    .join('|')})((?:’s)?[.,;:)]*)`,
  'gi',
);

interface Piece {
  text: string;
  /** With the punctuation on either side, which must stay on the term's line. */
  use?: { term: TermName; before: string; after: string };
}

/** Splits a text around the first use of each term. */
export function findTerms(text: string): Piece[] {
  const unused = new Set(Object.keys(GLOSSARY) as TermName[]);
  const pieces: Piece[] = [];
  let at = 0;
  for (const match of text.matchAll(ANY_TERM)) {
    const [whole, before, words, after] = match;
    const term = [...unused].find((name) => GLOSSARY[name].pattern.test(words));
    if (!term) continue;
    unused.delete(term);
    pieces.push({ text: text.slice(at, match.index) }, { text: words, use: { term, before, after } });
    at = match.index + whole.length;
  }
  return [...pieces, { text: text.slice(at) }];
}
