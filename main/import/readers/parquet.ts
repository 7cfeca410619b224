import { open } from 'node:fs/promises';
import zlib from 'node:zlib';
import crc32 from 'crc-32';
import {
  parquetMetadataAsync,
  parquetRead,
  parquetSchema,
  type AsyncBuffer,
  type ColumnMetaData,
  type Compressors,
  type FileMetaData,
} from 'hyparquet';
import { deserializeTCompactProtocol } from 'hyparquet/src/thrift.js';
import { z } from 'zod';
import { LIMITS } from '../../../shared/import/limits.ts';
import { InputError } from '../../../shared/input-error.ts';
import { faultIn, pastLimit } from '../faults.ts';
import { holdInMemory } from '../files/archives.ts';
import { expansionMeter } from '../files/decompress.ts';
import { ensureMemory } from '../store/memory.ts';
import { Records } from './graph-tables.ts';
import { flatten, treeOf } from './json/tree.ts';
import type { Input, Reading } from './reading.ts';
import { putValue } from './values.ts';

/** hyparquet has Snappy built in. */
const COMPRESSORS: Compressors = {
  GZIP: (bytes, maxOutputLength) => zlib.gunzipSync(bytes, { maxOutputLength: maxOutputLength || 1 }),
  ZSTD: (bytes, maxOutputLength) => zlib.zstdDecompressSync(bytes, { maxOutputLength: maxOutputLength || 1 }),
  BROTLI: (bytes, maxOutputLength) => zlib.brotliDecompressSync(bytes, { maxOutputLength: maxOutputLength || 1 }),
};

/** Bytes of heap for a decoded value, roughly. */
const VALUE_BYTES = 50;

const isNested = (value: unknown): boolean =>
  typeof value === 'object' && value !== null && !(value instanceof Date || value instanceof Uint8Array);

const isCount = (value: unknown): value is number => Number.isInteger(value) && (value as number) >= 0;

/**
 * hyparquet trusts the header of a page, and may never return from a damaged one. The fields are numbered as in
 * parquet.thrift: 2 and 3 are the page's sizes, 4 its checksum, 5 and 8 the two kinds of data header, 7 a dictionary's.
 */
async function checkPages(file: AsyncBuffer, chunk: ColumnMetaData): Promise<void> {
  const start = Number(chunk.dictionary_page_offset || chunk.data_page_offset);
  const buffer = await file.slice(start, start + Number(chunk.total_compressed_size));
  const reader = { view: new DataView(buffer), offset: 0 };
  let values = 0;
  while (values < chunk.num_values) {
    const page = deserializeTCompactProtocol(reader);
    const data = page.field_5 ?? page.field_8;
    const levels = page.field_8 ? [data.field_2, data.field_3, data.field_5, data.field_6] : [];
    const count = (data ?? page.field_7).field_1;
    if (![page.field_2, page.field_3, count, ...levels].every(isCount)) throw new Error('Not a page');
    if (page.field_2 > chunk.total_uncompressed_size || count > LIMITS.heldValues) throw new Error('Too large a page');
    const content = new Uint8Array(buffer, reader.offset, page.field_3);
    if (page.field_4 !== undefined && page.field_4 !== crc32.buf(content)) throw new Error('Wrong checksum');
    reader.offset += content.length;
    if (data) values += count;
  }
  if (values > chunk.num_values) throw new Error('Too many values');
}

const pandasSchema = z.object({
  index_columns: z.tuple([z.object({ name: z.string(), start: z.int(), step: z.int() })]),
});

/** pandas stores ids that are its index, and run in even steps, as no more than a note. */
function steppedIndex({
  key_value_metadata: notes,
}: FileMetaData): { name: string; start: number; step: number } | undefined {
  const note = notes?.find(({ key }) => key === 'pandas')?.value;
  return pandasSchema.safeParse(JSON.parse(note ?? 'null')).data?.index_columns[0];
}

/** One row group at a time. A row's number stands in for a line. */
async function readGroups(file: AsyncBuffer, input: Input, reading: Reading): Promise<void> {
  const metadata = await parquetMetadataAsync(file, { geoparquet: false });
  if (metadata.num_rows > LIMITS.links) throw faultIn(input.name, pastLimit(LIMITS.links, 'rows'));
  const names = parquetSchema(metadata).children.map(({ element }) => element.name);
  const table = reading.addTable(input, 'parquet');
  const index = steppedIndex(metadata);
  const records = new Records(table, reading.cells, null, index ? [index.name] : []);
  const meter = expansionMeter(input.name, () => file.byteLength);

  for (const group of metadata.row_groups) {
    if (!reading.wantsMore(table)) return;
    const chunks = group.columns.map((chunk) => chunk.meta_data!);
    if (chunks.some(({ codec }) => codec.startsWith('LZ')))
      throw faultIn(input.name, 'it is compressed with LZ4 or LZO. Save it with Snappy, Zstandard or gzip.');
    const values = chunks.reduce((sum, chunk) => sum + Number(chunk.num_values), 0);
    if (values > LIMITS.heldValues) throw faultIn(input.name, pastLimit(LIMITS.heldValues, 'values in one row group'));
    const unpacked = chunks.reduce((sum, chunk) => sum + Number(chunk.total_uncompressed_size), 0);
    meter(unpacked);
    ensureMemory(VALUE_BYTES * values + unpacked);
    for (const chunk of chunks) await checkPages(file, chunk);

    const [rowStart, rowEnd] = [table.rows, table.rows + Number(group.num_rows)];
    const onComplete = (rows: unknown[][]): void => {
      for (const row of rows) {
        const record = records.open(table.rows + 1);
        if (index) putValue(records, record, 0, index.start + index.step * table.rows);
        row.forEach((value, at) => {
          if (isNested(value))
            flatten(treeOf(value), names[at], (name, text) => records.set(record, records.field(name), text));
          else if (value !== null && value !== undefined) putValue(records, record, records.field(names[at]), value);
        });
        records.close(record);
      }
    };
    await parquetRead({ file, metadata, rowStart, rowEnd, compressors: COMPRESSORS, utf8: true, onComplete });
    if (table.rows !== rowEnd) throw new Error('Rows are missing');
  }
  if (table.rows !== Number(metadata.num_rows)) throw new Error('Rows are missing');
  if (table.rows === 0) for (const name of names) records.field(name);
}

/** Parquet is read from its end, so a file that is not on disk by itself has to be held in memory. */
export async function readParquet(input: Input, reading: Reading): Promise<void> {
  const handle = input.onDisk ? await open(input.onDisk) : null;
  const held = handle ? null : await holdInMemory(input.name, input.bytes);
  const byteLength = held?.length ?? (await handle!.stat()).size;
  async function slice(start: number, end = byteLength): Promise<ArrayBuffer> {
    if (start < 0 || end > byteLength) throw new Error('Outside the file');
    const bytes = new Uint8Array(end - start);
    if (held) bytes.set(held.subarray(start, end));
    else await handle!.read(bytes, 0, bytes.length, start);
    return bytes.buffer;
  }
  try {
    await readGroups({ byteLength, slice }, input, reading);
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw faultIn(
      input.name,
      'the Parquet file is damaged, cut short or encrypted. Get a fresh copy, or export it as CSV.',
    );
  } finally {
    await handle?.close();
  }
}
