import type { ReportedRun } from '../report.ts';
import type { RunResult } from '../results/run.ts';
import { commonCaveats } from './caveats.ts';
import { present, TOPICS, type Finding } from './finding.ts';
import { findingsOf } from './findings.ts';
import { networkSource, runSource } from './source-line.ts';
import { summaryOf } from './summary.ts';
import { oneLine, verdictWords } from './words.ts';

const bullets = (title: string, items: string[]): string | false =>
  items.length > 0 && [title, ...items.map((item) => `- ${oneLine(item)}`)].join('\n');

function statement(finding: Finding, network: RunResult['network']): string {
  const labels = present(
    finding.judgement && verdictWords(finding.judgement).toLowerCase(),
    finding.basis,
    network.origin.synthetic && 'synthetic data',
  );
  return present(
    `${TOPICS[finding.topic].toUpperCase()} (${labels.join('; ')})`,
    `${finding.headline}.`,
    ...finding.paragraphs,
    finding.uncertainty && `Uncertainty: ${finding.uncertainty}`,
    finding.control && `Control: ${finding.control}`,
  ).join('\n');
}

/** One finding as it is copied: it stands alone, so it takes every caveat along. */
export const findingText = (finding: Finding, result: RunResult): string =>
  present(
    statement(finding, result.network),
    bullets('Caveats:', [...finding.caveats, ...commonCaveats(result)]),
    `${runSource(result)}.`,
  ).join('\n\n');

/** A finding that is counted in the network, before any run. */
export const observationText = (finding: Finding, network: RunResult['network']): string =>
  present(
    statement(finding, network),
    bullets('Caveats:', [...finding.caveats, ...network.origin.warnings]),
    `${networkSource(network)}.`,
  ).join('\n\n');

/** Every finding of a run, with each caveat said once. */
export function findingsText(result: RunResult): string {
  const findings = findingsOf(result);
  const { headline, text } = summaryOf(result);
  return present(
    present(headline, text).join('\n'),
    ...findings.map((finding) => statement(finding, result.network)),
    bullets('CAVEATS', allCaveats(result, findings)),
    `${runSource(result)}.`,
  ).join('\n\n');
}

export const runsText = (runs: ReportedRun[], attributesTried: number): string =>
  [...runs.map(({ result }) => findingsText(result)), `Attributes tried: ${attributesTried}.`].join('\n\n');

const allCaveats = (result: RunResult, findings: Finding[]): string[] => [
  ...new Set([...commonCaveats(result), ...findings.flatMap(({ caveats }) => caveats)]),
];
