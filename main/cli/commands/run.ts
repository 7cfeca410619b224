import { isDeepStrictEqual } from 'node:util';
import type { Command } from 'commander';
import { needsAttribute } from '../../../shared/experiments.ts';
import type { RunSettings } from '../../../shared/settings.ts';
import { readExportedRuns } from '../../app/exports.ts';
import { runInArchive } from '../../app/run-in-archive.ts';
import type { Archive } from '../../archive/archive.ts';
import { readDocument, writeDocuments } from '../../archive/network-store.ts';
import { labelRun, listRuns } from '../../archive/run-store.ts';
import { Cancelled } from '../../system/faults.ts';
import { attributeOfRun, givesNames, withNamingOptions } from '../naming-options.ts';
import { addOutputOptions, prepareOutputs, type OutputOptions } from '../output-options.ts';
import { withArchive } from '../passphrase.ts';
import { addRunOptions, readSettings, type RunOptions } from '../run-options.ts';
import { tell, withProgress } from '../terminal.ts';

type Options = RunOptions & OutputOptions & { name?: string };

export function addRun(program: Command): void {
  const command = program
    .command('run')
    .description("run experiments on an archive's network; resumes an unfinished run with the same settings")
    .argument('<archive>');
  addOutputOptions(addRunOptions(command).option('--name <text>', 'a name for the run')).action(run);
}

function proposedAttribute(archive: Archive): string | null {
  return archive.use((db) => {
    const usable = readDocument(db, 'summary').columns.flatMap(({ attribute }) => attribute ?? []);
    const studied = usable.find((attribute) => attribute.studied === 'orientation');
    return readDocument(db, 'recipe')?.attribute ?? studied?.name ?? null;
  });
}

async function run(path: string, options: Options): Promise<void> {
  const { name, threads, quiet } = options;
  const settings = readSettings(options);
  const write = prepareOutputs(options, [path]);

  await withArchive(path, async (archive) => {
    if (needsAttribute(settings)) settings.attribute ??= proposedAttribute(archive);
    if (givesNames(options))
      archive.use((db) => {
        const attribute = attributeOfRun(readDocument(db, 'summary'), settings);
        writeDocuments(db, { namings: withNamingOptions(readDocument(db, 'namings'), attribute, options) });
      });
    // A stopped run may be from when the default was fewer bins, and the same command must still resume it.
    const isAsked = (stored: RunSettings): boolean =>
      isDeepStrictEqual(stored, { ...settings, bins: options.bins ?? stored.bins });
    const stopped = archive.use(listRuns).find((run) => run.status === 'stopped' && isAsked(run.settings));
    if (stopped) archive.use((db) => labelRun(db, stopped.id, { name }));
    if (stopped && !quiet) tell(`Resuming run ${stopped.id}.`);

    const order = { settings: stopped?.settings ?? settings, runId: stopped?.id, name, threads };
    const runId = await withProgress(options, (work) => runInArchive(archive, order, work)).catch((error) => {
      throw error instanceof Cancelled ? new Cancelled('Stopped. The same command resumes the run.') : error;
    });
    await write(readExportedRuns(archive, [runId]));
  });
}
