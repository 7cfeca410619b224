import { LIMITS } from '../../../shared/import/limits.ts';
import { faultAt, pastLimit } from '../faults.ts';
import { eachLine, unquote, wordsOf } from '../files/text.ts';
import { sameName } from '../recognise/names.ts';
import { EMPTY, type Cell, type Cells } from '../store/cells.ts';
import { IntList } from '../store/int-list.ts';
import type { Table } from '../store/table.ts';
import { addGraphTables, laterGraphsNote, settleDirection } from './graph-tables.ts';
import type { Input, Reading } from './reading.ts';

type Section = (words: string[]) => void;

const IGNORE: Section = () => {};
/** How Pajek writes an unknown value in a partition and in a vector. */
const UNKNOWN = /^(?:999999[89]|99999999[789])(?:\.0*)?$/;

/** A partition or a vector in a file of its own. Pajek also titles one by the path of the file that it came from. */
const COLUMN_FILE = /([^/\\›]+)\.(clu|vec)\b/i;
/** In a network of several relations, a line may start with the number of its own: "2: 7 9". */
const RELATION = /^\d+:\s*/;

/** A file is a series of sections, each starting with a line such as "*Arcs". Vertices are numbered from 1. */
class PajekParser {
  networks = 0;
  readonly #name: string;
  readonly #cells: Cells;
  readonly #links: Table;
  readonly #reading: Reading;
  #bothWays = false;
  #section: Section = IGNORE;
  #line = 0;
  #vertices = 0;
  #verticesLine = 0;
  /** In a two-mode network, how many vertices are of the first kind. */
  #firstMode = 0;
  readonly #labels = new IntList();
  /** Partitions and vectors: a value for each vertex. */
  readonly #attributes: { name: string; values: IntList }[] = [];
  /** Set when the next "*Vertices" belongs to something other than a network. */
  #announced: Section | null = null;

  constructor(name: string, reading: Reading, links: Table) {
    this.#name = name;
    this.#cells = reading.cells;
    this.#reading = reading;
    this.#links = links;
    const fileName = name.slice(name.search(/[^/›]*$/));
    if (COLUMN_FILE.test(fileName)) this.#announced = this.#attribute(this.#columnName(fileName));
  }

  readLine(text: string, line: number): void {
    this.#line = line;
    if (text === '' || text[0] === '%') return;
    const words = wordsOf(this.#name, text.includes(':') ? text.replace(RELATION, '') : text, line);
    if (words.length === 0) return;
    if (text[0] !== '*') this.#section(words);
    else this.#section = this.#startSection(words[0].slice(1).toLowerCase(), words.slice(1));
  }

  writePeople(people: Table): void {
    const count = this.networks > 0 ? this.#vertices : (this.#attributes[0]?.values.length ?? 0);
    const columns = this.#labels.length > 0 ? [{ name: 'label', values: this.#labels }] : [];
    for (const attribute of this.#attributes) {
      if (attribute.values.length === count) columns.push(attribute);
      else if (this.networks <= 1) {
        const cause = `"${attribute.name}" has ${attribute.values.length} values for ${count} vertices. Export the file again.`;
        throw faultAt(this.#name, this.#line, cause);
      }
    }
    for (const { name } of columns) people.addColumn(name);
    for (let at = 0; at < count; at++) {
      const cells = [at + 1, ...columns.map(({ values }) => (at < values.length ? values.items[at] : EMPTY))];
      people.add(cells, cells.length, this.#verticesLine + 1 + at);
    }
  }

  #startSection(keyword: string, words: string[]): Section {
    if (keyword === 'vertices') return this.#startVertices(words);
    if (keyword === 'partition' || keyword === 'vector') {
      this.#announced = this.#attribute(this.#columnName(unquote(words.join(' ')) || keyword));
    } else if (/^(?:permutation|cluster|hierarchy)$/.test(keyword)) this.#announced = IGNORE;
    else if (keyword === 'network') this.#announced = null;
    if (this.networks > 1) return IGNORE;
    this.#bothWays = keyword.startsWith('edges') || (keyword === 'matrix' && this.#firstMode > 0);
    if (keyword === 'arcs' || keyword === 'edges') return ([from, to, weight]) => this.#link(from, to, weight);
    if (keyword === 'arcslist' || keyword === 'edgeslist') {
      return ([from, ...others]) => others.forEach((to) => this.#link(from, to));
    }
    return keyword === 'matrix' ? this.#matrix() : IGNORE;
  }

  #startVertices([count, firstMode]: string[]): Section {
    const announced = this.#announced;
    this.#announced = null;
    if (announced || ++this.networks > 1) return announced ?? IGNORE;
    if (!/^\d+$/.test(count)) throw this.#fault('"*Vertices" must be followed by their number. Export the file again.');
    if (Number(count) > LIMITS.people) throw this.#fault(pastLimit(LIMITS.people, 'people'));
    this.#vertices = Number(count);
    this.#firstMode = Number(firstMode) || 0;
    this.#verticesLine = this.#line;
    return ([number, label = '']) => {
      const vertex = this.#vertex(number);
      while (this.#labels.length < vertex) this.#labels.push(EMPTY);
      this.#labels.items[vertex - 1] = this.#cells.of(unquote(label));
    };
  }

  /** A file's name may betray a source and a column's name reaches reports, so it is used only if the user names it. */
  #columnName(title: string): string {
    const [, fileName, extension] = COLUMN_FILE.exec(title) ?? [];
    if (!fileName) return title;
    const { attribute, joinOrder, keep = [], leaveOut = [], columns = [], orientation } = this.#reading.recipe;
    const chosen = [attribute, joinOrder, orientation?.gender, orientation?.interests, ...keep, ...leaveOut];
    if ([...chosen, ...columns.map(({ name }) => name)].some((name) => sameName(name, fileName)))
      return fileName.trim();

    const kind = extension.toLowerCase() === 'clu' ? 'partition' : 'vector';
    const taken = [...this.#attributes, ...this.#reading.tables.flatMap((table) => table.columns)];
    const earlier = taken.filter(({ name }) => name.replace(/ \d+$/, '') === kind).length;
    return earlier === 0 ? kind : `${kind} ${earlier + 1}`;
  }

  #attribute(name: string): Section {
    const values = new IntList();
    this.#attributes.push({ name, values });
    return (words) => words.forEach((word) => values.push(UNKNOWN.test(word) ? EMPTY : this.#cells.of(word)));
  }

  /** A row may go on over several lines. */
  #matrix(): Section {
    let row = 1;
    let column = this.#firstMode;
    return (words) => {
      for (const word of words.slice(0, this.#vertices - column)) {
        column++;
        if (Number(word) !== 0) this.#link(String(row), String(column), word);
      }
      if (column < this.#vertices) return;
      row++;
      column = this.#firstMode;
    };
  }

  #link(from: string, to: string | undefined, weight = '1'): void {
    const weightCell = Number.isFinite(Number(weight)) ? this.#cells.of(weight) : 1;
    if (this.#bothWays) this.#links.bothWays.push(this.#links.rows);
    this.#links.add([this.#vertex(from), this.#vertex(to), weightCell], 3, this.#line);
  }

  #vertex(word: string | undefined): Cell {
    const vertex = Math.abs(Number(word));
    if (Number.isInteger(vertex) && vertex >= 1 && vertex <= this.#vertices) return vertex;
    throw this.#fault(`a vertex must be a number from 1 to ${this.#vertices}. Correct this line or "*Vertices".`);
  }

  #fault(cause: string): Error {
    return faultAt(this.#name, this.#line, cause);
  }
}

export async function readPajek(input: Input, reading: Reading): Promise<void> {
  const { node, edge } = addGraphTables(input, reading, 'pajek');
  edge.field('weight');
  const parser = new PajekParser(input.name, reading, edge.table);
  await eachLine(input.name, input.bytes, (text, line) => parser.readLine(text, line));
  parser.writePeople(node.table);
  settleDirection(edge.table);
  if (parser.networks > 1) reading.notes.push(laterGraphsNote(input));
}
