import type { TimedProgress } from '../../shared/api/state.ts';
import type { Progress } from '../../shared/progress.ts';

/** Work is slow at first, while its code is compiled. */
const SETTLING_MS = 500;
const LEAST_MEASURED_MS = 1500;

/** Returns a function that adds the time left, judged by the pace since the work got under way. */
export function timeLeft(now = (): number => performance.now()): (progress: Progress) => TimedProgress {
  let began: number | undefined;
  let last: Progress = { step: '', fraction: 0 };
  let base = { at: 0, fraction: 0 };
  return (progress) => {
    const at = now();
    const { step, fraction, toSkip } = progress;
    if (fraction === 0 || fraction < last.fraction || toSkip !== last.toSkip) began = undefined;
    last = progress;
    began ??= at;
    if (at - began < SETTLING_MS) base = { at, fraction };
    const known = at - base.at >= LEAST_MEASURED_MS && fraction > base.fraction;
    const seconds = (((at - base.at) / 1000) * (1 - fraction)) / (fraction - base.fraction);
    return { step, fraction, secondsLeft: known ? Math.ceil(seconds) : null };
  };
}
