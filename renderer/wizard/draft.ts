import { create } from 'zustand';
import type { ChosenFile, Draft } from '../../shared/api.ts';
import { call } from '../app/bridge.ts';
import { firstPage, untilState, useStore } from '../app/store.ts';

export type Step = Draft['step'];

const NO_DRAFT: Draft = { active: false, step: 'Files', files: [], choices: {}, recipeName: null };

export const useDraft = create<Draft>(() => NO_DRAFT);

/** Takes up the draft that the host holds, and from then on tells the host of every change, in order. */
export async function restoreDraft(): Promise<void> {
  const kept = await call('getDraft', {});
  if (kept) useDraft.setState(kept);
  let sending: Promise<unknown> = Promise.resolve();
  useDraft.subscribe(() => {
    // A host that cannot be reached shows in the next inspection.
    sending = sending.then(() => call('keepDraft', { draft: useDraft.getState() })).catch(() => undefined);
  });
  if (useStore.getState().job?.kind !== 'import') return;
  // The page that started the import is gone, so this one must notice its end.
  await untilState(({ job }) => job?.kind !== 'import');
  if (!(await call('getDraft', {}))) discardDraft();
}

/** `startDraft` takes it up again. */
export const leaveDraft = (): void => useDraft.setState({ active: false });
export const discardDraft = (): void => useDraft.setState(NO_DRAFT);
export const goToStep = (step: Step): void => useDraft.setState({ step });

export function startDraft(): void {
  const { host, page } = useStore.getState();
  useStore.setState({ modal: null, page: page.kind === 'papers' ? firstPage(host!.audit) : page });
  useDraft.setState({ active: true });
}

function addFiles(added: ChosenFile[]): void {
  startDraft();
  useDraft.setState(({ files }) => ({
    step: 'Files',
    files: [...files.filter((file) => !added.some(({ token }) => token === file.token)), ...added],
  }));
}

/** The choices stay, for the other files or for a corrected copy of this one. */
export const removeFile = (removed: ChosenFile): void =>
  useDraft.setState(({ files }) => ({ files: files.filter((file) => file !== removed) }));

export async function loadRecipe(file: ChosenFile): Promise<void> {
  const choices = await call('readRecipe', { file: file.token });
  useDraft.setState({ step: 'Files', choices, recipeName: file.name });
}

/** A JSON file may be data or a recipe, and only its content tells which. */
export async function addFilesOrRecipe(files: ChosenFile[]): Promise<void> {
  if (files.length === 0) return;
  const recipes = await call('findRecipes', { files: files.map(({ token }) => token) });
  addFiles(files.filter(({ token }) => !recipes.includes(token)));
  const recipe = files.find(({ token }) => recipes.includes(token));
  if (recipe) await loadRecipe(recipe);
}

export const resetChoices = (): void => useDraft.setState({ choices: {}, recipeName: null });
