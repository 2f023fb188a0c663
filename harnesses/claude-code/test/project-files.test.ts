import { expect, test } from 'vitest';
import { project } from '../../../test/support/project.js';
import { projectLaunch } from '../src/project.js';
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

test("a skill that names the project's folder is refused, since it would be told another", () => {
  const launch = (body) => {
    const workspace = project({ '.claude/skills/lint/SKILL.md': `---\nname: lint\n---\n${body}\n` });
    return projectLaunch({ workspace, home: project() }, { mode: 'bypassPermissions', allow: [], deny: [] });
  };
  expect(() => launch(`Run \${CLAUDE_PROJECT_DIR}/lint.sh.`)).toThrow('in the skill lint: write a relative path');
  expect(launch('Run ./lint.sh.').args).toContain('--add-dir');
});
