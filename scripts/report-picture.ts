// Takes the README's picture of the report that scripts/demo wrote. Usage: tsx scripts/report-picture.ts
import { pathToFileURL } from 'node:url';
import { launchChromium } from '../packages/html-report/test/browser.js';

const browser = await launchChromium();
try {
  const page = await browser.newPage({ viewport: { width: 1200, height: 800 } });
  await page.goto(pathToFileURL('.bench/demo/report.html').href);
  const grid = await page.locator('#tasks').boundingBox();
  if (!grid) throw new Error('The report has no grid of tasks.');
  const clip = { x: 0, y: 0, width: 1200, height: grid.y + grid.height + 14 };
  await page.screenshot({ path: 'docs/report.png', fullPage: true, clip });
} finally {
  await browser.close();
}
