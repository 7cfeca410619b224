import { decodeHTMLStrict } from 'entities';
import { LIMITS } from '../../../shared/import/limits.ts';
import { faultAt, pastLimit } from '../faults.ts';
import { eachLine } from '../files/text.ts';
import { addGraphTables, laterGraphsNote, type GraphRecord, type GraphTables, type Records } from './graph-tables.ts';
import type { Input, Reading } from './reading.ts';

/** A comment, a string (which may go on in the next line), a bracket or a word. */
const TOKEN = /#.*|"[^"]*"?|[[\]]|[^\s[\]"]+/gs;

/** NetworkX starts a list of one item with this. */
const LIST_START = '_networkx_list_start';

/** GML is a tree of keys, each followed by a value or by a list in brackets. */
class GmlParser {
  graphs = 0;
  readonly #name: string;
  readonly #tables: GraphTables;
  /** The keys of the open lists. */
  readonly #path: string[] = [];
  #key: string | null = null;
  #open: { records: Records; record: GraphRecord; values: string[] } | null = null;
  #unfinished: { text: string; line: number } | null = null;
  #line = 0;

  constructor(name: string, tables: GraphTables) {
    this.#name = name;
    this.#tables = tables;
  }

  readLine(text: string, line: number): void {
    this.#line = line;
    if (this.#unfinished) {
      this.#unfinished.text += ` ${text}`;
      if (this.#unfinished.text.length > LIMITS.cellBytes) this.end();
      if (!text.includes('"')) return;
      text = this.#unfinished.text;
      this.#unfinished = null;
    }
    for (const token of text.match(TOKEN) ?? []) {
      if (token === '[') this.#openList();
      else if (token === ']') this.#closeList();
      else if (token[0] === '"') {
        if (token.length > 1 && token.endsWith('"')) this.#setValue(decodeHTMLStrict(token.slice(1, -1)));
        else this.#unfinished = { text: token, line };
      } else if (token[0] === '#') return;
      else if (this.#key === null) this.#key = token;
      else this.#setValue(token);
    }
  }

  end(): void {
    if (this.#unfinished) throw this.#fault('a quotation mark never closes', this.#unfinished.line);
    if (this.#path.length > 0) throw this.#fault('the file ends inside a list');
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
    const { records, record, values } = this.#open;
    values.forEach((value, position) => records.set(record, position, value));
    records.close(record);
    this.#open = null;
  }

  #setValue(value: string): void {
    const key = this.#takeKey();
    if (key === 'directed' && this.#isInFirstGraph(1)) this.#tables.edge.table.directed = value === '1';
    if (!this.#open || this.#path.length !== 2 || value === LIST_START) return;
    const { records, values } = this.#open;
    const position = records.field(key);
    values[position] = position in values ? `${values[position]}|${value}` : value;
  }

  #fault(cause: string, line = this.#line): Error {
    return faultAt(this.#name, line, `the GML is damaged or cut short (${cause}). Export the file again.`);
  }
}

export async function readGml(input: Input, reading: Reading): Promise<void> {
  const parser = new GmlParser(input.name, addGraphTables(input, reading, 'gml'));
  await eachLine(input.name, input.bytes, (text, line) => parser.readLine(text, line));
  parser.end();
  if (parser.graphs > 1) reading.notes.push(laterGraphsNote(input));
}
