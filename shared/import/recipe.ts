import { z } from 'zod';
import { columnChoices, name } from './column-choices.ts';
import { LIMITS } from './limits.ts';

export const TABLE_ROLES = ['people', 'links', 'ignored'] as const;
export type TableRole = (typeof TABLE_ROLES)[number];

/** A link on each row; a person and all their friends on each row; or a grid of people by people. */
export const LINK_LAYOUTS = ['pairs', 'lists', 'matrix'] as const;
export type LinkLayout = (typeof LINK_LAYOUTS)[number];

export const LINK_MEANINGS = ['friendship', 'following', 'mutual-following', 'contact'] as const;
export type LinkMeaning = (typeof LINK_MEANINGS)[number];

const tableChoice = z.strictObject({
  /** A table's name as inspected, or a source's name for all its tables. A name that matches nothing is passed over. */
  name,
  role: z.enum(TABLE_ROLES).optional(),
  /** Whether the first row names the columns. */
  header: z.boolean().optional(),
  layout: z.enum(LINK_LAYOUTS).optional(),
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
  ...columnChoices,
  /** The papers' two restrictions of the Friendster archive: ids under 20 million, and public profiles. */
  idsBelow: z.int().min(1).optional(),
  publicOnly: z.boolean().optional(),
});

export type Recipe = z.infer<typeof recipeSchema>;
export type TableChoice = z.infer<typeof tableChoice>;
