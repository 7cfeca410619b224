import type { OrientationChoice } from '../../../shared/import/column-choices.ts';
import { InputError } from '../../../shared/input-error.ts';
import { ORIENTATION, ORIENTATIONS } from '../../../shared/orientation.ts';
import { MISSING } from '../../engine/network/network.ts';
import type { Reading } from '../readers/reading.ts';
import { means, sameName } from '../recognise/names.ts';
import { allocateInts } from '../store/memory.ts';
import { inFixedOrder, type Classes } from './classes.ts';
import { recogniseWords, type WordLists } from './orientation-words.ts';
import { describePrepared, type ProfileColumn } from './profile-column.ts';
import { classKey } from './spelling.ts';

export interface OrientationSources {
  gender: ProfileColumn;
  interests: ProfileColumn;
  words: WordLists;
}

const NO_CLASSES: Classes = { classes: [], byEntry: [] };
const classesOf = ({ prepared }: ProfileColumn): Classes => prepared?.classes ?? NO_CLASSES;
const valuesOf = (column: ProfileColumn): string[] => classesOf(column).classes.map(({ value }) => value);

/** Null if orientation is not to be derived, or if the columns and their words are not ones that we know. */
export function findOrientationSources(columns: ProfileColumn[], { recipe }: Reading): OrientationSources | null {
  const choice: Partial<OrientationChoice> | null = recipe.orientation === undefined ? {} : recipe.orientation;
  if (choice === null) return null;
  const [gender, interests] = (['gender', 'interests'] as const).map((meaning) =>
    columns.find(
      ({ preview: { name, kept } }) =>
        kept && (choice[meaning] ? sameName(choice[meaning], name) : means(name, meaning)),
    ),
  );
  if (!gender || !interests) {
    if (recipe.orientation) throw new InputError('Orientation needs its gender and interests columns. Keep them both.');
    return null;
  }
  const known = recogniseWords(valuesOf(gender), valuesOf(interests));
  const { female = known.female, male = known.male, likesMen = known.likesMen, likesWomen = known.likesWomen } = choice;
  const isUnderstood = female.length + male.length > 0 && likesMen.length + likesWomen.length > 0;
  return isUnderstood || recipe.orientation
    ? { gender, interests, words: { female, male, likesMen, likesWomen } }
    : null;
}

/** For each entry of the column: 1 if it holds a value of the first list, plus 2 if it holds one of the second. */
function markEntries(column: ProfileColumn, first: string[], second: string[]): Uint8Array {
  const [firstKeys, secondKeys] = [first, second].map((values) => new Set(values.map(classKey)));
  const marks = valuesOf(column).map(
    (value) => Number(firstKeys.has(classKey(value))) + 2 * Number(secondKeys.has(classKey(value))),
  );
  const entryMarks = new Uint8Array(column.dictionary.counts.length);
  for (const [entry, positions] of classesOf(column).byEntry.entries())
    for (const at of positions) entryMarks[entry] |= marks[at];
  return entryMarks;
}

/** Table 2 of the 2014 paper. Someone with a gender and no romantic interest is FF or FM. */
export function deriveOrientation({ gender, interests, words }: OrientationSources): ProfileColumn {
  const genderMarks = markEntries(gender, words.female, words.male);
  const interestMarks = markEntries(interests, words.likesMen, words.likesWomen);
  const byMarks = new Int8Array(16).fill(MISSING);
  for (const [entry, { gender: own, likesMen, likesWomen }] of [...ORIENTATIONS.values()].entries()) {
    byMarks[4 * (own === 'female' ? 1 : 2) + Number(likesMen) + 2 * Number(likesWomen)] = entry;
  }

  const genders = gender.dictionary.codes;
  const likings = interests.dictionary.codes;
  const codes = allocateInts(genders.length).fill(MISSING);
  const counts = new Int32Array(ORIENTATIONS.size);
  for (let person = 0; person < codes.length; person++) {
    if (genders[person] === MISSING) continue;
    const likes = likings[person] === MISSING ? 0 : interestMarks[likings[person]];
    codes[person] = byMarks[4 * genderMarks[genders[person]] + likes];
    if (codes[person] !== MISSING) counts[codes[person]]++;
  }

  const classes = inFixedOrder([...ORIENTATIONS.keys()], [...counts.keys()], counts);
  const prepared = { found: classes.classes, classes, numbers: null };
  const dictionary = {
    entries: new Int32Array(0),
    counts,
    codes,
    filled: counts.reduce((sum, people) => sum + people),
  };
  return {
    preview: {
      name: ORIENTATION,
      storedAs: ORIENTATION,
      kind: 'categorical',
      derived: true,
      identifying: null,
      kept: true,
      distinct: classes.classes.length,
      values: classes.classes,
      canOrderJoining: false,
      ...describePrepared(prepared, dictionary, false),
    },
    dictionary,
    prepared,
    derivedFrom: [],
    question: null,
  };
}
