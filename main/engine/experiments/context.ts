import type { Choices } from '../../../shared/choices.ts';
import type { RunResult } from '../../../shared/results/run.ts';
import type { RunSettings } from '../../../shared/settings.ts';
import type { Joined } from '../network/joining-order.ts';
import type { Machine } from '../parallel/pool.ts';
import type { Study } from '../study.ts';
import type { Units } from '../units.ts';

export interface Context extends Machine {
  settings: RunSettings;
  choices: Choices;
  joined: Joined;
  /** The run's attribute. An experiment that tries every column prepares its own. */
  study: () => Study;
  units: Units;
  /** This experiment's estimated work, in nanoseconds on one core. */
  cost: number;
  /** Tells what is being done, and that so much more of that work is behind. */
  advance: (step: string, work: number) => void;
  /** Says how to build this experiment's part of the result so far. That is done only when someone looks. */
  show: (result: () => Partial<RunResult>) => void;
}
