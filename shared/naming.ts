// The user's own words for an attribute. They change no number, so they are kept apart from a run's settings.
import { z } from 'zod';
import type { AttributeSummary } from './network-summary.ts';
import type { RunResult } from './results/run.ts';
import { MOST_CLASSES } from './settings.ts';

export const LONGEST_NAME = 40;

const key = z.string().min(1).max(1000);
const words = z.string().trim().max(LONGEST_NAME);

export const namingSchema = z.strictObject({
  column: key,
  /** As in "friends give away a person's …". Empty keeps the column's name. */
  attribute: words.default(''),
  /** Each class's people, in the plural. */
  classes: z
    .array(z.strictObject({ name: key, words }))
    .max(MOST_CLASSES)
    .default([]),
  /** The class that the findings lead with. Null leaves the choice to Penumbra. */
  group: key.nullable().default(null),
});

export type Naming = z.output<typeof namingSchema>;

export interface NamedAttribute extends AttributeSummary {
  naming?: Naming;
}

export const namingOf = (namings: Naming[], column: string): Naming =>
  namings.find((naming) => naming.column === column) ?? namingSchema.parse({ column });

export const replaceNaming = (namings: Naming[], naming: Naming): Naming[] => [
  ...namings.filter(({ column }) => column !== naming.column),
  naming,
];

/** Only this attribute's own classes keep their words: a run that pooled a class must not publish its name. */
export function namedAttribute(attribute: AttributeSummary, namings: Naming[]): NamedAttribute {
  const naming = namingOf(namings, attribute.name);
  const isClass = (name: string | null): boolean => attribute.classes.some((group) => group.name === name);
  const classes = naming.classes.filter((group) => isClass(group.name) && group.words !== '');
  return { ...attribute, naming: { ...naming, classes, group: isClass(naming.group) ? naming.group : null } };
}

/** A result as it is read. Its numbers, as JSON and in a receipt, go without the names. */
export const namedResult = (result: RunResult, namings: Naming[]): RunResult => ({
  ...result,
  attribute: result.attribute && namedAttribute(result.attribute, namings),
});
