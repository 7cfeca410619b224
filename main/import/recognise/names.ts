import type { Recipe } from '../../../shared/import/recipe.ts';

import { nameKey } from '../../../shared/names.ts';

export { nameKey, sameName } from '../../../shared/names.ts';

const PERSON =
  '(?:node|vertex|user|person|member|account|profile|actor|customer|student|employee|participant|respondent|pupil)';
const ID = '(?:id|uid|key|name|nodeid|userid|username|screenname|handle|email)';
const whole = (pattern: string): RegExp => new RegExp(`^(?:${pattern})$`);

const VOCABULARY = {
  id: whole(`:?id|uid|uuid|guid|identifier|${PERSON}(?:id|key|no|number)?`),
  source: whole(
    `(?:source|src|from|sender|ego|:?start(?=id|node)|uploader|uploadedby|follower|quelle|von|origen):?${PERSON}?${ID}?|` +
      `(?:${PERSON}|id|uid|name|friend)${ID}?(?:1|a|from)${ID}?`,
  ),
  target: whole(
    `(?:target|tgt|dst|dest|destination|to|receiver|recipient|alter|:?end(?=id|node)|ziel|nach|destino):?${PERSON}?${ID}?|` +
      `(?:${PERSON}|id|uid|name|friend)${ID}?(?:2|b|to)${ID}?`,
  ),
  /** The far end of a link whose near end is named like an id. */
  friend: whole(
    `(?:friend|contact|neighbou?r|follow(?:s|ee|ed|ing)|connection)${ID}?|contact(?:phone|email|number)?(?:hash)?`,
  ),
  /** One of several columns of friends, or a column of lists of them. */
  friends:
    /friend|freund|amig[oa]|^amie?s?\d*$|nominat|buddy|^(?:alter|contact|follow(?:s|ing)|neighbou?r|connection)s?\d*$|^target\d+$/,
  /** Holds a person, though its numbers could be anything. */
  relation:
    /(?:ed|en)by(?:id)?$|^(?:spouse|partner|manager|supervisor|boss|mentor|referrer|inviter|parent|mother|father)(?:id)?$/,
  group: whole(
    '(?:group|event|club|team|organi[sz]ation|org|company|board|committee|course|class|meeting|project|channel|affiliation|gruppe|verein|grupo|groupe)s?(?:id|name|no|number)?',
  ),
  /** Numbers that may equal people's ids by chance. */
  measure: whole('time(?:stamp)?|t|date|day|month|year|week|wave|round|duration|score|rating|rank|sign|layer|type'),
  /** Yes or no for whether two people are linked. */
  tie: whole('w|tie|link(?:ed)?|edge|connected|adjacent|(?:is|are)?friends?|friendship|knows|nominated'),
  direction: whole('(?:edge)?type|direction|directed|mutual|reciprocal|reciprocated'),
  /** Further recipients of a message. */
  copy: whole('b?cc'),
  follow: /^follow/,
  uploader: /^upload/,
  contactKey: /phone|mobile|e?mail|hash|msisdn/,
  handle: whole('name|label|fullname|username|screenname|handle|login'),
  weight: whole('(?:edge)?weight|strength|count|value|freq(?:uency)?'),
  joined: whole(
    '(?:date)?(?:join|joined|joining|signup|signedup|registered|registration|(?:account|user)?created)(?:at|on|date|time|order|rank|year)?|membersince',
  ),
  birth: whole('birth(?:date|day)?|dateofbirth|dob|born|geburtsdatum|fechadenacimiento|datedenaissance'),
  age: whole('age|ageyears|edad|idade|âge'),
  gender: whole('gender|sex|geschlecht|sexo|género|genero|sexe'),
  interests: whole('interests?|interestedin|lookingfor|seeking|attractedto|intereses'),
  relationship: whole('relationship(?:status)?|maritalstatus'),
};

export type Meaning = keyof typeof VOCABULARY;

export const means = (name: string, ...meanings: Meaning[]): boolean =>
  meanings.some((meaning) => VOCABULARY[meaning].test(nameKey(name)));

/** The meanings that take a whole name, so that a cell of data will hardly have one by chance. */
export const isHeaderWord = (name: string): boolean =>
  means(name, 'id', 'source', 'target', 'friend', 'handle', 'weight', 'joined', 'birth', 'age', 'gender', 'interests');

const isThirdFriend = (name: string): boolean => /^friend(?:id|name)?[3c]/.test(nameKey(name));

interface NamedEnds<Named> {
  ends: [Named, Named];
  /** False for a pair such as "id, contact", which may as well be people with a way to reach them. */
  certain: boolean;
}

/** The columns that are named like the two ends of a link. */
export function namedEnds<Named extends { name: string }>(columns: readonly Named[]): NamedEnds<Named> | null {
  const first = (...meanings: Meaning[]): Named | undefined => columns.find(({ name }) => means(name, ...meanings));
  const [source, target, friend] = [first('source'), first('target'), first('friend')];
  // "id, friend1, friend2" may as well be a person and their friends.
  if (source && target) {
    const hasOwner = first('id', 'handle') || columns.some(({ name }) => isThirdFriend(name));
    return { ends: [source, target], certain: !(hasOwner && means(source.name, 'friends')) };
  }
  const far = friend ?? first('contactKey');
  if (source && far && means(source.name, 'follow', 'uploader')) return { ends: [source, far], certain: true };
  const near = first('id', 'source');
  return near && friend ? { ends: [near, friend], certain: false } : null;
}

/** The columns of the people that the user has named. */
export const chosenTraits = ({ attribute, joinOrder, keep = [], orientation }: Recipe): string[] =>
  [attribute, joinOrder, ...keep, orientation?.gender, orientation?.interests].filter(
    (name) => typeof name === 'string',
  );

/** "Ada Marsh" and "Bram Okoro" have one shape, and "name" has another. */
export const shapeOf = (text: string): string =>
  text
    .slice(0, 200)
    .replaceAll(/\p{Lu}+/gu, 'A')
    .replaceAll(/[\p{Ll}\p{Lo}]+/gu, 'a')
    .replaceAll(/\d+/g, '0');
