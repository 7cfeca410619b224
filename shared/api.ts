import { z } from 'zod';
import type { Inspection } from './import/inspection.ts';
import { recipeSchema, type Recipe } from './import/recipe.ts';
import type { AppEvent, AppState, Audit, Run, RunEntry, TextFile } from './api/state.ts';
import { namingSchema } from './naming.ts';
import { REPORT_LENGTHS, signOffSchema, type SignOff } from './report.ts';
import { runSettingsSchema } from './settings.ts';

export const SHORTEST_PASSPHRASE = 8;

/** Stands for a file or folder that the user chose. The page never sees or names a path. */
const token = z.uuid();
const files = z.array(token).min(1).max(1000);
const runId = z.int().min(1);
const passphrase = z.string().max(1000);
const threads = z.int().min(1).max(1024).optional();
const auditName = z.string().trim().min(1).max(100);
const nothing = z.strictObject({});

export const WIZARD_STEPS = ['Files', 'Links', 'Attributes', 'Save'] as const;

const draft = z.strictObject({
  /** Whether the wizard is on screen. */
  active: z.boolean(),
  step: z.enum(WIZARD_STEPS),
  files: z.array(z.object({ token, name: z.string().max(4000) })).max(1000),
  /** The user's own choices. The rest is proposed afresh by each inspection. */
  choices: recipeSchema,
  /** The file that the choices were loaded from. */
  recipeName: z.string().max(4000).nullable(),
});
/** An import in the making. */
export type Draft = z.infer<typeof draft>;

export const parameterSchemas = {
  getState: nothing,

  /** A later call cancels an earlier one. */
  inspectFiles: z.strictObject({ files, recipe: recipeSchema.optional() }),
  /** Answers with the tokens of those that are recipes. */
  findRecipes: z.strictObject({ files: z.array(token).max(1000) }),
  readRecipe: z.strictObject({ file: token }),
  /** Holds a draft for a page that is reloaded. Choices can quote the data, so it stays in the host's memory. */
  keepDraft: z.strictObject({ draft }),
  /** Null after an import or a lock. */
  getDraft: nothing,
  /** Imports into a new archive and opens it. A null passphrase leaves it unencrypted. */
  createAudit: z.strictObject({
    files,
    recipe: recipeSchema,
    name: auditName,
    passphrase: passphrase.nullable(),
    folder: token.optional(),
  }),
  /** Makes the synthetic sample's archive the first time, and reopens it after that. */
  openSample: nothing,
  /** Fails with the code `passphrase` if one is needed, or if it is wrong. */
  openAudit: z.strictObject({ file: token, passphrase: passphrase.optional() }),
  /** Locks the open audit: stops its job and forgets its key and any chosen files. */
  closeAudit: nothing,
  /** `current` is null for an unencrypted archive. */
  changePassphrase: z.strictObject({ current: passphrase.nullable(), next: passphrase }),
  /** Renames the open audit's file, within its folder. */
  renameAudit: z.strictObject({ name: auditName }),
  /** Erases the archive and its side files. It need not be open. */
  deleteAudit: z.strictObject({ file: token }),
  /** Takes an archive off the recent list and leaves the file alone. */
  forgetAudit: z.strictObject({ file: token }),

  /** Answers once the engine accepts the settings; `result` and `state` events follow. */
  startRun: z.strictObject({ settings: runSettingsSchema, name: z.string().max(200).optional(), threads }),
  resumeRun: z.strictObject({ runId, threads }),
  /** Stops the import or run. A stopped run keeps its finished work. */
  cancelJob: nothing,
  getRun: z.strictObject({ runId }),
  updateRun: z.strictObject({ runId, name: z.string().max(200).optional(), note: z.string().max(20_000).optional() }),
  deleteRun: z.strictObject({ runId }),

  /** The fields typed so far, for the next report from the open audit. */
  getSignOff: nothing,
  /** Leaves the fields that are not given as they are. */
  updateSignOff: z.partialRecord(signOffSchema.keyof(), z.string().max(4000)),

  /** Replaces the user's words for one attribute, in all its runs. */
  updateNaming: namingSchema,

  /** These three give a file for `Bridge.saveFile`. */
  getReport: z.strictObject({
    runId,
    /** Further runs for the same report. */
    alongside: z.array(runId).max(1000).default([]),
    length: z.enum(REPORT_LENGTHS).default('report'),
    signOff: signOffSchema,
  }),
  getReceipt: z.strictObject({ runId }),
  getRecipe: nothing,
};

export interface Answers {
  getState: AppState;
  inspectFiles: Inspection;
  findRecipes: string[];
  readRecipe: Recipe;
  keepDraft: null;
  getDraft: Draft | null;
  createAudit: Audit;
  openSample: Audit;
  openAudit: Audit;
  closeAudit: null;
  changePassphrase: null;
  renameAudit: null;
  deleteAudit: null;
  forgetAudit: null;
  startRun: Run;
  resumeRun: Run;
  cancelJob: null;
  getRun: Run;
  updateRun: RunEntry;
  deleteRun: null;
  getSignOff: Partial<SignOff>;
  updateSignOff: null;
  updateNaming: null;
  getReport: TextFile;
  getReceipt: TextFile;
  getRecipe: TextFile;
}

export type Method = keyof typeof parameterSchemas;
export type ParametersOf<M extends Method> = z.input<(typeof parameterSchemas)[M]>;

/** The message is a whole sentence, fit to show. `input` is a fault that the user can mend; `internal` is ours. */
export interface Fault {
  code: 'input' | 'passphrase' | 'cancelled' | 'internal';
  message: string;
}

/** Errors lose their fields between processes, so nothing is thrown across. */
export type Outcome<T> = { ok: true; value: T } | { ok: false; error: Fault };

export interface ChosenFile {
  token: string;
  name: string;
}

/** `network` takes several files. `archive` and `folder` exist in the desktop app only. */
export const FILE_KINDS = ['network', 'network-folder', 'recipe', 'archive', 'folder'] as const;
export type FileKind = (typeof FILE_KINDS)[number];

/** `window.penumbra`, in the desktop app and under `serve` alike. `Dropped` is the DOM's File. */
export interface Bridge<Dropped> {
  call<M extends Method>(method: M, parameters: ParametersOf<M>): Promise<Outcome<Answers[M]>>;
  /** Returns the function that ends the subscription. */
  subscribe(listener: (event: AppEvent) => void): () => void;
  /** Opens a file dialog; empty if the user closes it. Call it from a click or a key press. */
  chooseFiles(kind: FileKind): Promise<Outcome<ChosenFile[]>>;
  addDroppedFiles(files: Dropped[]): Promise<Outcome<ChosenFile[]>>;
  /** A save dialog, or a download under `serve`. False if the user closes the dialog. */
  saveFile(file: { name: string; content: string | Uint8Array }): Promise<Outcome<boolean>>;
  /** Saves the report as a PDF; under `serve` it opens the browser's print dialog. */
  savePdf(report: ParametersOf<'getReport'>): Promise<Outcome<boolean>>;
}
