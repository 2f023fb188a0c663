import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { StoredPage } from './data.js';
import { readableJson } from './text.js';

const LONGEST_TEXT = 8_000;

/** Reads a built file of the page. The relative path works from both `src` and `dist`. */
const built = (name: string): string => readFileSync(new URL(`../dist/page/${name}`, import.meta.url), 'utf8');

const allowed = (text: string): string => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;

/** Data enters as JSON with no `<` in it, or as base64, so that nothing in it can end its element. */
export function reportDocument(data: StoredPage, packs: readonly string[]): string {
  return documentOf('main.js', {
    connect: "'none'",
    before: `<script type="application/json" id="data">${readableJson(data, LONGEST_TEXT).replaceAll('<', '\\u003c')}</script>`,
    after: packs.map((pack, index) => `<script type="text/plain" id="pack-${index}">${pack}</script>`).join('\n'),
  });
}

/** It holds no data, and asks the server that it came from. */
export function viewerDocument(): string {
  return documentOf('viewer.js', { connect: "'self'", before: '', after: '' });
}

function documentOf(
  scriptName: string,
  { connect, before, after }: Record<'connect' | 'before' | 'after', string>,
): string {
  const script = built(scriptName);
  // Plot adds a style element to each chart, so styles cannot be allowed by hash. They still cannot fetch anything.
  const policy = `default-src 'none'; script-src ${allowed(script)}; connect-src ${connect}; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'`;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>bench report</title>
<style>${built('style.css')}</style>
</head>
<body>
<noscript>This page needs JavaScript. It makes no request beyond this machine.</noscript>
<div id="app" tabindex="-1"></div>
${before}
<script>${script}</script>
${after}
<script type="text/plain" id="licenses">
${built('licenses.txt')}</script>
</body>
</html>
`;
}
