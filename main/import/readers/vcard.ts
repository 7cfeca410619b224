// ical.js refuses vCard 2.1, which Android phones export, so the three properties that are needed are read here.
import { LIMITS } from '../../../shared/import/limits.ts';
import { faultAt, pastLimit } from '../faults.ts';
import { LINE_END, wholeLines } from '../files/text.ts';
import { EMPTY, type Cell } from '../store/cells.ts';
import type { Input, List, Reading } from './reading.ts';

const COLUMNS = ['FN', 'TEL', 'EMAIL'];
/** Such as `item1.TEL;TYPE="cell,home":+44 7700 900123` (RFC 6350, 3.3). */
const PROPERTY = /^(?:[\w-]+\.)?(BEGIN|END|FN|TEL|EMAIL)(;(?:"[^"]*"|[^:"])*)?:(.*)/i;

function valueOf(parameters: string, written: string): string {
  if (!/quoted-printable/i.test(parameters))
    return written.replace(/^tel:([^;]*).*|^mailto:/i, '$1').replaceAll(/\\(.)/g, '$1');
  return written.replaceAll(/(?:=[\dA-F]{2})+/gi, (run) => Buffer.from(run.replaceAll('=', ''), 'hex').toString());
}

/** An address book. A contact with several numbers or addresses gets a row for each. */
export async function readVcardList({ name, bytes }: Input, { cells }: Reading): Promise<List> {
  const rows: Cell[][] = [];
  let card: Cell[][] | null = null;
  let held = '';
  let line = 0;
  const damaged = (): Error => faultAt(name, line, 'the vCard is damaged or cut short. Export it again.');

  function readProperty(text: string): void {
    const [, written = '', parameters = '', value] = PROPERTY.exec(text) ?? [];
    const property = written.toUpperCase();
    if (!property) return;
    if ((property === 'BEGIN') !== (card === null)) throw damaged();
    if (card === null) card = COLUMNS.map(() => []);
    else if (property !== 'END') card[COLUMNS.indexOf(property)].push(cells.of(valueOf(parameters, value)));
    else {
      const [[person = EMPTY], phones, emails] = card;
      for (let at = 0; at < Math.max(1, phones.length, emails.length); at++)
        rows.push([person, phones[at] ?? EMPTY, emails[at] ?? EMPTY]);
      if (rows.length > LIMITS.rowCells) throw faultAt(name, line, pastLimit(LIMITS.rowCells, 'contacts in one file'));
      card = null;
    }
  }

  for await (const block of wholeLines(name, bytes)) {
    for (const text of block.toString().split(LINE_END).slice(0, -1)) {
      line++;
      // A photo goes on for many lines, and is not needed.
      if (/^[ \t]/.test(text)) held += held.length < 1000 ? text.slice(1) : '';
      else if (held.length < 1000 && held.endsWith('=') && /quoted-printable/i.test(held))
        held = held.slice(0, -1) + text;
      else {
        readProperty(held);
        held = text.slice(0, 4000);
      }
    }
  }
  readProperty(held);
  if (card) throw damaged();
  return { names: ['name', 'phone', 'email'], rows };
}
