import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { ReportData } from './data.js';
import { readableJson } from './text.js';

const LONGEST_TEXT = 8_000;

/** Reads a built file of the page. The relative path works from both `src` and `dist`. */
const built = (name: string): string => readFileSync(new URL(`../dist/page/${name}`, import.meta.url), 'utf8');

const allowed = (text: string): string => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;

/** Data enters as JSON with no `<` in it, or as base64, so that nothing in it can end its element. */
export function documentOf(data: ReportData, packs: readonly string[]): string {
  const script = built('main.js');
  // Plot adds a style element to each chart, so styles cannot be allowed by hash. They still cannot fetch anything.
  const policy = `default-src 'none'; script-src ${allowed(script)}; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'`;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>bench report</title>
<style>${built('style.css')}</style>
</head>
<body>
<noscript>This report needs JavaScript. It makes no network request.</noscript>
<div id="app"></div>
<script type="application/json" id="data">${readableJson(data, LONGEST_TEXT).replaceAll('<', '\\u003c')}</script>
<script>${script}</script>
${packs.map((pack, index) => `<script type="text/plain" id="pack-${index}">${pack}</script>`).join('\n')}
<script type="text/plain" id="licenses">
${built('licenses.txt')}</script>
</body>
</html>
`;
}
