import { posix } from 'node:path';

const MAX_FILES = 500;

/** The files in which a repository instructs agents, in the places where one agent or another looks for them. */
const INSTRUCTIONS =
  /(^|\/)((AGENTS(\.override)?|CLAUDE(\.local)?|GEMINI)\.md|\.(claude|agents?|cursor)\/rules\/.+\.mdc?)$|^(\.cursorrules|\.github\/copilot-instructions\.md)$/;
const SKILL = /(?:^|\/)\.[\w-]+\/skills?\/(?:.+\/)?([^/]+)\/SKILL\.md$/;
/** What a dependency brings is not the repository's own. */
const INSTALLED = /(^|\/)(node_modules|site-packages|vendor|\.git)\//;

/** Whether a path in the workspace holds instructions, rules or a skill. */
export function isProjectFile(path: string): boolean {
  return (INSTRUCTIONS.test(path) || SKILL.test(path)) && !INSTALLED.test(path);
}

/** A folder that is often a link, as from `.claude/skills` to `.agents/skills`. */
const MAY_LEAD_THERE = /(^|\/)\.[\w-]+(\/(skills?|rules)(\/[^/]+)?)?$/;

/**
 * Those of a workspace's paths that hold instructions, rules or a skill. Each is given with the path that it has behind
 * a linked folder, or else with itself.
 * @param targetOf undefined for anything but a link
 */
export function projectFilesAmong(
  paths: readonly string[],
  targetOf: (path: string) => string | undefined,
): Map<string, string> {
  const linked = paths
    .filter((path) => MAY_LEAD_THERE.test(path))
    .flatMap((link) => {
      const target = targetOf(link);
      const folder = target && posix.join(posix.dirname(link), target, '/');
      return folder
        ? paths
            .filter((path) => path.startsWith(folder))
            .map((path) => [`${link}/${path.slice(folder.length)}`, path] as const)
        : [];
    });
  const own = paths.filter(isProjectFile).map((path) => [path, path] as const);
  return new Map([...own, ...linked.filter(([path]) => isProjectFile(path))].sort().slice(0, MAX_FILES));
}

/** The name of the skill that a project file describes. Undefined for instructions and rules. */
export function skillNameOf(path: string): string | undefined {
  return SKILL.exec(path)?.[1];
}
