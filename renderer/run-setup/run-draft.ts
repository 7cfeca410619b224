// A run in the making: what the form holds, and the settings that this stands for.
import { z } from 'zod';
import { settingsInUse } from '../../shared/experiments.ts';
import type { AttributeSummary, Origin } from '../../shared/network-summary.ts';
import { ORIENTATION } from '../../shared/orientation.ts';
import { METHODS, QUICK, runSettingsSchema, type RunSettings, type RunSettingsInput } from '../../shared/settings.ts';
import { orNothing, readTyped, type Notation } from '../design/parsed-field.tsx';
import { readWhole } from '../design/typed-numbers.ts';
import { depthOf, observedSharing, PRESETS, topicOf, withSharing, type Depth, type Topic } from './depth.ts';
import { numberSettingsOf, type NumberSetting } from './number-settings.ts';
import { ATTRIBUTE_EXPERIMENTS } from './questions.ts';

export interface RunDraft {
  topic: Topic;
  depth: Depth;
  /** Null until there is one of the user's own; Custom then shows the preset that was last chosen. */
  custom: RunSettings | null;
  preset: Exclude<Depth, 'custom'>;
  /** Kept as text, so that half of a number never stands in for the whole. */
  typed: Partial<Record<NumberSetting['key'] | 'threads', string>>;
  atObserved: boolean;
}

export const attributeNamed = (attributes: AttributeSummary[], name: string | null = ORIENTATION): AttributeSummary =>
  attributes.find((each) => each.name === name) ?? attributes[0];

/** From an earlier run's settings, and otherwise from a quick run of every question. */
export function startingDraft(attributes: AttributeSummary[], origin: Origin, from: RunSettingsInput = {}): RunDraft {
  const { name, defaultPositive } = attributeNamed(attributes, from.attribute);
  const positive = from.positive?.length ? from.positive : defaultPositive;
  const settings = runSettingsSchema.parse({
    ...QUICK,
    experiments: ATTRIBUTE_EXPERIMENTS,
    ...from,
    // An earlier run's fewer bins would understate this one's leak.
    bins: undefined,
    attribute: name,
    positive,
  });
  const depth = depthOf(settings, origin);
  // The observed level has a box of its own.
  const others = settings.sharing.filter((level) => level !== observedSharing(origin));
  return {
    topic: topicOf(settings),
    depth,
    custom: depth === 'custom' ? { ...settings, sharing: others.length > 0 ? others : settings.sharing } : null,
    preset: depth === 'custom' ? 'quick' : depth,
    typed: {},
    atObserved: from.sharing?.includes(observedSharing(origin)) ?? true,
  };
}

export const customOf = ({ custom, preset, topic }: RunDraft): RunSettings => ({
  ...(custom ?? PRESETS[preset]),
  ...topic,
});

export const threadsNotation = (cores: number): Notation<number | undefined> => ({
  read: orNothing(readWhole),
  schema: z.int().min(1).max(cores).optional(),
  expects: `Type a whole number from 1 to ${cores}, or leave it empty.`,
});

export interface Order {
  settings: RunSettings;
  threads?: number;
  /** The first field whose text was refused. `settings` then holds its starting value, and must not be run. */
  misread?: string;
}

export function orderOf(draft: RunDraft, { classes }: AttributeSummary, origin: Origin, cores: number): Order {
  const { depth, topic, typed, atObserved } = draft;
  const order: Order = { settings: depth === 'custom' ? customOf(draft) : { ...PRESETS[depth], ...topic } };
  if (depth === 'custom') {
    for (const setting of numberSettingsOf(order.settings)) {
      const text = typed[setting.key];
      if (text === undefined) continue;
      const reading = readTyped(text, setting);
      if (reading.refusal === undefined) order.settings = { ...order.settings, [setting.key]: reading.value };
      else order.misread ??= `${setting.label}: ${reading.refusal}`;
    }
    const threads = readTyped(typed.threads ?? '', threadsNotation(cores));
    if (threads.refusal === undefined) order.threads = threads.value;
    else order.misread ??= `Threads: ${threads.refusal}`;
  }
  // A class under the smallest group is not in the run, and so on neither side of its growth test.
  const positive = topic.positive.filter((name) =>
    classes.some((one) => one.name === name && one.people >= order.settings.smallestGroup),
  );
  // With no experiment that reads them, the methods are not on the form, and cannot be left empty.
  const methods = settingsInUse(topic).has('methods')
    ? METHODS.filter((name) => topic.methods.includes(name))
    : [...METHODS];
  return {
    ...order,
    settings: withSharing({ ...order.settings, methods, positive }, atObserved ? observedSharing(origin) : 0),
  };
}
