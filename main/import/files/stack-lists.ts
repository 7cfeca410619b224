// Donated lists come as a file for each person. They become one table, with each file's name beside its rows.
import { formatCount } from '../faults.ts';
import type { FormatRow } from '../readers/formats.ts';
import { Records } from '../readers/graph-tables.ts';
import type { Input, List, Reading } from '../readers/reading.ts';
import { isHeaderWord, namedEnds } from '../recognise/names.ts';
import { EMPTY, type Cell } from '../store/cells.ts';

export interface ListFile {
  file: Omit<Input, 'bytes'>;
  format: FormatRow;
  list: List;
}

export const FEWEST_LISTS = 3;
/** Up to so many files that look alike may be the parts of one table, or the networks of several schools. */
const MOST_SIBLINGS = 20;
/** So many would soon be past the limit of tables. */
const MOST_PARTS = 500;
const MOST_TITLE_ROWS = 5;

const OWNER_COLUMN = 'list owner';
const EXTENSIONS = /(?:\.(?:[ct]sv|txt|dat|jsonl?|ndjson|vcf|vcard|gz|bz2|xz|zst|zip|tar|tgz))+$/i;

/** The file's name without its extension, then the folders around it, from the inside out. */
const stepsOf = ({ file }: ListFile): string[] =>
  file.name
    .split(/ › |\//)
    .map((step) => step.replace(EXTENSIONS, ''))
    .reverse();

/** Without the words that all names share: "following_ada" and "following_bo" give "ada" and "bo". */
function withoutSharedWords(names: string[]): string[] {
  const cuts = Array.from(names[0].matchAll(/[\s_().-]+/g), (cut) => [cut.index, cut.index + cut[0].length]);
  const starts = cuts.map(([, to]) => names[0].slice(0, to));
  const ends = cuts.map(([from]) => names[0].slice(from));
  const start = starts.findLast((text) => names.every((name) => name.startsWith(text))) ?? '';
  const end = ends.find((text) => names.every((name) => name.endsWith(text))) ?? '';
  return names.map((name) => name.slice(start.length, name.length - end.length));
}

/** The first full row, which may be a header. */
function topOf({ rows }: List): number {
  const widths = rows.slice(0, MOST_TITLE_ROWS).map((row) => row.length);
  return widths.indexOf(Math.max(...widths));
}

/** Those of the cells that stand as data in some table or list. */
function foundAsData(wanted: Set<Cell>, files: ListFile[], { tables }: Reading): Set<Cell> {
  const found = new Set<Cell>();
  const search = (cells: Iterable<Cell>): void => {
    for (const cell of cells) if (wanted.has(cell)) found.add(cell);
  };
  wanted.delete(EMPTY);
  for (const { columns } of tables) for (const { cells } of columns) search(cells.view());
  for (const { list } of files) list.rows.slice(list.names ? 0 : topOf(list) + 1).forEach(search);
  return found;
}

/** One list is too short to tell a header from a friend. A header has known words or is shared, and is never data. */
function findHeaders(files: ListFile[], reading: Reading): void {
  const { cells } = reading;
  const bare = files.map(({ list }) => list).filter(({ names, rows }) => !names && rows.length > 0);
  const tops = Map.groupBy(bare, (list) => list.rows[topOf(list)].join());
  const data = foundAsData(new Set(bare.flatMap((list) => list.rows[topOf(list)])), files, reading);
  for (const lists of tops.values()) {
    const top = lists[0].rows[topOf(lists[0])];
    const names = top.map((cell) => cells.text(cell));
    if (names.some((name) => /^[\d\s+().-]+$|@/.test(name))) continue;
    const isShared = lists.length >= Math.max(2, bare.length / 4);
    const isNew = 2 * top.filter((cell) => data.has(cell)).length < top.length;
    if (!isNew || !(isShared || top.length > 1 || names.some(isHeaderWord))) continue;
    if (!isShared && !names.some((name) => isHeaderWord(name) || /phone|mail/i.test(name))) continue;
    for (const list of lists) Object.assign(list, { names, rows: list.rows.slice(topOf(list) + 1) });
  }
}

interface Group<File> {
  files: File[];
  /** Where each owner has a folder, the name that the files share. */
  sharedName: string;
  /** The ways to name each file's owner, likeliest first. */
  namings: Cell[][];
}

function groupsOf<File extends ListFile>(files: File[], { cells }: Reading): Group<File>[] {
  const steps = new Map(files.map((file) => [file, stepsOf(file)]));
  const namesakes = Map.groupBy(files, (file) => steps.get(file)![0]);
  const sharedName = (file: File): string =>
    namesakes.get(steps.get(file)![0])!.length >= FEWEST_LISTS ? steps.get(file)![0] : '';
  const shapeOf = ({ list }: File): unknown => list.kind ?? list.names ?? list.rows[topOf(list)]?.length;
  const bundleOf = ({ file }: File): string => (file.name === file.source ? '' : file.source);
  const alike = Map.groupBy(files, (file) =>
    [bundleOf(file), sharedName(file), file.format.name, shapeOf(file)].join(),
  );

  return Array.from(alike.values(), (group) => {
    const levels = steps.get(group[0])!.map((_, level) => group.map((file) => steps.get(file)![level] ?? ''));
    const telling = levels.filter((names) => 2 * new Set(names).size > names.length);
    const namings = (group.length === 1 ? levels.slice(0, 1) : telling).flatMap((names) =>
      group.length === 1 ? [names] : [names, withoutSharedWords(names)],
    );
    const lowered = namings.slice(0, 1).map((names) => names.map((name) => name.toLowerCase()));
    const toCells = (names: string[]): Cell[] => names.map((name) => cells.of(name));
    return { files: group, sharedName: sharedName(group[0]), namings: [...namings, ...lowered].map(toCells) };
  });
}

/** Lists are named after people, or cannot be tables in their own right. */
function areLists({ files }: Group<ListFile>, owners: Cell[], known: number, { cells }: Reading): boolean {
  const [{ format, list }] = files;
  if (!format.read || files.length > MOST_PARTS) return true;
  if (files.length < FEWEST_LISTS || namedEnds((list.names ?? []).map((name) => ({ name })))?.certain) return false;
  // A cell with a space in it may be a row of a table that is separated by spaces.
  const isOneWord = ([first = EMPTY, second]: Cell[]): boolean => second === undefined && !/\s/.test(cells.text(first));
  if (files.every((file) => file.list.rows.every(isOneWord))) return true;
  const areKnown = 2 * known >= files.length;
  // A few numbers are found among the ids by chance.
  if (files.length <= MOST_SIBLINGS) return areKnown && owners.some((owner) => owner < 0);
  const patterns = new Set(owners.map((owner) => cells.text(owner).replaceAll(/\d+/g, '')));
  return areKnown || patterns.size > 1 || !/[a-z]/i.test([...patterns][0]);
}

function stack({ files, sharedName }: Group<ListFile>, owners: Cell[], reading: Reading): void {
  const [{ file, format }] = files;
  const part = sharedName || 'lists';
  const table =
    file.name !== file.source
      ? reading.addTable({ name: file.source, source: file.source }, format.name!, part)
      : reading.addTable(files.length > 1 ? { name: part, source: file.source } : file, format.name!);
  // The user meant them to be used, unlike the notes that travel along in an archive.
  table.bundled = false;
  const records = new Records(table, reading.cells, null, [OWNER_COLUMN]);
  table.ownerColumn = table.columns[0];
  for (const [at, { list }] of files.entries()) {
    for (const row of list.rows.length > 0 ? list.rows : [[]]) {
      const record = records.open(at + 1);
      record.cells[0] = owners[at];
      row.forEach((cell, column) =>
        records.put(record, records.field(list.names?.[column] || `column ${column + 1}`), cell),
      );
      records.close(record);
    }
  }
  const count = formatCount(files.length);
  reading.notes.push(`${table.name}: files stacked into one table: ${count}. Its "lines" count these files.`);
}

/** Stacks the files that are lists, and returns them. */
export function stackLists<File extends ListFile>(files: File[], reading: Reading): File[] {
  if (files.length === 0) return [];
  findHeaders(files, reading);
  const groups = groupsOf(files, reading).filter(({ namings }) => namings.length > 0);
  const people = foundAsData(new Set(groups.flatMap(({ namings }) => namings.flat())), files, reading);
  const judged = groups.map((group) => {
    const counts = group.namings.map((owners) => owners.filter((owner) => people.has(owner)).length);
    const known = Math.max(...counts);
    const owners = group.namings[counts.indexOf(known)];
    return { group, owners, known, isSure: areLists(group, owners, known, reading) };
  });
  // Beside other lists, one donor's export may have a shape of its own.
  const hasLists = judged.some(({ isSure }) => isSure);
  return judged.flatMap(({ group, owners, known, isSure }) => {
    if (!isSure && !(hasLists && known === owners.length)) return [];
    stack(group, owners, reading);
    return group.files;
  });
}
