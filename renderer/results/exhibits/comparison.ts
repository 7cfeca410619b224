import { runMarks } from '../../../shared/findings/caveats.ts';
import { present } from '../../../shared/findings/finding.ts';
import { networkSource } from '../../../shared/findings/source-line.ts';
import type { Exhibit, Source } from '../../charts/figure.ts';
import { countingFigures, fullFigures, groupFigures, partialFigures, rankingFigures } from './comparison-figures.ts';
import { countingTable, safeguardTables, settingsTable, verdictTable, type ComparedRun } from './comparison-tables.ts';

export const comparisonExhibits = (runs: ComparedRun[]): Exhibit[] => [
  settingsTable(runs),
  ...verdictTable(runs, 'partial'),
  ...partialFigures(runs),
  ...groupFigures(runs, 'partial'),
  ...verdictTable(runs, 'full'),
  ...fullFigures(runs),
  ...groupFigures(runs, 'full'),
  ...safeguardTables(runs),
  ...countingTable(runs),
  ...countingFigures(runs),
  ...rankingFigures(runs),
];

export function sourceOfComparison(runs: ComparedRun[]): Source {
  const { network } = runs[0].result;
  const each = runs.map(
    ({ label, result }) => `${label}: ${[`seed ${result.settings.seed}`, ...runMarks(result)].join(', ')}`,
  );
  return {
    line: present(networkSource(network), network.simulatedJoiningOrder && 'joining order simulated', ...each).join(
      '; ',
    ),
    synthetic: network.origin.synthetic,
  };
}
