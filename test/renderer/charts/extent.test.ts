import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { roundScale } from '../../../renderer/charts/extent.ts';

test('a value just below zero does not cost the axis a step', () => {
  const { min, ticks } = roundScale([-0.001, 0.83]);
  expect(min).toBe(-0.001);
  expect(ticks.map((tick) => tick.toFixed(1))).toEqual(['0.0', '0.2', '0.4', '0.6', '0.8']);
});

test('an axis holds its range and has a few ticks, all inside it', async () => {
  const end = fc.integer({ min: -1e6, max: 1e6 });
  await fc.assert(
    fc.property(end, end, fc.constantFrom(1, 1e3, 1e6), (a, b, divisor) => {
      const [low, high] = [Math.min(a, b) / divisor, Math.max(a, b) / divisor];
      const { min, max, ticks } = roundScale([low, high]);
      return (
        min <= low && max >= high && ticks.length >= 2 && ticks.length <= 8 && ticks[0] >= min && ticks.at(-1)! <= max
      );
    }),
    { seed: 1 },
  );
});
