import { expect, onTestFinished, test, vi } from 'vitest';
import { timeLeft } from '../../main/app/time-left.ts';
import { Tasks } from '../../main/jobs/tasks.ts';
import { runSettingsSchema } from '../../shared/settings.ts';

function secondsLeft(samples: [seconds: number, fraction: number, toSkip?: number][]) {
  let now = 0;
  const timed = timeLeft(() => now * 1000);
  return samples.map(
    ([seconds, fraction, toSkip]) => ((now = seconds), timed({ step: '', fraction, toSkip }).secondsLeft),
  );
}

test('a steady pace gives the true time left, once there is enough to go by', () => {
  expect(
    secondsLeft([
      [0, 0],
      [1, 0.0625],
      [4, 0.25],
      [8, 0.5],
      [16, 1],
    ]),
  ).toEqual([null, null, 12, 8, 0]);
});

test("a resumed run's leap over finished work does not count as pace, however long it takes", () => {
  expect(
    secondsLeft([
      [0, 0, 8],
      [2, 0.25, 4],
      [4, 0.5, 0],
      [14, 0.75, 0],
    ]),
  ).toEqual([null, null, null, 10]);
});

test('the clock starts again when a second phase does', () => {
  expect(
    secondsLeft([
      [0, 0],
      [100, 1],
      [101, 0.125],
      [103, 0.25],
    ]).at(-1),
  ).toBe(12);
});

test('trials that finish in the same instant each move the progress', async () => {
  const clock = vi.spyOn(performance, 'now').mockReturnValue(1000);
  onTestFinished(() => clock.mockRestore());
  const fractions = new Set();
  const tasks = new Tasks(({ progress }) => fractions.add(progress.fraction.toFixed(3)));
  await tasks.createSample({ people: 1000, seed: 1 });
  const nineTrials = { experiments: ['partial'], methods: ['modern'], repeats: 1, control: false };
  await tasks.run(runSettingsSchema.parse(nineTrials), { threads: 1 });
  expect(fractions.size).toBe(1 + 9);
});
