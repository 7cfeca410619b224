import { countLinks, type Graph } from '../../engine/network/network.ts';
import { LINES_LISTED } from '../store/tally.ts';
import { graphOf, skipLinks, type LinkEnds } from './link-ends.ts';

const BOTH_WAYS = 3;

/** Under this share of repeated rows, a table plainly lists each link one way. */
export const FEW_REPEATS = 0.02;

/** The place of a link in the friends of its lower end. */
function slotOf({ start, friends }: Graph, a: number, b: number): number {
  const friend = Math.max(a, b);
  let low = start[Math.min(a, b)];
  for (let high = start[Math.min(a, b) + 1] - 1; low < high;) {
    const middle = (low + high) >>> 1;
    if (friends[middle] < friend) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** For each link, a bit for each direction it is listed in. Marking ends once `onRepeat` returns false. */
function markDirections(
  graph: Graph,
  all: LinkEnds[],
  onRepeat: (links: LinkEnds, row: number) => boolean,
): Uint8Array {
  const marks = new Uint8Array(graph.friends.length);
  for (const links of all) {
    const { ends, table } = links;
    const bothWays = table.bothWays.view();
    let next = 0;
    for (let at = 0; at < ends.length; at += 2) {
      const isMarked = bothWays[next] === at / 2;
      if (isMarked) next++;
      if (ends[at] === ends[at + 1]) continue;
      const slot = slotOf(graph, ends[at], ends[at + 1]);
      if (marks[slot] !== 0 && !onRepeat(links, at / 2)) return marks;
      marks[slot] |= isMarked || table.undirected ? BOTH_WAYS : ends[at] < ends[at + 1] ? 1 : 2;
    }
  }
  return marks;
}

export function keepMutual(people: number, all: LinkEnds[]): void {
  const graph = graphOf(people, all);
  const marks = markDirections(graph, all, () => true);
  skipLinks(all, 'not-mutual', (source, target) => marks[slotOf(graph, source, target)] !== BOTH_WAYS);
}

function countRows({ ends }: LinkEnds): number {
  let rows = 0;
  for (let at = 0; at < ends.length; at += 2) if (ends[at] !== ends[at + 1]) rows++;
  return rows;
}

/** Counts the rows that list a link again, and returns the share of links that go both ways (0 if next to none). */
export function countRepeats(graph: Graph, all: LinkEnds[]): number {
  const repeats = all.reduce((rows, links) => rows + countRows(links), 0) - countLinks(graph);
  const isDeclared = all.some(({ table }) => table.undirected || table.bothWays.length > 0);
  if (repeats === 0 && !isDeclared) return 0;
  const areFew = !isDeclared && repeats < FEW_REPEATS * countLinks(graph);
  // With one table the count is known already, so only the first lines need finding.
  const linesOnly = areFew && all.length === 1;
  const marks = markDirections(graph, all, ({ table }, row) => {
    table.count('repeated', row);
    return !linesOnly || table.tally.of('repeated').firstLines.length < Math.min(LINES_LISTED, repeats);
  });
  if (linesOnly) all[0].table.tally.of('repeated').rows = repeats;
  if (areFew) return 0;
  let mutual = 0;
  for (let slot = 0; slot < marks.length; slot++) if (marks[slot] === BOTH_WAYS) mutual++;
  return mutual / countLinks(graph);
}
