import { WORD_MEANINGS, type WordColumn, type WordMeaning } from '../../../shared/import/column-choices.ts';
import type { Question, WordPreview } from '../../../shared/import/column-preview.ts';
import type { Recipe } from '../../../shared/import/recipe.ts';
import { InputError } from '../../../shared/input-error.ts';
import { ORIENTATION, ORIENTATIONS } from '../../../shared/orientation.ts';
import { MISSING } from '../../engine/network/network.ts';
import { formatCount, formatPercent } from '../faults.ts';
import type { Reading } from '../readers/reading.ts';
import { sameName } from '../recognise/names.ts';
import { allocateInts } from '../store/memory.ts';
import { inFixedOrder } from './classes.ts';
import { isCalled } from './kind.ts';
import { listsFor, meaningsOf } from './orientation-words.ts';
import { VALUES_SHOWN, type Found } from './prepare-column.ts';
import type { ProfileColumn } from './profile-column.ts';

/** One of the two columns, and the meaning of each of its values. */
interface Source {
  role: WordColumn;
  column: ProfileColumn;
  meanings: ReturnType<typeof meaningsOf>;
}

export type OrientationSources = Record<WordColumn, Source>;

const NO_VALUES: Found = { classes: [], byEntry: [], newNames: [] };
const foundIn = ({ prepared }: ProfileColumn): Found => prepared?.found ?? NO_VALUES;

/** How many people give a gender, or a romantic interest. */
const peopleTelling = ({ column, meanings }: Source): number =>
  foundIn(column).classes.reduce(
    (sum, { people }, at) =>
      meanings[at] && meanings[at] !== 'neither' && meanings[at] !== 'none' ? sum + people : sum,
    0,
  );

/** Null if orientation is not to be derived, or if nobody asked for it and the columns say nothing that we know. */
export function findOrientationSources(columns: ProfileColumn[], { recipe }: Reading): OrientationSources | null {
  const { orientation: choice } = recipe;
  if (choice === null) return null;
  // Of "interests" and "interested in", one may hold hobbies: their values tell which.
  const best = (role: WordColumn, genders?: Found): Source | undefined =>
    columns
      .filter((column) => column.preview.kept)
      .filter((column) => (choice ? sameName(choice[role], column.preview.name) : isCalled(column.choice, role)))
      .map((column) => ({
        role,
        column,
        meanings: meaningsOf(role, foundIn(column), genders ?? foundIn(column), recipe),
      }))
      .toSorted((a, b) => peopleTelling(b) - peopleTelling(a))[0];
  const gender = best('gender');
  const interests = gender && best('interests', foundIn(gender.column));
  if (!gender || !interests) {
    if (choice) throw new InputError('Orientation needs its gender and interests columns. Keep them both.');
    return null;
  }
  const isReady = columns.some(({ preview }) => preview.kept && sameName(preview.storedAs, ORIENTATION));
  const isWanted = choice || (sameName(recipe.attribute, ORIENTATION) && !isReady);
  return isWanted || (peopleTelling(gender) > 0 && peopleTelling(interests) > 0) ? { gender, interests } : null;
}

/** A cell may hold several values, so each meaning is a bit. */
const BITS: Record<WordMeaning, number> = {
  neither: 0,
  none: 0,
  female: 1,
  women: 1,
  male: 2,
  men: 2,
  both: 3,
  'same-gender': 4,
  'other-gender': 8,
};
const FILLED = 16;
const UNKNOWN = 32;

/** A recipe of version 1 replays as it did when it was saved. Two lists name every value that has a meaning. */
function ignoresUnknown({ role }: Source, { unknownWords, version, orientation }: Recipe): boolean {
  if (unknownWords) return unknownWords === 'ignore';
  return version === 1 || listsFor(role, orientation ?? {}).every(Boolean);
}

/** The bits of each entry of the column's dictionary. */
function bitsOf({ column, meanings }: Source): Uint8Array {
  const bits = new Uint8Array(column.dictionary.counts.length);
  for (const [entry, positions] of foundIn(column).byEntry.entries()) {
    for (const at of positions) {
      const means = meanings[at];
      if (means !== null) bits[entry] |= FILLED | (means ? BITS[means] : UNKNOWN);
    }
  }
  return bits;
}

const CODES = [...ORIENTATIONS.values()];
const statesInterest = (code?: (typeof CODES)[number]): boolean => !!code && (code.likesMen || code.likesWomen);

/** Table 2 of the 2014 paper. Someone with a gender and no romantic interest is FF or FM. */
function orientationOf(gender: number, interests: number): number {
  const own = gender & BITS.both;
  if (own !== BITS.female && own !== BITS.male) return MISSING;
  const liked =
    interests | (interests & BITS['same-gender'] ? own : 0) | (interests & BITS['other-gender'] ? BITS.both - own : 0);
  return CODES.findIndex(
    (code) =>
      BITS[code.gender] === own && code.likesMen === !!(liked & BITS.men) && code.likesWomen === !!(liked & BITS.women),
  );
}

const REASONS = {
  noGender: 'with no gender given',
  otherGender: 'neither female nor male',
  unknownWord: 'with a word whose meaning is not known',
  noInterest: 'with no stated romantic interest',
};
type Reason = keyof typeof REASONS;

/** Each person's position in ORIENTATIONS, how many have each, and why the others have none. */
function classifyPeople(
  { gender, interests }: OrientationSources,
  recipe: Recipe,
): { codes: Int32Array; counts: Int32Array; without: Record<Reason, number>; withUnknown: number } {
  const [genderBits, interestBits] = [bitsOf(gender), bitsOf(interests)];
  const [genders, likings] = [gender.column.dictionary.codes, interests.column.dictionary.codes];
  const [genderStop, interestStop] = [gender, interests].map((source) =>
    ignoresUnknown(source, recipe) ? 0 : UNKNOWN,
  );
  const byPair = Int8Array.from({ length: 64 * 64 }, (_, pair) =>
    (pair >> 6) & genderStop || pair & interestStop ? MISSING : orientationOf(pair >> 6, pair & 63),
  );
  const people = new Int32Array(byPair.length);
  const codes = allocateInts(genders.length);
  for (let person = 0; person < codes.length; person++) {
    const own = genders[person] === MISSING ? 0 : genderBits[genders[person]];
    const pair = (own << 6) | (likings[person] === MISSING ? 0 : interestBits[likings[person]]);
    people[pair]++;
    codes[person] = byPair[pair];
  }

  const counts = new Int32Array(CODES.length);
  const without = { noGender: 0, otherGender: 0, unknownWord: 0, noInterest: 0 };
  let withUnknown = 0;
  for (const [pair, count] of people.entries()) {
    const [own, code] = [pair >> 6, CODES[byPair[pair]]];
    const isUnknown = ((own | pair) & UNKNOWN) !== 0;
    if (isUnknown) withUnknown += count;
    if (code) counts[byPair[pair]] += count;
    if (statesInterest(code)) continue;
    const isOtherGender = !(own & UNKNOWN) && orientationOf(own, 0) === MISSING;
    without[!(own & FILLED) ? 'noGender' : isOtherGender ? 'otherGender' : isUnknown ? 'unknownWord' : 'noInterest'] +=
      count;
  }
  return { codes, counts, without, withUnknown };
}

function describeCoverage(people: number, without: Record<Reason, number>): string {
  const reasons = (Object.keys(REASONS) as Reason[]).filter((reason) => without[reason] > 0);
  const total = reasons.reduce((sum, reason) => sum + without[reason], 0);
  if (total === 0) return `All ${formatCount(people)} listed people get an orientation.`;
  const why = reasons.map((reason) => `${formatCount(without[reason])} ${REASONS[reason]}`).join(', ');
  return `Of ${formatCount(people)} listed people, ${formatCount(total)} get no orientation to test: ${why}.`;
}

function wordsOf({ column, meanings }: Source): WordPreview[] {
  return foundIn(column)
    .classes.flatMap((found, at) => (meanings[at] === null ? [] : [{ ...found, means: meanings[at] ?? null }]))
    .toSorted((a, b) => Number(a.means !== null) - Number(b.means !== null));
}

const WORDS_QUOTED = 5;

/** Stops the import if orientation is what will be tested. */
function askAbout(source: Source, { recipe, previewOnly }: Reading): Question | null {
  const unknown = wordsOf(source).filter(({ means }) => means === null);
  const isTested = recipe.attribute === undefined || sameName(recipe.attribute, ORIENTATION);
  if (unknown.length === 0 || !isTested || ignoresUnknown(source, recipe)) return null;
  const { name } = source.column.preview;
  const quoted = unknown.slice(0, WORDS_QUOTED).map(({ value }) => `"${value.slice(0, 40)}"`);
  const more = unknown.length > WORDS_QUOTED ? ` and ${formatCount(unknown.length - WORDS_QUOTED)} more` : '';
  const text = `Orientation is derived from "${name}". What ${unknown.length > 1 ? 'do' : 'does'} ${quoted.join(', ')}${more} mean there?`;
  if (previewOnly) return { kind: 'unknown-words', column: name, text };
  const meanings = WORD_MEANINGS[source.role];
  throw new InputError(
    `${text} Say so in the wizard, or with --meaning WORD=${meanings.join('|')}. To take every such word as "${meanings.at(-1)}", add --unknown-words ignore.`,
  );
}

/** The derived column, and what could distort a test of it. */
export function deriveOrientation(
  sources: OrientationSources,
  reading: Reading,
): { column: ProfileColumn; warnings: string[] } {
  const { gender, interests } = sources;
  const question = askAbout(gender, reading) ?? askAbout(interests, reading);
  const { codes, counts, without, withUnknown } = classifyPeople(sources, reading.recipe);
  const coverage = describeCoverage(codes.length, without);
  reading.notes.push(coverage);

  const classes = inFixedOrder([...ORIENTATIONS.keys()], [...counts.keys()], counts);
  const prepared = { values: [], found: null, classes, numbers: null };
  const dictionary = {
    entries: new Int32Array(0),
    counts,
    codes,
    filled: counts.reduce((sum, people) => sum + people),
  };
  const words = {
    gender: wordsOf(gender).slice(0, VALUES_SHOWN),
    interests: wordsOf(interests).slice(0, VALUES_SHOWN),
  };
  const tested = classes.classes.filter(({ value }) => statesInterest(ORIENTATIONS.get(value)));
  const column: ProfileColumn = {
    preview: {
      name: ORIENTATION,
      storedAs: ORIENTATION,
      kind: 'categorical',
      derived: { words, coverage },
      identifying: null,
      keepable: false,
      kept: true,
      distinct: tested.length,
      canBeAttribute: false,
      unusable: null,
      canOrderJoining: false,
      filled: tested.reduce((sum, { people }) => sum + people, 0),
      values: [],
      classes: tested,
      range: null,
    },
    choice: { name: ORIENTATION },
    dictionary,
    prepared,
    derivedFrom: [],
    question,
  };
  const share = withUnknown / codes.length;
  const warning = `${formatPercent(share)} of the listed people give their gender or interests in words whose meaning is not known, so their orientation may be missing or wrong.`;
  return { column, warnings: share >= 0.01 && !question ? [warning] : [] };
}
