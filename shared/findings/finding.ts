import type { Judgement } from '../results/scores.ts';

export type Topic = 'partial' | 'full' | 'growth' | 'mixing' | 'safeguards' | 'ranking' | 'contacts';

export const TOPICS: Record<Topic, string> = {
  partial: 'Members who keep it private',
  full: 'People who never joined',
  growth: 'Does it get worse as the network grows?',
  mixing: 'Who is linked to whom',
  safeguards: 'What would help',
  ranking: 'Which attribute leaks most',
  contacts: 'Observed in the uploaded contacts',
};

/** One quotable statement, with all that must travel with it. */
export interface Finding {
  topic: Topic;
  /** Counts read from the data are never mixed with those of a simulation. */
  basis: 'simulated' | 'observed';
  judgement: Judgement | null;
  headline: string;
  paragraphs: string[];
  uncertainty: string | null;
  control: string | null;
  /** Besides those that hold for the whole run. */
  caveats: string[];
}

/** Joins the sentences that apply. */
export const paragraph = (...sentences: (string | null | undefined | false)[]): string =>
  sentences.filter(Boolean).join(' ');

export const present = (...items: (string | null | undefined | false)[]): string[] =>
  items.filter((item): item is string => Boolean(item));
