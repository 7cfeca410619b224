import { SaxesParser } from 'saxes';
import { LIMITS } from '../../../shared/import/limits.ts';
import { faultAt, pastLimit } from '../faults.ts';
import type { GraphRecord, GraphTables, Records } from './graph-tables.ts';
import type { Input } from './reading.ts';

export interface Owner {
  records: Records;
  record: GraphRecord;
}

export interface XmlElement {
  /** Without its namespace prefix. */
  name: string;
  attributes: Partial<Record<string, string>>;
  line: number;
  parent: XmlElement | undefined;
  /** Null once it is known to have elements inside. */
  text: string | null;
  /** Set on a node or an edge. */
  owner?: Owner;
}

interface XmlHandlers {
  /** Returning false passes over the element and all that is inside it. */
  open(element: XmlElement): boolean;
  close(element: XmlElement): void;
}

export const localName = (tag: string): string => tag.slice(tag.indexOf(':') + 1);

/** saxes reads no DTD and knows only the predefined entities, so nothing external is ever resolved. */
export async function readXml({ name, bytes }: Input, handlers: XmlHandlers): Promise<void> {
  const parser = new SaxesParser();
  let current: XmlElement | undefined;
  let depth = 0;
  let skippedFrom = Infinity;
  let bytesSinceTag = 0;

  const addText = (text: string): void => {
    if (current && current.text !== null) current.text += text;
  };
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('opentag', (tag) => {
    bytesSinceTag = 0;
    if (++depth > LIMITS.nesting) throw faultAt(name, parser.line, pastLimit(LIMITS.nesting, 'levels of nesting'));
    if (current) current.text = null;
    current = {
      name: localName(tag.name),
      attributes: tag.attributes,
      line: parser.line,
      parent: current,
      text: '',
      owner: undefined,
    };
    if (depth < skippedFrom && !handlers.open(current)) skippedFrom = depth;
  });
  parser.on('closetag', () => {
    if (current && depth < skippedFrom) handlers.close(current);
    if (depth-- === skippedFrom) skippedFrom = Infinity;
    current = current?.parent;
  });
  parser.on('error', ({ message }) => {
    const cause = message.replace(/^\d+:\d+: /, '').replace(/\.$/, '');
    throw faultAt(name, parser.line, `the XML is damaged or cut short (${cause}). Export the file again.`);
  });

  const decoder = new TextDecoder();
  let isFirst = true;
  for await (const chunk of bytes) {
    bytesSinceTag += chunk.length;
    if (bytesSinceTag > LIMITS.rowBytes)
      throw faultAt(name, parser.line, pastLimit(LIMITS.rowBytes, 'bytes between two tags'));
    const text = decoder.decode(chunk, { stream: true });
    parser.write(isFirst ? text.replace(/^\s+(?=<\?xml)/, '') : text);
    isFirst = false;
  }
  parser.close();
}

/** Starts the record of a <node> or an <edge>, which GraphML and GEXF write alike. */
export function openRecord(element: XmlElement, tables: GraphTables): Owner {
  const { name, attributes, line } = element;
  const records = name === 'node' ? tables.node : tables.edge;
  const record = records.open(line);
  if (name === 'node') records.set(record, 0, attributes.id);
  else {
    records.set(record, 0, attributes.source);
    records.set(record, 1, attributes.target);
  }
  element.owner = { records, record };
  return element.owner;
}

/** Keeps a declared attribute apart from the built-in fields, which it may share a name with. */
export const declaredField = (records: Records, id = '', name = id): number => records.field(`#${id}`, name);
