import { METHOD_DESCRIPTORS } from '../methods.ts';
import type { NamedAttribute } from '../naming.ts';
import type { RunResult } from '../results/run.ts';
import type { Exposed } from '../results/safeguards.ts';
import type { Judgement } from '../results/scores.ts';
import { HEADLINE, type Method } from '../settings.ts';
import { percent } from './numbers.ts';

const STUDIED = { orientation: 'sexual orientation', relationship: 'relationship status' };

export const WHO: Record<Exposed, string> = { partial: 'members who keep it private', full: 'people who never joined' };
/** The same people, in short. */
export const EXPOSED_WORDS: Record<Exposed, string> = { partial: 'private members', full: 'non-members' };

export const methodWords = (method: Method): string => METHOD_DESCRIPTORS[method].inASentence;

export const methodLabel = (method: Method): string => capitalised(methodWords(method).replace('the ', ''));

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
  `${percent(size)} have joined and ${percent(sharing)} of them share their contacts`;

export const disclosureWords = (disclosure: number): string => `${shareOfMembers(disclosure)} show it`;

/** The setting at which a verdict is taken. */
export const conditionWords = ({ partial, full }: RunResult, who: Exposed): string =>
  who === 'partial'
    ? disclosureWords((partial?.headline ?? HEADLINE).disclosure)
    : growthWords(full?.headline ?? HEADLINE);

export const lacksData = (reason: Judgement['reason'] | undefined): boolean =>
  reason === 'too-few-people' || reason === 'wide-control';

export function verdictWords({ verdict, strength, reason }: Pick<Judgement, 'verdict'> & Partial<Judgement>): string {
  if (verdict === 'leak') return strength ? `${capitalised(strength)} leak` : 'Leak';
  if (verdict === 'none') return 'No leak found';
  if (reason === 'pending') return 'Not finished';
  if (reason === 'control-off') return 'No control';
  return lacksData(reason) ? 'Too little data' : 'Unclear';
}
