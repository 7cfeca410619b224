import type { Outcome } from '../../shared/api.ts';
import type { Progress } from '../../shared/progress.ts';
import type { RunResult } from '../../shared/results/run.ts';
import type { Unit } from '../engine/units.ts';

/** To the job process, which answers one request before it gets the next. */
export interface Request {
  task: string;
  parameters: unknown[];
}

export type News =
  { type: 'progress'; progress: Progress } | { type: 'unit'; unit: Unit } | { type: 'result'; result: RunResult };

export type Reply = News | { type: 'answer'; outcome: Outcome<unknown> };

export interface JobProcess {
  send(request: Request): void;
  kill(): void;
}

/** Starts dist/job.cjs: as a utility process in the desktop app, and as a child process otherwise. */
export type Spawn = (listeners: { onReply: (reply: Reply) => void; onExit: () => void }) => JobProcess;
