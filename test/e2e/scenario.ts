import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { expect } from 'vitest';
import { PASSPHRASE, penumbra } from '../support/cli.ts';
import { scratch } from '../support/scratch.ts';
import type { Launch } from './host.ts';
import { rowsOf, startUser } from './user.ts';

const MEMBERS_CHART = /reveal the sexual orientation of private members/;
const NON_MEMBERS_CHART = /reveal the sexual orientation of non-members/;

/** Checks that a chart is drawn, and gives its table view as numbers; NaN where there is none yet. */
async function readChart(page: Page, name: RegExp) {
  const figure = page.getByRole('figure', { name });
  const isDrawn = (canvas) =>
    canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);
  await figure.scrollIntoViewIfNeeded();
  await expect.poll(() => figure.locator('canvas').evaluate(isDrawn), { timeout: 60_000 }).toBe(true);
  const toggle = figure.getByRole('button', { name: 'Table' });
  await toggle.click();
  const rows = await rowsOf(figure.getByRole('table'));
  await toggle.click();
  return rows.map((row) => row.map((cell) => parseFloat(cell.replace('−', '-'))));
}

/** Tables show at least two decimal places. */
const asShown = (value: number) => expect.closeTo(value, 2);

export const SCENARIO = 'imports, runs, cancels, runs again, reopens and shows the command line’s numbers';

export async function playScenario(launch: Launch) {
  const [folder, inputs] = [scratch(), scratch()];
  await penumbra(inputs, ['sample', '--people', '4000', '--seed', '3', '--out', 'sample']);
  const files = ['links.csv', 'people.csv'].map((name) => join(inputs, 'sample', name));
  const options =
    '--attribute orientation --experiments partial,full,hypothesis,mixing --quick --levels 0.3,0.5,0.9 --repeats 2 --trees 10 --seed 7 --json -';
  const expected = JSON.parse((await penumbra(inputs, ['audit', ...files, ...options.split(' ')])).stdout);

  const first = await startUser(launch, folder);
  await first.addFiles(files);
  await first.see(`4,000 people and ${expected.network.links.toLocaleString('en')} links`);
  await first.finishImport('Case');

  // Far too long to finish by itself, so its points can only have arrived live.
  await first.startCustomRun({ Repeats: '100', Trees: '300', Threads: '1' });
  await first.openTab('Members');
  const hasPoint = async () =>
    (await readChart(first.page, MEMBERS_CHART)).some(([, forest, modern]) => forest > -1 || modern > -1);
  await expect.poll(hasPoint, { timeout: 60_000 }).toBe(true);
  await first.press('Cancel run');
  await first.see('This run stopped before the end');
  expect(await hasPoint()).toBe(true);

  await first.press('New run');
  await first.field('What would help?').uncheck();
  await first.startCustomRun({ 'Disclosure and size': '30%, 50%, 90%', Repeats: '2', Trees: '10', Seed: '7' });
  await first.runFinished();
  await first.quit();

  const second = await startUser(launch, folder);
  await second.unlock('Case', 'not the passphrase');
  expect(await second.page.getByRole('alert').innerText()).toMatch(/passphrase/);
  await second.fill({ Passphrase: PASSPHRASE });
  await second.press('Unlock');
  await second.arriveAt('Run 2: orientation');

  const ofBothMethods = ({ points, modern }, isAt) =>
    [0.3, 0.5, 0.9].map((level) => [
      level * 100,
      ...[points, modern.points].map((own) => asShown(own.find((point) => isAt(point, level)).kappa)),
    ]);
  await second.openTab('Members');
  expect((await readChart(second.page, MEMBERS_CHART)).map((row) => row.slice(0, 3))).toEqual(
    ofBothMethods(expected.partial, ({ disclosure }, level) => disclosure === level),
  );
  await second.openTab('Non-members');
  expect((await readChart(second.page, NON_MEMBERS_CHART)).map((row) => row.slice(0, 3))).toEqual(
    ofBothMethods(expected.full, ({ size, sharing }, level) => size === level && sharing === 0.9),
  );

  await second.press(/^Run 1: orientation Stopped/);
  await second.press('Resume');
  await second.press('Cancel run');
  await second.see('This run stopped before the end');
}
