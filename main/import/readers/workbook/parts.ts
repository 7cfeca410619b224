import { posix } from 'node:path';
import { LIMITS } from '../../../../shared/import/limits.ts';
import { faultIn, pastLimit } from '../../faults.ts';
import type { ZipEntry } from '../../files/archives.ts';
import { damaged } from '../../files/decompress.ts';
import { ensureMemory } from '../../store/memory.ts';
import type { Input } from '../reading.ts';
import { readXml, type XmlElement } from '../xml.ts';

const WORKBOOK_PART = 'xl/workbook.xml';
const RELATIONSHIPS_PART = 'xl/_rels/workbook.xml.rels';

/** Where a workbook keeps what (ECMA-376, part 1, 12.3). */
interface Contents {
  worksheets: { name: string; path: string }[];
  sharedTexts: string | undefined;
  styles: string | undefined;
  countsFrom1904: boolean;
}

/** The XML files inside a workbook. */
export class Parts {
  readonly #workbook: Input;
  readonly #entries: Map<string, ZipEntry>;

  constructor(workbook: Input) {
    this.#workbook = workbook;
    this.#entries = new Map(workbook.entries?.map((entry) => [entry.path.toLowerCase(), entry]));
  }

  /** Each part opens once, so a workbook cannot multiply its work by listing a sheet many times. */
  open(path: string): Input {
    const entry = this.#entries.get(path.toLowerCase());
    if (!entry) throw damaged(this.#workbook.name);
    this.#entries.delete(path.toLowerCase());
    return { ...this.#workbook, bytes: entry.open() };
  }

  /** For a part that is held in memory, not streamed. Unpacking fails if a part is larger than it says. */
  openToHold(path: string, mostBytes: number = LIMITS.workbookTextBytes): Input {
    const size = this.#entries.get(path.toLowerCase())?.unpackedBytes ?? 0;
    if (size > mostBytes) throw faultIn(this.#workbook.name, pastLimit(mostBytes, 'bytes in one part of the workbook'));
    ensureMemory(4 * size);
    return this.open(path);
  }

  async list(): Promise<Contents> {
    const related = (await this.#elements(RELATIONSHIPS_PART)).map(
      ({ attributes: { Id, Type = '', Target = '' } }) => ({
        id: Id,
        kind: posix.basename(Type),
        path: posix.resolve('/xl', Target).slice(1),
      }),
    );
    const byId = new Map(related.map((part) => [part.id, part]));
    const pathOf = (wanted: string): string | undefined =>
      related.find(({ kind, path }) => kind === wanted && this.#entries.has(path.toLowerCase()))?.path;
    const elements = await this.#elements(WORKBOOK_PART);

    const worksheets = elements.flatMap(({ name, attributes }) => {
      if (name !== 'sheet') return [];
      const part = byId.get(Object.entries(attributes).find(([key]) => key.endsWith(':id'))?.[1]);
      if (!part) throw damaged(this.#workbook.name);
      return part.kind === 'worksheet' ? [{ name: attributes.name ?? '', path: part.path }] : [];
    });
    const countsFrom1904 = elements.some(({ attributes: { date1904 } }) => date1904 === '1' || date1904 === 'true');
    return { worksheets, sharedTexts: pathOf('sharedStrings'), styles: pathOf('styles'), countsFrom1904 };
  }

  async #elements(path: string): Promise<XmlElement[]> {
    const elements: XmlElement[] = [];
    const part = this.openToHold(path, LIMITS.workbookListBytes);
    await readXml(part, { open: () => true, close: (element) => elements.push(element) });
    return elements;
  }
}
