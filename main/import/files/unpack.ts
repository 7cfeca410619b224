import { LIMITS } from '../../../shared/import/limits.ts';
import { faultIn, pastLimit } from '../faults.ts';
import { isCrawlFile, readCrawlFile } from '../readers/friendster-crawl.ts';
import { readText } from '../readers/read-text.ts';
import type { Input, Reading } from '../readers/reading.ts';
import { isWorkbook, readWorkbook } from '../readers/workbook/workbook.ts';
import { holdInMemory, isTar, isZip, listZip, openZip, tarMembers, type Member } from './archives.ts';
import { ByteStream } from './byte-stream.ts';
import { damaged, decompressorFor, orDamaged, type Meter } from './decompress.ts';

/** What an archive holds besides data: hidden files, documents, pictures and programs. */
const NOT_DATA =
  /(?:^|\/)(?:\.[^/.]|__MACOSX\/|(?:read_?me|licen[sc]e|copying|citation|changelog|source)(?:\.(?!csv|tsv)[^/]*)?$)|\.(?:md|pdf|docx?|rtf|html?|css|js|json|ya?ml|bib|png|jpe?g|gif|svg|py|r|m|ipynb|sh|db|ini)$/i;

const UNREADABLE: [signature: RegExp, what: string][] = [
  [/^d0cf11e0/, 'an old or password-protected Office file. Save it as .xlsx without a password, or as CSV'],
  [/^(?:377abcaf|526172211a)/, 'packed with 7-Zip or RAR. Unpack it, or pack it as .zip or .gz'],
  [/^255044462d/, 'a PDF document. Export the tables behind it as CSV'],
  [/^53514c69746520/, 'a database. Export its tables as CSV'],
];

interface Unpacking {
  reading: Reading;
  meter: Meter;
  depth: number;
  /** Where the outermost layer is, if it is a file on disk. */
  path?: string;
}

/** Opens whatever wraps the data, telling each layer by its first bytes, and hands the data to its reader. */
export async function unpack(input: Input, unpacking: Unpacking): Promise<void> {
  const { name, bytes } = input;
  if (unpacking.depth > LIMITS.archiveNesting) {
    throw faultIn(name, pastLimit(LIMITS.archiveNesting, 'archives inside one another'));
  }
  const inner = { ...unpacking, depth: unpacking.depth + 1, path: undefined };
  const head = await bytes.peek(1 << 16);

  const decompress = decompressorFor(head);
  if (decompress) {
    const plain = new ByteStream(orDamaged(name, decompress(bytes, unpacking.meter)));
    await unpack({ ...input, bytes: plain }, inner);
    // The checksum comes last.
    if (!unpacking.reading.previewOnly) await plain.drain();
    return;
  }
  if (isTar(head)) return unpackMembers(input, orDamaged(name, tarMembers(name, bytes)), inner);
  if (isZip(head)) return unpackZip(input, unpacking.path, inner);

  const unreadable = UNREADABLE.find(([signature]) => signature.test(head.toString('hex', 0, 8)));
  if (unreadable) throw faultIn(name, `this is ${unreadable[1]}.`);
  return readText(input, unpacking.reading);
}

/** A zip is read from its end, so one that is not a file of its own has to be held in memory. */
async function unpackZip(input: Input, path: string | undefined, unpacking: Unpacking): Promise<void> {
  const { meter, reading } = unpacking;
  const refuse = (error: unknown): never => {
    throw damaged(input.name, error);
  };
  const zip = path ?? (await holdInMemory(input.name, input.bytes));
  const file = await openZip(zip).catch(refuse);
  try {
    const entries = await listZip(input.name, file).catch(refuse);
    if (isWorkbook(entries)) return await readWorkbook(input, entries, meter, reading);
    if (entries.some((entry) => entry.path === 'mimetype' || entry.path === '[Content_Types].xml')) {
      throw faultIn(input.name, 'this kind of office document cannot be read. Save it as .xlsx or as CSV.');
    }
    const members = entries.map((entry) => ({ path: entry.path, bytes: entry.open(meter) }));
    await unpackMembers(input, members, unpacking);
  } finally {
    file.close();
  }
}

async function unpackMembers(
  archive: Input,
  members: AsyncIterable<Member> | Iterable<Member>,
  unpacking: Unpacking,
): Promise<void> {
  let passedOver = 0;
  for await (const { path, bytes } of members) {
    if (isCrawlFile(path)) await readCrawlFile({ ...archive, bytes }, path, unpacking.reading);
    else if (NOT_DATA.test(path) || (await bytes.peek(1)).length === 0) passedOver++;
    else await unpack({ name: `${archive.name} › ${path}`, source: archive.source, bytes }, unpacking);
  }
  if (passedOver > 0)
    unpacking.reading.notes.push(`${archive.name}: files that hold no data, passed over: ${passedOver}.`);
}
