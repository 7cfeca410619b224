import { EMPTY, type Cells } from '../../store/cells.ts';
import type { AddRow, Row, Table } from '../../store/table.ts';

/**
 * Rows of many lengths, each starting with another person, and holding nothing but people. These are unfolded as they
 * are read, since in columns every row would take the room of the longest.
 */
export function isRagged(rows: Row[], texts: Cells): boolean {
  const widths = new Set(rows.map(({ cells }) => cells.length));
  const owners = new Set(rows.map(({ cells }) => cells[0]));
  if (widths.size < 3 || owners.size < rows.length) return false;
  const friends = rows.flatMap(({ cells }) => cells.slice(1)).filter((cell) => cell !== EMPTY);
  // NetworkX follows a pair with its attributes, such as {'weight': 3}.
  if (friends.some((cell) => cell < 0 && texts.text(cell).startsWith('{'))) return false;
  return friends.every((cell) => cell >= 0) || friends.some((cell) => owners.has(cell));
}

export function listsInto(table: Table): AddRow {
  for (const name of ['person', 'friend']) table.addColumn(name);
  table.layout = 'lists';
  table.unfolded = true;
  return (cells, count, line) => {
    const before = table.rows;
    for (let at = 1; at < count; at++) if (cells[at] !== EMPTY) table.add([cells[0], cells[at]], 2, line);
    if (table.rows === before) table.add(cells, 1, line);
  };
}
