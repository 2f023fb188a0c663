import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import { ROOT } from './support/project.js';

const PAGES = readdirSync(join(ROOT, 'docs'), { recursive: true })
  .filter((path) => path.endsWith('.md') && !path.startsWith('api/'))
  .map((path) => join(ROOT, 'docs', path));
const [README, INDEX] = [join(ROOT, 'README.md'), join(ROOT, 'docs/README.md')];

const tokensOf = (file) => new MarkdownIt().parse(readFileSync(file, 'utf8'), {});

function linksIn(file) {
  const inline = tokensOf(file).flatMap(({ children }) => children ?? []);
  return inline
    .flatMap((token) => token.attrGet('href') ?? token.attrGet('src') ?? [])
    .filter((link) => !/^https?:/.test(link))
    .map((link) => link.split('#'))
    .map(([path, anchor]) => ({ target: path ? join(dirname(file), path) : file, anchor }));
}

/** As GitHub names them. */
function anchorsOf(file) {
  const headings = tokensOf(file).filter((_, index, all) => all[index - 1]?.type === 'heading_open');
  return headings.map(({ content }) =>
    content
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

test('every link leads to a file and a heading', () => {
  const isBroken = ({ target, anchor }) => !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
  const broken = [README, ...PAGES].flatMap((file) =>
    linksIn(file)
      .filter(isBroken)
      .map((link) => ({ file, ...link })),
  );
  expect(broken).toEqual([]);
});

test('the index names every page', () => {
  const named = linksIn(INDEX).map(({ target }) => target);
  expect(PAGES.filter((page) => page !== INDEX && !named.includes(page))).toEqual([]);
});
