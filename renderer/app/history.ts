// Makes Back, Forward and a reload work as they do on any site.
import { useDraft, type Step } from '../wizard/draft.ts';
import { useStore, type Page } from './store.ts';

/** A browser may write its history to disk, so an entry holds no name of an audit, a column or a class. */
interface Place {
  audit?: string;
  page: Page;
  step?: Step;
}

/** The pages behind the entries, whole, for as long as this window lives and the audit is open. */
const pages = new Map<string, Page>();

function currentPlace(): Place {
  const { host, page } = useStore.getState();
  const { active, step } = useDraft.getState();
  const bare = ('runId' in page ? { kind: page.kind, runId: page.runId } : { kind: page.kind }) as Page;
  return { audit: host?.audit?.token, page: bare, step: active ? step : undefined };
}

let returning = false;

function returnTo({ id, place }: { id: string; place: Place }): void {
  const here = place.audit === useStore.getState().host?.audit?.token || place.page.kind === 'papers';
  returning = true;
  useStore.setState({ page: here ? (pages.get(id) ?? place.page) : { kind: 'home' }, modal: null });
  useDraft.setState(({ step, files }) => ({
    active: place.step !== undefined,
    step: files.length === 0 ? 'Files' : (place.step ?? step),
  }));
  returning = false;
}

export function followHistory(): void {
  // One thing that the user does makes one entry, however many screens it passes through.
  let acted = false;
  let shown: Place | undefined;

  function record(): void {
    const { host, page, cover } = useStore.getState();
    // A page that is being reloaded loses its host first.
    if (!host || cover || returning) return;
    if (!shown && history.state?.place) return arrive();
    const place = currentPlace();
    if (place.audit !== shown?.audit) pages.clear();
    if (JSON.stringify(place) !== JSON.stringify(shown)) {
      history[acted ? 'pushState' : 'replaceState']({ id: crypto.randomUUID(), place }, '');
      [shown, acted] = [place, false];
    }
    if (history.state) pages.set(history.state.id, page);
  }

  function arrive(): void {
    if (!history.state?.place) return;
    returnTo(history.state);
    [shown, acted] = [currentPlace(), false];
  }

  for (const type of ['click', 'drop']) addEventListener(type, () => (acted = true), { capture: true });
  addEventListener('popstate', arrive);
  useStore.subscribe(record);
  useDraft.subscribe(record);
}
