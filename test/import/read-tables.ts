import { readSources } from '../../main/import/files/read-sources.ts';
import { Reading } from '../../main/import/readers/reading.ts';
import type { Recipe } from '../../shared/import/recipe.ts';
import type { Files } from './files.ts';

/** What the readers make of the files, before anything is decided about it. */
export async function tablesOf(files: Files, recipe: Recipe = {}) {
  const reading = new Reading(recipe, { previewOnly: false });
  await readSources(
    Object.entries(files).map(([name, content]) => ({ name, bytes: Buffer.from(content) })),
    reading,
  );
  return reading.tables.map((table) => ({
    table,
    names: table.columns.map(({ name }) => name),
    rows: Array.from({ length: table.rows }, (_, row) => table.row(row).map((cell) => reading.cells.text(cell))),
  }));
}
