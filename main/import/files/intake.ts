import { LIMITS } from '../../../shared/import/limits.ts';
import { faultIn, formatCount, pastLimit } from '../faults.ts';
import { formatOf, unknownFormat, type FormatRow } from '../readers/formats.ts';
import type { Input, Reading } from '../readers/reading.ts';
import type { Table } from '../store/table.ts';
import { ByteStream } from './byte-stream.ts';
import { Decoding } from './decode.ts';
import { FEWEST_LISTS, stackLists, type ListFile } from './stack-lists.ts';

const HEAD_BYTES = 1 << 14;
/** A longer file is not one person's list, unless its format is nothing else. */
const LIST_BYTES = 2_000_000;

/** Text has few control characters besides tabs and line ends; other data has about one in ten. */
function isBinary(head: Buffer): boolean {
  let controls = 0;
  for (const byte of head) if (byte < 0x09 || (byte > 0x0d && byte < 0x1a)) controls++;
  return controls > 2 + head.length / 25;
}

/** Donated lists are named after people, so many files, and those inside a folder, are only counted. */
function encodingNote(encoding: string, sources: Map<string, number>): string {
  const names = Array.from(sources, ([name, files]) => (files > 1 ? `${formatCount(files)} files in ${name}` : name));
  const which = names.length > FEWEST_LISTS ? `${formatCount(names.length)} files` : names.join(', ');
  const advice = ' If letters look wrong, set another encoding in the wizard or with --encoding.';
  return `Text read as ${encoding}: ${which}.${encoding.startsWith('utf') ? '' : advice}`;
}

/** A small file, which waits until it is known whether it is one of many lists. */
interface Waiting {
  file: Omit<Input, 'bytes'>;
  text: string;
  format: FormatRow;
  place: number;
}

const reopened = ({ file, text }: Waiting): Input => ({ ...file, bytes: new ByteStream([Buffer.from(text)]) });

/** Takes the unpacked files of one import: decodes each, and hands it to the reader of its format. */
export class Intake {
  readonly reading: Reading;
  /** Whether so many files were given that they may be lists, although they are in no folder. */
  readonly #areMany: boolean;
  readonly #waiting: Waiting[] = [];
  readonly #lists: (ListFile & { place: number })[] = [];
  /** Tables keep the order of their files, whenever they are read. */
  readonly #places = new Map<Table, number>();
  /** For each encoding: how many files of each source. */
  readonly #encodings = new Map<string, Map<string, number>>();
  #files = 0;
  #waitingBytes = 0;

  constructor(reading: Reading, sources: number) {
    this.reading = reading;
    this.#areMany = sources > FEWEST_LISTS;
  }

  /** A file of no known format is taken for text. */
  async take(input: Input, format: FormatRow | undefined): Promise<void> {
    const place = this.#files++;
    if (format) return this.#read(input, format, place);
    const decoding = new Decoding(input.name, input.bytes, this.reading.recipe.encoding);
    await this.#takeText({ ...input, bytes: new ByteStream(decoding) }, place);
    const sources = this.#encodings.getOrInsert(decoding.encoding, new Map());
    sources.set(input.source, 1 + (sources.get(input.source) ?? 0));
  }

  async end(): Promise<void> {
    const { reading } = this;
    const lists = this.#lists;
    for (const waiting of this.#waiting.length + lists.length >= FEWEST_LISTS ? this.#waiting : []) {
      const list = await waiting.format.readList!(reopened(waiting), reading);
      if (list) lists.push({ ...waiting, list });
    }
    const stacked = new Set(stackLists(lists, reading).map(({ place }) => place));
    for (const waiting of this.#waiting) {
      if (!stacked.has(waiting.place)) await this.#read(reopened(waiting), waiting.format, waiting.place);
    }
    const placeOf = (table: Table): number => this.#places.get(table) ?? this.#files;
    reading.tables.sort((a, b) => placeOf(a) - placeOf(b));
    for (const step of reading.afterReading) step();

    for (const [encoding, sources] of this.#encodings) reading.notes.push(encodingNote(encoding, sources));
  }

  async #takeText(input: Input, place: number): Promise<void> {
    const { bytes, ...file } = input;
    const { name } = file;
    const head = await bytes.peek(HEAD_BYTES);
    const format = formatOf({ text: head.toString(), name });
    if (!format) throw faultIn(name, 'the file is empty. Export it again.');
    if (isBinary(head)) throw unknownFormat(name);

    if (!format.read) {
      const list = await format.readList!(input, this.reading);
      return void this.#lists.push({ file, format, place, list: list! });
    }
    const isChosen = this.reading.recipe.tables?.some(
      (table) => table.name === name && (table.role !== 'links' || table.layout),
    );
    const mayBeList = format.readList && !isChosen && (this.#areMany || name !== input.source);
    const whole = mayBeList && this.#waitingBytes <= LIMITS.listBytes ? await bytes.peek(LIST_BYTES) : null;
    if (!whole || whole.length === LIST_BYTES) return this.#read(input, format, place);

    this.#waiting.push({ file, text: whole.toString(), format, place });
    this.#waitingBytes += whole.length;
    if (this.#waiting.length > LIMITS.files) throw faultIn(input.source, pastLimit(LIMITS.files, 'files'));
    if (this.#waitingBytes <= LIMITS.listBytes) return;
    // So much text is more likely a large table in many parts, which has to be streamed.
    const limit = formatCount(LIMITS.listBytes);
    this.reading.notes.push(`The small files hold over ${limit} bytes, so none of them was taken as a donated list.`);
    for (const waiting of this.#waiting.splice(0)) await this.#read(reopened(waiting), waiting.format, waiting.place);
  }

  async #read(input: Input, format: FormatRow, place: number): Promise<void> {
    const { tables } = this.reading;
    const before = tables.length;
    await format.read!(input, this.reading);
    for (const table of tables.slice(before)) this.#places.set(table, place);
  }
}
