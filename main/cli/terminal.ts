import { fstatSync, writeFileSync } from 'node:fs';
import type { TimedProgress } from '../../shared/api/state.ts';
import { timeLeft } from '../app/time-left.ts';
import type { Work } from '../app/work.ts';
import { spawnChild } from '../jobs/spawn-child.ts';
import { explain } from '../system/faults.ts';

/** A log gets a line of progress this often, where a terminal gets one line that changes. */
const LOG_EVERY_MS = 5000;

/** Ctrl+C, `kill`, and the closing of the terminal. */
export const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

let progressShown = false;

function clearProgress(): void {
  if (progressShown) process.stderr.write('\r\x1b[2K');
  progressShown = false;
}

/** Names from a user's file must not be able to steer the terminal. */
const harmless = (text: string): string => text.replace(/[^\P{Cc}\n\t]/gu, '\ufffd');

function asLines(text: string): string {
  clearProgress();
  return `${harmless(text.trimEnd())}\n`;
}

/** Node's stream for a file writes once, and says nothing if the disk took only a part. */
export function writeStandardOutput(content: string): void {
  const { fd, isTTY } = process.stdout;
  const target = fstatSync(fd);
  try {
    if (target.isFile() || (target.isCharacterDevice() && !isTTY)) writeFileSync(fd, content);
    else process.stdout.write(content);
  } catch (error) {
    throw explain(error, 'standard output');
  }
}

/** A command's answer. */
export const print = (text: string): void => writeStandardOutput(asLines(text));
/** Everything else. */
export const tell = (text: string): void => void process.stderr.write(asLines(text));

function describe({ step, fraction, secondsLeft }: TimedProgress): string {
  const start = `${String(Math.floor(fraction * 100)).padStart(3)}%`;
  if (secondsLeft === null) return `${start}  ${step}`;
  const left = secondsLeft < 90 ? `${secondsLeft} s` : `${Math.round(secondsLeft / 60)} min`;
  return `${start}  about ${left} left  ${step}`;
}

function progressLine(): Work['onProgress'] {
  const timed = timeLeft();
  let loggedAt = performance.now();
  return (progress) => {
    const line = describe(timed(progress));
    if (process.stderr.isTTY) {
      process.stderr.write(`\r\x1b[2K${harmless(line).slice(0, (process.stderr.columns || 80) - 1)}`);
      progressShown = true;
    } else if (performance.now() - loggedAt >= LOG_EVERY_MS) {
      loggedAt = performance.now();
      tell(line);
    }
  };
}

/** Shows the progress of `steps`, and turns Ctrl+C into an orderly stop. */
export async function withProgress<T>({ quiet }: { quiet?: boolean }, steps: (work: Work) => Promise<T>): Promise<T> {
  const stop = new AbortController();
  const abort = (): void => stop.abort();
  for (const signal of STOP_SIGNALS) process.on(signal, abort);
  try {
    return await steps({
      spawn: spawnChild,
      signal: stop.signal,
      onProgress: quiet ? () => undefined : progressLine(),
    });
  } finally {
    for (const signal of STOP_SIGNALS) process.off(signal, abort);
    clearProgress();
  }
}
