import { plain } from '../../../shared/names.ts';
import type { AttributeSummary } from '../../../shared/network-summary.ts';
import { ORIENTATION, ORIENTATIONS } from '../../../shared/orientation.ts';
import { FEWEST_LABELLED, MOST_CLASSES } from '../../../shared/settings.ts';
import { countCodes } from '../arrays.ts';
import { type CategoricalColumn, type Column, MISSING } from './network.ts';

/** A categorical column once its small classes are pooled. */
export interface Classes {
  summary: AttributeSummary;
  /** For each value of the column: its position among the classes, then the unscored groups; or MISSING. */
  groupOf: number[];
  /** For each value: whether it is a class before pooling, as opposed to "no stated interest". */
  isClass: boolean[];
  /** For each value: controls shuffle within these. Gender for orientation, otherwise one for all. */
  stratumOf: number[];
}

interface Group {
  name: string;
  words: string;
  people: number;
  values: number[];
}

const ORIENTATION_CODES = [...ORIENTATIONS.keys()];
const SEXUAL_MINORITIES = ['BiM', 'BiF', 'HoM', 'HoF'];
const PARTNERED = ['married', 'domestic partners', 'in a relationship'];
const UNPARTNERED = ['single', "it's complicated", 'it’s complicated'];

export function poolClasses(column: CategoricalColumn, smallestGroup: number): Classes {
  const counts = countCodes(column.codes, column.values.length);
  const codes = orientationCodes(column);
  const orientations = codes?.map((code) => ORIENTATIONS.get(code)!);
  const isClass = counts.map((_, at) => !orientations || orientations[at].likesMen || orientations[at].likesWomen);
  const groups = column.values
    .map((value, at): Group => {
      return { name: codes?.[at] ?? value, words: orientations?.[at].words ?? value, people: counts[at], values: [at] };
    })
    .toSorted(codes ? inPapersOrder : largestFirst);

  const isLarge = (group: Group): boolean => group.people >= smallestGroup;
  const candidates = groups.filter((group) => isClass[group.values[0]]);
  const classes = candidates.filter(isLarge);
  const pool = poolOf(
    candidates.filter((group) => !isLarge(group)),
    classes,
  );
  if (isLarge(pool)) classes.push(pool);
  const unscored = groups.filter((group) => !isClass[group.values[0]] && isLarge(group));

  const groupOf = counts.map(() => MISSING);
  [...classes, ...unscored].forEach(({ values }, group) => values.forEach((value) => (groupOf[value] = group)));
  const labelled = classes.reduce((total, { people }) => total + people, 0);
  const studied = codes ? 'orientation' : isRelationshipStatus(column) ? 'relationship' : null;
  const summary: AttributeSummary = {
    name: column.name,
    studied,
    labelled,
    classes: classes.map(({ name, words, people }) => ({ name, words, people, share: people / labelled })),
    unscored: unscored.map(({ name, words, people }) => ({ name, words, people })),
    pooled: isLarge(pool) ? pool.name : null,
    defaultPositive: defaultPositive(classes, pool, studied),
  };
  return { summary, groupOf, isClass, stratumOf: counts.map((_, at) => +(orientations?.[at].gender === 'female')) };
}

/** The column's classes if it can be the attribute; otherwise why it cannot. */
export function classesOrRefusal(column: Column, smallestGroup: number): Classes | string {
  const name = `"${column.name}"`;
  if (column.kind === 'numeric') return `${name} holds numbers, not classes. Cut it into bands when you import it.`;
  if (column.kind === 'multi-valued') return `${name} holds several values per person, and an attribute needs one.`;

  const pooled = poolClasses(column, smallestGroup);
  const { classes, labelled } = pooled.summary;
  if (labelled < FEWEST_LABELLED) {
    return `Too few people are labelled in ${name}: an audit needs at least ${FEWEST_LABELLED}, in classes of ${smallestGroup} or more. Choose another column or a larger network.`;
  }
  if (classes.length < 2) {
    return `${name} has only one class of ${smallestGroup} or more people, so there is nothing to tell apart. Choose a column with two classes or more.`;
  }
  if (classes.length > MOST_CLASSES) {
    return `${name} has ${classes.length} classes, and the limit is ${MOST_CLASSES}. Merge some, or group the rarest, when you import it.`;
  }
  return pooled;
}

/** Each person's group, from the `groupOf` of the column's classes. */
export function groupsOf({ codes }: CategoricalColumn, groupOf: readonly number[]): Int8Array {
  const groups = new Int8Array(codes.length);
  for (let person = 0; person < codes.length; person++)
    groups[person] = codes[person] === MISSING ? MISSING : groupOf[codes[person]];
  return groups;
}

const inPapersOrder = (a: Group, b: Group): number =>
  ORIENTATION_CODES.indexOf(a.name) - ORIENTATION_CODES.indexOf(b.name);

const largestFirst = (a: Group, b: Group): number => b.people - a.people || (plain(a.name) < plain(b.name) ? -1 : 1);

/** The papers' code for each value, if this is an orientation column that uses them. */
function orientationCodes({ name, values }: CategoricalColumn): string[] | null {
  if (plain(name) !== ORIENTATION) return null;
  const codes = values.map((value) => ORIENTATION_CODES.find((code) => plain(code) === plain(value)));
  return codes.every((code) => code !== undefined) ? codes : null;
}

const isRelationshipStatus = ({ name, values }: CategoricalColumn): boolean =>
  plain(name).startsWith('relationship') &&
  values.every((value) => [...PARTNERED, ...UNPARTNERED].includes(plain(value)));

function poolOf(small: Group[], classes: Group[]): Group {
  let name = 'other';
  while (classes.some((group) => plain(group.name) === name)) name += ' (pooled)';
  const people = small.reduce((total, group) => total + group.people, 0);
  return { name, words: name, people, values: small.flatMap(({ values }) => values) };
}

/** The papers' split where both of its sides occur, otherwise the smallest class that has a name of its own. */
function defaultPositive(classes: Group[], pool: Group, studied: AttributeSummary['studied']): string[] {
  const names = classes.map(({ name }) => name);
  const inPapers = names.filter((name) =>
    studied === 'orientation' ? SEXUAL_MINORITIES.includes(name) : studied && PARTNERED.includes(plain(name)),
  );
  if (inPapers.length > 0 && inPapers.length < names.length) return inPapers;
  const smallest = classes
    .filter((group) => group !== pool)
    .toSorted(largestFirst)
    .at(-1);
  return smallest ? [smallest.name] : [];
}
