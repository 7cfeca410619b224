import { paragraph } from '../../../shared/findings/finding.ts';
import { ROUNDING_NOTE } from '../../../shared/findings/method.ts';
import type { RunResult } from '../../../shared/results/run.ts';
import { isFigure, type Exhibit } from '../../charts/figure.ts';

function hasGap(exhibit: Exhibit): boolean {
  if (!isFigure(exhibit)) return exhibit.rows.flat().some(({ value }) => value === null);
  // A control has a value at one level only.
  const series = exhibit.panels
    .flatMap((panel) => panel.series)
    .filter(({ mark }) => mark !== 'dot' && mark !== 'tick');
  return series.some(({ points }) => points.some(({ y }) => y === null));
}

/** No missing value goes unexplained, or it would be read as zero. */
export function withGapNote(exhibit: Exhibit, { settings, complete }: RunResult): Exhibit {
  if (complete && !hasGap(exhibit)) return exhibit;
  const note = complete
    ? paragraph(
        `A gap or a dash is not zero. The value is undefined, or withheld to protect a group of fewer than ${settings.smallestGroup} people.`,
        !exhibit.notes.includes(ROUNDING_NOTE) && ROUNDING_NOTE,
      )
    : 'A gap or a dash is not zero. The value has not been computed yet, is undefined, or is withheld.';
  return { ...exhibit, notes: [...exhibit.notes, note] };
}
