// These give saved runs today's shape, and change none of their numbers. Those of 0.1 had the forest alone.
import type { RunResult } from './results/run.ts';
import type { ClassRanking, JointJudgement } from './results/scores.ts';
import type { RunSettings } from './settings.ts';

const isFromFirstRelease = (settings: Partial<RunSettings>): boolean => settings.methods === undefined;

/** A run that does not record its bins had so many. */
const UNRECORDED_BINS = 32;

/** Given its result, the settings also name the columns that own fields made that release read from friends. */
export function upgradeSettings(stored: RunSettings, result?: Pick<RunResult, 'features'>): RunSettings {
  const settings = { ...stored, bins: stored.bins ?? UNRECORDED_BINS };
  if (!isFromFirstRelease(settings)) return settings;
  // A ranking also read the attribute, when it tried another column.
  const read = result?.features.slice(settings.experiments.includes('ranking') ? 0 : 1);
  const features = settings.features ?? (settings.ownFields && read?.length ? read : null);
  return { ...settings, methods: ['forest'], features };
}

function asForest<Judged extends JointJudgement>(judged: Judged): Judged {
  const { verdict, statistic, interval, control, size, strength, smallestDetectable, reason } = judged;
  const forest = { verdict, statistic, interval, control, size, strength, smallestDetectable, reason, auc: null };
  return { ...judged, method: 'forest', methods: { forest } };
}

const mapValues = <Value>(record: Record<string, Value>, change: (value: Value) => Value): Record<string, Value> =>
  Object.fromEntries(Object.entries(record).map(([name, value]) => [name, change(value)]));

const withClasses = <Judged extends JointJudgement & ClassRanking>(judged: Judged): Judged => ({
  ...asForest(judged),
  classJudgements: mapValues(judged.classJudgements, asForest),
});

export function upgradeResult(result: RunResult): RunResult {
  const settings = upgradeSettings(result.settings, result);
  if (!isFromFirstRelease(result.settings)) return { ...result, settings };
  const { partial, full, ranking, safeguards } = result;
  const points = safeguards?.points.map((point) => ({
    ...point,
    remaining: null,
    classes: mapValues(point.classes, (effect) => ({ ...effect, surestBefore: null, surestAfter: null })),
  }));
  return {
    ...result,
    settings,
    ownFields: [],
    ...(partial && { partial: { ...withClasses(partial), blanks: null } }),
    ...(full && { full: withClasses(full) }),
    ...(ranking && { ranking: { ...ranking, columns: ranking.columns.map(asForest) } }),
    ...(safeguards && { safeguards: { ...safeguards, method: 'forest', today: {}, points: points! } }),
  };
}
