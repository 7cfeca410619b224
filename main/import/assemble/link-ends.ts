import type { SkipReason } from '../../../shared/import/ledger.ts';
import { buildGraph } from '../../engine/network/build-graph.ts';
import type { Graph } from '../../engine/network/network.ts';
import { readNumbers } from '../columns/quantities.ts';
import type { Reading } from '../readers/reading.ts';
import type { LinksPlan } from '../recognise/apply-reading.ts';
import type { Plan } from '../recognise/plan.ts';
import { ABSENT } from '../store/cell-map.ts';
import { EMPTY, type Cell } from '../store/cells.ts';
import { allocateInts, ensureMemory } from '../store/memory.ts';
import type { Table } from '../store/table.ts';
import { Weights } from '../store/weights.ts';

/** Two people for each row of a table. A row that gives no link holds person 0 twice, which the graph drops. */
export interface LinkEnds {
  table: Table;
  ends: Int32Array;
  /** Of memberships, the groups that were too large to link anyone. */
  largeGroups?: number;
}

/** How the ids at the ends of a link become people. */
export interface EndResolver {
  /** A person, or ABSENT if the row is to be skipped for `refusal`. */
  source(id: Cell, table: Table, row: number): number;
  target(id: Cell, table: Table, row: number): number;
  refusal: SkipReason;
}

/** Why a row's weight makes it no link, if it does. Null if no weight matters. */
export function weightTest(
  { table, weight }: LinksPlan,
  reading: Reading,
): ((row: number) => SkipReason | null) | null {
  const { column: name, atLeast = -Infinity } = reading.recipe.weight ?? {};
  const column = table.find(name);
  const numbers = column && readNumbers({ name: column.name, cells: column.cells.view(), table }, reading);
  const weights = new Weights(reading.cells);
  if (!numbers && !weight) return null;
  return (row) => {
    if (weight && weights.deniesLink(weight.cells.items[row])) return 'zero-weight';
    // A link with no weight weighs 1, as in the graph formats.
    return numbers && (Number.isNaN(numbers[row]) ? 1 : numbers[row]) < atLeast ? 'below-weight' : null;
  };
}

export function resolveEnds(links: LinksPlan, { spellings }: Plan, resolver: EndResolver, reading: Reading): LinkEnds {
  const { table } = links;
  const ends = allocateInts(2 * table.rows);
  const sources = links.source.cells.items;
  const targets = links.target.cells.items;
  const fateByWeight = weightTest(links, reading);

  for (let row = 0; row < table.rows; row++) {
    const sourceId = spellings.idOf(sources[row]);
    const targetId = spellings.idOf(targets[row]);
    if (sourceId === EMPTY) {
      table.count('no-source', row);
      continue;
    }
    const source = resolver.source(sourceId, table, row);
    const target = source === ABSENT || targetId === EMPTY ? ABSENT : resolver.target(targetId, table, row);
    const fate = fateByWeight?.(row);
    if (target === ABSENT) table.count(source !== ABSENT && targetId === EMPTY ? 'no-target' : resolver.refusal, row);
    else if (source === target) table.count('self-link', row);
    else if (fate) table.count(fate, row);
    else {
      ends[2 * row] = source;
      ends[2 * row + 1] = target;
    }
  }
  return { table, ends };
}

/** Drops the links that the test picks, and counts their rows. */
export function skipLinks(
  all: LinkEnds[],
  reason: SkipReason,
  picks: (source: number, target: number) => boolean,
): void {
  for (const { table, ends } of all) {
    for (let at = 0; at < ends.length; at += 2) {
      if (ends[at] === ends[at + 1] || !picks(ends[at], ends[at + 1])) continue;
      table.count(reason, at / 2);
      ends[at] = ends[at + 1] = 0;
    }
  }
}

export function graphOf(people: number, all: LinkEnds[]): Graph {
  const chunks = all.map(({ ends }) => ends);
  ensureMemory(8 * people + chunks.reduce((bytes, ends) => bytes + 2 * ends.byteLength, 0));
  return buildGraph(people, chunks);
}
