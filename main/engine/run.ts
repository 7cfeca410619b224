import { resolveChoices } from '../../shared/choices.ts';
import { InputError } from '../../shared/input-error.ts';
import type { Progress } from '../../shared/progress.ts';
import type { RunResult } from '../../shared/results/run.ts';
import { standsInTheWay } from '../../shared/results/scores.ts';
import type { Experiment, RunSettings } from '../../shared/settings.ts';
import type { Context } from './experiments/context.ts';
import { runHypothesis } from './experiments/hypothesis/hypothesis.ts';
import { runMixing } from './experiments/mixing/mixing.ts';
import { runRanking } from './experiments/ranking.ts';
import { runSafeguards } from './experiments/safeguards.ts';
import { runFull } from './experiments/shadow-profiles/full.ts';
import { runPartial } from './experiments/shadow-profiles/partial.ts';
import { joinNetwork } from './network/joining-order.ts';
import type { Network } from './network/network.ts';
import type { Pool } from './parallel/pool.ts';
import { Workspace } from './parallel/shared-memory.ts';
import { prepareStudy, type Study } from './study.ts';
import { outlineNetwork } from './summarise.ts';
import { type Unit, Units } from './units.ts';

export interface RunRequest {
  network: Network;
  settings: RunSettings;
  pool: Pool;
  finished?: readonly Unit[];
  onUnit?: (unit: Unit) => void;
  onProgress?: (progress: Progress) => void;
  /** Called once the settings are accepted, before any unit, and then as points finish. */
  onResult?: (result: RunResult) => void;
}

const RUNNERS: Record<Experiment, (context: Context) => Promise<void>> = {
  partial: runPartial,
  full: runFull,
  hypothesis: runHypothesis,
  mixing: runMixing,
  safeguards: runSafeguards,
  ranking: runRanking,
};

/** Results are built no more often than this, and take at most a small share of the time however many classes they have. */
const MS_BETWEEN_RESULTS = 300;
const WORK_PER_RESULT = 20;

/** Runs the chosen experiments in turn. Settings that cannot be run throw an InputError before anything is reported. */
export async function runExperiments(request: RunRequest): Promise<RunResult> {
  const { network, settings, pool, onProgress, onResult } = request;
  const outline = outlineNetwork(network, settings.smallestGroup);
  const choices = resolveChoices(outline, settings);
  if ('refusal' in choices) throw new InputError(choices.refusal);

  const { subject, costs } = choices;
  const { columns: _columns, walkLength: _walkLength, ...shown } = outline;
  let result: RunResult = {
    network: shown,
    settings: { ...settings, attribute: subject?.attribute.name ?? null },
    attribute: subject?.attribute ?? null,
    features: subject ? [subject.attribute.name, ...subject.features] : [],
    ownFields: subject?.ownFields ?? [],
    complete: false,
    verdict: null,
  };
  onResult?.(result);

  const joined = joinNetwork(network, settings.seed);
  let prepared: Study | undefined;
  const study = (): Study => (prepared ??= prepareStudy(joined, subject!, settings));
  const [workspace, units] = [new Workspace(), new Units(request.finished, request.onUnit)];
  const costUpTo = (end: number): number => costs.slice(0, end).reduce((total, cost) => total + cost, 0);
  const tell = (step: string, done: number): void =>
    onProgress?.({ step, fraction: done / costUpTo(costs.length), toSkip: units.toSkip });
  let nextResultAt = 0;
  for (const [at, name] of settings.experiments.entries()) {
    let [done, lastStep] = [costUpTo(at), ''];
    let latest: (() => Partial<RunResult>) | undefined;
    const advance: Context['advance'] = (step, work) => {
      done = Math.min(done + work, costUpTo(at + 1));
      lastStep = step;
      tell(step, done);
      const began = performance.now();
      if (!onResult || !latest || began < nextResultAt) return;
      onResult(withVerdict({ ...result, ...latest() }));
      nextResultAt = began + Math.max(MS_BETWEEN_RESULTS, WORK_PER_RESULT * (performance.now() - began));
    };
    const show: Context['show'] = (part) => (latest = part);
    await RUNNERS[name]({ settings, choices, joined, study, pool, workspace, units, cost: costs[at], advance, show });
    result = withVerdict({ ...result, ...latest?.(), complete: at === settings.experiments.length - 1 });
    tell(lastStep, costUpTo(at + 1));
    onResult?.(result);
  }
  return result;
}

/** Only the tests that train an operator can clear an attribute, and only once nothing else in the run speaks against it. */
function withVerdict(result: RunResult): RunResult {
  const { partial, full, hypothesis, safeguards, ranking, attribute, complete } = result;
  if (!partial && !full && !hypothesis) return result;
  const judged = [partial, full, hypothesis, ...Object.values(safeguards?.today ?? {})].filter(
    (one) => one !== undefined,
  );
  if (judged.some(({ verdict }) => verdict === 'leak')) return { ...result, verdict: 'leak' };
  const inRanking = ranking?.columns.find(({ name }) => name === attribute?.name);
  const isContested = inRanking?.verdict === 'leak' || judged.some(standsInTheWay);
  const isCleared = complete && !isContested && (partial?.verdict === 'none' || full?.verdict === 'none');
  return { ...result, verdict: isCleared ? 'none' : 'unclear' };
}
