// The files that leave an archive, the same from the app and from the command line.
import { readFile } from 'node:fs/promises';
import { InputError } from '../../shared/input-error.ts';
import { namedResult } from '../../shared/naming.ts';
import type { Report, ReportedRun, SignOff } from '../../shared/report.ts';
import type { RunResult } from '../../shared/results/run.ts';
import type { Archive } from '../archive/archive.ts';
import { readDocument, type Documents } from '../archive/network-store.ts';
import { listRuns, readRun } from '../archive/run-store.ts';
import { builtFile } from '../system/build.ts';
import { recipeJson } from './recipe-file.ts';

/** Runs of one audit, with all that their exports need. */
export interface ExportedRuns extends Pick<Documents, 'ledger' | 'recipe' | 'namings'> {
  runs: ReportedRun[];
  attributesTried: number;
}

const NO_INPUTS = 'The synthetic sample was made by Penumbra, not imported from files, so it has no';

export const countAttributes = (results: RunResult[]): number =>
  new Set(
    results.flatMap(({ attribute, ranking }) =>
      [attribute ?? [], ranking?.columns ?? []].flat().map(({ name }) => name),
    ),
  ).size;

export function readExportedRuns(archive: Archive, runIds: number[]): ExportedRuns {
  return archive.use((db) => ({
    runs: [...new Set(runIds)].map((runId) => {
      const { result, version } = readRun(db, runId);
      if (!result.complete) throw new InputError(`Run ${runId} has not finished. Resume it, and export it then.`);
      return { result, version };
    }),
    attributesTried: countAttributes(listRuns(db).map(({ id }) => readRun(db, id).result)),
    ledger: readDocument(db, 'ledger'),
    recipe: readDocument(db, 'recipe'),
    namings: readDocument(db, 'namings'),
  }));
}

export const namedRuns = ({ runs, namings }: ExportedRuns): ReportedRun[] =>
  runs.map(({ result, version }) => ({ result: namedResult(result, namings), version }));

export async function reportOf(exported: ExportedRuns, length: Report['length'], signOff: SignOff): Promise<string> {
  const { reportHtml } = await import('../report/report-html.ts');
  const [script, style] = await Promise.all(
    ['report.js', 'report.css'].map((name) => readFile(builtFile(name), 'utf8')),
  );
  const { attributesTried } = exported;
  return reportHtml({ length, runs: namedRuns(exported), attributesTried, signOff }, { script, style });
}

export async function receiptOf({ runs: [{ result, version }], ledger, recipe }: ExportedRuns): Promise<string> {
  if (!ledger || !recipe) throw new InputError(`${NO_INPUTS} receipt.`);
  const { receiptJson } = await import('../report/receipt.ts');
  return receiptJson({ result, ledger, recipe, version });
}

export function recipeOf({ recipe }: Pick<Documents, 'recipe'>): string {
  if (!recipe) throw new InputError(`${NO_INPUTS} recipe.`);
  return recipeJson(recipe);
}
