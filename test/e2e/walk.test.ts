import { readdirSync, readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { AxeBuilder } from '@axe-core/playwright';
import type { Locator, Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { PASSPHRASE, penumbra } from '../support/cli.ts';
import { scratch } from '../support/scratch.ts';
import { launchInBrowser } from './browser-host.ts';
import { writeClub } from './club.ts';
import { startUser } from './user.ts';

/** No serious or critical violation in light or dark, and nothing pushed out of the 1024 pixels. */
async function checkScreen(page: Page, screen: string) {
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme });
    const axe = new AxeBuilder({ page }).setLegacyMode();
    // Only colours differ in the dark.
    const { violations } = await (colorScheme === 'dark' ? axe.withRules('color-contrast') : axe).analyze();
    const serious = violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
    expect.soft(serious, `${screen}, ${colorScheme}`).toEqual([]);
  }
  const overflowing = await page
    .locator('html, .page-scroll, .dialog-body')
    .evaluateAll((panes) => panes.filter((pane) => pane.scrollWidth > pane.clientWidth).length);
  expect.soft(overflowing, `${screen} scrolls sideways`).toBe(0);
}

test('walks from first launch to an exported report, with no serious axe violation on any screen', async () => {
  const [folder, inputs] = [scratch(), scratch()];
  const club = writeClub(inputs);
  const user = await startUser(launchInBrowser, folder);
  const { page, press, see, fill, field, arriveAt } = user;
  const check = (screen: string) => checkScreen(page, screen);
  async function visit(...buttons: (string | RegExp)[]) {
    for (const name of buttons) {
      await press(name);
      await check(`after ${name}`);
    }
  }
  async function visitTabs() {
    for (const name of (await page.getByRole('tab').allInnerTexts()).toReversed()) {
      await user.openTab(name);
      await check(`the tab ${name}`);
    }
  }

  await arriveAt('How much do friends give away?');
  await check('home');
  await visit('What the papers found');
  await press('Back');
  await visit('New audit');
  await user.choose([club.members, club.links], () => press('Choose files'));
  await see('240 people and 720 links');
  await check('the preview');
  await visit('Continue', 'Continue', 'Prepare region');
  await press('Done');
  await press(/^Day first/);
  await visit('Continue');
  await user.finishImport('Club');
  await visit('The network', 'Import ledger');

  await visit('New run');
  await press('Find which attribute leaks most');
  await user.runFinished();
  await visitTabs();
  await page
    .getByRole('button', { name: /^Test / })
    .first()
    .click();
  await field('region').check();
  await field('Custom').check();
  await check('custom settings');
  await user.startCustomRun({ Repeats: '100', Trees: '2000', Threads: '1' });
  await check('a run under way');
  await press('Cancel run');
  await see('This run stopped before the end');
  await check('a stopped run');

  await press('Run again with changes');
  await user.startCustomRun({ Repeats: '3', Trees: '10' });
  await user.runFinished();
  await visitTabs();
  await page.getByRole('button', { name: 'Copy finding' }).first().click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toMatch(/“region”[^]*could infer/);

  await visit('Names and group');
  await fill({ 'What “region” is': 'home region' });
  await press('Save');
  await page.getByRole('heading', { level: 2, name: /home region/ }).waitFor();

  await visit('Name and note');
  await fill({ Name: 'For the story', Note: 'A private remark' });
  await press('Save');
  await arriveAt('For the story');
  await press('Compare');
  await page.getByRole('figure').first().waitFor();
  await check('the comparison');
  await press(/^Run 2: region/);
  await visit('Delete run');
  await press('Delete for good');
  await arriveAt('For the story');

  await visit('Export');
  await fill({ Case: 'The club <i>case</i>', Author: 'The data desk' });
  const report = await user.save(() => press('Save report'));
  await field('Confidential receipt').check();
  await check('the receipt');
  const receipt = await user.save(() => press('Save receipt'));
  await press('Close');
  await penumbra(inputs, ['verify', receipt, club.members, club.links]);

  await visit('Change passphrase');
  await fill({
    'Current passphrase': PASSPHRASE,
    'New passphrase': 'a darker shade',
    'The same again': 'a darker shade',
  });
  await page.keyboard.press('Enter');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await press('Lock audit');
  await user.unlock('Club', PASSPHRASE);
  await page.getByRole('alert').waitFor();
  await check('a wrong passphrase');
  await fill({ Passphrase: 'a darker shade' });
  await press('Unlock');
  await see('A private remark');
  await visit('Delete audit');
  await press('Delete for good');
  await see('None yet');
  expect(readdirSync(folder).filter((name) => name.includes('.penumbra'))).toEqual([]);

  expect(readFileSync(report, 'utf8')).not.toMatch(/Plantedname|members\.csv|A private remark/);
  await page.goto(pathToFileURL(report).href);
  await see('The club <i>case</i>');
  await page.getByRole('figure').first().locator('svg').first().waitFor();
  await check('the report');
}, 600_000);

async function tabTo(page: Page, target: Locator, key = 'Tab') {
  await target.waitFor();
  for (let presses = 0; presses < 60; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    await page.keyboard.press(key);
  }
  throw new Error(`The Tab key does not reach ${target}`);
}

test('shows the sample’s first points after one key press, and takes the keyboard alone', async () => {
  const { page, button, see, arriveAt } = await startUser(launchInBrowser, scratch());
  async function enter(target: Locator) {
    await tabTo(page, target);
    await page.keyboard.press('Enter');
  }
  await enter(button('Try the sample'));
  await arriveAt('Run 1: orientation');
  await see('Synthetic data');

  await tabTo(page, page.getByRole('tab', { name: 'Findings' }));
  await page.keyboard.press('ArrowRight');
  const figure = page.getByRole('tabpanel', { name: 'Members' }).getByRole('figure', { name: /^How well friends/ });
  await enter(figure.getByRole('button', { name: 'Table' }));
  await figure
    .getByRole('cell', { name: /^0\.\d/ })
    .first()
    .waitFor();

  await tabTo(page, button('Name and note'), 'Shift+Tab');
  await page.keyboard.press('Enter');
  await page.getByRole('dialog').waitFor();
  await page.keyboard.press('Escape');
  expect(await page.locator(':focus').getAttribute('aria-label')).toBe('Name and note');
  await tabTo(page, button('Close audit'), 'Shift+Tab');
  await page.keyboard.press('Enter');
  await button(/^Synthetic sample Not encrypted/).waitFor();
});
