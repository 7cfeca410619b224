import { decodeHTMLStrict } from 'entities';
import { LIMITS } from '../../../shared/import/limits.ts';
import { faultAt, pastLimit } from '../faults.ts';
import { CHUNK_BYTES } from '../files/byte-stream.ts';
import { LINE_END, wholeLines } from '../files/text.ts';
import {
  addGraphTables,
  laterGraphsNote,
  settleDirection,
  type GraphRecord,
  type GraphTables,
  type Records,
} from './graph-tables.ts';
import type { Input, Reading } from './reading.ts';

/** A word, a line end, a bracket, a comment, or a string, which may go on in the next block. */
const TOKEN = /[^\s[\]"#][^\s[\]"]*|\r\n?|[\n[\]]|#[^\r\n]*|"[^"]*"?/g;

/** NetworkX starts a list of one item with this. */
const LIST_START = '_networkx_list_start';

/** Matching all at once is quicker, but the tokens of a file on one line would fill the memory. */
function* eachToken(text: string): Generator<string> {
  for (const [token] of text.matchAll(TOKEN)) yield token;
}
const tokensOf = (text: string): Iterable<string> =>
  text.length > 2 * CHUNK_BYTES ? eachToken(text) : (text.match(TOKEN) ?? []);

/** GML is a tree of keys, each followed by a value or by a list in brackets. */
class GmlParser {
  graphs = 0;
  readonly #name: string;
  readonly #tables: GraphTables;
  /** The keys of the open lists. */
  readonly #path: string[] = [];
  #key: string | null = null;
  #open: { records: Records; record: GraphRecord; values: string[]; directed?: boolean; isGroup?: boolean } | null =
    null;
  #unfinished = '';
  #line = 1;
  #isDirected = false;
  readonly #groups = new Set<string>();

  constructor(name: string, tables: GraphTables) {
    this.#name = name;
    this.#tables = tables;
  }

  /** Takes whole lines. */
  read(block: string): void {
    const text = this.#unfinished + block;
    this.#unfinished = '';
    for (const token of tokensOf(text)) {
      const first = token[0];
      if (first === '\n' || first === '\r') this.#line++;
      else if (first === '[') this.#openList();
      else if (first === ']') this.#closeList();
      else if (first === '"') this.#readString(token);
      else if (first === '#') continue;
      else if (this.#key === null) this.#key = token;
      else this.#setValue(token);
    }
    if (this.#unfinished.length > LIMITS.cellBytes) this.end();
  }

  end(): void {
    if (this.#unfinished) throw this.#fault('a quotation mark never closes');
    if (this.#path.length > 0) throw this.#fault('the file ends inside a list');
  }

  #readString(token: string): void {
    if (token.length === 1 || !token.endsWith('"')) return void (this.#unfinished = token);
    let text = token.slice(1, -1);
    if (LINE_END.test(text)) {
      const lines = text.split(LINE_END);
      this.#line += lines.length - 1;
      text = lines.map((line) => line.trim()).join(' ');
    }
    this.#setValue(text.includes('&') ? decodeHTMLStrict(text) : text);
  }

  #takeKey(): string {
    const key = this.#key;
    if (key === null) throw this.#fault('a value has no key');
    this.#key = null;
    return key;
  }

  #isInFirstGraph(depth: number): boolean {
    return this.#path.length === depth && this.#path[0] === 'graph' && this.graphs === 1;
  }

  #openList(): void {
    const key = this.#takeKey().toLowerCase();
    if (this.#path.push(key) > LIMITS.nesting)
      throw faultAt(this.#name, this.#line, pastLimit(LIMITS.nesting, 'levels of nesting'));
    if (key === 'graph' && this.#path.length === 1) this.graphs++;
    if ((key === 'node' || key === 'edge') && this.#isInFirstGraph(2)) {
      const records = this.#tables[key];
      this.#open = { records, record: records.open(this.#line), values: [] };
    }
  }

  #closeList(): void {
    if (this.#key !== null) throw this.#fault('a key has no value');
    if (this.#path.pop() === undefined) throw this.#fault('a bracket closes that was never opened');
    if (!this.#open || this.#path.length > 1) return;
    const { records, record, values, directed = this.#isDirected } = this.#open;
    values.forEach((value, position) => records.set(record, position, value));
    record.bothWays = records === this.#tables.edge && !directed;
    // yEd draws a group as a node.
    const ends = records === this.#tables.node ? values.slice(0, 1) : values.slice(0, 2);
    if (this.#open.isGroup) this.#groups.add(values[0]);
    if (ends.some((id) => this.#groups.has(id))) records.table.skip('group', record.line);
    else records.close(record);
    this.#open = null;
  }

  #setValue(value: string): void {
    const key = this.#takeKey();
    if (key === 'directed' && this.#isInFirstGraph(1)) this.#isDirected = value === '1';
    if (key === 'directed' && this.#open && this.#path.length === 2) this.#open.directed = value === '1';
    if (!this.#open || this.#path.length !== 2 || value === LIST_START) return;
    if (key === 'isGroup') return void (this.#open.isGroup = value === '1');
    const { records, values } = this.#open;
    const position = records.field(key);
    values[position] = position in values ? `${values[position]}|${value}` : value;
  }

  #fault(cause: string): Error {
    return faultAt(this.#name, this.#line, `the GML is damaged or cut short (${cause}). Export the file again.`);
  }
}

export async function readGml(input: Input, reading: Reading): Promise<void> {
  const tables = addGraphTables(input, reading, 'gml');
  const parser = new GmlParser(input.name, tables);
  for await (const block of wholeLines(input.name, input.bytes)) parser.read(block.toString());
  parser.end();
  settleDirection(tables.edge.table);
  if (parser.graphs > 1) reading.notes.push(laterGraphsNote(input));
}
