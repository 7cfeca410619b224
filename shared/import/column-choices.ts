import { z } from 'zod';
import { LIMITS } from './limits.ts';

/**
 * What software writes for no value, and what forms offer to someone who gives no answer. Compared without regard to
 * case, brackets or hyphens. "None" and "other" are answers. An empty cell is always missing.
 */
export const DEFAULT_MISSING: string[] = [
  String.raw`NA, N/A, n.a., #N/A, <NA>, NaN, null, \N, undefined, ?, -, --, –, —`,
  'unknown, missing, no data, not available, not applicable, not known, not set, not given, not provided',
  'not stated, not specified, unspecified, not disclosed, undisclosed, no answer, no response, refused, declined',
  "prefer not to say, prefer not to answer, prefer not to disclose, rather not say, decline to state, don't know",
  'keine Angabe, keine Angaben, k.A., k. A., ohne Angabe, nicht angegeben, unbekannt, weiß nicht',
  'desconocido, sin datos, sin especificar, no especificado, no contesta, no sabe, NS/NC, prefiero no decirlo',
  'inconnu, non renseigné, non précisé, sans réponse, ne sait pas, NSP, ne se prononce pas',
  'sconosciuto, non specificato, non indicato, non risponde, preferisco non rispondere',
  'desconhecido, não informado, sem resposta, não sabe, prefiro não dizer',
  'onbekend, niet opgegeven, geen antwoord, weet niet, zeg ik liever niet',
].flatMap((markers) => markers.split(', '));

/** What a value can mean, in each of the two columns that orientation is derived from. */
export const WORD_MEANINGS = {
  gender: ['female', 'male', 'neither'],
  interests: ['men', 'women', 'both', 'same-gender', 'other-gender', 'none'],
} as const;
export type WordColumn = keyof typeof WORD_MEANINGS;
export type WordMeaning = (typeof WORD_MEANINGS)[WordColumn][number];

export const UNKNOWN_WORDS = ['ask', 'ignore'] as const;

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
  /** A new name for the column. */
  storeAs: name.optional(),
  kind: z.enum(COLUMN_KINDS).optional(),
  dateOrder: z.enum(DATE_ORDERS).optional(),
  decimalMark: z.enum(DECIMAL_MARKS).optional(),
  /** Splits each cell into several values. */
  separator: z.string().min(1).max(10).optional(),
  /** Values that are missing in this column only. An empty list confirms that numeric codes are all classes. */
  missing: names.optional(),
  /** Values that count in this column, though they would be taken as missing. */
  notMissing: names.optional(),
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

/** The columns to derive it from. A list names all the values with that meaning, in place of the words we know. */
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
  /** What single values of the gender and interests columns mean. */
  meanings: z
    .array(z.strictObject({ value: name, means: z.enum([...WORD_MEANINGS.gender, ...WORD_MEANINGS.interests]) }))
    .max(LIMITS.classes)
    .optional(),
  /** `ignore` takes a value with no known meaning as "neither" or "none", with a warning. */
  unknownWords: z.enum(UNKNOWN_WORDS).optional(),
  /** The day on which ages are counted from dates. */
  agesOn: z.iso.date().optional(),
};

export type ColumnChoice = z.infer<typeof columnChoice>;
export type OrientationChoice = z.infer<typeof orientationChoice>;
