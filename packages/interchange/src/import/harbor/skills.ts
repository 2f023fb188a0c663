// A Dockerfile copies skills to where agents look under Harbor, such as root's home. No agent of bench looks there, so
// they become `agent.plugins`.
import { readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import { containsPath } from '@bench/core/system';
import { globSync } from 'tinyglobby';
import type { FileContent } from '../../conversion/conversion.js';
import { type CopyStep, DOCKERFILE, factsOf } from './dockerfile.js';
import type { Source } from './source.js';

export const SKILLS_DIR = 'skills';

/** The skills that the image gives to agents, as files under `SKILLS_DIR`. Each one's entry is named `SKILL.md`. */
export function skillsOf({ dir, config, has, read }: Source): Record<string, FileContent> {
  const cwd = join(dir, 'environment');
  const copies = has(DOCKERFILE) ? factsOf(read(DOCKERFILE)).copies : [];
  const { skills_dir } = config.environment;
  const isGiven = (skill: string): boolean => {
    const isInSkills = posix.dirname(skill) === 'skills';
    const parents = copies.flatMap((step) => placesOf(skill, step, cwd)).map((place) => posix.dirname(place));
    if (isInSkills) return parents.length > 0 || skills_dir !== undefined;
    // Elsewhere it may be only a file of the project that the agent works on.
    return parents.some(
      (parent) => /skill/i.test(posix.basename(parent)) || parent === posix.join(skills_dir ?? '', '.'),
    );
  };

  const entries = globSync('**/*/skill.md', { cwd, dot: true, caseSensitiveMatch: false, followSymbolicLinks: false })
    .sort()
    .filter((entry) => isGiven(posix.dirname(entry)));
  const files: Record<string, FileContent> = {};
  const taken = new Set<string>();
  for (const { dir: skill, base: entry } of entries.map((path) => posix.parse(path))) {
    const name = posix.basename(skill);
    // A Dockerfile may have a copy of the same skill for each agent.
    if (taken.has(name)) continue;
    taken.add(name);
    const others = readdirSync(join(cwd, skill)).filter((file) => file.toLowerCase() !== 'skill.md');
    for (const file of others) files[`${SKILLS_DIR}/${name}/${file}`] = { copyOf: join(cwd, skill, file) };
    files[`${SKILLS_DIR}/${name}/SKILL.md`] = { copyOf: join(cwd, skill, entry) };
  }
  return files;
}

/** Where a step puts a folder of the build. Docker copies a folder's contents, and not the folder itself. */
function placesOf(folder: string, { sources, target }: CopyStep, cwd: string): string[] {
  const matched = globSync(sources, { cwd, dot: true, onlyDirectories: true, expandDirectories: false });
  return [...sources, ...matched]
    .map((source) => posix.resolve('/', source))
    .filter((source) => containsPath(source, `/${folder}`))
    .map((source) => posix.join(target, posix.relative(source, `/${folder}`)));
}
