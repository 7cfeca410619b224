import { z } from 'zod';
import { LIMITS } from './limits.ts';

/** Compared without regard to case. An empty cell is always missing. */
export const DEFAULT_MISSING: string[] = ['NA', 'N/A', '#N/A', '<NA>', 'NaN', 'null', '\\N', 'unknown'];

export const COLUMN_KINDS = ['categorical', 'multi-valued', 'numeric', 'date'] as const;
export type ColumnKind = (typeof COLUMN_KINDS)[number];

export const DATE_ORDERS = ['day-first', 'month-first'] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

export const DECIMAL_MARKS = ['.', ','] as const;
export type DecimalMark = (typeof DECIMAL_MARKS)[number];

/** Columns and values are matched without regard to case and spacing. */
export const name = z.string().min(1).max(4000);
const names = z.array(name).max(LIMITS.classes);

/** How to prepare one column of the people table. The steps apply in this order. */
const columnChoice = z.strictObject({
  name,
  kind: z.enum(COLUMN_KINDS).optional(),
  dateOrder: z.enum(DATE_ORDERS).optional(),
  decimalMark: z.enum(DECIMAL_MARKS).optional(),
  /** Splits each cell into several values. */
  separator: z.string().min(1).max(10).optional(),
  /** Values that are missing in this column only. An empty list confirms that numeric codes are all classes. */
  missing: names.optional(),
  /** Classes given the same new name are merged. */
  rename: z
    .array(z.strictObject({ from: name, to: name }))
    .max(LIMITS.classes)
    .optional(),
  /** Cuts a number, or the age in years of a date, into classes: [18, 30] gives under 18, 18 to 29, 30 and over. */
  bands: z.array(z.number()).min(1).max(63).optional(),
  /** Groups the rarest classes as "other" until this many are left. */
  mostClasses: z.int().min(2).max(LIMITS.classes).optional(),
});

/** Which values mean what. A list that is left out is filled from the words we know. */
const orientationChoice = z.strictObject({
  gender: name,
  interests: name,
  female: names.optional(),
  male: names.optional(),
  /** A value may stand in both lists ("both"). */
  likesMen: names.optional(),
  likesWomen: names.optional(),
});

/** The part of a recipe that says which columns of the people to store, and how. */
export const columnChoices = {
  /** Replaces DEFAULT_MISSING. */
  missing: z.array(z.string().max(4000)).max(1000).optional(),
  /** Columns to store although they look identifying. */
  keep: names.optional(),
  /** Columns to leave out although they look harmless. */
  leaveOut: names.optional(),
  /** The column meant for testing: it is stored, and offered first. */
  attribute: name.optional(),
  columns: z.array(columnChoice).max(LIMITS.columns).optional(),
  /** For every column of dates that has no order of its own. */
  dateOrder: z.enum(DATE_ORDERS).optional(),
  /** Null means that no orientation is derived. */
  orientation: orientationChoice.nullable().optional(),
  /** The day on which ages are counted from dates. */
  agesOn: z.iso.date().optional(),
};

export type ColumnChoice = z.infer<typeof columnChoice>;
export type OrientationChoice = z.infer<typeof orientationChoice>;
