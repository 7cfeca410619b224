import { expect, test } from 'vitest';
import lock from '../../package-lock.json' with { type: 'json' };

const allows = (list: string[] | undefined, name: string) =>
  !list || (!list.includes(`!${name}`) && (list.includes(name) || list.every((entry) => entry.startsWith('!'))));

// `npm ci` stops with EBADPLATFORM at any package that is for other machines and is not optional.
test.each([
  ['win32', 'x64'],
  ['darwin', 'x64'],
  ['darwin', 'arm64'],
  ['linux', 'x64'],
])('every required package installs on %s %s', (system, processor) => {
  const refused = Object.entries(lock.packages).filter(
    ([, { os, cpu, optional }]) => !optional && !(allows(os, system) && allows(cpu, processor)),
  );
  expect(refused.map(([path]) => path)).toEqual([]);
});
