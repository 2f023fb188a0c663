// The workspace's own files. Pi is never told to trust the workspace: its settings and extensions could name another
// provider, or add tools past a restriction. So what it would load from there for the model is named by flags.
import { existsSync } from 'node:fs';
import { join } from 'node:path';

/** Pi reads the first of these that the workspace has, and none in a folder below. */
const CONTEXT_FILES = ['AGENTS.override.md', 'AGENTS.md', 'CLAUDE.md'];
const SKILL_FOLDERS = ['.pi/skills', '.agents/skills'];
const PROMPT_FLAGS = { '.pi/SYSTEM.md': '--system-prompt', '.pi/APPEND_SYSTEM.md': '--append-system-prompt' };

/** Pi loads a context file from every parent of the workspace too, and has no setting against that. */
export const OWN_CONTEXT_EXTENSION = `export default (pi) => {
  pi.on('before_agent_start', ({ systemPromptOptions: options }) => {
    options.contextFiles = options.contextFiles.filter(({ path }) => path.startsWith(options.cwd + '/'));
  });
};
`;

export function projectFiles(files: ReadonlyMap<string, string>): string[] {
  const skills = [...files.keys()].filter((path) => SKILL_FOLDERS.some((folder) => path.startsWith(`${folder}/`)));
  return [...CONTEXT_FILES.filter((name) => files.has(name)).slice(0, 1), ...skills];
}

export function hasContextFile(workspace: string): boolean {
  return CONTEXT_FILES.some((name) => existsSync(join(workspace, name)));
}

export function projectFlags(workspace: string): string[] {
  const flags = [...Object.entries(PROMPT_FLAGS), ...SKILL_FOLDERS.map((folder) => [folder, '--skill'] as const)];
  return flags.flatMap(([path, flag]) => (existsSync(join(workspace, path)) ? [flag, join(workspace, path)] : []));
}
