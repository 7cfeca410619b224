import type { ReportedRun } from '../report.ts';
import type { RunResult } from '../results/run.ts';
import { answerOf, type Answer } from './answer.ts';
import { commonCaveats } from './caveats.ts';
import { present, TOPICS, type Finding } from './finding.ts';
import { findingsOf } from './findings.ts';
import { networkSource, runSource } from './source-line.ts';
import { answerOfSeveral, triedCaveat } from './several-runs.ts';
import { oneLine, verdictWords } from './words.ts';

const bullets = (title: string, items: string[]): string | false =>
  items.length > 0 && [title, ...items.map((item) => `- ${oneLine(item)}`)].join('\n');

const answerText = ({ headline, paragraphs }: Answer): string =>
  [`${headline}${headline.endsWith('?') ? '' : '.'}`, ...paragraphs].join('\n');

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
export function findingsText(result: RunResult, attributesTried = 1): string {
  const findings = findingsOf(result);
  return present(
    answerText(answerOf(result)),
    ...findings.map((finding) => statement(finding, result.network)),
    bullets('CAVEATS', present(...allCaveats(result, findings), triedCaveat(attributesTried))),
    `${runSource(result)}.`,
  ).join('\n\n');
}

export function runsText(runs: ReportedRun[], attributesTried: number): string {
  const results = runs.map(({ result }) => result);
  return present(
    results.length > 1 && answerText(answerOfSeveral(results, attributesTried)),
    ...results.map((result) => findingsText(result, attributesTried)),
  ).join('\n\n\n');
}

const allCaveats = (result: RunResult, findings: Finding[]): string[] => [
  ...new Set([...commonCaveats(result), ...findings.flatMap(({ caveats }) => caveats)]),
];
