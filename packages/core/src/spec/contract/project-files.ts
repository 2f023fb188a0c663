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

/** The name of the skill that a project file describes. Undefined for instructions and rules. */
export function skillNameOf(path: string): string | undefined {
  return SKILL.exec(path)?.[1];
}
