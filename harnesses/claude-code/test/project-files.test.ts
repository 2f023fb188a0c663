import { expect, test } from 'vitest';
import { projectFiles } from '../src/project-files.js';

/** Each case was seen on 2.1.358. */
test.each([
  [{ 'CLAUDE.md': 'See @AGENTS.md.', 'AGENTS.md': '**@docs/GEMINI.md**', 'docs/GEMINI.md': 'g' }, []],
  [{ 'CLAUDE.md': '`@AGENTS.md` (@AGENTS.md)\n```\n@AGENTS.md\n```\n', 'AGENTS.md': 'a' }, ['AGENTS.md']],
  [{ 'CLAUDE.local.md': 'l', 'src/AGENTS.md': 'a', 'src/.claude/CLAUDE.md': 'c' }, ['src/AGENTS.md']],
  [{ 'AGENTS.md': 'a', 'src/CLAUDE.md': 'c', 'src/AGENTS.md': 'b', 'src/x/AGENTS.md': 'x' }, ['src/AGENTS.md']],
  [{ 'CLAUDE.md': '', 'AGENTS.md': 'a' }, []],
  [{ 'src/.claude/rules/a.md': 'r', 'src/.claude/skills/a/SKILL.md': 's' }, ['src/.claude/skills/a/SKILL.md']],
])('of %j, all load but %j', (files, unread) => {
  const loaded = projectFiles(new Map(Object.entries(files)));
  expect(Object.keys(files).filter((path) => !loaded.includes(path))).toEqual(unread);
});
