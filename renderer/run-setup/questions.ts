import { EXPERIMENT_DESCRIPTORS } from '../../shared/experiments.ts';
import { type Experiment, EXPERIMENTS } from '../../shared/settings.ts';

export const ATTRIBUTE_EXPERIMENTS: Experiment[] = EXPERIMENTS.filter(
  (name) => !EXPERIMENT_DESCRIPTORS[name].triesEveryColumn,
);

/** Each experiment on one attribute, as the question that it answers. */
export const QUESTIONS: { value: Experiment; label: string; hint: string }[] = ATTRIBUTE_EXPERIMENTS.map((value) => {
  const { question, hint } = EXPERIMENT_DESCRIPTORS[value];
  return { value, label: question, hint };
});
