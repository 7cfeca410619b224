import {
  WORD_MEANINGS,
  type OrientationChoice,
  type WordColumn,
  type WordMeaning,
} from '../../../shared/import/column-choices.ts';
import type { Recipe } from '../../../shared/import/recipe.ts';
import type { Found } from './prepare-column.ts';
import { among, classKey } from './spelling.ts';

const wordsOf = (list: string): Set<string> => new Set(list.split(' '));

const FEMALE = wordsOf(
  'f w female females woman women girl girls gal gals lady ladies mujer mujeres femenino femme femmes féminin frau frauen weiblich donna donne femmina mulher mulheres feminino vrouw vrouwen',
);
const MALE = wordsOf(
  'm h male males man men boy boys guy guys hombre hombres masculino varón homme hommes masculin mann männer männern männlich uomo uomini maschio homem homens mannen',
);
const NEITHER =
  /^(?:non[- ]?binary|nb|enby|agender|gender[- ]?(?:queer|fluid)|intersex|neither|other|x|diverse?|sonstiges?|nicht[- ]?binär|otro|no binario|autre|non[- ]binaire|altro|outro|anders|unspecified)$/;

/** Interests that are read as a whole, once the words around them are gone. */
const PHRASES: [RegExp, WordMeaning][] = [
  [
    /^(?:everyone|everybody|anyone|bi|bisexual|pansexual|(?:all|any|either) (?:genders?|sex|sexes)|les deux|entrambi)$/,
    'both',
  ],
  [/^(?:(?:same|own) (?:sex|gender)|gay|lesbian|homosexual|mismo sexo|même sexe|gleiches geschlecht)$/, 'same-gender'],
  [
    /^(?:(?:opposite|other|different) (?:sex|gender)|straight|heterosexual|sexo opuesto|sexe opposé|anderes geschlecht)$/,
    'other-gender',
  ],
  [/^(?:none|nobody|no one|neither|nothing|activity partners?|just around|networking|fans?|chat|unspecified)$/, 'none'],
];
const BOTH = wordsOf('both ambos beide beides');
/** "Friends with men" is no romantic interest. */
const FRIENDSHIP = wordsOf(
  'friend friends friendship amigos amistad amis amitié freunde freundschaft amici amicizia amizade vrienden',
);
const ROMANCE = wordsOf('dating date relationship relationships');
/** What may stand around the genders in an interest. With any other word, as in "Mad Men", we do not know. */
const AROUND = wordsOf(
  'with interested in into likes seeking looking for attracted to a the my and or only y o e et und oder en busca busco',
);
const GENDERS = wordsOf('sexes genders');

interface GenderWords {
  female: Set<string>;
  male: Set<string>;
}

/** "M" is a man, except beside "H" (hombre) and no "F", where it is mujer. */
function genderWords(genders: Found): GenderWords {
  const keys = new Set(genders.newNames.map((name) => classKey(name ?? '')));
  if (!keys.has('h') || keys.has('f')) return { female: FEMALE, male: MALE };
  return { female: new Set([...FEMALE, 'm']), male: new Set([...MALE].filter((word) => word !== 'm')) };
}

function knownGender(text: string, { female, male }: GenderWords): WordMeaning | undefined {
  const key = classKey(text);
  return female.has(key) ? 'female' : male.has(key) ? 'male' : NEITHER.test(key) ? 'neither' : undefined;
}

const liking = (men: boolean, women: boolean): WordMeaning =>
  men ? (women ? 'both' : 'men') : women ? 'women' : 'none';

/** Whole words are compared, since "women" contains "men". */
function knownInterest(text: string, { female, male }: GenderWords): WordMeaning | undefined {
  const all: string[] = classKey(text).match(/\p{L}+/gu) ?? [];
  const words = all.filter((word) => !AROUND.has(word) && !ROMANCE.has(word));
  const has = (known: Set<string>): boolean => all.some((word) => known.has(word));
  if (words.length === 0) return has(ROMANCE) ? 'none' : undefined;
  const phrase = PHRASES.find(([pattern]) => pattern.test(words.join(' ')));
  if (phrase) return phrase[1];
  if (!words.every((word) => [female, male, BOTH, GENDERS, FRIENDSHIP].some((known) => known.has(word))))
    return undefined;
  const liked = liking(has(male) || has(BOTH), has(female) || has(BOTH));
  if (!has(FRIENDSHIP)) return liked;
  return has(ROMANCE) && liked !== 'none' ? undefined : 'none';
}

/** The recipe's two lists for a column. */
export const listsFor = (
  column: WordColumn,
  { female, male, likesMen, likesWomen }: Partial<OrientationChoice> = {},
): (string[] | undefined)[] => (column === 'gender' ? [female, male] : [likesMen, likesWomen]);

/** Lays a recipe's lists over what we know. A value is listed by its new name or, failing that, as the file has it. */
function listReader(
  column: WordColumn,
  recipe: Recipe,
): (names: string[], known?: WordMeaning) => WordMeaning | undefined {
  const lists = listsFor(column, recipe.orientation ?? {}).map((list) => list && among(list));
  return (names, known) => {
    const listed = names.find((name) => lists.some((isIn) => isIn?.(name)));
    if (listed === undefined && (!known || known.endsWith('gender'))) return known;
    const usual = column === 'gender' ? ['female', 'male'] : ['men', 'women'];
    const [first, second] = lists.map((isIn, at) =>
      isIn ? isIn(listed ?? '') : known === usual[at] || known === 'both',
    );
    if (column === 'interests') return liking(first, second);
    return first === second ? 'neither' : first ? 'female' : 'male';
  };
}

/**
 * What each value of a column means: null if it is missing, undefined if nobody has said. A meaning belongs to the
 * value as the file has it, so that it outlasts renaming and merging.
 */
export function meaningsOf(
  column: WordColumn,
  { classes, newNames }: Found,
  genders: Found,
  recipe: Recipe,
): (WordMeaning | null | undefined)[] {
  const possible: readonly WordMeaning[] = WORD_MEANINGS[column];
  const given = new Map(
    recipe.meanings
      ?.filter(({ means }) => possible.includes(means))
      .map(({ value, means }) => [classKey(value), means]),
  );
  const words = genderWords(genders);
  const know = column === 'gender' ? knownGender : knownInterest;
  const withLists = listReader(column, recipe);
  const meanings = classes.map(({ value }, at) => {
    const name = newNames[at];
    if (name === null) return null;
    const said = given.get(classKey(value)) ?? given.get(classKey(name));
    return said ?? withLists([name, value], know(name, words) ?? know(value, words));
  });
  // A word that was merged into a class means what the rest of that class means, if they agree.
  const keys = newNames.map((name) => classKey(name ?? ''));
  const byClass = new Map<string, Set<WordMeaning>>();
  for (const [at, means] of meanings.entries()) if (means) byClass.getOrInsert(keys[at], new Set()).add(means);
  return meanings.map((means, at) => {
    const others = byClass.get(keys[at]);
    return means === undefined && others?.size === 1 ? [...others][0] : means;
  });
}
