import { basename, join } from 'node:path';
import { namesIn, statOf } from '../../system/files/paths.js';
import { locate } from '../scope/files.js';
import { oncePerPlan, report, type Scope } from '../scope/scope.js';
import { checkNothingGivenAway } from './material.js';
import type { ResolvedTask } from './resolved.js';

const SKILL_FILE = 'SKILL.md';

const skillsIn = oncePerPlan((folder: string) => {
  const entry = (dir: string): string | undefined => {
    const alike = namesIn(dir).filter((name) => name.toLowerCase() === 'skill.md' && statOf(join(dir, name))?.isFile());
    return alike.includes(SKILL_FILE) ? SKILL_FILE : alike[0];
  };
  const dirs = entry(folder)
    ? [folder]
    : namesIn(folder)
        .filter((name) => !name.startsWith('.'))
        .map((name) => join(folder, name));
  return dirs.map((dir) => ({ dir, file: entry(dir) })).filter(({ file }) => file);
});

/** The skills in the folders of `agent.plugins`. */
export function resolveSkills(
  scope: Scope,
  plugins: readonly string[],
  hidden: readonly string[],
): ResolvedTask['skills'] {
  const skills = new Map<string, string>();
  plugins.forEach((written, index) => {
    const key = ['agent', 'plugins', index];
    const folder = locate(scope, key, written, 'folder');
    if (!folder) return;
    const found = skillsIn(scope, folder);
    if (found.length === 0) {
      report(scope, key, {
        message: `"${written}" holds no skill`,
        fix: `put each skill in ${join(folder, 'NAME', SKILL_FILE)}`,
      });
    }
    for (const { dir, file } of found) {
      const name = basename(dir);
      const first = skills.get(name) ?? dir;
      if (file !== SKILL_FILE) {
        report(scope, key, { message: `${dir}/${file} has the wrong letter case`, fix: `rename it to ${SKILL_FILE}` });
      } else if (first !== dir) {
        report(scope, key, {
          message: `the skill "${name}" is a duplicate: ${first} and ${dir}`,
          fix: 'rename or remove one',
        });
      }
      checkNothingGivenAway(scope, key, dir, hidden);
      skills.set(name, first);
    }
  });
  return [...skills].map(([name, dir]) => ({ name, dir }));
}
