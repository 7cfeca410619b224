import { z } from 'zod';
import { columnChoices, name } from './column-choices.ts';
import { LIMITS } from './limits.ts';

export const TABLE_ROLES = ['people', 'links', 'ignored'] as const;
export type TableRole = (typeof TABLE_ROLES)[number];

export const LINK_LAYOUTS = ['pairs', 'lists', 'matrix', 'memberships', 'membership-matrix'] as const;
export type LinkLayout = (typeof LINK_LAYOUTS)[number];

export const LAYOUT_WORDS: Record<LinkLayout, string> = {
  pairs: 'One link on each row',
  lists: 'A person, then all their friends',
  matrix: 'A grid of people by people',
  memberships: 'A person and a group on each row',
  'membership-matrix': 'A grid of people by groups or events',
};

/** The members of a larger group hardly all know each other, and their links would drown the rest. */
export const DEFAULT_LARGEST_GROUP = 100;

/** Version 1 was written before ids had several spellings. See `withDefaultsOfItsVersion`. */
export const RECIPE_VERSION = 2;

export const LINK_MEANINGS = ['friendship', 'following', 'mutual-following', 'contact'] as const;
export type LinkMeaning = (typeof LINK_MEANINGS)[number];

export const tableChoice = z.strictObject({
  /** A table's name as inspected, or a source's name for all its tables. A name that matches nothing is passed over. */
  name,
  role: z.enum(TABLE_ROLES).optional(),
  /** The line of the file, or row of the sheet, on which the table starts. What lies above it is a title. */
  startRow: z.int().min(1).optional(),
  /** Whether the first row names the columns. */
  header: z.boolean().optional(),
  layout: z.enum(LINK_LAYOUTS).optional(),
  /** The ends of a link in this table, whatever the recipe says for all. Of memberships, the person and the group. */
  source: name.optional(),
  target: name.optional(),
  /** The column in which 0, NA or FALSE means no link, where its name does not say so. */
  weight: name.optional(),
  /** Added to each id of its links, where one file counts from 0 and the other from 1. */
  shift: z.int().min(-1).max(1).optional(),
  /** Whether a blank person or group means the one above, as merged cells leave them. */
  fillDown: z.boolean().optional(),
  /** Takes its links as they stand, though they fit the people badly. */
  asWritten: z.boolean().optional(),
});

/** Every choice of an import, and no row of data. What is left out is recognised from the files. */
export const recipeSchema = z.strictObject({
  version: z.literal([1, RECIPE_VERSION]).optional(),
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
  /** Ids that differ in capitals, "@" or spacing are different people, and a cell holds one id. */
  exactIds: z.boolean().optional(),
  /** Where the phone numbers with no country code are from, such as GB. */
  country: z
    .string()
    .regex(/^[A-Za-z]{2}$/, 'Give two letters, such as GB')
    .optional(),
  /** Of memberships, a group with more members links nobody. */
  largestGroup: z.int().min(2).optional(),
  /** Whether a row whose weight is 0, NA or FALSE is a link all the same. */
  keepZeroWeights: z.boolean().optional(),
  /** Links that weigh less are skipped. */
  weight: z.strictObject({ column: name, atLeast: z.number() }).optional(),
  /** A column of numbers or dates. Null means none: each run then draws an order from its seed. */
  joinOrder: name.nullable().optional(),
  latestFirst: z.boolean().optional(),
  ...columnChoices,
  /** The papers' two restrictions of the Friendster archive: ids under 20 million, and public profiles. */
  idsBelow: z.int().min(1).optional(),
  publicOnly: z.boolean().optional(),
});

export type Recipe = z.infer<typeof recipeSchema>;
export type TableChoice = z.infer<typeof tableChoice>;

/** A recipe of version 1 gives the network that it gave then. */
export const withDefaultsOfItsVersion = (recipe: Recipe): Recipe =>
  recipe.version === 1
    ? {
        exactIds: true,
        keepZeroWeights: true,
        ...recipe,
        tables: recipe.tables?.map((table) => ({ asWritten: true, ...table })),
      }
    : recipe;
