import type { NamedAttribute } from '../naming.ts';
import type { Judgement } from '../results/scores.ts';
import { percent } from './numbers.ts';

const STUDIED = { orientation: 'sexual orientation', relationship: 'relationship status' };

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** Users' text on one line, so that it cannot pose as a line of ours or steer a terminal. */
export const oneLine = (text: string): string =>
  text.replaceAll(/[\p{Cc}\u202a-\u202e\u2066-\u2069\ufffe\uffff]+/gu, ' ');

export const quoted = (text: string): string => `“${oneLine(text)}”`;

export const attributeWords = ({ naming, studied, name }: NamedAttribute): string =>
  oneLine(naming?.attribute ?? '') || (studied ? STUDIED[studied] : quoted(name));

/** The user's words for a class's people, or else ours. Null if there is only its value in the data. */
export function classWords({ naming, classes }: NamedAttribute, name: string): string | null {
  const own = naming?.classes.find((group) => group.name === name)?.words;
  const words = own || classes.find((group) => group.name === name && group.words !== name)?.words;
  return words ? oneLine(words) : null;
}

/** The people of a class, as a sentence names them. */
export const peopleWords = (attribute: NamedAttribute, name: string): string =>
  classWords(attribute, name) ??
  (name === attribute.pooled ? 'people in the pooled small groups' : `people in the group ${quoted(name)}`);

export const shareOfMembers = (share: number): string => `${share === 0.5 ? 'half' : percent(share)} of the members`;

/** The setting at which people who never joined are judged. */
export const growthWords = ({ size, sharing }: { size: number; sharing: number }): string =>
  `${percent(size)} of the people have joined and ${percent(sharing)} of these members share their contacts`;

export function verdictWords({ verdict, strength, reason }: Pick<Judgement, 'verdict'> & Partial<Judgement>): string {
  if (verdict === 'leak') return strength ? `${capitalised(strength)} leak` : 'Leak';
  if (verdict === 'none') return 'No leak found';
  if (reason === 'pending') return 'Not finished';
  if (reason === 'control-off') return 'No control';
  return reason ? 'Too little data' : 'Unclear';
}
