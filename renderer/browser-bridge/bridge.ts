// `window.penumbra` for a browser. `serve` adds this script to the page; the desktop app has its preload instead.
import '../app/no-eval.ts';
import type { Bridge, ChosenFile, Outcome } from '../../shared/api.ts';
import type { AppEvent } from '../../shared/api/state.ts';
import { download, pickFiles, pickFolder, printPage } from './dialogs.ts';

const UNREACHABLE =
  'Penumbra did not answer. Check that it is still running in its terminal, and that the file can be read.';

async function post<T>(path: string, body: BodyInit): Promise<Outcome<T>> {
  try {
    return await (await fetch(path, { method: 'POST', body })).json();
  } catch {
    return { ok: false, error: { code: 'input', message: UNREACHABLE } };
  }
}

async function upload(files: File[]): Promise<Outcome<ChosenFile[]>> {
  const chosen: ChosenFile[] = [];
  for (const file of files) {
    const outcome = await post<ChosenFile>(`upload?name=${encodeURIComponent(file.name)}`, file);
    if (!outcome.ok) return outcome;
    chosen.push(outcome.value);
  }
  return { ok: true, value: chosen };
}

const events = new EventSource('events');

const bridge: Bridge<File> = {
  call: (method, parameters) => post(`call/${method}`, JSON.stringify(parameters)),
  subscribe(listener) {
    const forward = ({ data }: MessageEvent<string>): void => listener(JSON.parse(data) as AppEvent);
    const subscription = new AbortController();
    const { signal } = subscription;
    events.addEventListener('message', forward, { signal });
    events.addEventListener('error', () => listener({ type: 'disconnected' }), { signal });
    return () => subscription.abort();
  },
  chooseFiles: async (kind) =>
    upload(await (kind === 'network-folder' ? pickFolder() : pickFiles({ multiple: kind === 'network' }))),
  addDroppedFiles: upload,
  async saveFile({ name, content }) {
    download(name, new Blob([content as BlobPart]));
    return { ok: true, value: true };
  },
  async savePdf(report) {
    const outcome = await post<boolean>('print', JSON.stringify(report));
    if (outcome.ok) await printPage('print');
    return outcome;
  },
};

Object.assign(window, { penumbra: bridge });
