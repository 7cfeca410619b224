import type { Format } from '../../../shared/import/inspection.ts';
import { faultIn } from '../faults.ts';
import { COLON_LISTS, readColonLists } from './delimited/colon-lists.ts';
import { readDelimited, readDelimitedList } from './delimited/delimited.ts';
import { POKEC_PROFILE, readPokec } from './delimited/pokec.ts';
import { CRAWL_FILE, readCrawlFile } from './friendster-crawl.ts';
import { readFriendLists } from './friendster-lists.ts';
import { readMatrixMarket } from './matrix-market.ts';
import { readPajek } from './pajek.ts';
import type { Input, List, Reading } from './reading.ts';
import { readSif } from './sif.ts';
import { readSqlite } from './sqlite.ts';
import { readDl } from './ucinet-dl.ts';
import { readVcardList } from './vcard.ts';

/** What is known of a file at each step of opening it. */
interface Clues {
  /** Its path inside an archive or folder. */
  path?: string;
  /** Its first bytes, a character for each. */
  bytes?: string;
  /** The names inside a zip, one on each line. */
  entries?: string;
  /** The start of its decoded text, and then also its name. */
  text?: string;
  name?: string;
}

type Reader = (input: Input, reading: Reading) => Promise<void>;

export interface FormatRow {
  /** Null for what is only recognised in order to refuse it. */
  name: Format | null;
  mark: [clue: keyof Clues, RegExp];
  /** Left out for a format that is never more than one person's list. */
  read?: Reader;
  /** Reads a small file as one person's list, or gives null if it is something else. */
  readList?: (input: Input, reading: Reading) => Promise<List | null>;
}

const refusal = (clue: keyof Clues, pattern: RegExp, what: string): FormatRow => ({
  name: null,
  mark: [clue, pattern],
  read: ({ name }) => Promise.reject(faultIn(name, `this is ${what}.`)),
});

const ADVICE = 'Give CSV, xlsx, JSON, Parquet, SQLite, GraphML, GEXF, GML or Pajek files';

/** The first row that fits is taken. A reader with a large library is loaded only for its own files. */
// prettier-ignore
const FORMATS: FormatRow[] = [
  { name: 'friendster-crawl', mark: ['path', CRAWL_FILE], read: readCrawlFile },

  { name: 'xlsx', mark: ['entries', /^xl\/workbook\.xml$/m], read: async (...all) => (await import('./workbook/workbook.ts')).readWorkbook(...all) },
  refusal('entries', /^(?:mimetype|\[Content_Types\]\.xml)$/m, 'a kind of office document that cannot be read. Save it as .xlsx or as CSV'),

  { name: 'parquet', mark: ['bytes', /^PAR1[^\w ,;|\t\r\n]/], read: async (...all) => (await import('./parquet.ts')).readParquet(...all) },
  { name: 'sqlite', mark: ['bytes', /^SQLite format 3/], read: readSqlite },
  refusal('bytes', /^\xd0\xcf.\xe0/, 'an old or password-protected Office file. Save it as .xlsx without a password, or as CSV'),
  refusal('bytes', /^(?:7z\xbc\xaf|Rar!\W)/, 'packed with 7-Zip or RAR. Unpack it, or pack it as .zip or .gz'),
  refusal('bytes', /^%PDF-/, 'a PDF document. Export the tables behind it as CSV'),
  refusal('bytes', /^7\x7f.[\x82\x83]/, "a database's log of unfinished changes. Close the program that uses the database, then copy it again"),

  { name: 'graphml', mark: ['text', /^(?=\s*<)[^]*<(?:\w+:)?graphml[\s>/]/], read: async (...all) => (await import('./graphml.ts')).readGraphml(...all) },
  { name: 'gexf', mark: ['text', /^(?=\s*<)[^]*<(?:\w+:)?gexf[\s>/]/], read: async (...all) => (await import('./gexf.ts')).readGexf(...all) },
  refusal('text', /^\s*<(?:\?xml|!doctype|html)/i, `a web page or another kind of XML. ${ADVICE}`),
  { name: 'vcard', mark: ['text', /^\s*BEGIN:VCARD/i], readList: readVcardList },
  { name: 'json', mark: ['text', /^\s*(?:\{\s*["}]|\[\s*(?:[[{"\]]|[-\d.]+\s*[,\]]))/], read: async (...all) => (await import('./json/json.ts')).readJson(...all), readList: async (...all) => (await import('./json/json-list.ts')).readJsonList(...all) },
  refusal('text', /^\s*(?:```|\/[/*]|# ).*[\r\n]\s*(?:\[\s*)?\{\s*"/, 'JSON under a comment or a code fence, which JSON does not allow. Remove that'),
  { name: 'matrix-market', mark: ['text', /^\s*%+ ?MatrixMarket\s/i], read: readMatrixMarket },
  { name: 'dl', mark: ['text', /^\s*dl[\s,]+(?:n[rcm]?[\s=]+\d|format\b|title\b)/i], read: readDl },
  { name: 'pajek', mark: ['text', /^[ \t]*\*(?:vertices[ \t]+\d|network\b)/im], read: readPajek },
  { name: 'gml', mark: ['text', /^(?:\w+[ \t]+(?:"[^"\r\n]*"|[\d.]+)[ \t]+)*[ \t]*graph\s*\[/im], read: async (...all) => (await import('./gml.ts')).readGml(...all) },
  { name: 'friendster-lists', mark: ['text', /^\s*\d+:(?:private|notfound|[\d,]*)[ \t]*(?:[\r\n]+(?:\d+:|$)|$)|^[^a-z\n]*\n(?:\d+:[\d,]*\s+){3}/], read: readFriendLists },
  { name: 'pokec', mark: ['text', POKEC_PROFILE], read: readPokec },
  refusal('text', /^\s*(?:(?:strict\s+)?(?:di)?graph\b[^\r\n]*\{|nodedef>|\*node data)/i, `DOT, GDF or VNA, which cannot be imported. ${ADVICE}`),
  // Nothing in its text tells SIF from a table of three columns.
  { name: 'sif', mark: ['name', /\.sif(?:\.\w+)?$/i], read: readSif },
  { name: 'delimited', mark: ['text', COLON_LISTS], read: readColonLists },
  { name: 'delimited', mark: ['text', /\S/], read: readDelimited, readList: readDelimitedList },
];

export const formatOf = (clues: Clues): FormatRow | undefined =>
  FORMATS.find(({ mark: [clue, pattern] }) => clues[clue] !== undefined && pattern.test(clues[clue]));

export const unknownFormat = (name: string): Error =>
  faultIn(
    name,
    `this is not text, nor a format that we know. ${ADVICE}, or set the encoding in the wizard or with --encoding.`,
  );
