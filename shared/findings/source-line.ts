import type { NetworkSummary } from '../network-summary.ts';
import type { RunResult } from '../results/run.ts';
import { runMarks } from './caveats.ts';
import { present } from './finding.ts';
import { count } from './numbers.ts';
import { attributeWords } from './words.ts';

export const networkSource = ({ people, links, origin }: Pick<NetworkSummary, 'people' | 'links' | 'origin'>): string =>
  `Source: Penumbra audit of a ${origin.synthetic ? 'synthetic ' : ''}network of ${count(people)} people and ${count(links)} links`;

export function runSource(result: RunResult): string {
  const { network, attribute, settings } = result;
  return present(
    networkSource(network),
    attribute && `attribute: ${attributeWords(attribute)}`,
    `seed ${settings.seed}`,
    network.simulatedJoiningOrder && 'joining order simulated',
    ...runMarks(result),
  ).join('; ');
}
