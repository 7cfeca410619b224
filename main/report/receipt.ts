import { z } from 'zod';
import { needsAttribute } from '../../shared/experiments.ts';
import type { Ledger } from '../../shared/import/ledger.ts';
import { recipeSchema, type Recipe } from '../../shared/import/recipe.ts';
import { InputError } from '../../shared/input-error.ts';
import type { NetworkSummary } from '../../shared/network-summary.ts';
import type { RunResult } from '../../shared/results/run.ts';
import { runSettingsSchema, type RunSettings } from '../../shared/settings.ts';
import { upgradeSettings } from '../../shared/upgrade.ts';
import { stableJson } from './stable-json.ts';

const KIND = 'penumbra-receipt';
/** Format 1 held a result as it was measured, and format 2 holds it as it is published. */
const FORMAT = 2;
const CAUTION =
  'CONFIDENTIAL. File names, hashes, the ledger and the recipe can betray a source or a small group. Publish the report, not this file. To check it: penumbra verify';

const header = z.looseObject({ kind: z.literal(KIND), format: z.int() });

/** Only what a rerun needs is checked. The rest is compared as it stands, so an edit shows as a difference. */
const receiptSchema = z.object({
  format: z.int(),
  version: z.string(),
  ledger: z.looseObject({
    inputs: z.array(z.looseObject({ name: z.string(), sha256: z.string() })),
    tables: z.array(z.looseObject({})),
  }),
  recipe: recipeSchema,
  settings: runSettingsSchema,
  result: z.looseObject({ complete: z.boolean() }),
});

export type Receipt = z.output<typeof receiptSchema>;

/** A run together with the import that it rests on. */
export interface Provenance {
  result: RunResult;
  ledger: Ledger;
  recipe: Recipe;
  version: string;
}

export function receiptJson({ result, ledger, recipe, version }: Provenance): string {
  if (!result.complete) throw new InputError('This run is not finished, so it has no receipt. Resume it first.');
  const receipt = { CAUTION, kind: KIND, format: FORMAT, version, ledger, recipe, settings: result.settings, result };
  return `${stableJson(receipt, 2)}\n`;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text.trimStart());
  } catch {
    return null;
  }
}

/** Before the schema sees them, since it would take settings with no methods to mean today's default. */
function upgraded(receipt: object): object {
  const found = z
    .object({
      settings: z.looseObject({}),
      result: z.looseObject({ settings: z.looseObject({}), features: z.array(z.string()) }),
    })
    .safeParse(receipt);
  if (!found.success) return receipt;
  const { settings, result } = found.data;
  const upgrade = (stored: object): RunSettings => upgradeSettings(stored as RunSettings, result);
  return { ...receipt, settings: upgrade(settings), result: { ...result, settings: upgrade(result.settings) } };
}

/** With own fields, 0.1.0 read every usable column from friends. A run that only ranks did not record which those were. */
export async function settingsToRerun(
  { version, settings }: Receipt,
  describe: () => Promise<NetworkSummary>,
): Promise<RunSettings> {
  if (version !== '0.1.0' || !settings.ownFields || settings.features || needsAttribute(settings)) return settings;
  const usable = (await describe()).columns.filter(({ featureCount }) => featureCount > 0);
  return { ...settings, features: usable.map(({ name }) => name) };
}

export function parseReceipt(text: string, fileName: string): Receipt {
  const found = header.safeParse(parseJson(text));
  if (!found.success)
    throw new InputError(
      `${fileName} is not a Penumbra receipt, or is cut short. Give the JSON file that was saved as the receipt, not the report.`,
    );
  if (found.data.format > FORMAT)
    throw new InputError(`${fileName} was written by a newer version of Penumbra. Update Penumbra to verify it.`);
  const receipt = receiptSchema.safeParse(upgraded(found.data));
  if (receipt.success) return receipt.data;
  const [{ path, message }] = receipt.error.issues;
  throw new InputError(
    `${fileName} is damaged at ${path.join('.')} (${message}). Ask for the receipt as it was saved.`,
  );
}
