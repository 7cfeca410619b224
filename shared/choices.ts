import { EXPERIMENT_DESCRIPTORS, needsAttribute, settingsInUse } from './experiments.ts';
import { InputError } from './input-error.ts';
import { METHOD_DESCRIPTORS } from './methods.ts';
import type { Workload } from './methods/descriptor.ts';
import { findClass, findColumn, listNames, sameName } from './names.ts';
import type { AttributeSummary, ColumnSummary, NetworkOutline } from './network-summary.ts';
import { FRIENDSTER_COLUMNS, ORIENTATION } from './orientation.ts';
import { MOST_CLASSES, type RunSettings } from './settings.ts';

/** One attribute to test, with the columns that are read for it, by their stored names. */
export interface Subject {
  attribute: AttributeSummary;
  /** Read from friends, besides the attribute. */
  features: string[];
  /** Read from a person's own profile. */
  ownFields: string[];
  workload: Workload;
}

export interface Choices {
  /** Null when the run only ranks columns. */
  subject: Subject | null;
  /** What a ranking tries. */
  ranked: Subject[];
  /** Those of them whose trials the partial experiment has not run before it. */
  unmeasured: Subject[];
  /** The positive side of the hypothesis test, as the attribute spells and orders its classes. */
  positive: string[];
  /** For each of the settings' experiments, its rough nanoseconds on one core. Never 0. */
  costs: number[];
}

const LIBRARY_MINUTES = 10;
const START_UP_SECONDS = 0.3;
/** Beside the first, since part of the work is not shared. */
const WORTH_OF_A_THREAD = 0.7;
/** The costs are those of a fast computer with nothing else to do. A busy one takes twice as long, and this lies between. */
const USUAL_SLOWDOWN = 1.5;

/** What a run with these settings would do on this network, or why it cannot. */
export function resolveChoices(outline: NetworkOutline, settings: RunSettings): Choices | { refusal: string } {
  try {
    return choose(outline, settings);
  } catch (error) {
    if (error instanceof InputError) return { refusal: error.message };
    throw error;
  }
}

export function estimateSeconds({ costs }: Choices, settings: RunSettings, threads: number): number {
  const seconds = costs.reduce((total, cost) => total + cost, 0) / 1e9;
  const factor = usesLibraryForest(settings) ? 1 : USUAL_SLOWDOWN / (1 + WORTH_OF_A_THREAD * (threads - 1));
  return START_UP_SECONDS + seconds * factor;
}

const usesLibraryForest = (settings: RunSettings): boolean =>
  settingsInUse(settings).has('engine') && settings.engine !== 'builtin';

function choose(outline: NetworkOutline, settings: RunSettings): Choices {
  const used = settingsInUse(settings);
  const descriptors = settings.experiments.map((name) => EXPERIMENT_DESCRIPTORS[name]);
  const subjectOf = (column: ColumnSummary): Subject => chooseColumns(outline, column, settings);
  const ranked = descriptors.some((one) => one.triesEveryColumn) ? usableColumns(outline, settings).map(subjectOf) : [];
  const subject = needsAttribute(settings) ? subjectOf(chooseAttribute(outline, settings)) : null;
  if (subject) requireTwoClasses(subject.attribute, settings);
  if (subject && settings.ownFields && used.has('ownFields') && subject.ownFields.length === 0) {
    throw new InputError(
      `No other column can be read from a person's own profile without giving "${subject.attribute.name}" away. Add a column to the features, or turn own fields off.`,
    );
  }
  const positive = subject && used.has('positive') ? choosePositive(subject.attribute, settings.positive) : [];
  const measured = settings.experiments.includes('partial') ? subject : null;
  const unmeasured = ranked.filter(({ attribute }) => attribute !== measured?.attribute);

  const costs = descriptors.map(({ triesEveryColumn, methods, cost }) =>
    (triesEveryColumn ? unmeasured : [subject!]).reduce((total, { workload }) => {
      for (const method of methods(settings)) {
        const refusal = METHOD_DESCRIPTORS[method].refusal(workload, settings);
        if (refusal) throw new InputError(refusal);
      }
      return total + cost(workload, settings);
    }, 1),
  );
  const choices = { subject, ranked, unmeasured, positive, costs };
  const minutes = estimateSeconds(choices, settings, 1) / 60;
  if (!usesLibraryForest(settings) || minutes <= LIBRARY_MINUTES) return choices;
  const wait =
    minutes < 120 ? `${Math.ceil(minutes)} minutes` : `${Math.round(minutes / 60).toLocaleString('en')} hours`;
  throw new InputError(
    `ml-random-forest would need about ${wait} for this run, and its limit is ${LIBRARY_MINUTES} minutes: its time grows with the square of the number of labelled people. Use the built-in engine, or fewer trees, repeats and levels.`,
  );
}

function requireColumn({ columns }: NetworkOutline, name: string): ColumnSummary {
  const column = findColumn(columns, name);
  if (column) return column;
  const remedy = columns.length > 0 ? `Choose one of ${listNames(columns)}.` : 'This network has no attribute columns.';
  const hint = sameName(name, ORIENTATION) ? ' Orientation is derived from a gender and an interests column.' : '';
  throw new InputError(`There is no column "${name}".${hint} ${remedy}`);
}

function usableColumns({ columns }: NetworkOutline, { smallestGroup }: RunSettings): ColumnSummary[] {
  const usable = columns.filter(({ attribute }) => attribute !== null);
  if (usable.length > 0) return usable;
  throw new InputError(
    `No column can be the attribute: an audit needs one with at least two classes of ${smallestGroup} or more people. Import a people table that has one.`,
  );
}

function chooseAttribute(outline: NetworkOutline, settings: RunSettings): ColumnSummary {
  const { columns } = outline;
  if (settings.attribute !== null) return requireColumn(outline, settings.attribute);
  const obvious = findColumn(columns, ORIENTATION) ?? (columns.length === 1 ? columns[0] : null);
  if (obvious) return obvious;
  const usable = usableColumns(outline, settings);
  if (usable.length === 1) return usable[0];
  throw new InputError(`Several columns could be the attribute. Choose one of ${listNames(usable)}.`);
}

/** The form knows the classes only as they are at the least smallest group, and a larger one pools more of them. */
function requireTwoClasses({ name, classes }: AttributeSummary, { smallestGroup }: RunSettings): void {
  const small = classes.filter(({ people }) => people < smallestGroup);
  const pool = small.reduce((total, { people }) => total + people, 0);
  if (classes.length - small.length + Number(pool >= smallestGroup) >= 2) return;
  throw new InputError(
    `"${name}" has no two classes of ${smallestGroup.toLocaleString('en')} people. Lower the smallest group shown.`,
  );
}

function chooseColumns(outline: NetworkOutline, column: ColumnSummary, settings: RunSettings): Subject {
  const { attribute } = column;
  if (!attribute) throw new InputError(column.unusable!);
  const named = settings.features?.map((name) => requireColumn(outline, name));
  const unusable = named?.find((one) => one !== column && one.featureCount === 0);
  if (unusable) {
    throw new InputError(
      `"${unusable.name}" cannot be a feature: it needs 1 to ${MOST_CLASSES} values that ${settings.smallestGroup} or more people share. Leave it out, or merge its values when you import it.`,
    );
  }
  const offered = outline.columns.filter(
    (one) => one !== column && one.featureCount > 0 && (named?.includes(one) ?? true),
  );
  const features = offered.filter((one) => named || one.isDefaultFeature);
  const ownFields = offered.filter((one) => settings.ownFields && !isDerived(one, column) && !isDerived(column, one));

  const countFields = (some: ColumnSummary[]): number => some.reduce((total, one) => total + one.featureCount, 0);
  const { people, links, walkLength } = outline;
  return {
    attribute,
    features: features.map(({ name }) => name),
    ownFields: ownFields.map(({ name }) => name),
    workload: {
      attribute: attribute.name,
      people,
      links,
      walkLength,
      labelled: attribute.labelled,
      classes: attribute.classes.map((one) => one.people),
      friendFields: countFields([column, ...features]),
      ownFields: countFields(ownFields),
    },
  };
}

/** Whether a column is computed from the other, so that a person's own value of either gives the other away. */
function isDerived({ name, kind, derivedFrom = [] }: ColumnSummary, source: ColumnSummary): boolean {
  const { gender, interests } = FRIENDSTER_COLUMNS;
  const implied = kind === 'categorical' && sameName(name, ORIENTATION) ? [gender, interests] : [];
  return [...derivedFrom, ...implied].some((one) => sameName(one, source.name));
}

function choosePositive({ name, classes, defaultPositive }: AttributeSummary, asked: readonly string[]): string[] {
  const chosen = (asked.length > 0 ? asked : defaultPositive).map((wanted) => {
    const found = findClass(classes, wanted) ?? classes.find(({ words }) => words === wanted);
    if (found) return found;
    throw new InputError(
      `"${wanted}" is not a class of "${name}" that is large enough to report on. Choose the positive classes from ${listNames(classes)}.`,
    );
  });
  const positive = classes.filter((one) => chosen.includes(one));
  if (positive.length === classes.length) {
    throw new InputError(`Every class of "${name}" is marked positive. Leave at least one for the other side.`);
  }
  return positive.map((one) => one.name);
}
