import { z } from 'zod';
import { parameterSchemas, type Answers, type Method, type Outcome } from '../../shared/api.ts';
import { InputError } from '../../shared/input-error.ts';
import { replaceNaming } from '../../shared/naming.ts';
import { readDocument, writeDocuments } from '../archive/network-store.ts';
import { sweep } from '../archive/sweep.ts';
import { attempt } from '../system/faults.ts';
import { realPath } from '../system/files.ts';
import { auditMethods } from './audit-methods.ts';
import type { ChosenFiles } from './chosen-files.ts';
import { readExportedRuns, receiptOf, recipeOf, reportOf } from './exports.ts';
import type { Methods } from './methods.ts';
import { runMethods } from './run-methods.ts';
import { Session, type Host } from './session.ts';

/** The use cases behind shared/api.ts, for the desktop app and for `serve`. */
export interface App {
  /** Takes the method's name and its parameters from the page, and trusts neither. */
  call<Name extends Method>(method: Name, parameters: unknown): Promise<Outcome<Answers[Name]>>;
  files: ChosenFiles;
  /** Emits the present state. */
  announce(): void;
  /** Opens an archive that the user picked outside the page, or has the page ask for its passphrase. */
  request(path: string): Promise<void>;
}

export function createApp(host: Host): App {
  const session = new Session(host);
  // A finished import that it puts in its place must appear in the list.
  void session.inTurn(() => sweep(host.folder).then(() => session.announce()));
  const pageListens = Promise.withResolvers<void>();

  const methods: Methods<Method> = {
    ...auditMethods(session),
    ...runMethods(session),
    getState() {
      pageListens.resolve();
      return session.state();
    },
    getSignOff: () => session.archive.use((db) => readDocument(db, 'signOff')),
    updateSignOff: (fields) =>
      session.inTurn(() => {
        session.archive.use((db) => writeDocuments(db, { signOff: { ...readDocument(db, 'signOff'), ...fields } }));
        return null;
      }),
    updateNaming: (naming) =>
      session.inTurn(() => {
        session.archive.use((db) =>
          writeDocuments(db, { namings: replaceNaming(readDocument(db, 'namings'), naming) }),
        );
        session.announce();
        return null;
      }),
    // An audit's own name could betray its source, so no export carries it.
    getReport: async ({ runId, alongside, length, signOff }) => ({
      name: `Penumbra ${length}.html`,
      content: await reportOf(readExportedRuns(session.archive, [runId, ...alongside]), length, signOff),
    }),
    getReceipt: async ({ runId }) => ({
      name: 'Confidential receipt.json',
      content: await receiptOf(readExportedRuns(session.archive, [runId])),
    }),
    getRecipe: () => ({
      name: 'Import recipe.json',
      content: recipeOf({ recipe: session.archive.use((db) => readDocument(db, 'recipe')) }),
    }),
  };

  const call: App['call'] = (method, parameters) =>
    attempt(() => {
      if (!Object.hasOwn(parameterSchemas, method)) throw new InputError('There is no such method.');
      const parsed = parameterSchemas[method].safeParse(parameters);
      if (!parsed.success) throw new InputError(z.prettifyError(parsed.error));
      return methods[method](parsed.data as never);
    });

  async function request(path: string): Promise<void> {
    // An archive that started the app must wait, or nobody would hear how its opening went.
    await pageListens.promise;
    const file = await attempt(() => session.auditFile(realPath(path)));
    const opened = file.ok ? await call('openAudit', { file: file.value.token }) : file;
    if (opened.ok) return;
    if (!file.ok || opened.error.code !== 'passphrase') host.emit({ type: 'failure', message: opened.error.message });
    else session.announce(file.value);
  }

  return { call, files: session.files, announce: () => session.announce(), request };
}
