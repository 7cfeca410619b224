import type { Ledger } from '../../shared/import/ledger.ts';
import type { Recipe } from '../../shared/import/recipe.ts';
import type { Progress } from '../../shared/progress.ts';
import type { Network } from '../engine/network/network.ts';
import { SAMPLE_MARK } from '../sample/mark.ts';
import { writeLedger } from './assemble/ledger.ts';
import { storeColumn } from './columns/store-column.ts';
import { readSources } from './files/read-sources.ts';
import { READING, runStages } from './pipeline.ts';
import { Reading } from './readers/reading.ts';
import { resolveRecipe } from './resolve-recipe.ts';
import type { Source } from './source.ts';

export interface Imported {
  network: Network;
  ledger: Ledger;
  /** The given choices and ours: it replays this import. */
  recipe: Recipe;
}

/** Reads the files into a network in memory. It writes nothing, so stopping it leaves nothing behind. */
export async function importNetwork(
  sources: readonly Source[],
  recipe: Recipe = {},
  onProgress: (progress: Progress) => void = () => {},
): Promise<Imported> {
  const reading = new Reading(recipe, { previewOnly: false });
  const inputs = await readSources(sources, reading, ({ step, fraction }) =>
    onProgress({ step, fraction: READING * fraction }),
  );

  const stages = runStages(reading, {}, onProgress);
  const { plan, people, profile, links, warnings, joiningRank } = stages;
  const synthetic = plan.people.length > 0 && plan.people.every(({ table }) => table.find(SAMPLE_MARK));
  const network: Network = {
    graph: links.graph,
    columns: profile.columns.flatMap((column) => storeColumn(column, people.register.size) ?? []),
    joiningRank,
    origin: { synthetic, linkMeaning: plan.meaning, warnings, contacts: links.contacts },
  };

  const ledger = writeLedger(inputs, stages, reading);
  onProgress({ step: 'Linking the people', fraction: 1 });
  return { network, ledger, recipe: resolveRecipe(reading, stages) };
}
