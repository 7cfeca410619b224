// A browser's own ways to open, save and print.
import { REPORT_DRAWN } from '../../shared/report.ts';
import { folderAsFile } from '../app/folder-file.ts';

export function pickFiles(options: { multiple?: boolean; webkitdirectory?: boolean }): Promise<File[]> {
  const input = Object.assign(document.createElement('input'), { type: 'file', ...options });
  return new Promise((resolve) => {
    input.addEventListener('change', () => resolve([...(input.files ?? [])]));
    input.addEventListener('cancel', () => resolve([]));
    input.click();
  });
}

export async function pickFolder(): Promise<File[]> {
  const files = await pickFiles({ webkitdirectory: true });
  if (files.length === 0) return [];
  const [name] = files[0].webkitRelativePath.split('/');
  return [
    await folderAsFile(
      name,
      files.map((file) => [file.webkitRelativePath.slice(name.length + 1), file]),
    ),
  ];
}

export function download(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  // A browser that asks where to save reads the content only afterwards.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export async function printPage(src: string): Promise<void> {
  const frame = Object.assign(document.createElement('iframe'), { src, title: 'Report to print', inert: true });
  // Within the viewport and at a page's width, or its charts would not be laid out and drawn.
  frame.style.cssText = 'position: fixed; top: 0; left: 0; width: 1000px; height: 100vh; opacity: 0';
  await new Promise((resolve) => document.body.appendChild(frame).addEventListener('load', resolve));
  const page = frame.contentWindow;
  if (!page) return;
  await Reflect.get(page, REPORT_DRAWN);
  page.addEventListener('afterprint', () => setTimeout(() => frame.remove()));
  page.print();
}
