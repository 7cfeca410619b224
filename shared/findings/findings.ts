import { EXPERIMENT_DESCRIPTORS } from '../experiments.ts';
import type { RunResult } from '../results/run.ts';
import { EXPERIMENTS } from '../settings.ts';
import { contactsFinding } from './contacts.ts';
import type { Finding } from './finding.ts';

/** In reading order. An experiment has a finding once it has a point. */
export function findingsOf(result: RunResult): Finding[] {
  const { contacts } = result.network.origin;
  return [
    ...EXPERIMENTS.map((name) => EXPERIMENT_DESCRIPTORS[name].finding(result)),
    contacts && contactsFinding(contacts),
  ].filter((finding) => finding !== null);
}
