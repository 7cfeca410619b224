import { mkdtemp, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Command } from 'commander';
import { inJob } from '../../app/work.ts';
import type { SampleSize } from '../../jobs/tasks.ts';
import { makeFolder, whenReleased } from '../../system/files.ts';
import { number, wholeNumber } from '../option-values.ts';
import { checkOutputs } from '../output-paths.ts';
import { tell, withProgress } from '../terminal.ts';

const FILES = ['people.csv', 'links.csv'];

export function addSample(program: Command): void {
  program
    .command('sample')
    .description(`write a synthetic Friendster-like network as ${FILES.join(' and ')}`)
    .option('--people <n>', 'its size', number, 50_000)
    .option('--seed <n>', 'the same seed gives the same network', wholeNumber(0, 0xffff_ffff), 1)
    .requiredOption('--out <folder>', 'made if it is not there')
    .option('--force', 'replace files that exist')
    .action(sample);
}

async function sample({ people, seed, out, force }: SampleSize & { out: string; force?: boolean }): Promise<void> {
  await makeFolder(out);
  const paths = FILES.map((name) => join(out, name));
  checkOutputs(paths, { inputs: [], force });

  // Half a table would pass for a smaller network.
  const draft = await mkdtemp(join(out, '.penumbra-'));
  try {
    await withProgress({}, (work) => inJob(work, (job) => job('writeSample', { people, seed }, draft)));
    for (const name of FILES) await whenReleased(() => rename(join(draft, name), join(out, name)));
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
  tell(`Wrote ${paths.join(' and ')}. The data is synthetic: it describes nobody.`);
}
