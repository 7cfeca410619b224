import { isAscii } from 'node:buffer';
import { TextDecoder } from 'node:util';
import { InputError } from '../../../shared/input-error.ts';
import { faultIn } from '../faults.ts';

/** The encodings that jschardet may answer with. Its rarer ones would win by chance on a table with few words. */
const CANDIDATES = [
  ['utf-8', 'utf-8-sig', 'utf-16', 'utf-16-le', 'utf-16-be'],
  ['cp1250', 'cp1251', 'cp1252', 'cp1253', 'cp1255', 'cp1256', 'iso8859-2', 'koi8-r'],
  ['cp932', 'cp949', 'gb18030', 'big5'],
].flat();

/** Where its name for an encoding is not TextDecoder's. */
const LABELS: Partial<Record<string, string>> = {
  'UTF-8-SIG': 'utf-8',
  'utf-16-le': 'utf-16le',
  'utf-16-be': 'utf-16be',
  CP932: 'shift_jis',
  CP949: 'euc-kr',
};

const SAMPLE_BYTES = 1 << 14;
/** Enough for a byte order mark and an XML declaration. */
const OPENING_BYTES = 256;

export function decoderFor(encoding: string): TextDecoder {
  try {
    return new TextDecoder(encoding, { fatal: true });
  } catch {
    throw new InputError(`There is no encoding "${encoding}". Choose one such as utf-8, utf-16 or windows-1252.`);
  }
}

async function recognise(sample: Buffer): Promise<string> {
  // Loaded on first use, since most files are ASCII.
  const { detect } = await import('jschardet');
  const encoding = detect(sample, { detectEncodings: CANDIDATES }).encoding ?? 'utf-8';
  return encoding === 'UTF-16' && sample[0] === 0xfe ? 'utf-16be' : (LABELS[encoding] ?? encoding);
}

/** A file's bytes as UTF-8. ASCII reads the same in every candidate, so the library is asked at the first other byte. */
export class Decoding implements AsyncIterable<Buffer> {
  readonly #name: string;
  readonly #chunks: AsyncIterable<Buffer>;
  #decoder: TextDecoder | undefined;

  constructor(name: string, chunks: AsyncIterable<Buffer>, encoding?: string) {
    this.#name = name;
    this.#chunks = chunks;
    if (encoding !== undefined) this.#decoder = decoderFor(encoding);
  }

  get encoding(): string {
    return this.#decoder?.encoding ?? 'utf-8';
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Buffer> {
    let opening: Buffer | undefined;
    for await (const chunk of this.#chunks) {
      if (!this.#decoder && isAscii(chunk) && !chunk.includes(0)) {
        opening ??= chunk.subarray(0, OPENING_BYTES);
        yield chunk;
        continue;
      }
      this.#decoder ??= decoderFor(await recognise(sampleOf(opening, chunk)));
      yield this.#decode(chunk);
    }
    if (this.#decoder) yield this.#decode();
  }

  #decode(chunk?: Buffer): Buffer {
    try {
      return Buffer.from(this.#decoder!.decode(chunk, { stream: chunk !== undefined }));
    } catch {
      const remedy = 'Save it again as UTF-8, or set its encoding in the wizard or with --encoding.';
      throw faultIn(this.#name, `not all of it is ${this.encoding} text. ${remedy}`);
    }
  }
}

/** How the file opens, and the text around its first byte that is not ASCII. */
function sampleOf(opening: Buffer | undefined, chunk: Buffer): Buffer {
  const from = Math.max(0, chunk.findIndex((byte) => byte === 0 || byte > 0x7f) - OPENING_BYTES) & ~1;
  const before = opening ?? chunk.subarray(0, Math.min(from, OPENING_BYTES));
  return Buffer.concat([before, chunk.subarray(from, from + SAMPLE_BYTES)]);
}
