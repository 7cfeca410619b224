import { LINE_END } from '../../files/text.ts';
import { isHeaderWord } from '../../recognise/names.ts';

/** A space stands for any run of spaces and tabs. Earlier ones win a tie. */
const SEPARATORS = ['\t', ';', ',', '|', ' '];

export interface Dialect {
  separator: string;
  quotes: boolean;
  /** Whether a quote inside a quoted cell is written \", as MySQL and PHP do, and not "". */
  backslashes: boolean;
  /** The lines at the top that are comments or Excel's "sep=" line. */
  preamble: string[];
}

export const splitLine = (line: string, separator: string): string[] =>
  separator === ' ' ? line.trim().split(/[ \t]+/) : line.split(separator);

/** A separator should be on every line, and equally often on each. */
function fitOf(separator: string, lines: string[]): number {
  const widths = lines.map((line) => splitLine(line, separator).length).filter((width) => width > 1);
  const commonest = Math.max(0, ...Array.from(Map.groupBy(widths, (width) => width).values(), (same) => same.length));
  // Spaces and bars also occur inside values, so they must fit clearly better.
  const handicap = separator === ' ' || separator === '|' ? 0.1 : 0;
  return (widths.length + commonest) / Math.max(1, lines.length) - handicap;
}

const isPreamble = (line: string): boolean => /^\s*(?:[#%](?![,;])|```|"?sep=.{1,2}$|$)/i.test(line);

/** A quoted cell that ends at a quote after a backslash cannot go on like this. */
const ESCAPED_QUOTE = /(?<!\\)\\"(?:[^",;|\s]| +\w)/;

/** How many of the lines at the end of the preamble are rows whose first id starts with "#", as a hashtag does. */
function countRowsIn(preamble: string[], rows: string[], separator: string): number {
  if (preamble.length === 0 || rows.length === 0) return 0;
  const width = splitLine(rows[0], separator).length;
  const below = new Set(rows.flatMap((row) => splitLine(row, separator)));
  const hasTags = [...below].some((cell) => /^#\S/.test(cell));
  const isRow = (line: string): boolean => {
    const cells = splitLine(line, separator);
    if (!/^#[^\s#]/.test(line) || cells.length !== width || cells.some((cell) => isHeaderWord(cell.replace('#', ''))))
      return false;
    return hasTags || cells.some((cell) => /\D/.test(cell) && below.has(cell));
  };
  return preamble.length - 1 - preamble.findLastIndex((line) => !isRow(line));
}

export function detectDialect(head: string, { spaces = true } = {}): Dialect {
  const lines = head.split(LINE_END);
  const firstRow = lines.findIndex((line) => !isPreamble(line));
  // If every line starts with "#", these are ids such as hashtags.
  const preamble = lines.slice(0, firstRow === -1 ? lines.findIndex((line) => /^[#%]\S/.test(line)) : firstRow);
  const declared = /^"?sep=([\t;,| ])/im.exec(preamble.join('\n'))?.[1];

  const body = lines.slice(preamble.length, preamble.length + 200).join('\n');
  const backslashes = ESCAPED_QUOTE.test(head);
  const rows = (backslashes ? body.replaceAll(/\\./g, '') : body)
    .replaceAll(/(?<=^|[\s,;|])"[^"]*"(?:"[^"]*")*|\{[^{}\n]*\}/g, 'quoted')
    .split('\n')
    .filter((line) => line.trim() !== '');
  const fits = SEPARATORS.map((separator) => (spaces || separator !== ' ' ? fitOf(separator, rows) : -1));
  const separator = declared ?? SEPARATORS[fits.indexOf(Math.max(...fits))];
  preamble.length -= countRowsIn(preamble, rows, separator);
  return { separator, quotes: true, backslashes, preamble };
}
