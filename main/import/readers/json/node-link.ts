// The nodes and edges of NetworkX, D3, Graphology, Cytoscape, vis.js and the JSON Graph Format.
import { faultAt } from '../../faults.ts';
import { EMPTY } from '../../store/cells.ts';
import { addGraphTables, settleDirection, type GraphTables } from '../graph-tables.ts';
import type { Input, Reading } from '../reading.ts';
import type { Drain } from './parse.ts';
import { fieldOf, flatten, isBranch, isObject, type Branch, type Tree } from './tree.ts';

/** Fields under these are the node's or edge's own. */
const WRAPPER = /^(?:data|attributes|properties|metadata)\./;
/** The likeliest first. */
const ID_FIELDS = ['id', 'key', '_id', 'name', 'label'];
const SOURCE_FIELDS = ['source', 'from', 'source.id', 'source.name', 'src'];
const TARGET_FIELDS = ['target', 'to', 'target.id', 'target.name', 'dst'];

function fieldsOf(tree: Tree): Map<string, string> {
  const fields = new Map<string, string>();
  flatten(tree, '', (path, text) => {
    const name = path.replace(WRAPPER, '');
    fields.set(fields.has(name) ? path : name, text);
  });
  return fields;
}

export class NodeLink {
  readonly #input: Input;
  readonly #reading: Reading;
  readonly #tables: GraphTables;
  #idField: string | undefined;
  #adjacencyRows = 0;
  /** The rows of the edges that say which way they go, and whether that is both ways. */
  readonly #ownWays = new Map<number, boolean>();

  constructor(input: Input, reading: Reading) {
    this.#input = input;
    this.#reading = reading;
    this.#tables = addGraphTables(input, reading, 'json');
  }

  /** For the entries under a key of the graph, or null if they are of no use. */
  drainFor(key: string): Drain | null {
    if (key === 'nodes' || key === 'vertices') return (value, id, line) => this.#addNode(fieldsOf(value), id, line);
    if (key === 'links' || key === 'edges') return (value, _, line) => this.#addEdge(value, line);
    if (key === 'adjacency') return (value, _, line) => this.#addNeighbours(value, line);
    if (key !== 'elements') return null;
    return (value, _, line) => {
      const fields = fieldsOf(value);
      if (fields.has('source') && fields.has('target')) this.#addEdge(value, line);
      else this.#addNode(fields, '', line);
    };
  }

  /** `graph` may say whether the edges have a direction. */
  end(graph: Branch): void {
    const links = this.#tables.edge.table;
    const type = fieldOf(fieldOf(graph, 'options'), 'type');
    const directed = type === undefined ? fieldOf(graph, 'directed') : String(type !== 'undirected');
    if (directed !== undefined || this.#ownWays.size > 0) {
      for (let row = 0; row < links.rows; row++)
        if (this.#ownWays.get(row) ?? directed === 'false') links.bothWays.push(row);
      settleDirection(links);
    }
    this.#resolvePositions();
  }

  #addNode(fields: Map<string, string>, key: string, line: number): void {
    const { node } = this.#tables;
    const record = node.open(line);
    // A node that is only its id has the field with no name.
    if (key === '') this.#idField ??= ['', ...ID_FIELDS].find((name) => fields.has(name));
    const idField = this.#idField;
    node.set(record, 0, key || (idField === undefined ? String(node.table.rows) : fields.get(idField)));
    for (const [name, text] of fields)
      if (name !== idField) node.set(record, node.field(`.${name}`, name || 'value'), text);
    node.close(record);
  }

  #addEdge(value: Tree, line: number): void {
    const { edge } = this.#tables;
    const record = edge.open(line);
    const fields = isObject(value) || !isBranch(value) ? fieldsOf(value) : pairOf(value);
    for (const [position, names] of [SOURCE_FIELDS, TARGET_FIELDS].entries()) {
      const name = names.find((candidate) => fields.has(candidate));
      if (!name)
        throw faultAt(this.#input.name, line, 'an edge needs a "source" and a "target". Export the file again.');
      edge.set(record, position, fields.get(name));
      fields.delete(name);
    }
    if (fields.has('undirected')) this.#ownWays.set(edge.table.rows, fields.get('undirected') === 'true');
    else if (fields.has('directed')) this.#ownWays.set(edge.table.rows, fields.get('directed') === 'false');
    for (const [name, text] of fields) edge.set(record, edge.field(`.${name}`, name), text);
    edge.close(record);
  }

  /** NetworkX lists each node's neighbours in the order of the nodes. */
  #addNeighbours(list: Tree, line: number): void {
    const people = this.#tables.node.table;
    if (!isBranch(list) || this.#adjacencyRows >= people.rows)
      throw faultAt(
        this.#input.name,
        line,
        '"adjacency" must follow "nodes", with a list for each. Export the file again.',
      );
    const source = this.#reading.cells.text(people.columns[0].cells.items[this.#adjacencyRows++]);
    for (const neighbour of list.values.filter(isObject)) {
      const keys = ['source', ...neighbour.keys.map((key) => (key === 'id' ? 'target' : key))];
      this.#addEdge({ keys, values: [source, ...neighbour.values], line }, neighbour.line);
    }
  }

  /** In D3 and old NetworkX an end is a node's position. That is so if every end is one, and some end is no id. */
  #resolvePositions(): void {
    const ids = this.#tables.node.table.columns[0].cells.view();
    const ends = this.#tables.edge.table.columns.slice(0, 2).map(({ cells }) => cells.view());
    if (!ends.every((cells) => cells.every((cell) => cell > EMPTY && cell < ids.length))) return;
    const isId = new Uint8Array(ids.length);
    for (const id of ids) if (id >= 0 && id < ids.length) isId[id] = 1;
    if (ends.every((cells) => cells.every((cell) => isId[cell]))) return;
    for (const cells of ends) cells.set(cells.map((position) => ids[position]));
    this.#reading.notes.push(
      `${this.#input.name}: the ends of the links were taken as positions in the list of nodes.`,
    );
  }
}

/** [source, target], and perhaps a weight or an object of fields. */
function pairOf({ values: [source, target, more], line }: Branch): Map<string, string> {
  const ends: Tree[] = [source, target].filter((end) => end !== undefined);
  return fieldsOf({
    keys: ['source', 'target', isBranch(more) ? 'data' : 'weight'],
    values: more === undefined ? ends : [...ends, more],
    line,
  });
}
