import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import type { Locator } from 'playwright-core';
import { expect, test } from 'vitest';
import { fileStem } from '../../../renderer/charts/file-stem.ts';
import { launchInBrowser } from '../../e2e/browser-host.ts';
import { startUser } from '../../e2e/user.ts';
import { PASSPHRASE, penumbra } from '../../support/cli.ts';
import { scratch } from '../../support/scratch.ts';

const [PEOPLE, CLASSES] = [3000, 30];

/** Too many classes for a matrix to show its values at the usual width, and too many friends for level labels. */
async function openRun() {
  const folder = scratch();
  const ids = [...Array(PEOPLE).keys()];
  const links = ids.flatMap((id) =>
    Array.from({ length: 2 + (id % 23) }, (_, n) => `${id},${(id + (n % 3 ? n * CLASSES : id * n + 7)) % PEOPLE}`),
  );
  writeFileSync(join(folder, 'people.csv'), ['id,ward', ...ids.map((id) => `${id},Ward ${id % CLASSES}`)].join('\n'));
  writeFileSync(join(folder, 'links.csv'), ['source,target', ...links].join('\n'));
  await penumbra(folder, ['import', 'people.csv', 'links.csv', '--archive', 'Case.penumbra']);
  const options = '--experiments full,mixing --levels 0.6 --sharing 0.9 --repeats 1 --trees 3 --no-control';
  await penumbra(folder, ['run', 'Case.penumbra', ...options.split(' ')]);

  const user = await startUser(launchInBrowser, folder);
  await user.unlock('Case', PASSPHRASE);
  await user.runFinished();
  // Chromium holds back a burst of downloads, so they are taken from the page.
  await user.page.evaluate(() => {
    window.penumbra.saveFile = async ({ name, content }) => {
      window.saved = { name, text: new TextDecoder().decode(content) };
      return { ok: true, value: true };
    };
  });
  async function save(figure: Locator, format: string): Promise<{ name: string; text: string }> {
    await user.page.evaluate(() => delete window.saved);
    await figure.getByRole('button', { name: `Save as ${format}` }).dispatchEvent('click');
    return (await user.page.waitForFunction(() => window.saved)).jsonValue();
  }
  return { ...user, save };
}

/** Sets an SVG in a much wider font than ours, and gives its texts and those that leave the picture. */
function layOut(source: string) {
  const svg = document.body.appendChild(new DOMParser().parseFromString(source, 'image/svg+xml').documentElement);
  svg.setAttribute('font-family', 'monospace');
  const frame = svg.getBoundingClientRect();
  const texts = [...svg.querySelectorAll('text')];
  const outside = texts.filter((text) => {
    const { left, right } = text.getBoundingClientRect();
    return left < frame.left || right > frame.right;
  });
  svg.remove();
  return [texts, outside].map((some) => some.map(({ textContent }) => textContent));
}

test('every export says all that the screen says', { timeout: 300_000 }, async () => {
  const { page, openTab, save } = await openRun();
  const seen = { heat: 0, bars: 0, choices: 0 };
  for (const tab of await page.getByRole('tab').allInnerTexts()) {
    await openTab(tab);
    for (const figure of await page.locator('figure.exhibit').all()) {
      const words = await figure.locator('figcaption > :not(.print-only), .exhibit-notes > p').allInnerTexts();
      const csv = await save(figure, 'CSV');
      const [row] = Papa.parse<Record<string, string>>(csv.text, { header: true }).data;
      expect(Object.values(row).map((text) => text.replaceAll(/\s+/g, ' ').trim())).toEqual(
        expect.arrayContaining(words),
      );

      const menu = figure.getByRole('combobox');
      if ((await menu.locator('option').count()) > 1) {
        seen.choices++;
        await menu.selectOption({ index: (await menu.inputValue()) === '1' ? 0 : 1 });
        const other = await save(figure, 'CSV');
        expect(other.name).not.toBe(csv.name);
        const [{ selection }] = Papa.parse<Record<string, string>>(other.text, { header: true }).data;
        expect(selection).toContain(await menu.locator('option:checked').innerText());
      }

      if ((await figure.locator('.panels').count()) === 0) continue;
      const kind = await figure.locator('.panels').getAttribute('aria-label');
      const [texts, outside] = await page.evaluate(layOut, (await save(figure, 'SVG')).text);
      expect(outside, words[0]).toEqual([]);
      await figure.getByRole('button', { name: 'Table' }).dispatchEvent('click');
      const isHeat = kind.startsWith('Heat map');
      if (!isHeat && !/^(Bar|Column) chart/.test(kind)) continue;
      seen[isHeat ? 'heat' : 'bars']++;
      const shown = await figure.locator(isHeat ? 'tbody :is(th, td)' : 'tbody th').allInnerTexts();
      const drawn = new Set(texts);
      expect(
        shown.map((text) => text.split('\n')[0]).filter((text) => !drawn.has(text)),
        words[0],
      ).toEqual([]);
    }
  }
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(1);
});

test('options that differ only in signs, or late in a long name, get file names of their own', () => {
  const options = ['A+', 'A-', 'B', `${'long '.repeat(20)}1`, `${'long '.repeat(20)}2`, '😀', '😎'];
  const choice = { label: 'Group', options, initial: 0, exhibit: () => ({ title: 'Correct guesses' }) };
  const names = options.map((_, option) => fileStem(choice, option, { synthetic: false }));
  expect(new Set(names).size).toBe(options.length);
  expect(names[2]).toBe('correct-guesses-group-b');
});
