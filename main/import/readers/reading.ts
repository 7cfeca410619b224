import type { Format } from '../../../shared/import/inspection.ts';
import { LIMITS } from '../../../shared/import/limits.ts';
import { withDefaultsOfItsVersion, type Recipe, type TableChoice } from '../../../shared/import/recipe.ts';
import { faultIn, pastLimit } from '../faults.ts';
import type { ZipEntry } from '../files/archives.ts';
import type { ByteStream } from '../files/byte-stream.ts';
import { seemsToBePeople } from '../recognise/roles.ts';
import { Cells, type Cell } from '../store/cells.ts';
import { Table } from '../store/table.ts';

/** A file, or a member of an archive. */
export interface Input {
  name: string;
  /** The name of the source that it came from. */
  source: string;
  /** Its path inside an archive or folder. */
  path: string;
  bytes: ByteStream;
  /** Where the same bytes lie on disk, if they do. */
  onDisk?: string;
  /** What is inside, for a format that is a zip. */
  entries?: ZipEntry[];
}

/** The rows of a file that may be one person's list. */
export interface List {
  /** Null while it is not known whether a row is the header. */
  names: string[] | null;
  rows: Cell[][];
  /** Lists of one kind are alike, whichever names each of them has. */
  kind?: string;
}

const LINKS_IN_PREVIEW = 1_000_000;

/** What the readers of one import share, and the tables that they fill. */
export class Reading {
  readonly recipe: Recipe;
  readonly previewOnly: boolean;
  /** The day on which ages are counted, at midnight UTC. */
  readonly today: Date;
  readonly cells = new Cells();
  readonly tables: Table[] = [];
  /** For the ledger. */
  readonly notes: string[] = [];
  /** What a reader can settle only once every file has been read. */
  readonly afterReading: (() => void)[] = [];
  complete = true;
  #longPeople: Table | null = null;

  constructor(recipe: Recipe, { previewOnly }: { previewOnly: boolean }) {
    this.recipe = withDefaultsOfItsVersion(recipe);
    this.previewOnly = previewOnly;
    this.today = new Date(recipe.agesOn ?? new Date().toISOString().slice(0, 10));
  }

  /** `part` tells apart the tables of one file. */
  addTable(input: Pick<Input, 'name' | 'source'>, format: Format, part?: string): Table {
    if (this.tables.length === LIMITS.tables) throw faultIn(input.name, pastLimit(LIMITS.tables, 'tables'));
    const wanted = part === undefined ? input.name : `${input.name} › ${part}`;
    let name = wanted;
    for (let copy = 2; this.tables.some((table) => table.name === name); copy++) name = `${wanted} (${copy})`;
    const table = new Table(name, format);
    table.bundled = wanted !== input.source;
    const named = (chosen: string): TableChoice[] =>
      this.recipe.tables?.filter((choice) => choice.name === chosen) ?? [];
    table.choice = Object.assign({}, ...named(input.source), ...named(name));
    this.tables.push(table);
    return table;
  }

  /** A preview needs every person, to tell which ids match, but only the start of a long table of links. */
  wantsMore(table: Table): boolean {
    if (!this.previewOnly || table.rows + table.unstored < LINKS_IN_PREVIEW) return true;
    if (this.#longPeople !== table && !seemsToBePeople(table, this.recipe)) return (this.complete = false);
    this.#longPeople = table;
    return true;
  }
}
