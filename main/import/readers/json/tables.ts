import { faultAt } from '../../faults.ts';
import { isHeaderWord } from '../../recognise/names.ts';
import type { Table } from '../../store/table.ts';
import { laterGraphsNote, Records } from '../graph-tables.ts';
import { Grid } from '../grid/grid.ts';
import type { Input, Reading } from '../reading.ts';
import { NodeLink } from './node-link.ts';
import { drainAll, type Drain } from './parse.ts';
import { fieldOf, flatten, isArray, isBranch, isObject, type Branch, type Tree } from './tree.ts';

/** An object with more keys than this is keyed by people. */
const MOST_COLUMNS = 200;
const FEW_TABLES = 20;
const NODES = ['nodes', 'vertices'];
const EDGES = ['links', 'edges', 'adjacency'];

const holdsBranches = (tree: Tree | undefined): boolean => isBranch(tree) && isBranch(tree.values[0]);
const isPlain = (tree: Tree): tree is Branch => isBranch(tree) && !tree.values.some(isBranch);
const signatureOf = (tree: Tree): string =>
  !isBranch(tree) ? '' : (tree.keys?.[0] ?? `[${tree.values.length > 0 ? signatureOf(tree.values[0]) : ''}`);

/** Finds the tables in a file of JSON. A long array or object is judged by its first entries, and then streamed. */
export class JsonTables {
  readonly #input: Input;
  readonly #reading: Reading;
  readonly #drained = new Set<Tree>();
  readonly #grids: Grid[] = [];
  #graph: NodeLink | null = null;
  /** The table that is being filled, unless it is a graph's. */
  current: Table | null = null;

  constructor(input: Input, reading: Reading) {
    this.#input = input;
    this.#reading = reading;
  }

  /** `path` leads from the top to a long branch. */
  drainFor(path: Branch[]): Drain | null {
    const branch = path.at(-1)!;
    const parents = path.slice(0, -1);
    if (parents.some(({ keys }) => !keys || keys.length > MOST_COLUMNS)) return null;
    const keys = parents.map((parent) => parent.keys!.at(-1)!);
    const key = keys.at(-1) ?? '';
    // These may be one person's friends, or one column.
    if (parents.length > 0 && !holdsBranches(branch)) return null;
    const siblings = parents.at(-1)?.values ?? [];
    if (siblings.filter((other) => signatureOf(other) === signatureOf(branch)).length > 1) return null;
    this.#drained.add(branch);
    const first = isObject(branch.values[0]) ? branch.values[0].keys.join() : '';
    const names = fieldOf(parents.at(-1), 'columns');
    if (key === 'data' && isArray(names)) return this.#namedRowsDrain(names, keys.slice(0, -1));
    const isPart = EDGES.includes(key)
      ? this.#graph || /\b(?:source|from|data)\b/.test(first)
      : [...NODES, 'elements'].includes(key);
    return isPart ? this.#graphDrain(key) : this.#tableDrain(branch, keys);
  }

  /** Whatever has not been drained. */
  read(tree: Tree, keys: string[]): void {
    if (!isBranch(tree) || this.#drained.has(tree) || tree.values.length === 0) return;
    if (!isObject(tree)) {
      const [first, second] = tree.values;
      if (isBranch(first) && this.#isGraph(first)) {
        if (second) this.#reading.notes.push(laterGraphsNote(this.#input));
        this.read(first, keys);
      } else if (keys.length === 0 || holdsBranches(tree)) drainAll(tree, this.#tableDrain(tree, keys));
      return;
    }
    if (this.#isGraph(tree)) return this.#readGraph(tree);
    // A Table Schema describes the columns of the data beside it.
    if (keys.at(-1) === 'schema' && isArray(fieldOf(tree, 'fields'))) return;
    const [names, rows] = [fieldOf(tree, 'columns'), fieldOf(tree, 'data')];
    if (isArray(names) && isArray(rows))
      return this.#drained.has(rows) ? undefined : drainAll(rows, this.#namedRowsDrain(names, keys));
    if (this.#readColumns(tree, keys)) return;
    if (this.#isKeyedByPeople(tree, keys)) return drainAll(tree, this.#tableDrain(tree, keys));
    tree.values.forEach((value, at) => this.read(value, [...keys, tree.keys[at]]));
  }

  /** For the values of JSON Lines, or the items of an array. */
  rowsDrain(first: Tree, keys: string[]): Drain {
    const table = this.#addTable(keys);
    if (!isArray(first)) {
      const records = new Records(table, this.#reading.cells, null, []);
      return (value, _, line) => addRecord(records, value, line);
    }
    const grid = new Grid(table, this.#reading);
    this.#grids.push(grid);
    return (row, _, line) => {
      const cells = (isBranch(row) ? row.values : [row]).flatMap((value) => (isArray(value) ? value.values : [value]));
      grid.add(
        cells.map((value) => this.#reading.cells.of(isBranch(value) ? '' : value)),
        cells.length,
        line,
      );
    };
  }

  end(): void {
    for (const grid of this.#grids) grid.end();
  }

  #addTable(keys: string[]): Table {
    this.current = this.#reading.addTable(this.#input, 'json', keys.join('.') || undefined);
    return this.current;
  }

  #graphDrain(key: string): Drain | null {
    this.current = null;
    return (this.#graph ??= new NodeLink(this.#input, this.#reading)).drainFor(key);
  }

  #isGraph(tree: Branch): boolean {
    const has = (keys: string[]): boolean => keys.some((key) => isBranch(fieldOf(tree, key)));
    const wasDrained = this.#graph !== null && EDGES.some((key) => this.#drained.has(fieldOf(tree, key)!));
    return (has(NODES) && has(EDGES)) || isArray(fieldOf(tree, 'elements')) || wasDrained;
  }

  #readGraph(tree: Branch & { keys: string[] }): void {
    tree.values.forEach((value, at) => {
      const drain = this.#graphDrain(tree.keys[at]);
      if (drain && isBranch(value)) drainAll(value, drain);
      else if (!this.#drained.has(value) && isArray(value)) this.read(value, [tree.keys[at]]);
    });
    this.#graph!.end(tree);
  }

  /** For {"columns": […], "data": [[…], …]}. */
  #namedRowsDrain(names: Branch, keys: string[]): Drain {
    const records = new Records(this.#addTable(keys), this.#reading.cells, null, []);
    const columns = names.values.map((name) => (isBranch(name) ? '' : name));
    return (row, _, line) => addRecord(records, isArray(row) ? { ...row, keys: columns } : row, line);
  }

  /** pandas writes {"id": {"0": …}}, and R writes {"id": […]}. */
  #readColumns(tree: Branch & { keys: string[] }, keys: string[]): boolean {
    const columns = tree.values;
    const [first] = columns;
    const fits = (column: Tree): boolean =>
      isBranch(first) &&
      isPlain(column) &&
      column.values.length === first.values.length &&
      column.keys?.join() === first.keys?.join();
    // Ids such as "user1" look like names of columns, but a table has more rows than columns.
    const areColumns = isObject(first)
      ? first.keys.length > Math.max(columns.length, 10) &&
        !first.keys.some((key) => !/\d/.test(key) && isHeaderWord(key))
      : columns.length > 1 && tree.keys.every((key) => !/\d\d|[03-9]/.test(key)) && tree.keys.some(isHeaderWord);
    if (columns.length > MOST_COLUMNS || !areColumns || !columns.every(fits)) return false;
    const records = new Records(this.#addTable(keys), this.#reading.cells, null, []);
    const { values, keys: index } = first as Branch;
    const hasIds = index?.some((key, row) => key !== String(row)) ?? false;
    values.forEach((_, row) => {
      const record = {
        keys: tree.keys,
        values: columns.map((column) => (column as Branch).values[row]),
        line: tree.line,
      };
      addRecord(
        records,
        record,
        tree.line,
        hasIds ? [tree.keys.includes('id') ? 'key' : 'id', index![row]] : undefined,
      );
    });
    return true;
  }

  /** The entries of an object keyed by people are alike. One that wraps tables, or holds settings, has a few that differ. */
  #isKeyedByPeople({ keys, values }: Branch & { keys: string[] }, path: string[]): boolean {
    const filled = values.filter((value) => (isBranch(value) ? value.values.length > 0 : value !== ''));
    const branches = filled.filter(isBranch);
    if (values.length > MOST_COLUMNS) return true;
    if (values.length < FEW_TABLES && values.some((value) => this.#drained.has(value))) return false;
    if (branches.length === 0) return path.length === 0 && keys.length > 2 && !keys.some(isHeaderWord);
    if (branches.length < filled.length || keys.length < 2 || branches.some((value) => this.#isGraph(value)))
      return false;
    if (branches.every((value) => isArray(value) && isPlain(value)) || areFriendsAsKeys({ keys, values, line: 0 }))
      return true;
    return keys.length > 2 && 2 * new Set(branches.map(signatureOf)).size <= branches.length + 1;
  }

  #tableDrain(branch: Branch, keys: string[]): Drain {
    const [first] = branch.values;
    if (!branch.keys && isElement(first)) return this.#graphDrain('elements')!;
    if (!branch.keys) return this.rowsDrain(first, keys);
    if (branch.values.some((value) => this.#drained.has(value)))
      throw faultAt(this.#input.name, branch.line, 'this layout of JSON cannot be read. Give a record for each link.');

    const table = this.#addTable(keys);
    const { cells } = this.#reading;
    if (branch.values.some((list) => isArray(list) && isObject(list.values[0]))) {
      // Which field of a friend's record is their id is settled by the people.
      table.choice.role ??= 'links';
      const records = new Records(table, cells, null, []);
      return (list, id, line) => {
        const friends = isArray(list) && list.values.length > 0 ? list.values : [NO_FIELDS];
        for (const friend of friends) addRecord(records, friend, line, ['person', id]);
      };
    }
    if (branch.values.some(isArray) || areFriendsAsKeys(branch)) {
      const records = new Records(table, cells, 'links', ['source', 'target']);
      return (friends, id, line) => addFriends(records, id, friends, line);
    }
    const records = new Records(table, cells, null, []);
    const ownId = fieldOf(first, 'id');
    // Beside a record's own id, the key may be the same again, or pandas' row number.
    const keyName = ownId === undefined ? 'id' : [ownId, '0'].includes(branch.keys[0]) ? null : 'key';
    return (value, id, line) => addRecord(records, value, line, keyName ? [keyName, id] : undefined);
  }
}

const NO_FIELDS: Branch = { keys: [], values: [], line: 0 };

/** Cytoscape's nodes and edges may stand in one array. */
const isElement = (tree: Tree): boolean =>
  isObject(tree) &&
  isObject(fieldOf(tree, 'data')) &&
  (tree.keys.length === 1 || ['group', 'position'].some((key) => tree.keys.includes(key)));

/** NetworkX writes {"a": {"b": {}}}: the inner keys are people as well, where a record's would be the same in each. */
function areFriendsAsKeys({ keys, values }: Branch): boolean {
  const inner = values.filter(isObject);
  const names = new Set(inner.flatMap((value) => value.keys));
  const people = keys!.filter((key) => names.has(key)).length;
  return 2 * people > names.size || (names.size > inner.length / 2 && inner.length > MOST_COLUMNS);
}

function addRecord(records: Records, value: Tree, line: number, key?: [name: string, id: string]): void {
  const record = records.open(line);
  if (key) records.set(record, records.field('', key[0]), key[1]);
  flatten(value, isObject(value) ? '' : 'value', (name, text) =>
    records.set(record, records.field(`.${name}`, name), text),
  );
  records.close(record);
}

function addFriends(records: Records, id: string, list: Tree, line: number): void {
  const { keys, values } = isBranch(list) ? list : { keys: null, values: [list] };
  for (const [at, value] of (values.length > 0 ? values : ['']).entries()) {
    const record = records.open(line);
    // A friend may be an id, a pair of id and weight, or a key with the link's fields.
    const own = isBranch(value) ? value.values[0] : value;
    const friend = keys?.[at] ?? own ?? '';
    const weight = fieldOf(value, 'weight') ?? (keys ? value : isArray(value) ? value.values[1] : undefined);
    records.set(record, 0, id);
    records.set(record, 1, isBranch(friend) ? '' : friend);
    if (weight && !isBranch(weight)) records.set(record, records.field('weight'), weight);
    records.close(record);
  }
}
