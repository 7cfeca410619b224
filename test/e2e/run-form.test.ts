import { expect, test } from 'vitest';
import { PASSPHRASE, penumbra } from '../support/cli.ts';
import { scratch } from '../support/scratch.ts';
import { launchInBrowser } from './browser-host.ts';
import { startUser } from './user.ts';

/** The form for a small sample, after a run with `options` if there are any. */
async function openForm(options?: string) {
  const folder = scratch();
  await penumbra(folder, ['sample', '--people', '2000', '--seed', '3', '--out', '.']);
  await penumbra(folder, ['import', 'people.csv', 'links.csv', '--archive', 'Case.penumbra']);
  if (options) await penumbra(folder, ['run', 'Case.penumbra', ...options.split(' ')]);
  const user = await startUser(launchInBrowser, folder);
  await user.unlock('Case', PASSPHRASE);
  if (options) await user.press('Run again with changes');
  await user.arriveAt('New run');
  const newest = () => user.page.evaluate(async () => (await window.penumbra.call('getState', {})).value.audit.runs[0]);
  async function start() {
    await user.press('Start run');
    await user.arriveAt(/^Run \d/);
    return (await newest()).settings;
  }
  return { ...user, start, canStart: () => user.button('Start run').isEnabled() };
}

test('a typed setting runs as it was shown to be understood, or not at all', async () => {
  const { field, fill, see, canStart, start, press, arriveAt } = await openForm();
  await field('Custom').check();
  for (const [label, unclear, clear] of [
    ['Disclosure and size', '12,5%', '12.5%'],
    ['Contacts kept per upload', '1,500', '1500'],
    ['Sharing', '1', '100'],
  ]) {
    await fill({ [label]: unclear });
    await see(`${label}: “${unclear}” can be read in two ways.`);
    expect(await canStart()).toBe(false);
    await fill({ [label]: clear });
  }
  await see('Read as 100%');
  await fill({ Trees: '1.000' });
  await see('Read as 1000');

  await field('Hidden friend lists').clear();
  await field('Hidden friend lists').pressSequentially('150');
  await field('What would help?').uncheck();
  expect(await canStart()).toBe(true);
  await field('What would help?').check();
  expect([await field('Hidden friend lists').inputValue(), await canStart()]).toEqual(['150', false]);
  await fill({ 'Hidden friend lists': '50' });

  await field('Quick').check();
  await field('Custom').check();
  await press('The network');
  await press('New run');
  await arriveAt('New run');
  expect(await start()).toMatchObject({
    levels: [0.125],
    contactLimits: [1500],
    sharing: [1],
    trees: 1000,
    hidingShares: [0.5],
  });
});

test('running again keeps a sharing rate that was added to a preset', async () => {
  const { start } = await openForm('--attribute orientation --experiments mixing --quick --sharing 0.3,0.5,0.7,0.9');
  expect((await start()).sharing).toEqual([0.3, 0.5, 0.7, 0.9]);
});

test('a large smallest group is explained in the words of the form', async () => {
  const { field, fill, see, canStart, start, page } = await openForm();
  await field('Custom').check();
  await fill({ 'Smallest group shown': '5000', Trees: '3' });
  await see('"orientation" has no two classes of 5,000 people.');
  await fill({ 'Smallest group shown': '150' });
  await see(/Under 150 people, and so pooled or left out: .*homosexual men/);
  await see('The growth test needs a class of at least 150 people on each side.');
  expect(await canStart()).toBe(false);
  await field('heterosexual men').check();
  expect(await start()).toMatchObject({ smallestGroup: 150, positive: ['HeM'] });
  expect(await page.getByRole('alert').count()).toBe(0);
});

test('both methods are on at first, and the form offers only the settings that its choices use', async () => {
  const { field, see, canStart, start } = await openForm();
  await field('Custom').check();
  expect([await field('Random Forest').isChecked(), await field('Modern method').isChecked()]).toEqual([true, true]);
  await field('Trees').fill('none');
  await field('Random Forest').uncheck();
  expect([await field('Trees').count(), await field('Engine').count(), await canStart()]).toEqual([0, 0, true]);
  await field('Modern method').uncheck();
  await see('Choose at least one method.');
  await field('Modern method').check();
  expect((await start()).methods).toEqual(['modern']);
});
