import { getManyValues, isMany, none } from 'stream-chain/defs.js';
import { jsonParser, type Token } from 'stream-json/core/parser.js';
import { LIMITS } from '../../../../shared/import/limits.ts';
import { faultAt, pastLimit } from '../../faults.ts';
import { slices } from '../../files/byte-stream.ts';
import { LF, wholeLines } from '../../files/text.ts';
import type { Input } from '../reading.ts';
import type { Branch, Tree } from './tree.ts';

/** Takes the entries of an array or an object one by one, so that they need not be held. */
export type Drain = (value: Tree, key: string, line: number) => void;

export interface JsonHandlers {
  /** A value at the top of the file, of which JSON Lines has many. */
  onTop: Drain;
  /** Asked once a branch has grown long; `path` leads to it from the top. Its entries so far go to the drain too. */
  drainFor?(path: Branch[]): Drain | null;
  goOn?(): boolean;
}

const LONG = 1000;
const COMMA = 0x2c;
const BLOCK_BYTES = 1 << 16;
/** Python writes these where a number is missing, although JSON has no such words. */
const NOT_A_NUMBER = /(?<=[^\\]":\s?)(?:NaN|-?Infinity)(?=\s*[,}]|\s*$)/g;

/** Builds trees from stream-json's tokens. Its own assembler would round long numbers, and knows no lines. */
class Assembler {
  line = 1;
  readonly #name: string;
  readonly #handlers: JsonHandlers;
  readonly #path: Branch[] = [];
  /** The branch that is being drained. None inside it can be. */
  #drained: { branch: Branch; drain: Drain; heldBefore: number } | null = null;
  #held = 0;

  constructor(name: string, handlers: JsonHandlers) {
    this.#name = name;
    this.#handlers = handlers;
  }

  take(token: Token): void {
    switch (token.name) {
      case 'keyValue':
        return void this.#path.at(-1)!.keys!.push(token.value);
      case 'stringValue':
      case 'numberValue':
        return this.#add(token.value, this.line);
      case 'startObject':
      case 'startArray': {
        const depth = this.#path.push({ keys: token.name === 'startObject' ? [] : null, values: [], line: this.line });
        if (depth > LIMITS.nesting) throw this.#pastLimit(LIMITS.nesting, 'levels of nesting');
        // A branch takes several times the memory of a plain value.
        this.#held += 3;
        return;
      }
      case 'endObject':
      case 'endArray': {
        const branch = this.#path.pop()!;
        if (this.#drained?.branch === branch) this.#drained = null;
        return this.#add(branch, branch.line);
      }
      default:
        return this.#add(token.name === 'nullValue' ? '' : String(token.name === 'trueValue'), this.line);
    }
  }

  #add(value: Tree, line: number): void {
    const parent = this.#path.at(-1);
    if (!parent) {
      this.#held = 0;
      return this.#handlers.onTop(value, '', line);
    }
    if (this.#drained?.branch === parent) {
      this.#held = this.#drained.heldBefore;
      return this.#drained.drain(value, parent.keys?.pop() ?? '', line);
    }
    if (++this.#held > LIMITS.heldValues) throw this.#pastLimit(LIMITS.heldValues, 'values in one record');
    if (parent.values.push(value) !== LONG || this.#drained) return;

    const drain = this.#handlers.drainFor?.(this.#path);
    if (!drain) return;
    drainAll(parent, drain);
    parent.values.length = 0;
    if (parent.keys) parent.keys.length = 0;
    this.#drained = { branch: parent, drain, heldBefore: this.#held };
  }

  #pastLimit(limit: number, what: string): Error {
    return faultAt(this.#name, this.line, pastLimit(limit, what));
  }
}

export function drainAll({ keys, values, line }: Branch, drain: Drain): void {
  values.forEach((value, at) => drain(value, keys?.[at] ?? '', typeof value === 'string' ? line : value.line));
}

export async function parseJson({ name, bytes }: Input, handlers: JsonHandlers): Promise<void> {
  const assembler = new Assembler(name, handlers);
  const parse = jsonParser({ streamValues: false, jsonStreaming: true, maxPackedLength: LIMITS.rowBytes });

  function write(text: string | typeof none): void {
    let tokens;
    try {
      tokens = parse(text as string);
    } catch (error) {
      if (error instanceof RangeError && /depth/i.test(error.message))
        throw faultAt(name, assembler.line, pastLimit(LIMITS.nesting, 'levels of nesting'));
      throw faultAt(name, assembler.line, 'the JSON is damaged or cut short. Export the file again.');
    }
    if (isMany(tokens)) for (const token of getManyValues(tokens)) assembler.take(token as Token);
  }

  async function* small(): AsyncGenerator<Buffer> {
    for await (const chunk of bytes) yield* slices(chunk, BLOCK_BYTES);
  }
  // A line at a time, since the parser does not count them.
  for await (const block of wholeLines(name, small(), (chunk) =>
    Math.max(chunk.lastIndexOf(LF), chunk.lastIndexOf(COMMA)),
  )) {
    if (handlers.goOn?.() === false) return;
    let text = block.toString();
    if (/NaN|Infinity/.test(text)) text = text.replaceAll(NOT_A_NUMBER, 'null');
    for (let from = 0; from < text.length;) {
      const to = text.indexOf('\n', from) + 1;
      write(text.slice(from, to || text.length));
      if (to > 0) assembler.line++;
      from = to || text.length;
    }
  }
  assembler.line = Math.max(1, assembler.line - 1);
  write(none);
}

/** Whether one object or array follows another at the top of the file. */
export const isJsonLines = (head: string): boolean => /^\s*[[{].*[\]}][ \t]*[\r\n]\s*[[{]|\n\}\s*\{/.test(head);
