import { z } from 'zod';
import { LIMITS } from './limits.ts';

/** Compared without regard to case. An empty cell is always missing. */
export const DEFAULT_MISSING: string[] = ['NA', 'N/A', '#N/A', '<NA>', 'NaN', 'null', '\\N', 'unknown'];

export const TABLE_ROLES = ['people', 'links', 'ignored'] as const;
export type TableRole = (typeof TABLE_ROLES)[number];

/** A link on each row; a person and all their friends on each row; or a grid of people by people. */
export const LINK_LAYOUTS = ['pairs', 'lists', 'matrix'] as const;
export type LinkLayout = (typeof LINK_LAYOUTS)[number];

export const LINK_MEANINGS = ['friendship', 'following', 'mutual-following', 'contact'] as const;
export type LinkMeaning = (typeof LINK_MEANINGS)[number];

export const COLUMN_KINDS = ['categorical', 'multi-valued', 'numeric', 'date'] as const;
export type ColumnKind = (typeof COLUMN_KINDS)[number];

export const DATE_ORDERS = ['day-first', 'month-first'] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

export const DECIMAL_MARKS = ['.', ','] as const;
export type DecimalMark = (typeof DECIMAL_MARKS)[number];

/** Columns and values are matched without regard to case and spacing. */
const name = z.string().min(1).max(4000);
const names = z.array(name).max(LIMITS.classes);

const tableChoice = z.strictObject({
  /** A table's name as inspected, or a source's name for all its tables. A name that matches nothing is passed over. */
  name,
  role: z.enum(TABLE_ROLES).optional(),
  /** Whether the first row names the columns. */
  header: z.boolean().optional(),
  layout: z.enum(LINK_LAYOUTS).optional(),
});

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

/** Every choice of an import, and no row of data. What is left out is recognised from the files. */
export const recipeSchema = z.strictObject({
  version: z.literal(1).optional(),
  /** Of every text file, such as "windows-1251". Left out, it is recognised for each. */
  encoding: z.string().min(1).max(40).optional(),
  tables: z.array(tableChoice).max(LIMITS.tables).optional(),
  /** The column of the people table that the links refer to. */
  id: name.optional(),
  /** The two ends of a link; for contacts, the uploader and the contact. */
  source: name.optional(),
  target: name.optional(),
  linkMeaning: z.enum(LINK_MEANINGS).optional(),
  /** The column of the people table that uploaded contacts refer to, such as a phone hash. */
  contactKey: name.optional(),
  /** Links that weigh less are skipped. */
  weight: z.strictObject({ column: name, atLeast: z.number() }).optional(),
  /** A column of numbers or dates. Null means none: each run then draws an order from its seed. */
  joinOrder: name.nullable().optional(),
  latestFirst: z.boolean().optional(),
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
  /** The papers' two restrictions of the Friendster archive: ids under 20 million, and public profiles. */
  idsBelow: z.int().min(1).optional(),
  publicOnly: z.boolean().optional(),
});

export type Recipe = z.infer<typeof recipeSchema>;
export type TableChoice = z.infer<typeof tableChoice>;
export type ColumnChoice = z.infer<typeof columnChoice>;
export type OrientationChoice = z.infer<typeof orientationChoice>;
