import { z } from 'zod';
import type { RunEntry } from './api/state.ts';
import { attributeWords } from './findings/words.ts';
import type { RunResult } from './results/run.ts';

const line = z.string().trim().max(200).default('');
const paragraph = z.string().trim().max(4000).default('');

/** What the author states. It is published as typed; an empty field prints as a line to fill in by hand. */
export const signOffSchema = z.strictObject({
  case: line,
  author: line,
  /** Typed, not read from the clock, so that the same run always gives the same report. */
  date: line,
  dataSource: paragraph,
  limits: paragraph,
});

export type SignOff = z.output<typeof signOffSchema>;

/** A brief is the first page of a report. */
export const REPORT_LENGTHS = ['brief', 'report'] as const;

export interface ReportedRun {
  /** In the user's words. */
  result: RunResult;
  /** Of the Penumbra that computed it. */
  version: string;
}

/** Everything that a report holds. With several runs, it is a table of them and then each one's brief. */
export interface Report {
  length: (typeof REPORT_LENGTHS)[number];
  runs: ReportedRun[];
  /** In all the runs that the audit holds, reported or not. */
  attributesTried: number;
  signOff: SignOff;
}

export function reportTitle({ runs }: Report): string {
  const { attribute } = runs[0].result;
  return `What friends reveal about ${attribute && runs.length === 1 ? attributeWords(attribute) : 'people in this network'}`;
}

/** Of runs that come newest first: the latest complete one of each attribute, the oldest first. */
export function latestOfEachAttribute(runs: RunEntry[]): RunEntry[] {
  const tests = runs.filter(
    ({ status, settings, verdict }) => status === 'complete' && settings.attribute !== null && verdict !== null,
  );
  return tests
    .filter((run) => run === tests.find(({ settings }) => settings.attribute === run.settings.attribute))
    .toReversed();
}

/** The id of the element that holds the `Report` as JSON. */
export const REPORT_DATA_ID = 'report-data';

/** The name of a promise on the report's `window` that resolves once every figure is drawn. */
export const REPORT_DRAWN = 'reportDrawn';
