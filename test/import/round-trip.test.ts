import { gzipSync, zstdCompressSync } from 'node:zlib';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { InputError } from '../../shared/input-error.ts';
import { recipeSchema } from '../../shared/import/recipe.ts';
import { importFiles, inspect, linksOf, tarOf, valuesOf, zipOf, type Files } from './files.ts';
import { longModels, models, WRITERS } from './writers.ts';

const each = (change: (content: Buffer) => Uint8Array) => (files: Files) =>
  Object.fromEntries(Object.entries(files).map(([name, content]) => [name, change(Buffer.from(content))]));

const wrappers = fc.constantFrom<(files: Files) => Files | Promise<Files>>(
  (files) => files,
  each(gzipSync),
  each(zstdCompressSync),
  (files) => ({ 'all.zip': zipOf({ ...files, 'README.txt': 'Read me, please.' }) }),
  async (files) => ({ 'all.tar.gz': gzipSync(await tarOf(files)) }),
);

/** Where, how many bytes are removed, and what is put there. */
const edit = fc.tuple(
  fc.noBias(fc.nat()),
  fc.nat(6),
  fc.oneof(
    fc.uint8Array({ maxLength: 3 }),
    fc.constantFrom(...'""[]{}<>*:,\n\r #0').map((mark) => Buffer.from(mark)),
  ),
);
const edits = fc.array(edit, { minLength: 1, maxLength: 6 });

function edited(content: Buffer, changes: [number, number, Uint8Array][]) {
  for (const [place, removed, added] of changes) {
    const at = place % (content.length + 1);
    content = Buffer.concat([content.subarray(0, at), added, content.subarray(at + removed)]);
  }
  return content;
}

/** An edit reaches into two lines at most, and a line of the long models holds up to three links. */
const MOST_ROWS_TOUCHED = 6;
/** Nothing in these says where they end. */
const ENDLESS = [
  'csv',
  'semicolons',
  'tsv',
  'whitespace',
  'matrix',
  'pajek',
  'friend lists',
  'JSON Lines',
  'dl',
  'sif',
];

const rowsRead = ({ ledger }) => ledger.tables.reduce((rows, { read }) => rows + read, 0);
const refusal = (error: unknown) => void expect(error).toBeInstanceOf(InputError);

describe.each(Object.entries(WRITERS))('%s', (format, write) => {
  it('reads back any network, plain or packed, and its recipe replays', () =>
    fc.assert(
      fc.property(models, wrappers, async (model, wrap) => {
        const files = await wrap(await write(model));
        const { network, ledger, recipe } = await importFiles(files, { keep: ['party'] });
        const pairs = model.links.filter(([a, b]) => a !== b).map(([a, b]) => `${Math.min(a, b)}-${Math.max(a, b)}`);
        expect(new Set(linksOf(network))).toEqual(new Set(pairs));
        expect(valuesOf(network, 'party')).toEqual(model.classes);
        expect(ledger.tables.find(({ role }) => role === 'links')?.kept).toBe(new Set(pairs).size);
        const saved = recipeSchema.parse(JSON.parse(JSON.stringify(recipe)));
        expect((await importFiles(files, saved)).network).toEqual(network);
      }),
      { seed: 1, numRuns: 40 },
    ));

  // A few changed bytes can spoil only the rows that they touch. Any greater loss must stop the import.
  it('loses no more rows to damage than the damage touches', () =>
    fc.assert(
      fc.property(longModels, fc.tuple(edit, edit), async (model, changes) => {
        const files = await write(model);
        const whole = rowsRead(await importFiles(files));
        const outcome = await importFiles(each((content) => edited(content, changes))(files)).catch(refusal);
        const touched = changes.length * Object.keys(files).length * MOST_ROWS_TOUCHED;
        if (outcome) expect(rowsRead(outcome)).toBeGreaterThanOrEqual(whole - touched);
      }),
      { seed: 3, numRuns: 60 },
    ));

  it.runIf(!ENDLESS.includes(format))('is refused when it is cut short', () =>
    fc.assert(
      fc.property(longModels, fc.double({ min: 0.05, max: 0.95, noNaN: true }), async (model, share) => {
        const [[name, content], ...others] = Object.entries(await write(model));
        const cut = Buffer.from(content).subarray(0, share * Buffer.from(content).length);
        await expect(importFiles({ [name]: cut, ...Object.fromEntries(others) })).rejects.toBeInstanceOf(InputError);
      }),
      { seed: 4, numRuns: 20 },
    ),
  );

  it('imports or clearly refuses damaged bytes', () =>
    fc.assert(
      fc.property(models, wrappers, edits, fc.boolean(), async (model, wrap, changes, isCut) => {
        const damage = each((content) =>
          edited(content, changes).subarray(0, isCut ? changes[0][0] % content.length : Infinity),
        );
        const files = damage(await wrap(await write(model)));
        for (const outcome of await Promise.allSettled([importFiles(files), inspect(files)])) {
          if (outcome.status === 'rejected') expect(outcome.reason).toBeInstanceOf(InputError);
        }
      }),
      { seed: 2, numRuns: 100 },
    ));
});
