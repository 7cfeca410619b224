import { EMPTY, type Cell, type Cells } from '../../store/cells.ts';
import type { Input } from '../reading.ts';
import { withoutMidnight } from '../values.ts';
import { readXml } from '../xml.ts';

const DAY_MS = 86_400_000;
/** What 1 January 1970 is in a workbook's two ways of counting days. */
const DAYS_FROM_1900 = 25_569;
const DAYS_FROM_1904 = 24_107;

/** The built-in formats of dates and times, with those of East Asia and Thailand (ECMA-376, part 1, 18.8.30). */
const DATE_FORMAT_RANGES = [
  [14, 22],
  [27, 36],
  [45, 47],
  [50, 58],
  [71, 81],
];
/** Quoted text, colours and locales, escaped and padding characters, and the one word that is a number format. */
const NOT_A_DATE_CODE = /"[^"]*"|\[[^[\]]*\]|[\\_*].|General/gi;

/** For each style: whether it shows a number as a date. Nothing else marks a date in most workbooks. */
export async function readDateStyles(part: Input): Promise<boolean[]> {
  const customCodes = new Map<number, string>();
  const formats: number[] = [];
  await readXml(part, {
    open: ({ name }) => name !== 'dxfs',
    close({ name, parent, attributes: { numFmtId = '0', formatCode = '' } }) {
      if (name === 'numFmt') customCodes.set(Number(numFmtId), formatCode.replaceAll(NOT_A_DATE_CODE, ''));
      else if (name === 'xf' && parent?.name === 'cellXfs') formats.push(Number(numFmtId));
    },
  });
  return formats.map((format) => {
    const code = customCodes.get(format);
    if (code !== undefined) return /[dmyhs]/i.test(code);
    return DATE_FORMAT_RANGES.some(([first, last]) => format >= first && format <= last);
  });
}

/** A text may come in several runs. `rPh` only tells how to pronounce it. */
export async function readSharedTexts(part: Input): Promise<string[]> {
  const texts: string[] = [];
  await readXml(part, {
    open({ name }) {
      if (name === 'si') texts.push('');
      return name !== 'rPh';
    },
    close({ name, text }) {
      if (name === 't') texts[texts.length - 1] += text ?? '';
    },
  });
  return texts;
}

interface Lookups {
  sharedTexts: string[];
  dateStyles: boolean[];
  countsFrom1904: boolean;
}

/** Turns what a sheet holds into the cells that the same table would give as CSV. */
export class Values {
  readonly #cells: Cells;
  readonly #lookups: Lookups;
  readonly #sharedCells: (Cell | null)[];

  constructor(cells: Cells, lookups: Lookups) {
    this.#cells = cells;
    this.#lookups = lookups;
    this.#sharedCells = lookups.sharedTexts.map(() => null);
  }

  /** `type` and `style` are the cell's attributes `t` and `s`. Undefined if they and the value make no sense. */
  cellOf(written: string, type = 'n', style = '0'): Cell | undefined {
    if (written === '' || type === 'e') return EMPTY;
    if (type === 's') return this.#ofShared(Number(written));
    if (type === 'n') return this.#ofNumber(written, this.#lookups.dateStyles[Number(style)]);
    if (type === 'b') return this.#cells.of(String(written === '1' || written === 'true'));
    return this.#ofText(type === 'd' ? withoutMidnight(written) : written);
  }

  #ofShared(index: number): Cell | undefined {
    const text = this.#lookups.sharedTexts[index];
    return text === undefined ? undefined : (this.#sharedCells[index] ??= this.#ofText(text));
  }

  /** Characters that XML forbids are written as _x000D_. */
  #ofText(text: string): Cell {
    const plain = text.replaceAll(/_x([\da-f]{4})_/gi, (_, code: string) => String.fromCharCode(Number(`0x${code}`)));
    return this.#cells.of(plain.trim());
  }

  /** Digits stay as they are written, and so does an exponent that hides some, so that a ruined id can be told. */
  #ofNumber(written: string, isDate: boolean): Cell | undefined {
    const number = Number(written);
    if (Number.isNaN(number)) return undefined;
    if (!isDate) return this.#cells.of(/^\d+$/.test(written) || Math.abs(number) >= 1e15 ? written : String(number));
    const days = number - (this.#lookups.countsFrom1904 ? DAYS_FROM_1904 : DAYS_FROM_1900);
    return this.#cells.of(withoutMidnight(new Date(Math.round(days * DAY_MS)).toJSON() ?? ''));
  }
}
