import { addGraphTables, settleDirection, type Records } from './graph-tables.ts';
import type { Input, Reading } from './reading.ts';
import { declaredField, openRecord, readXml, type Owner, type XmlElement } from './xml.ts';

type Period = [end: number, start: number];

const timeOf = (text: string): number =>
  /inf/i.test(text)
    ? text.includes('-')
      ? -Infinity
      : Infinity
    : Number.isNaN(Number(text))
      ? Date.parse(text)
      : Number(text);

/** Null for a value that does not change. A spell with no end still holds. */
function periodOf({ timestamp, start, startopen, end, endopen }: XmlElement['attributes']): Period | null {
  const [from, to] = [timestamp ?? start ?? startopen, timestamp ?? end ?? endopen];
  if (from === undefined && to === undefined) return null;
  return [to ? timeOf(to) : Infinity, from ? timeOf(from) : -Infinity];
}

const isEarlier = ([end, start]: Period, other: Period): boolean =>
  end < other[0] || (end === other[0] && start < other[1]);

export async function readGexf(input: Input, reading: Reading): Promise<void> {
  const tables = addGraphTables(input, reading, 'gexf');

  let defaultType = 'undirected';
  /** Of the node or edge being read: the period of each field's value so far. */
  const periods = new Map<number, Period>();

  function setValue({ records, record }: Owner, { attributes }: XmlElement): void {
    // GEXF 1.0 says "id" for "for".
    const position = declaredField(records, attributes.for ?? attributes.id);
    const [period, held] = [periodOf(attributes), periods.get(position)];
    if (period && held && isEarlier(period, held)) return;
    if (period) periods.set(position, period);
    records.set(record, position, attributes.value);
  }

  function declare({ attributes, parent }: XmlElement): [Records, number] {
    const records = parent?.attributes.class === 'edge' ? tables.edge : tables.node;
    return [records, declaredField(records, attributes.id, attributes.title)];
  }

  await readXml(input, {
    open(element) {
      const { name, attributes, parent } = element;
      const owner = name === 'attvalue' ? (parent?.owner ?? parent?.parent?.owner) : undefined;
      if (owner) setValue(owner, element);
      else if (name === 'node' || name === 'edge') {
        const { records, record } = openRecord(element, tables);
        if (periods.size > 0) periods.clear();
        record.bothWays = name === 'edge' && (attributes.type ?? defaultType) !== 'directed';
        const builtIn = name === 'node' ? 'label' : 'weight';
        if (attributes[builtIn] !== undefined) records.set(record, records.field(builtIn), attributes[builtIn]);
      } else if (name === 'attribute') declare(element);
      else if (name === 'graph') defaultType = attributes.defaultedgetype ?? defaultType;
      return true;
    },
    close({ name, parent, text, owner }) {
      if (owner) owner.records.close(owner.record);
      else if (name === 'default' && parent?.name === 'attribute') {
        const [records, position] = declare(parent);
        records.setDefault(position, text ?? '');
      }
    },
  });
  settleDirection(tables.edge.table);
}
