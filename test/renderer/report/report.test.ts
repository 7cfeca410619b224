import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { AxeBuilder } from '@axe-core/playwright';
import { chromium, type Browser, type Locator, type Page } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { REPORT_DRAWN } from '../../../shared/report.ts';
import { browserPath } from '../../support/browser.ts';
import { penumbra } from '../../support/cli.ts';
import { newFolder, removeFolder } from '../../support/scratch.ts';

const MARKUP = '<img src=x>&amp;';
const PLANTED = /zq7id|Xylander|Hiddenfolk|informant/i;
const PEOPLE = 600;

const folder = newFolder();
const file = join(folder, 'report.html');
const requests: string[] = [];
const errors: string[] = [];
let browser: Browser;
let page: Page;

/** Three clustered groups, and a class of three whose name must appear nowhere. */
function writeInputs() {
  const ids = Array.from({ length: PEOPLE }, (_, person) => `zq7id${person}`);
  const people = ids.map(
    (id, person) => `${id},Xylander ${person},${person < 3 ? 'Hiddenfolk' : ['=1+1', MARKUP, '__proto__'][person % 3]}`,
  );
  const links = ids.flatMap((id, person) =>
    [3, 9, 33, 1 + ((person * person) % 401)].map((step) => `${id},${ids[(person + step) % PEOPLE]}`),
  );
  const paths = ['informant-people.csv', 'informant-links.csv'].map((name) => join(folder, name));
  writeFileSync(paths[0], ['id,name,group', ...people].join('\n'));
  writeFileSync(paths[1], ['source,target', ...links].join('\n'));
  return paths;
}

/** Presses a save button, and takes the file as the page hands it to the browser. */
async function save(figure: Locator, format: string): Promise<Buffer> {
  const saved = page.waitForEvent('console', (message) => message.text().startsWith('data:'));
  await figure.locator(`[aria-label="Save as ${format}"]`).dispatchEvent('click');
  return Buffer.from((await saved).text().split(',')[1], 'base64');
}

beforeAll(async () => {
  const options =
    '--attribute group --experiments partial,full,hypothesis,mixing,safeguards,ranking --levels 0.3,0.5,0.6 --repeats 2 --trees 5 --samples 3 --resamples 50 --threads 1';
  await penumbra(folder, ['audit', ...writeInputs(), ...options.split(' '), '--report', file]);
  browser = await chromium.launch({ executablePath: browserPath() });
  page = await (await browser.newContext({ permissions: ['clipboard-read', 'clipboard-write'] })).newPage();
  page.on('request', (request) => requests.push(request.url()));
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  await page.goto(pathToFileURL(file).href);
  await page.evaluate(`window.${REPORT_DRAWN}`);
});

afterAll(async () => {
  await browser?.close();
  removeFolder(folder);
});

test('it opens offline with every figure drawn, and requests nothing', async () => {
  expect(requests.filter((url) => !url.startsWith('data:'))).toEqual([pathToFileURL(file).href]);
  expect(errors).toEqual([]);
  expect(await page.locator('.panel').count()).toBeGreaterThan(40);
  expect(await page.locator('.panel:not(:has(svg path))').count()).toBe(0);
  expect(
    await page.getByRole('heading', { name: /^In this network, friends are a strong clue to “group”/ }).count(),
  ).toBe(1);
  expect(await page.getByRole('heading', { name: 'Sign-off' }).count()).toBe(1);
});

test('class names stay text', async () => {
  expect(await page.locator('img').count()).toBe(0);
  expect(await page.getByRole('rowheader', { name: MARKUP, exact: true }).count()).toBeGreaterThan(0);
});

test('a real download is a PNG of the figure, under its title', async () => {
  const download = page.waitForEvent('download');
  await page
    .getByRole('figure', { name: 'Accuracy for private members' })
    .getByRole('button', { name: 'Save as PNG' })
    .click();
  expect((await download).suggestedFilename()).toBe('accuracy-for-private-members.png');
  const png = readFileSync(await (await download).path());
  expect([png.toString('latin1', 1, 4), png.readUInt32BE(16)]).toEqual(['PNG', 1600]);
});

test('no id, name, file name or class of three is in the report or in any export', async () => {
  expect(readFileSync(file, 'utf8')).not.toMatch(PLANTED);
  // Chromium holds back a burst of downloads, so they are taken from the page. A PNG's text is all written by fillText.
  await page.evaluate(() => {
    URL.createObjectURL = (blob) => {
      const reader = new FileReader();
      reader.addEventListener('load', () => console.log(reader.result));
      reader.readAsDataURL(blob as Blob);
      return '#';
    };
    HTMLAnchorElement.prototype.click = () => {};
    const { fillText } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.fillText = function (...call) {
      document.body.dataset.painted += `|${call[0]}`;
      fillText.apply(this, call);
    };
  });
  const figures = await page.locator('.chapter figure').all();
  expect(figures.length).toBeGreaterThan(35);
  for (const figure of figures) {
    const title = await figure.locator('h3').innerText();
    const csv = String(await save(figure, 'CSV'));
    expect(csv).toContain(title);
    expect(csv).toContain('Source: Penumbra audit');
    expect(csv).not.toMatch(PLANTED);
    if ((await figure.locator('.panels').count()) === 0) continue;

    const svg = String(await save(figure, 'SVG'));
    expect(svg).not.toMatch(PLANTED);
    const parsed = await page.evaluate((source) => {
      const { documentElement } = new DOMParser().parseFromString(source, 'image/svg+xml');
      const texts = [...documentElement.querySelectorAll('text')].map(({ textContent }) => textContent);
      return {
        tags: [...new Set([...documentElement.querySelectorAll('*')].map(({ tagName }) => tagName))].sort(),
        text: texts.join(' '),
      };
    }, svg);
    expect(parsed.tags).toEqual(['desc', 'g', 'path', 'text', 'title']);
    expect(parsed.text).toContain(title);
    expect(parsed.text).toContain('Source: Penumbra audit');
    await save(figure, 'PNG');
  }
  const painted = await page.evaluate(() => document.body.dataset.painted);
  expect(painted).toContain('|=1+1');
  expect(painted).not.toMatch(PLANTED);
});

test('the lines of a radar plot reach the SVG', async () => {
  const panel = page.getByRole('figure', { name: 'Who surrounds each group' }).locator('.panel').first();
  expect(await panel.locator('path[stroke-width="2"]:not([d=""])').count()).toBeGreaterThanOrEqual(3);
});

test('the table view, the glossary and "Copy finding" work by keyboard', async () => {
  const figure = page.getByRole('figure', { name: /How well friends reveal the “group”/ });
  expect(await figure.getByRole('img').getAttribute('aria-label')).toMatch(
    /^Line chart: .* from 0\.\d+ at 30% to 0\.\d+ at 60%/,
  );
  await figure.getByRole('button', { name: 'Table' }).press('Enter');
  expect(await figure.getByRole('rowheader').allInnerTexts()).toEqual(['30%', '50%', '60%']);

  const meaning = page.locator('.term-meaning:popover-open');
  await figure.getByRole('button', { name: 'Kappa' }).press('Enter');
  await expect.poll(() => meaning.innerText()).toContain('How much better than chance');
  await page.keyboard.press('Escape');
  expect(await meaning.count()).toBe(0);

  await page.getByRole('button', { name: 'Copy finding' }).first().press('Enter');
  await page.getByText('Copied').waitFor();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(
    /a blind pick gets[^]*Control:[^]*Caveats:[^]*Source:/,
  );
});

test.each(['light', 'dark'] as const)('it has no serious accessibility violation in %s', async (colorScheme) => {
  await page.emulateMedia({ colorScheme });
  const { violations } = await new AxeBuilder({ page }).analyze();
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
});
