import type { RowCount, SkipReason } from '../../../shared/import/ledger.ts';

export const LINES_LISTED = 5;

export type Fate = SkipReason | 'repeated' | 'self-link';

/** The lines of one table that were not kept, by what became of them. */
export class Tally<Kind = Fate> {
  readonly fates = new Map<Kind, RowCount>();

  of(fate: Kind): RowCount {
    return this.fates.get(fate) ?? { rows: 0, firstLines: [] };
  }

  count(fate: Kind, line: number, rows = 1): void {
    const counted = this.of(fate);
    if (counted.rows === 0) this.fates.set(fate, counted);
    counted.rows += rows;
    if (counted.firstLines.length < LINES_LISTED && counted.firstLines.at(-1) !== line) counted.firstLines.push(line);
  }
}
