import type { Origin } from '../../shared/network-summary.ts';
import { QUICK, runSettingsSchema, type RunSettings } from '../../shared/settings.ts';

export const DEPTH_WORDS = { quick: 'Quick', paper: 'The papers’ full grid', custom: 'Custom' } as const;
export type Depth = keyof typeof DEPTH_WORDS;

/** What a run asks, as against how thoroughly. */
export type Topic = Pick<RunSettings, 'attribute' | 'experiments' | 'methods' | 'positive' | 'labelSource'>;

export const topicOf = ({ attribute, experiments, methods, positive, labelSource }: RunSettings): Topic => ({
  attribute,
  experiments,
  methods,
  positive,
  labelSource,
});

export const PRESETS = { quick: runSettingsSchema.parse(QUICK), paper: runSettingsSchema.parse({}) };

/** The share of members who uploaded contacts, as a level of sharing; 0 if the data does not tell. */
export const observedSharing = ({ contacts }: Origin): number => Number(contacts?.uploadingShare.toPrecision(3) ?? 0);

export const withSharing = (settings: RunSettings, level: number): RunSettings =>
  level > 0 ? { ...settings, sharing: [...new Set([...settings.sharing, level])].toSorted((a, b) => a - b) } : settings;

/** A preset may carry one more level of sharing: the observed one. Bins are no matter of depth, and the form has none. */
export function depthOf(settings: RunSettings, origin: Origin): Depth {
  const same = (other: RunSettings): boolean =>
    JSON.stringify({ ...other, ...settings, ...topicOf(other), bins: other.bins }) === JSON.stringify(other);
  const fits = (preset: RunSettings): boolean => same(preset) || same(withSharing(preset, observedSharing(origin)));
  if (fits(PRESETS.quick)) return 'quick';
  return fits(PRESETS.paper) ? 'paper' : 'custom';
}
