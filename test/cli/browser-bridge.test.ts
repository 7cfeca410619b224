import { once } from 'node:events';
import { createServer } from 'node:http';
import { chromium } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { browserPath } from '../support/browser.ts';
import { PASSPHRASE } from '../support/cli.ts';
import { writePlantedNetwork } from '../support/planted.ts';
import { scratch } from '../support/scratch.ts';
import { serve, SMALL_SETTINGS } from '../support/serve.ts';

async function openPage() {
  const app = await serve(scratch());
  const browser = await chromium.launch({ executablePath: browserPath() });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.addInitScript(() => {
    window.violations = [];
    document.addEventListener('securitypolicyviolation', ({ blockedURI, sourceFile }) =>
      top.violations.push(`${blockedURI} ${sourceFile}`),
    );
    window.print = () =>
      (top.printed = { text: document.body.textContent, figures: document.querySelectorAll('figure svg').length });
  });
  await page.goto(app.url);
  return { app, page };
}

test('saving a PDF prints the report once its figures are drawn', async () => {
  const { app, page } = await openPage();
  await app.call('openSample');
  const { id: runId } = await app.call('startRun', {
    settings: { ...SMALL_SETTINGS, attribute: 'gender', experiments: ['mixing'] },
  });
  await app.idle();
  expect(await page.evaluate((runId) => penumbra.savePdf({ runId, signOff: { case: 'Case 7' } }), runId)).toEqual({
    ok: true,
    value: true,
  });
  const { text, figures } = await page.evaluate(() => printed);
  expect(text).toMatch(/Case 7/);
  expect(figures).toBeGreaterThan(0);
  expect(await page.evaluate(() => violations)).toEqual([]);
});

test('the page cannot send anything to another server on loopback', async () => {
  const { page } = await openPage();
  const heard = [];
  const other = createServer((request, response) => (heard.push(request.url), response.end())).listen(0, '127.0.0.1');
  await once(other, 'listening');
  onTestFinished(() => void other.close());
  await page.evaluate(async (url) => {
    for (const tag of ['img', 'script', 'iframe'])
      document.body.append(Object.assign(document.createElement(tag), { src: url }));
    navigator.sendBeacon(url);
    await fetch(url, { mode: 'no-cors' }).catch(() => undefined);
  }, `http://127.0.0.1:${other.address().port}/`);
  await page.waitForFunction(() => violations.filter((blocked) => blocked.startsWith('http://127')).length >= 5);
  expect(heard).toEqual([]);
});

test('a server that has gone gets a message', async () => {
  const { app, page } = await openPage();
  await app.stop();
  expect(await page.evaluate(() => penumbra.call('getState', {}))).toMatchObject({
    error: { message: expect.stringMatching(/still running/) },
  });
});

const button = (page, name: string) => page.getByRole('button', { name, exact: true });

async function openFindings() {
  const { app, page } = await openPage();
  const { token } = await app.createAudit(writePlantedNetwork(scratch()));
  const { id: runId } = await app.call('startRun', { settings: { attribute: 'party', experiments: ['mixing'] } });
  await app.idle();
  await page.getByRole('button', { name: /^Run 1/ }).click();
  await page.getByRole('heading', { name: /party/i }).first().waitFor();
  return { app, page, token, runId };
}

test('when the server stops, the audit leaves the screen', async () => {
  const { app, page } = await openFindings();
  await app.stop();
  await page.getByRole('heading', { name: 'Penumbra has stopped' }).waitFor();
  expect(await page.content()).not.toMatch(/Tealists|party/i);
});

test('Lock clears the screen without waiting for an answer', async () => {
  const { page } = await openFindings();
  const asked = Promise.withResolvers();
  await page.route('**/closeAudit', asked.resolve);
  await button(page, 'Lock audit').click();
  const request = await asked.promise;
  expect(await page.content()).not.toMatch(/Tealists|party/i);
  await request.continue();
  await button(page, 'Try the sample').waitFor();
});

test('a name saved here leaves a note that was saved elsewhere meanwhile', async () => {
  const { app, page, runId } = await openFindings();
  await button(page, 'Name and note').click();
  await app.call('updateRun', { runId, note: 'From the other tab' });
  await page.getByLabel('Name', { exact: true }).fill('From this tab');
  await button(page, 'Save').click();
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  expect(await app.call('getRun', { runId })).toMatchObject({ name: 'From this tab', note: 'From the other tab' });
});

test('the sign-off outlasts a new name, a lock and a reload', async () => {
  const { app, page, token } = await openFindings();
  await button(page, 'Export').click();
  await app.call('updateSignOff', { case: 'From the other tab' });
  await page.getByLabel('Author').pressSequentially('The auditor');
  await expect.poll(() => app.call('getSignOff')).toEqual({ case: 'From the other tab', author: 'The auditor' });
  await button(page, 'Close').click();

  await button(page, 'Rename audit').click();
  await page.getByLabel('Name', { exact: true }).fill('Weather');
  await button(page, 'Rename').click();
  await page.getByRole('navigation').getByText('Weather').waitFor();
  await app.call('closeAudit');
  expect((await app.call('getState')).audits).toMatchObject([{ name: 'Weather', token }]);

  await app.call('openAudit', { file: token, passphrase: PASSPHRASE });
  await page.reload();
  await button(page, 'Export').click();
  await expect.poll(() => page.getByLabel('Author').inputValue()).toBe('The auditor');
});
