// The workspace's own files. Codex is never told to trust the workspace: its settings and hooks could change the model
// or the sandbox. It loads AGENTS.md and skills all the same, and is handed the rest of what instructs the agent.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { type LaunchContext, locateInWorkspace, readWorkspaceText, z } from '@bench/core/spi';
import { parse } from 'smol-toml';
import type { SkillList } from './output.js';

/** Codex reads the first of these that the workspace has, and none in a folder below. */
const INSTRUCTION_FILES = ['AGENTS.override.md', 'AGENTS.md'];
export const SKILL_FOLDERS = ['.agents/skills', '.codex/skills'];
export const SETTINGS_FILE = '.codex/config.toml';
const RULES_FOLDER = '.codex/rules';

const settingsSchema = z.object({
  developer_instructions: z.string().optional(),
  project_doc_fallback_filenames: z.array(z.string()).default([]),
});

/** A command that a rule allows runs outside the sandbox. In plan mode, this takes the place of `prefix_rule`. */
const RESTRICTING_RULE = `def restricting_rule(pattern, decision = "allow", **rest):
    if decision != "allow":
        prefix_rule(pattern = pattern, decision = decision, **rest)
`;

export interface Project {
  developerInstructions?: string;
  /** Instruction files to read where there is no AGENTS.md. */
  fallbackFiles: string[];
  /** The text of each file of command rules, by its name. */
  rules: Record<string, string>;
  loadsInstructions: boolean;
}

/** Settings that cannot be read are empty, and `fault` says why. */
function settingsOf(text = ''): z.output<typeof settingsSchema> & { fault?: string } {
  try {
    return settingsSchema.parse(parse(text));
  } catch (cause) {
    const reason = cause instanceof z.ZodError ? z.prettifyError(cause) : String(cause);
    return { ...settingsSchema.parse({}), fault: `the workspace's ${SETTINGS_FILE} is not valid: ${reason}` };
  }
}

export function projectFiles(files: ReadonlyMap<string, string>): string[] {
  const names = [...INSTRUCTION_FILES, ...settingsOf(files.get(SETTINGS_FILE)).project_doc_fallback_filenames];
  const skills = [...files.keys()].filter(
    (path) => path.endsWith('/SKILL.md') && SKILL_FOLDERS.some((folder) => path.startsWith(`${folder}/`)),
  );
  return [...names.filter((name) => files.has(name)).slice(0, 1), ...skills];
}

export function readProject({ workspace, settings }: LaunchContext): Project {
  if (settings.project_config === false) return { fallbackFiles: [], rules: {}, loadsInstructions: false };
  const exists = (path: string): boolean => existsSync(join(workspace, path));
  const isOwn = (path: string): boolean => locateInWorkspace(workspace, path) !== undefined;
  const ruleText = (name: string): string => {
    const text = readWorkspaceText(workspace, join(RULES_FOLDER, name)) ?? '';
    if (settings.permission_mode !== 'plan') return text;
    return RESTRICTING_RULE + text.replace(/\bprefix_rule\b/g, 'restricting_rule');
  };

  const {
    developer_instructions,
    project_doc_fallback_filenames: fallbackFiles,
    fault,
  } = settingsOf(readWorkspaceText(workspace, SETTINGS_FILE));
  if (fault) throw new Error(fault);
  const ruleFiles = isOwn(RULES_FOLDER) ? readdirSync(join(workspace, RULES_FOLDER)) : [];
  const first = [...INSTRUCTION_FILES, ...fallbackFiles].find(exists);
  return {
    developerInstructions: developer_instructions,
    fallbackFiles,
    rules: Object.fromEntries(
      ruleFiles.filter((name) => name.endsWith('.rules')).map((name) => [name, ruleText(name)]),
    ),
    loadsInstructions: first === undefined || isOwn(first),
  };
}

/** The paths of the skills that Codex has found and must not offer: the machine's, and the workspace's if it is off. */
export function unwantedSkills({ data }: SkillList, { settings }: LaunchContext): string[] {
  return data.flatMap(({ cwd, skills }) =>
    skills.flatMap(({ path, scope }) => {
      const isOwn = scope === 'repo' && settings.project_config !== false && path.startsWith(`${cwd}/`);
      // The user's are those of `plugins`, and any in the trial's HOME.
      return isOwn || scope === 'user' ? [] : path;
    }),
  );
}
