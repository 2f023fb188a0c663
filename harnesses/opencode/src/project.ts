// The workspace's own files. OpenCode's search for them stays off: it climbs above a workspace that is no repository,
// writes into `.opencode/`, and loads settings, agents and plugins that outrank bench's. So they are named to it.
import { existsSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, normalize } from 'node:path';
import { type AgentSettings, type LaunchContext, locateInWorkspace, readWorkspaceText, z } from '@bench/core/spi';
import { type ParseError, parse, printParseErrorCode } from 'jsonc-parser';
import picomatch from 'picomatch';
import { escapePath, globSync } from 'tinyglobby';
import { permits } from './permissions.js';

/** In each folder, OpenCode reads the first of these. It finds those below the top by itself, as it reads files. */
const INSTRUCTION_FILES = ['AGENTS.md', 'CLAUDE.md', 'CONTEXT.md'];
const SKILL_FOLDERS = ['.claude/skills', '.agents/skills', '.opencode/skill', '.opencode/skills'];
export const SETTINGS_FILES = [
  'opencode.json',
  'opencode.jsonc',
  '.opencode/opencode.json',
  '.opencode/opencode.jsonc',
];

const list = z.array(z.string()).default([]);
const settingsSchema = z.object({
  instructions: list,
  skills: z.union([list.transform((paths) => ({ paths })), z.object({ paths: list })]).default({ paths: [] }),
});

/** A workspace's files, by their paths in it. */
interface Files {
  matching(pattern: string): string[];
  read(path: string): string | undefined;
}

const isUrl = (entry: string): boolean => /^https?:\/\//.test(entry);
const staysInside = (path: string): boolean => !isAbsolute(path) && !/^(~|\.\.)(\/|$)/.test(normalize(path));

/** Settings that cannot be read are empty, and `fault` says why. */
function settingsOf(files: Files): (z.output<typeof settingsSchema> & { fault?: string })[] {
  return SETTINGS_FILES.map((path) => {
    const errors: ParseError[] = [];
    const value = parse(files.read(path) ?? '', errors, { allowTrailingComma: true, allowEmptyContent: true });
    const { data, error } = settingsSchema.safeParse(value ?? {});
    const reason = errors[0] ? printParseErrorCode(errors[0].error) : error && z.prettifyError(error);
    if (data && !reason) return data;
    return { ...settingsSchema.parse({}), fault: `the workspace's ${path} is not valid: ${reason}` };
  });
}

function skillName(text = ''): string | undefined {
  const matter = /^\uFEFF?---\r?\n(.*?)\n---/s.exec(text)?.[1] ?? '';
  return /^name:\s*["']?(.*?)["']?\s*$/m.exec(matter)?.[1];
}

/** What loads at the start. `skills` has the path of each SKILL.md by the skill's name. */
function find(files: Files): { instructions: string[]; urls: string[]; skills: Map<string, string>; fault?: string } {
  const settings = settingsOf(files);
  const named = settings.flatMap(({ instructions }) => instructions);
  const patterns = named.filter((entry) => !isUrl(entry) && staysInside(entry)).map((entry) => normalize(entry));
  const first = INSTRUCTION_FILES.filter((name) => files.read(name) !== undefined).slice(0, 1);
  const folders = [...SKILL_FOLDERS, ...settings.flatMap(({ skills }) => skills.paths).filter(staysInside)];
  // Of two skills with one name, OpenCode keeps whichever it reads last, which differs from run to run.
  const skills = folders
    .flatMap((folder) => files.matching(join(escapePath(folder), '**/SKILL.md')).sort())
    .flatMap((path) => {
      const name = skillName(files.read(path));
      return name ? [[name, path] as const] : [];
    });
  return {
    instructions: [...first, ...patterns.flatMap((pattern) => files.matching(pattern).sort())],
    urls: named.filter(isUrl),
    skills: new Map(skills),
    fault: settings.find(({ fault }) => fault)?.fault,
  };
}

export function projectFiles(files: ReadonlyMap<string, string>, settings: AgentSettings): string[] {
  const paths = [...files.keys()];
  const { instructions, skills } = find({
    matching: (pattern) => paths.filter((path) => picomatch.isMatch(path, pattern, { dot: true })),
    read: (path) => files.get(path),
  });
  const isFirstInFolder = (path: string): boolean =>
    basename(path) === INSTRUCTION_FILES.find((name) => files.has(join(dirname(path), name)));
  const nested = permits(settings, 'Read') ? paths.filter(isFirstInFolder) : [];
  return [...new Set([...instructions, ...nested, ...(permits(settings, 'Skill') ? skills.values() : [])])];
}

function filesIn(workspace: string): Files {
  return {
    matching: (pattern) =>
      globSync(pattern, { cwd: workspace, dot: true, expandDirectories: false }).filter((path) =>
        locateInWorkspace(workspace, path),
      ),
    read: (path) => readWorkspaceText(workspace, path),
  };
}

/** OpenCode's `instructions` and `skills` settings, for the workspace's own and those of `plugins`. */
export function pathsConfig({ workspace, settings, skillsDir }: LaunchContext): object {
  const given = skillsDir === undefined ? [] : [skillsDir];
  if (settings.project_config === false) return { skills: { paths: given } };
  const { instructions, urls, skills, fault } = find(filesIn(workspace));
  if (fault) throw new Error(fault);
  // OpenCode reads these before each model call, and so finds an AGENTS.md that the agent has written.
  if (!existsSync(join(workspace, 'AGENTS.md'))) instructions.push('AGENTS.md');
  // A skill of `plugins` takes the place of the workspace's own of that name.
  for (const { matching, read } of given.map(filesIn)) {
    for (const path of matching('*/SKILL.md')) skills.delete(skillName(read(path)) ?? '');
  }
  return {
    // OpenCode takes the last part of each for a pattern.
    instructions: [...instructions.map((path) => join(workspace, dirname(path), escapePath(basename(path)))), ...urls],
    skills: { paths: [...[...skills.values()].map((path) => join(workspace, dirname(path))), ...given] },
  };
}
