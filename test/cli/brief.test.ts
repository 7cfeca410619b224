import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium, type Browser } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { REPORT_DRAWN } from '../../shared/report.ts';
import { browserPath } from '../support/browser.ts';
import { cli, penumbra } from '../support/cli.ts';
import { newFolder, removeFolder } from '../support/scratch.ts';

const PEOPLE = 1500;
const SMALL = '--levels 0.3,0.5,0.6 --sharing 0.9 --repeats 2 --trees 5 --threads 1'.split(' ');
const NAMES = ['--attribute-name', 'faith', '--class-names', '0=unbelievers,1=believers'];

const folder = newFolder();
const run = (...options: string[]) => penumbra(folder, options);
let browser: Browser;

async function printed(name: string) {
  const page = await browser.newPage();
  await page.goto(pathToFileURL(join(folder, name)).href);
  await page.evaluate(`window.${REPORT_DRAWN}`);
  await page.emulateMedia({ media: 'print' });
  const text = await page.locator('main').innerText();
  const pages = (await page.pdf({ preferCSSPageSize: true })).toString('latin1').match(/\/Type \/Page\b/g)!.length;
  return { page, text, pages };
}

/** One in five has a `target` of 1, and most links keep to it. The toss of a `coin` has nothing to do with links. */
beforeAll(async () => {
  let state = 7;
  const random = (below: number) => (state = (state * 48271) % 2147483647) % below;
  const everyone = [...Array(PEOPLE).keys()];
  const people = everyone.map((id) => `p${id},${Number(id % 5 === 0)},${random(2) ? 'heads' : 'tails'}`);
  const links = everyone.flatMap((id) =>
    [5 * random(PEOPLE), 5 * random(PEOPLE), random(PEOPLE)].map((step) => `p${id},p${(id + step) % PEOPLE}`),
  );
  writeFileSync(join(folder, 'people.csv'), ['id,target,coin', ...people].join('\n'));
  writeFileSync(join(folder, 'links.csv'), ['from,to', ...links].join('\n'));
  await run('import', 'people.csv', 'links.csv', '--archive', 'case.penumbra');
  await run(
    'run',
    'case.penumbra',
    '--attribute',
    'target',
    '--experiments',
    'partial,full,safeguards',
    ...SMALL,
    ...NAMES,
  );
  await run('run', 'case.penumbra', '--attribute', 'coin', ...SMALL);
  browser = await chromium.launch({ executablePath: browserPath() });
});

afterAll(async () => {
  await browser?.close();
  removeFolder(folder);
});

test('the brief is one page of at most 450 words, in the words kept in the archive, however much the author types', async () => {
  const essay = 'So it goes on. '.repeat(200);
  await run(
    'report',
    'case.penumbra',
    '--run',
    '1',
    '--brief',
    'brief.html',
    '--data-source',
    essay,
    '--limits',
    essay,
  );
  const { text, pages } = await printed('brief.html');
  expect(pages).toBe(1);
  expect(text.split(/\s+/).length).toBeLessThanOrEqual(450);
  for (const part of [
    /strong clue to faith/,
    /flagged most surely as believers/,
    /Picked blindly/,
    /For non-members, .* leaves/,
    /quick run/,
    /Penumbra chose believers/,
    /tried 2 attributes/,
    /Source: Penumbra audit/,
  ])
    expect(text).toMatch(part);
  expect(text).not.toContain('target');
});

test('the report opens with the brief, and keeps the papers’ figures for its appendix', async () => {
  await run('report', 'case.penumbra', '--run', '1', '--out', 'report.html', '--group', 'Unbelievers');
  const { text } = await printed('report.html');
  const places = [
    'strong clue to faith',
    'The author chose to lead with unbelievers',
    'Contents',
    'Signature',
    'After Figure',
  ].map((part) => text.indexOf(part));
  expect(places[0]).toBeGreaterThan(0);
  expect(places).toEqual(places.toSorted((a, b) => a - b));
});

test('one report tables every attribute, and then gives each one’s brief', async () => {
  await run('report', 'case.penumbra', '--all', '--out', 'all.html');
  const { page, text } = await printed('all.html');
  expect(await page.getByRole('heading', { level: 1 }).allInnerTexts()).toEqual([
    'Friends are a clue to 1 of the 2 attributes in this report',
    'In this network, friends are a strong clue to faith',
    expect.stringContaining('“coin”'),
  ]);
  expect(await page.getByRole('row', { name: /^Faith/ }).innerText()).toMatch(/Believers\s+Strong leak[^]*Strong leak/);
  expect(text).toContain('This audit tried 2 attributes');
});

test('names change no number, and stay out of the JSON', async () => {
  const audit = ['audit', 'people.csv', 'links.csv', '--attribute', 'target', '--experiments', 'partial', ...SMALL];
  const named = await run(...audit, ...NAMES, '--group', '0', '--json', 'named.json');
  await run(...audit, '--json', 'plain.json');
  expect(named.stdout).toContain('clue to faith');
  expect(readFileSync(join(folder, 'named.json'), 'utf8')).toBe(readFileSync(join(folder, 'plain.json'), 'utf8'));
});

test.each([
  [
    ['audit', 'people.csv', 'links.csv', '--attribute', 'target', '--group', 'women'],
    /no class "women". Its classes are "0", "1"/,
  ],
  [['run', 'case.penumbra', '--attribute', 'target', '--class-names', 'believers'], /pairs such as/],
  [['report', 'case.penumbra', '--run', '1,2'], /for one run/],
])('%s is refused, and nothing is written', async (options, message) => {
  const { status, stderr } = await cli(folder, [...options, '--json', 'refused.json']);
  expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
  expect(existsSync(join(folder, 'refused.json'))).toBe(false);
});
