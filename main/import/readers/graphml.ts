import { faultAt } from '../faults.ts';
import { addGraphTables, laterGraphsNote, settleDirection, type Records } from './graph-tables.ts';
import type { Input, Reading } from './reading.ts';
import { declaredField, openRecord, readXml, type XmlElement } from './xml.ts';

const isUndirected = ({ attributes: { directed }, parent }: XmlElement): boolean =>
  directed === undefined ? parent?.attributes.edgedefault !== 'directed' : directed !== 'true' && directed !== '1';

export async function readGraphml(input: Input, reading: Reading): Promise<void> {
  const tables = addGraphTables(input, reading, 'graphml');
  let graphs = 0;
  /** yEd draws a group as a node that holds a graph of its members. */
  const groups = new Set<string | undefined>();

  /** Declares a key, and returns where it applies. */
  function declare({ attributes }: XmlElement): [Records, number][] {
    const scope = attributes.for ?? 'all';
    const kinds = (['node', 'edge'] as const).filter((kind) => scope === kind || scope === 'all');
    return kinds.map((kind) => [tables[kind], declaredField(tables[kind], attributes.id, attributes['attr.name'])]);
  }

  const touchesGroup = (kind: string, { id, source, target }: XmlElement['attributes']): boolean =>
    groups.size > 0 && (kind === 'node' ? groups.has(id) : groups.has(source) || groups.has(target));

  await readXml(input, {
    open(element) {
      const { name, parent, attributes, line } = element;
      if (parent?.name === 'data' || parent?.name === 'default') return false;
      if (name === 'graph' && parent?.name === 'graphml') {
        if (++graphs === 2) reading.notes.push(laterGraphsNote(input));
        if (graphs > 1) return false;
      }
      if (name === 'node' && attributes['yfiles.foldertype']) groups.add(attributes.id);
      if (name === 'graph' && parent?.name === 'node') groups.add(parent.attributes.id);
      if (name === 'key') declare(element);
      else if (name === 'node') openRecord(element, tables);
      else if (name === 'edge') openRecord(element, tables).record.bothWays = isUndirected(element);
      else if (name === 'hyperedge') {
        throw faultAt(input.name, line, 'a hyperedge joins more than two people. Export the network with plain edges.');
      }
      return true;
    },
    close({ name, parent, attributes, text, owner }) {
      if (owner && touchesGroup(name, attributes)) owner.records.table.skip('group', owner.record.line);
      else if (owner) owner.records.close(owner.record);
      else if (text === null) return;
      else if (name === 'data' && parent?.owner) {
        const { records, record } = parent.owner;
        records.set(record, declaredField(records, attributes.key), text);
      } else if (name === 'default' && parent?.name === 'key') {
        for (const [records, position] of declare(parent)) records.setDefault(position, text);
      }
    },
  });
  settleDirection(tables.edge.table);
}
