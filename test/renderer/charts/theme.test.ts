import { expect, test } from 'vitest';
import { DARK, inkColour, LIGHT } from '../../../renderer/charts/theme.ts';
import { MOST_CLASSES } from '../../../shared/settings.ts';

const channels = (hex: string) => [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));

function leastDistance(colours: number[][]) {
  const distances = colours.flatMap((one, index) =>
    colours.slice(0, index).map((other) => Math.hypot(...one.map((value, channel) => value - other[channel]))),
  );
  return Math.min(...distances);
}

test.each([LIGHT, DARK])('no two classes share a colour, and the first twenty are far apart', (theme) => {
  const colours = Array.from({ length: MOST_CLASSES }, (_, ink) => channels(inkColour(ink, theme)));
  expect(leastDistance(colours.slice(0, 20))).toBeGreaterThan(45);
  expect(leastDistance(colours)).toBeGreaterThan(20);
});
