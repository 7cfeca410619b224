import type { Method } from '../../../shared/settings.ts';
import { forest } from './forest/forest.ts';
import type { InferenceMethod } from './method.ts';
import { modern } from './modern/modern.ts';

export const INFERENCE_METHODS: Record<Method, InferenceMethod> = { forest, modern };
