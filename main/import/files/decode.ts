import { isAscii } from 'node:buffer';
import { TextDecoder } from 'node:util';
import { InputError } from '../../../shared/input-error.ts';
import { faultIn } from '../faults.ts';

/**
 * What jschardet may answer, unless XML declares its encoding. A table has too few words to tell code pages apart: given
 * more, the library takes Spanish and French names for Polish or Russian ones.
 */
const CANDIDATES = ['utf-8', 'utf-8-sig', 'utf-16', 'utf-16-le', 'utf-16-be', 'cp1252'];
const DECLARES_CODE_PAGE = /^\s*<\?xml[^>]*encoding=["'](?!utf)/i;
/** No Western word has four accented letters in a row, nor the "Ã©" that is left of UTF-8 with a damaged byte elsewhere. */
const NOT_WESTERN = /[\xc0-\xfe][\xa1-\xff]{3}|\xc3[\xa1-\xbf]/;

/** Where its name for an encoding is not TextDecoder's. */
const LABELS: Partial<Record<string, string>> = {
  'UTF-8-SIG': 'utf-8',
  'utf-16-le': 'utf-16le',
  'utf-16-be': 'utf-16be',
  MacRoman: 'macintosh',
  CP932: 'shift_jis',
  CP949: 'euc-kr',
};

const SAMPLE_BYTES = 1 << 14;
/** Enough for a byte order mark and an XML declaration. */
const OPENING_BYTES = 256;

function decoderFor(encoding: string): TextDecoder {
  try {
    return new TextDecoder(encoding, { fatal: true });
  } catch {
    throw new InputError(`There is no encoding "${encoding}". Choose one such as utf-8, utf-16 or windows-1252.`);
  }
}

async function recognise(name: string, sample: Buffer): Promise<string> {
  // Loaded on first use, since most files are ASCII.
  const { detect } = await import('jschardet');
  const text = sample.toString('latin1');
  const encoding =
    detect(sample, DECLARES_CODE_PAGE.test(text) ? {} : { detectEncodings: CANDIDATES }).encoding ?? 'utf-8';
  if (encoding === 'Windows-1252' && NOT_WESTERN.test(text)) {
    const remedy = 'Set its encoding, such as windows-1251 for Cyrillic, in the wizard or with --encoding.';
    throw faultIn(name, `its text is neither all Unicode nor all Western European. ${remedy}`);
  }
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
      this.#decoder ??= decoderFor(await recognise(this.#name, sampleOf(opening, chunk)));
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
