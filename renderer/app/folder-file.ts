// A browser gives no path, so a folder is handed over as one zip, made in memory under the folder's own name.
import { zipSync } from 'fflate';

/** As many as a plain zip can list. */
const MOST_FILES = 65_535;

export async function folderAsFile(name: string, files: [path: string, File][]): Promise<File> {
  if (files.length > MOST_FILES) throw new Error(`${name} has too many files for a browser. Pack it as a zip first.`);
  const contents = new Map<string, Uint8Array>();
  for (const [path, file] of files.toSorted(([a], [b]) => (a < b ? -1 : 1))) {
    if (!/(?:^|\/)\./.test(path)) contents.set(path, new Uint8Array(await file.arrayBuffer()));
  }
  // A fixed date, so that the same folder gives the same hash.
  return new File([zipSync(Object.fromEntries(contents), { level: 0, mtime: '2000-01-01T12:00' })], name);
}

async function filesBelow(folder: FileSystemDirectoryEntry, prefix: string): Promise<[string, File][]> {
  const reader = folder.createReader();
  const found: [string, File][][] = [];
  for (;;) {
    // Each call gives only some of the entries.
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (entries.length === 0) return found.flat();
    for (const entry of entries) {
      const path = prefix + entry.name;
      if (entry.isDirectory) found.push(await filesBelow(entry as FileSystemDirectoryEntry, `${path}/`));
      else
        found.push([
          [path, await new Promise((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject))],
        ]);
    }
  }
}

/** Call it during the drop, after which the browser forgets what was dropped. */
export function withFoldersPacked({ files, items }: DataTransfer): Promise<File[]> {
  const entries = [...items].filter(({ kind }) => kind === 'file').map((item) => item.webkitGetAsEntry());
  return Promise.all(
    Array.from(files, async (file, at) =>
      entries[at]?.isDirectory
        ? folderAsFile(file.name, await filesBelow(entries[at] as FileSystemDirectoryEntry, ''))
        : file,
    ),
  );
}
