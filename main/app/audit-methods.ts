import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import filenamify from 'filenamify';
import type { Audit } from '../../shared/api/state.ts';
import { InputError } from '../../shared/input-error.ts';
import { deleteArchive, EXTENSION } from '../archive/archive-file.ts';
import { Archive } from '../archive/archive.ts';
import { sendSources } from '../jobs/transfer.ts';
import { withJob } from '../jobs/with-job.ts';
import { makeFolder, realPath } from '../system/files.ts';
import { createSampleArchive, importToArchive } from './create-archive.ts';
import type { Methods } from './methods.ts';
import { isRecipe, readRecipe } from './recipe-file.ts';
import type { Session } from './session.ts';

const SAMPLE_NAME = 'Synthetic sample';
/** Large enough for a clear finding on the smallest class, and small enough for first results within seconds. */
const SAMPLE_SIZE = { people: 30_000, seed: 1 };

function refuseSampleName(name: string): void {
  if (name.toLowerCase() === SAMPLE_NAME.toLowerCase()) {
    throw new InputError(`"${SAMPLE_NAME}" is the name of the built-in sample. Choose another name.`);
  }
}

export function auditMethods(
  session: Session,
): Methods<
  | 'inspectFiles'
  | 'findRecipes'
  | 'readRecipe'
  | 'keepDraft'
  | 'getDraft'
  | 'createAudit'
  | 'openSample'
  | 'openAudit'
  | 'closeAudit'
  | 'changePassphrase'
  | 'renameAudit'
  | 'deleteAudit'
  | 'forgetAudit'
> {
  const { files, host } = session;
  let inspection = new AbortController();

  async function placeFor(name: string, folder = host.folder): Promise<string> {
    await makeFolder(folder);
    return join(realPath(folder), filenamify(name, { replacement: '-' }) + EXTENSION);
  }

  async function show(archive: Archive): Promise<Audit> {
    await session.switchTo(archive);
    return session.audit();
  }

  async function open(path: string, passphrase?: string): Promise<Audit> {
    if (session.isOpen(path)) return session.audit();
    return show(await Archive.open(path, async () => passphrase));
  }

  return {
    inspectFiles({ files: tokens, recipe }) {
      inspection.abort();
      inspection = new AbortController();
      const sources = tokens.map((token) => files.input(token));
      return withJob({ spawn: host.spawn, signal: inspection.signal }, async (job) => {
        await sendSources(job, sources);
        return job('inspectFiles', recipe);
      });
    },

    async findRecipes({ files: tokens }) {
      const recipes: string[] = [];
      for (const token of tokens) if (await isRecipe(files.input(token))) recipes.push(token);
      return recipes;
    },
    readRecipe: ({ file }) => readRecipe(files.input(file)),

    keepDraft({ draft }) {
      files.keepDraft(draft);
      return null;
    },

    getDraft: () => files.draft,

    createAudit: ({ files: tokens, recipe, name, passphrase, folder }) =>
      session.inTurn(async () => {
        inspection.abort();
        refuseSampleName(name);
        const sources = tokens.map((token) => files.input(token));
        const archive = await session.runJob('import', async (work) => {
          const path = await placeFor(name, folder && files.path('folder', folder));
          return importToArchive({ sources, recipe, path, passphrase }, work);
        });
        files.forgetInputs();
        return show(archive);
      }),

    openSample: () =>
      session.inTurn(async () => {
        const path = await placeFor(SAMPLE_NAME);
        if (existsSync(path)) return open(path);
        return show(await session.runJob('sample', (work) => createSampleArchive(path, SAMPLE_SIZE, work)));
      }),

    openAudit: ({ file, passphrase }) => session.inTurn(() => open(realPath(files.path('archive', file)), passphrase)),

    async closeAudit() {
      inspection.abort();
      await session.stopJob();
      await session.inTurn(() => session.switchTo(null));
      files.forgetInputs();
      return null;
    },

    changePassphrase: ({ current, next }) =>
      session.inTurn(async () => {
        session.refuseIfBusy();
        await session.archive.checkPassphrase(current);
        await session.archive.changePassphrase(next);
        session.announce();
        return null;
      }),

    renameAudit: ({ name }) =>
      session.inTurn(async () => {
        const { archive } = session;
        const [from, to] = [archive.path, await placeFor(name, dirname(archive.path))];
        if (to === from) return null;
        refuseSampleName(name);
        await archive.rename(to);
        files.movePath(from, archive.path);
        await session.list.forget(from);
        await session.list.remember(archive.path);
        session.announce();
        return null;
      }),

    deleteAudit: ({ file }) =>
      session.inTurn(async () => {
        const path = realPath(files.path('archive', file));
        if (!path.endsWith(EXTENSION) && !session.isOpen(path)) {
          throw new InputError('Open this audit first, so that Penumbra can be sure that the file is one.');
        }
        if (session.isOpen(path)) await session.switchTo(null);
        await deleteArchive(path);
        await session.list.forget(path);
        session.announce();
        return null;
      }),

    async forgetAudit({ file }) {
      await session.list.forget(files.path('archive', file));
      session.announce();
      return null;
    },
  };
}
