import { afterAll, expect, onTestFinished } from 'vitest';
import { launchChromium } from './browser.js';

/** Gives a way to open pages. An error, a console message or a request to anywhere else fails the test. */
export async function sharedBrowser() {
  const browser = await launchChromium();
  afterAll(() => browser.close());
  return async (url, context = {}) => {
    const page = await browser.newPage(context);
    const [own] = url.split('#');
    const trouble = [];
    page.on('request', (request) => !request.url().startsWith(own) && trouble.push(request.url()));
    page.on('pageerror', (error) => trouble.push(error.message));
    page.on('console', (message) => trouble.push(message.text()));
    onTestFinished(async () => {
      await page.close();
      expect(trouble).toEqual([]);
    });
    await page.goto(url);
    return { page, trouble };
  };
}

export const soon = (read) => expect.poll(read, { timeout: 30_000 });
export const cell = (page, name) => page.getByRole('button', { name });
export const part = (within, name) => within.getByRole('region', { name, exact: true });
export const rowsOf = (page, name) =>
  page
    .getByRole('table', { name, exact: true })
    .locator('tbody tr')
    // biome-ignore lint/performance/useDomNodeTextContent: the text as it is laid out is what a reader gets
    .evaluateAll((rows) => rows.map((row) => [...row.cells].map((one) => one.innerText.replace(/\s+/g, ' ').trim())));
