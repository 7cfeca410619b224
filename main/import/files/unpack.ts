import { LIMITS } from '../../../shared/import/limits.ts';
import { faultIn, pastLimit } from '../faults.ts';
import { formatOf } from '../readers/formats.ts';
import type { Input } from '../readers/reading.ts';
import { holdInMemory, isTar, isZip, listZip, openZip, tarMembers, zipMembers, type Member } from './archives.ts';
import { damaged, decompressed, orDamaged, type Meter } from './decompress.ts';
import type { Intake } from './intake.ts';

/** What an archive or folder holds besides data: hidden files, documents, pictures and programs. */
const NOT_DATA =
  /(?:^|\/)(?:\.[^/.]|__MACOSX\/|(?:read_?me|licen[sc]e|copying|citation|changelog|source)(?:\.(?!csv|tsv)[^/]*)?$|thumbs\.db$)|\.(?:md|pdf|docx?|rtf|html?|css|js|ya?ml|bib|png|jpe?g|gif|svg|py|r|m|ipynb|sh|ini|penumbra)$|-shm$/i;

interface Unpacking {
  intake: Intake;
  meter: Meter;
  depth: number;
}

/** Opens whatever wraps the data, telling each layer by its first bytes, and hands the data on. */
export async function unpack(input: Input, unpacking: Unpacking): Promise<void> {
  const { name, bytes } = input;
  const { intake, meter, depth } = unpacking;
  if (depth > LIMITS.archiveNesting) {
    throw faultIn(name, pastLimit(LIMITS.archiveNesting, 'archives inside one another'));
  }
  const inner = { intake, meter, depth: depth + 1 };
  const head = await bytes.peek(1 << 16);

  const plain = decompressed(name, head, bytes, meter);
  if (plain) {
    await unpack({ ...input, bytes: plain, onDisk: undefined }, inner);
    // The checksum comes last.
    if (!intake.reading.previewOnly) await plain.drain();
  } else if (isTar(head)) await unpackMembers(input, orDamaged(name, tarMembers(name, bytes)), inner);
  else if (isZip(head)) await unpackZip(input, inner);
  else await intake.take(input, formatOf({ bytes: head.toString('latin1', 0, 16) }));
}

/** A zip is read from its end, so one that is not a file of its own has to be held in memory. */
async function unpackZip(input: Input, unpacking: Unpacking): Promise<void> {
  const refuse = (error: unknown): never => {
    throw damaged(input.name, error);
  };
  const file = await openZip(input.onDisk ?? (await holdInMemory(input.name, input.bytes))).catch(refuse);
  try {
    const entries = await listZip(input.name, file, unpacking.meter).catch(refuse);
    const format = formatOf({ entries: entries.map(({ path }) => path).join('\n') });
    if (format) return await unpacking.intake.take({ ...input, entries }, format);
    await unpackMembers(input, zipMembers(entries), unpacking);
  } finally {
    file.close();
  }
}

export async function unpackMembers(
  { name, source }: Pick<Input, 'name' | 'source'>,
  members: AsyncIterable<Member> | Iterable<Member>,
  unpacking: Unpacking,
): Promise<void> {
  const { intake } = unpacking;
  let files = 0;
  let passedOver = 0;
  for await (const member of members) {
    files++;
    const format = formatOf({ path: member.path });
    if (format) await intake.take({ ...member, name, source }, format);
    else if (NOT_DATA.test(member.path) || (await member.bytes.peek(1)).length === 0) passedOver++;
    else await unpack({ ...member, name: `${name} › ${member.path}`, source }, unpacking);
  }
  if (files === 0) throw faultIn(name, 'there is no file in it. Choose another.');
  if (passedOver > 0) intake.reading.notes.push(`${name}: files that hold no data, passed over: ${passedOver}.`);
}
