import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { PASSPHRASE, penumbra } from '../support/cli.ts';
import { writePlantedNetwork } from '../support/planted.ts';
import { scratch } from '../support/scratch.ts';
import { launchInBrowser } from './browser-host.ts';
import { startUser } from './user.ts';

const HOME = 'How much do friends give away?';

/** An unlocked audit with two short runs. */
async function openCase() {
  const folder = scratch();
  await penumbra(folder, ['import', ...writePlantedNetwork(scratch()), '--archive', 'Case.penumbra']);
  for (const seed of ['1', '2']) {
    const options = `--attribute party --experiments partial --levels 0.5 --repeats 2 --trees 5 --seed ${seed}`;
    await penumbra(folder, ['run', 'Case.penumbra', ...options.split(' ')]);
  }
  const user = await startUser(launchInBrowser, folder);
  await user.unlock('Case', PASSPHRASE);
  await user.arriveAt(/^Run 2/);
  const focused = () =>
    user.page.evaluate(() => `${document.activeElement.tagName} ${document.activeElement.innerText}`);
  return { ...user, folder, focused };
}

test('Back, Forward and a reload keep the page and its tab, and the history holds nothing from the data', async () => {
  const { page, press, arriveAt, openTab, see, field } = await openCase();
  const tab = () => page.getByRole('tab', { selected: true }).innerText();
  await press(/^Run 1/);
  await openTab('Method');
  await page.reload();
  await arriveAt(/^Run 1/);
  expect(await tab()).toBe('Method');

  await press('Run again with changes');
  await arriveAt('New run');
  expect(await page.evaluate(() => JSON.stringify(history.state))).not.toMatch(/party|Case/);
  await page.goBack();
  await arriveAt(/^Run 1/);
  expect(await tab()).toBe('Method');
  await page.goForward();
  expect(await field('Trees').inputValue()).toBe('5');

  for (const title of [/^Run 1/, /^Run 2/, HOME]) {
    await page.goBack();
    await arriveAt(title);
  }
  await see('Case is still open.');
  await press('Return to it');
  await press('Lock audit');
  await arriveAt(HOME);
  await page.goBack();
  await arriveAt(HOME);
  expect(await page.locator('body').innerText()).not.toMatch(/party|still open/);
});

test('Back goes through the steps of an import, and loses none of it', async () => {
  const { page, press, arriveAt, addFiles, see } = await startUser(launchInBrowser, scratch());
  await addFiles(writePlantedNetwork(scratch()));
  await press('Continue');
  await arriveAt('Check the links');
  for (const title of ['Add the network’s files', HOME]) {
    await page.goBack();
    await arriveAt(title);
  }
  await page.goForward();
  await page.goForward();
  await arriveAt('Check the links');
  await see(/people and [\d,]+ links/);
});

test('a double click on Resume resumes, once', async () => {
  const { page, press, button, startCustomRun, see } = await openCase();
  await press('New run');
  await startCustomRun({ Repeats: '100', Trees: '2000', Threads: '1' });
  for (const delay of [0, 200]) {
    await press('Cancel run');
    await see('This run stopped before the end');
    await button('Resume').dblclick({ delay });
    await see(/^Running/);
    await page.waitForTimeout(500);
    expect([await page.getByRole('alert').count(), await button('Cancel run').count()]).toEqual([0, 1]);
  }
});

test('an action is confirmed, a message goes with the next one, and the focus is never lost', async () => {
  const { page, press, fill, see, arriveAt, focused, folder } = await openCase();
  const next = { 'New passphrase': 'five quite new words here', 'The same again': 'five quite new words here' };
  const submit = () => page.getByRole('dialog').getByRole('button', { name: 'Change passphrase' }).click();
  await press('Change passphrase');
  await fill({ 'Current passphrase': 'not the passphrase', ...next });
  await submit();
  await page.getByRole('alert').waitFor();
  await fill({ 'Current passphrase': PASSPHRASE });
  expect(await page.getByRole('alert').count()).toBe(0);
  await submit();
  await see('The passphrase is changed.');

  await press('Delete run');
  expect(await page.getByText('The passphrase is changed.').count()).toBe(0);
  await press('Delete for good');
  await expect.poll(focused, { timeout: 30_000 }).toMatch(/^H1 Run 1/);
  await press('Lock audit');
  await expect.poll(focused, { timeout: 30_000 }).toBe(`H1 ${HOME}`);
  await press('Delete Case');
  await press('Delete for good');
  await see('None yet.');
  await expect.poll(focused, { timeout: 30_000 }).toBe(`H1 ${HOME}`);
  await arriveAt(HOME);
  expect(readdirSync(folder)).toEqual([]);
});

test('the name of a run is in no export from Compare', async () => {
  const { page, press, fill, arriveAt, save } = await openCase();
  await press('Name and note');
  await fill({ Name: 'Tip from Xylander' });
  await press('Save');
  await arriveAt('Tip from Xylander');
  await press('Compare');
  await page.getByRole('figure').first().waitFor();
  const buttons = await page.getByRole('button', { name: /Save as (CSV|SVG)/ }).all();
  expect(buttons.length).toBeGreaterThan(4);
  for (const button of buttons) {
    const path = await save(() => button.click());
    const exported = path + readFileSync(path, 'utf8');
    expect(exported).toContain('Run 2');
    expect(exported).not.toMatch(/Xylander/i);
  }
});

test.each([640, 683, 850])('at %i pixels every page fits, with its title on one line', async (width) => {
  const { page, press, button, field } = await openCase();
  await page.setViewportSize({ width, height: 480 });
  async function check(screen: string) {
    const { lines, overflowing } = await page.getByRole('heading', { level: 1 }).evaluate((title) => ({
      lines: Math.round(title.clientHeight / parseFloat(getComputedStyle(title).lineHeight)),
      overflowing: [...document.querySelectorAll('html, .page-scroll')].some(
        (pane) => pane.scrollWidth > pane.clientWidth,
      ),
    }));
    expect.soft({ lines, overflowing }, screen).toEqual({ lines: 1, overflowing: false });
  }
  await page.getByRole('tab').first().waitFor();
  await check('a run');
  await press('Compare');
  await page.getByRole('figure').first().waitFor();
  await check('Compare');
  for (const name of ['The network', 'Import ledger', 'What the papers found', 'New run']) {
    if (await button('Menu').isVisible()) await press('Menu');
    await press(name);
    await check(name);
  }
  await field('Custom').check();
  await check('custom settings');
});
