import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PASSPHRASE } from '../support/cli.ts';
import { scratch } from '../support/scratch.ts';
import { serve } from '../support/serve.ts';
import { launchInBrowser } from './browser-host.ts';
import { writeClub } from './club.ts';
import { dropFiles, rowsOf, startUser } from './user.ts';

const SIXTY = [...Array(60).keys()];

async function start() {
  const [folder, inputs] = [scratch(), scratch()];
  const user = await startUser(launchInBrowser, folder);
  const pick = (label: string, option: string) => user.field(label).last().selectOption({ label: option });
  function write(name: string, lines: string[]) {
    writeFileSync(join(inputs, name), lines.join('\n'));
    return join(inputs, name);
  }
  /** A ring of 60 people, who take these rows in turn. */
  const ring = (header: string, rows: string[]) => [
    write('people.csv', [`id,${header}`, ...SIXTY.map((id) => `${id},${rows[id % rows.length]}`)]),
    write('links.csv', ['source,target', ...SIXTY.map((id) => `${id},${(id + 1) % 60}`)]),
  ];
  const chosen = (label: string) => user.field(label).last().locator('option:checked').innerText();
  return { ...user, pick, chosen, write, ring, folder, inputs, club: writeClub(inputs) };
}

test('recognises dropped files, masks who they are about, and finds the id that matches', async () => {
  const { page, club, see, press, pick, chosen, field, button } = await start();
  await dropFiles(page, [club.links, club.members]);
  await see('240 people and 720 links');
  expect([await chosen('What members.csv holds'), await chosen('What friends.csv holds')]).toEqual(['People', 'Links']);
  await see('<b>East</b>');
  await see(/Masked.*name \(names\), email \(e-mail addresses\)/);
  expect(await page.content()).not.toMatch(/planted|M70\d\d/i);

  await press('Continue');
  expect(await chosen('A person’s id')).toBe('member_no (100% match)');
  await pick('Weight', 'weight');
  await field('Keep links of at least').fill('2');
  await see('240 people and 480 links');

  await field('A person’s id').selectOption({ index: 0 });
  await button('Use "member_no" as the id').waitFor();
  await press(/Save$/);
  expect(await button('Import').isDisabled()).toBe(true);
});

test('prepares attributes, accounts for every row, and replays its recipe', async () => {
  const user = await start();
  const { page, club, see, press, pick, field, fill } = user;
  const stored = async () => {
    const hints = await page
      .getByRole('group', { name: /Which attribute/ })
      .locator('label')
      .allInnerTexts();
    return hints.map((hint) => hint.replace('\n', ': ')).toSorted();
  };
  await user.addFiles([club.members, club.links]);
  await press(/Save$/);
  await see('Does the day or the month come first?');
  expect(await user.button('Import').isDisabled()).toBe(true);
  await press(/^Day first/);

  await press(/Attributes$/);
  await field('Count ages on').fill('2020-12-31');
  await press('Prepare born');
  await field('Cut into age bands at').fill('50, 40');
  await press('Done');
  await see('rising numbers');
  await field('Cut into age bands at').fill('50');
  await see(/2 classes: .*under 50/);
  await press('Done');

  await press('Prepare region');
  await field('New name for Norte').fill('North');
  await see('3 classes: North');
  await press('Done');

  await press('Name them, or mark one as missing');
  await field('0 means missing').check();
  await see('2 classes: 1, 2');
  await press('Done');

  await page.getByText('Derive sexual orientation').click();
  await pick('Gender', 'kon');
  await pick('Interested in', 'soker');
  await pick('Meaning of kvinna', 'Female');
  await pick('Meaning of karl', 'Male');
  await pick('Meaning of herrar', 'Dating men');
  await pick('Meaning of damer', 'Dating women');
  await pick('Meaning of alla', 'Dating men and women');
  await user.finishImport('Club');
  const attributes = [
    'age: 240 people, 2 classes',
    'gender: 240 people, 2 classes',
    'interests: 240 people, 3 classes',
    'orientation: 240 people, 6 classes',
    'plan: 160 people, 2 classes',
    'region: 240 people, 3 classes',
  ];
  expect(await stored()).toEqual(attributes);

  await press('Import ledger');
  expect(await rowsOf(page.getByRole('table', { name: /friends.csv/ }))).toEqual([
    ['Read', '722', ''],
    ['Kept', '720', ''],
    ['Repeated', '1', '722'],
    ['Linking a person to themselves', '1', '723'],
    ['Not read: the header', '1', '1'],
  ]);
  const recipe = await user.save(() => press('Save recipe'));
  expect(readFileSync(recipe, 'utf8')).not.toMatch(/planted|M70\d\d/i);

  await press('Lock audit');
  await user.addFiles([club.members, club.links]);
  await user.choose([recipe], () => press('Load a recipe'));
  await see('The choices come from');
  await press(/Save$/);
  await fill({ 'Name of the audit': 'Club', Passphrase: PASSPHRASE, 'The same again': PASSPHRASE });
  await press('Import');
  await page.getByRole('alert').getByText('Club').waitFor();
  await user.finishImport('Club again');
  expect(await stored()).toEqual(attributes);
});

test('counts uploaded contacts, and offers the observed sharing rate', async () => {
  const user = await start();
  const { page, club, see, press, chosen, field } = user;
  await user.addFiles([club.members, club.contacts]);
  await press('Continue');
  expect(await field('An uploaded contact').isChecked()).toBe(true);
  expect(await chosen('Contacts are matched to')).toBe('phone_hash');
  expect(await page.getByRole('definition').allInnerTexts()).toEqual(['50%', '121', '1', '1', '1']);

  await press('Continue');
  expect(await field('Keep phone_hash').isDisabled()).toBe(true);
  await field('Keep born').uncheck();
  await user.finishImport();
  expect(await field('Also run at the observed sharing rate, 50%').isChecked()).toBe(true);
  await user.startCustomRun({ Sharing: '90%', Trees: '3', Repeats: '1' });
  await user.runFinished();
  await user.openTab('Method');
  await see(/50%(,| and) 90%/);
});

test('says what is wrong with a file or a passphrase, and writes nothing', async () => {
  const user = await start();
  const { page, club, see, press, fill, folder, inputs } = user;
  writeFileSync(join(inputs, 'empty.csv'), '');
  await user.addFiles([club.members, club.links, join(inputs, 'empty.csv')]);
  expect(await page.getByRole('alert').innerText()).toMatch(/empty\.csv.*empty/);
  await press('Remove empty.csv');
  await see('240 people and 720 links');

  await press(/Save$/);
  await press(/^Month first/);
  await see('A lost passphrase cannot be recovered');
  await fill({ 'Name of the audit': 'Club', Passphrase: 'short', 'The same again': 'shorts' });
  await press('Import');
  await see('Use at least 8 characters.');
  await see('The two passphrases differ.');
  expect(readdirSync(folder)).toEqual([]);
});

test('lets a refused choice be taken back', async () => {
  const user = await start();
  const { page, club, press, pick, field } = user;
  await user.addFiles([club.members, club.links]);
  await press(/Attributes$/);
  await press(/^Day first/);
  await page.getByText('Derive sexual orientation').click();
  await pick('Gender', 'kon');
  await pick('Interested in', 'soker');
  await field('Keep kon').uncheck();
  await page.getByRole('alert').getByText('Orientation needs').waitFor();
  await field('Keep kon').check();
  await pick('Interested in', 'None: do not derive it');
  await user.finishImport();
  expect(await field('kon').count()).toBe(1);
});

test('cancels an import, and keeps the choices for another try', async () => {
  const user = await start();
  const { page, club, press, fill, folder } = user;
  await user.addFiles([club.members, club.links]);
  await press(/Save$/);
  await press(/^Day first/);
  await fill({ 'Name of the audit': 'Club', Passphrase: PASSPHRASE, 'The same again': PASSPHRASE });
  // So small an import would be over before the driver could find the button, so the page presses it on sight.
  await page.evaluate(() => {
    const observer = new MutationObserver(() => {
      const cancel = [...document.querySelectorAll('button')].find((each) => each.textContent === 'Cancel import');
      if (!cancel) return;
      observer.disconnect();
      cancel.click();
    });
    observer.observe(document.body, { childList: true, subtree: true });
  });
  const answer = page.waitForResponse('**/createAudit');
  await press('Import');
  expect(await (await answer).json()).toMatchObject({ error: { code: 'cancelled' } });
  expect(readdirSync(folder)).toEqual([]);

  await press('Import');
  await user.arriveAt('New run');
  expect(readdirSync(folder)).toContain('Club.penumbra');
});

test('keeps its choices when a file is removed and when the page is reloaded, in memory only', async () => {
  const user = await start();
  const { page, see, press, field, write, ring, folder } = user;
  const [people, links] = ring('party', ['Red', 'Rojo', 'Blue']);
  await user.addFiles([people, links, write('notes.csv', ['id,shoe', '1,big', '2,big'])]);
  await press(/Attributes$/);
  await press('Prepare shoe');
  await field('big means missing').check();
  await press('Done');
  await press('Prepare party');
  await field('New name for Rojo').fill('Red');
  await field('Call it').fill('vote');
  await press('Done');

  await press(/Files$/);
  await press('Remove notes.csv');
  await see(/set aside.*shoe/);
  await press('Remove people.csv');
  await see(/set aside.*party/);
  await user.choose([people], () => press('Add files'));
  await user.button('Remove people.csv').waitFor();
  await press(/Attributes$/);
  await see('2 classes: Red, Blue');

  await page.goBack();
  await user.arriveAt('Add the network’s files');
  await page.goForward();
  await press('Discard');
  await press('Keep them');
  await page.reload();
  await user.arriveAt('Check the attributes');
  await see('2 classes: Red, Blue');
  expect(await page.evaluate(() => JSON.stringify([localStorage, sessionStorage, history.state]))).not.toMatch(
    /Rojo|party|people/,
  );
  expect(readdirSync(folder)).toEqual([]);

  await press(/Save$/);
  const recipe = JSON.parse(readFileSync(await user.save(() => press('Save recipe')), 'utf8'));
  expect(recipe.columns).toEqual([{ name: 'party', storeAs: 'vote', rename: [{ from: 'Rojo', to: 'Red' }] }]);
  await user.finishImport();
  expect(await field('vote').count()).toBe(1);
  await page.reload();
  await user.arriveAt('New run');
});

test('asks what unknown words mean, and keeps the answers when spellings are merged', async () => {
  const user = await start();
  const { see, press, pick, field, ring } = user;
  await user.addFiles(ring('gender,interested in', ['F,Men', 'Bloke,Men', 'M,Mixed', 'F,Mine', 'keine Angabe,Men']));
  await press(/Save$/);
  await see('What does "Bloke" mean there?');
  expect(await user.button('Import').isDisabled()).toBe(true);
  await pick('Meaning of Bloke', 'Male');
  await pick('Meaning of Mixed', 'Dating the other gender');
  await pick('Meaning of Mine', 'Dating the same gender');

  await press(/Attributes$/);
  await press('Prepare gender');
  expect(await field('keine Angabe means missing').isChecked()).toBe(true);
  await user.fill({ 'New name for Bloke': 'Lads', 'New name for M': 'Lads' });
  await see('2 classes: F, Lads');
  await press('Done');
  await see('4 classes: heterosexual men, heterosexual women, homosexual men');
  await see('Of 60 listed people, 12 get no orientation to test: 12 with no gender given.');
});

test('bands ages with "65+", and takes back what was cancelled', async () => {
  const user = await start();
  const { see, press, field, ring } = user;
  await user.addFiles(ring('Age (years)', ['20', '25', '30', '40', '65+', '0']));
  await press(/Attributes$/);
  await press('Prepare Age (years)');
  expect(await field('0 means missing').isChecked()).toBe(true);
  await field('Cut into bands at').fill('30, 70');
  await see('"65+" could lie on either side of the cut at 70');
  await field('Cut into bands at').fill('30, 65');
  await see('3 classes: under 30, 30 to 64, 65 and over');
  await press('Cancel');
  await see('Numbers from 20 to 65');
});

test('starts a table on the row that the user names', async () => {
  const user = await start();
  const { page, see, press, write, ring } = user;
  const [people] = ring('party', ['Red', 'Blue']);
  const links = write('links.csv', ['source,target', '1,2', 'source,target', '3,4', '4,5']);
  await user.addFiles([people, links]);
  await see('60 people and 3 links');
  await page.getByRole('region', { name: 'links.csv', exact: true }).getByLabel('Starts on row').fill('3');
  await see('60 people and 2 links');
  await press('Undo my choices for links.csv');
  await see('60 people and 3 links');
});

test('forgets its files and choices when the audit is locked', async () => {
  const folder = scratch();
  const app = await serve(folder);
  const token = await app.upload(writeClub(folder).members);
  const draft = { active: true, step: 'Save', files: [{ token, name: 'a' }], choices: { id: 'x' }, recipeName: null };
  await app.call('keepDraft', { draft });
  expect(await app.call('getDraft')).toEqual(draft);
  await app.call('closeAudit');
  expect(await app.call('getDraft')).toBeNull();
  // As from a page that has not yet heard of the lock.
  await app.call('keepDraft', { draft });
  expect(await app.call('getDraft')).toBeNull();
});

test('lets the encoding be chosen, also after one that cannot read the file', async () => {
  const user = await start();
  const { page, see, pick, ring } = user;
  const [people, links] = ring('party', ['Grüne', 'Rote']);
  writeFileSync(people, readFileSync(people, 'utf8'), 'latin1');
  await user.addFiles([people, links]);
  await pick('Encoding', 'Cyrillic (windows-1251)');
  await see('Grьne');
  await pick('Encoding', 'Unicode (utf-8)');
  await page.getByRole('alert').getByText('people.csv').waitFor();
  await pick('Encoding', 'Western European (windows-1252)');
  await see('Grüne');
});

test('takes a folder of donated lists', async () => {
  const user = await start();
  const { see, press, write, ring, inputs } = user;
  const [people] = ring('party', ['Red', 'Blue']);
  mkdirSync(join(inputs, 'lists'));
  for (const id of SIXTY) write(`lists/${id}.csv`, ['friend', String((id + 1) % 60), String((id + 2) % 60)]);
  await user.addFiles([people]);
  await user.choose([join(inputs, 'lists')], () => press('Add a folder'));
  await see('60 people and 120 links');
  await user.finishImport();
});

test('asks how to read a table, and lets the answer be taken back', async () => {
  const user = await start();
  const { see, press, write } = user;
  await user.addFiles([
    write('people.csv', ['id,party', ...SIXTY.map((id) => `${id + 1},${'ab'[id % 2]}`)]),
    write('links.csv', ['source,target', ...SIXTY.map((id) => `${id},${(id + 1) % 60}`)]),
  ]);
  await see('Does one file start counting at 0');
  await press(/Save$/);
  expect(await user.button('Import').isDisabled()).toBe(true);
  await press(/^No: /);
  await see('61 people and 60 links');
  await press(/Files$/);
  await press('Undo my choices for links.csv');
  await press(/^Yes: /);
  await see('60 people and 60 links');
  await user.finishImport();
});

test('asks for the country of phone numbers, and can take ids as written', async () => {
  const user = await start();
  const { page, see, press, pick, chosen, field, write } = user;
  const number = (id: number) => `20 7946 0${100 + (id % 60)}`;
  await user.addFiles([
    write('members.csv', ['id,phone,party', ...SIXTY.map((id) => `${id},+44 ${number(id)},${'ab'[id % 2]}`)]),
    write('book.csv', [
      'uploader,contact',
      ...SIXTY.flatMap((id) => [`${id},+44 ${number(id + 1)}`, `${id},0${number(id + 2)}`]),
    ]),
  ]);
  await pick('Another country', 'United Kingdom');
  await see('60 people and 120 links');
  await press('Continue');
  expect(await chosen('Country of phone numbers')).toBe('United Kingdom');
  await field('Take ids exactly as written').check();
  await see('60 people and 60 links');
  expect(await page.content()).not.toContain('7946');
});

test('links the members of groups, up to the largest that the user allows', async () => {
  const user = await start();
  const { see, press, field, write, ring } = user;
  const [people] = ring('party', ['Red', 'Blue']);
  // Ten clubs of 4 and one of 20.
  const clubs = write('clubs.csv', ['person,group', ...SIXTY.map((id) => `${id},club ${Math.min(10, id >> 2)}`)]);
  await user.addFiles([people, clubs]);
  await see('0 → clu•••');
  await press('Yes: link the members of each group');
  await see('60 people and 250 links');
  await press('Continue');
  await field('Largest group').fill('19');
  await see('60 people and 60 links');
});
