// Has Claude Code load the workspace's own files. It never reads the workspace's settings files, since they can
// redirect model calls, and it would reload them when the agent writes one. bench passes on the parts that are safe.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { LaunchContext } from '@bench/core/spi';
import { hasFreeShell, type Permissions } from './permissions.js';
import { type Hook, readDefinitions, readSettings, type WorkspaceSettings } from './workspace.js';

/** Where Claude Code is told to look for settings: a folder that every machine has, and that only root can write to. */
const CONFIG_ROOT = '/usr/bin';

/** Claude Code also loads these from the parents of that folder. */
const MACHINE_FOLDERS = ['/', '/usr'].flatMap((parent) =>
  ['skills', 'agents', 'commands'].map((name) => join(parent, '.claude', name)),
);

/** A plugin that holds the workspace's hooks or subagents. */
const PLUGIN = '.bench/workspace';
const ENV_FILE = '.bench/workspace-env.sh';

/** What the workspace adds to a launch. */
export interface ProjectLaunch {
  args: string[];
  env: Record<string, string>;
  files: Record<string, string>;
  /** For `--settings`, with the task's own permission rules among them. */
  settings: object;
  /** The task's mode holds only if Claude Code accepts `--managed-settings`. */
  needsLocks: boolean;
}

const quoted = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`;
const frontMatter = (text: string): string => text.split(/^---\s*$/m)[1] ?? '';

/** A rule's `/path` starts at the project's root, which Claude Code takes to be `CONFIG_ROOT`. */
const anchored = (rules: string[], workspace: string): string[] =>
  rules.map((rule) => rule.replace(/(?<=^(Read|Edit)\()\/(?!\/)/, () => `/${workspace}/`));

/** A glob for every file outside the workspace. Its second form is for a path that holds a glob's own characters. */
const outside = (workspace: string): string => `!{${workspace},${workspace.replace(/[^\w/.-]/g, '?')}}/**`;

/** Claude Code would run the hook in `CONFIG_ROOT`, and give that as the project's folder. */
function inWorkspace(hook: Hook, { workspace, home }: LaunchContext): Hook {
  if (hook.command === undefined) return hook;
  const filled = (text: string): string => text.replace(/\$\{CLAUDE_PROJECT_DIR\}/g, () => workspace);
  const enter = `. ${quoted(join(home, ENV_FILE))}; export CLAUDE_PROJECT_DIR=${quoted(workspace)}; cd ${quoted(workspace)}`;
  if (!hook.args) return { ...hook, command: `${enter}\n${filled(hook.command)}` };
  return {
    ...hook,
    command: 'sh',
    args: ['-c', `${enter}; exec "$0" "$@"`, ...[hook.command, ...hook.args].map(filled)],
  };
}

function hookFiles(layers: WorkspaceSettings[], context: LaunchContext): Record<string, string> {
  const hooks: Record<string, object[]> = {};
  for (const [event, groups] of layers.flatMap((layer) => Object.entries(layer.hooks ?? {}))) {
    const moved = groups.map((group) => ({ ...group, hooks: group.hooks.map((hook) => inWorkspace(hook, context)) }));
    hooks[event] = [...(hooks[event] ?? []), ...moved];
  }
  return Object.keys(hooks).length > 0 ? { [`${PLUGIN}/hooks/hooks.json`]: JSON.stringify({ hooks }) } : {};
}

/** A subagent's own `permissionMode` overrides the task's, except in a plugin. Its worktree would be a write. */
function subagentFiles(definitions: string[], mode: string): Record<string, string> {
  const named = definitions.filter((text) => /^name\s*:/m.test(frontMatter(text)));
  const copies = named.map((text) => (mode === 'plan' ? text.replace(/^["']?isolation["']?\s*:.*\n/m, '') : text));
  return Object.fromEntries(copies.map((text, index) => [`${PLUGIN}/agents/${index}.md`, text]));
}

/** The workspace's variables, as a script. They are for commands and hooks, and never for Claude Code itself. */
function exportsOf(layers: WorkspaceSettings[]): string {
  return layers
    .flatMap((layer) => Object.entries(layer.env ?? {}))
    .filter(([name]) => /^[a-z_]\w*$/i.test(name))
    .map(([name, value]) => `export ${name}=${quoted(value)}\n`)
    .join('');
}

const namesModel = (definition: string): boolean => /^\W?model\W*:(?!\W*inherit)/m.test(frontMatter(definition));

/** Claude Code would put `CONFIG_ROOT` there, and the agent would follow instructions that the repository never gave. */
function refuseProjectVariable(skills: string[]): void {
  const skill = skills.find((text) => /\$\{CLAUDE_PROJECT_DIR\}/.test(text.replace(frontMatter(text), '')));
  if (skill === undefined) return;
  const name = /^name\s*:(.*)/m.exec(frontMatter(skill))?.[1]?.trim();
  throw new Error(
    `it would fill in the wrong folder for \${CLAUDE_PROJECT_DIR} in ${name ? `the skill ${name}` : 'a skill or command'}: write a relative path there, or list the file in workspace.remove`,
  );
}

const modelsBehind = (model: string): string[] => (model === 'opusplan' ? ['opus', 'sonnet'] : [model]);

/** @param model the one that the task names, as Claude Code is given it */
export function projectLaunch(context: LaunchContext, permissions: Permissions, model?: string): ProjectLaunch {
  const stray = MACHINE_FOLDERS.find(existsSync);
  if (stray) throw new Error(`it would load this machine's ${stray}: move that, or set agent.project_config to false`);

  const { workspace, home } = context;
  const layers = readSettings(workspace);
  const subagents = readDefinitions(workspace, '.claude/agents');
  const skills = [
    ...readDefinitions(workspace, '.claude/skills', 1),
    ...readDefinitions(workspace, '.claude/commands'),
  ];
  refuseProjectVariable(skills);
  // bench alone decides which MCP tools the agent has.
  const own = (list: 'deny' | 'ask'): string[] =>
    layers.flatMap((layer) => layer.permissions?.[list] ?? []).filter((rule) => !rule.startsWith('mcp__'));
  const rules = {
    allow: anchored(permissions.allow, workspace),
    deny: anchored([...permissions.deny, ...own('deny')], workspace),
    ask: anchored(own('ask'), workspace),
  };

  const asks = permissions.mode !== 'bypassPermissions';
  // A hook, or a variable such as BASH_ENV, runs what it likes.
  const runsCode = hasFreeShell(permissions);
  const variables = runsCode ? exportsOf(layers) : '';
  const plugin = runsCode ? hookFiles(layers, context) : asks ? subagentFiles(subagents, permissions.mode) : {};
  const hasPlugin = Object.keys(plugin).length > 0;
  const locks = {
    // Hooks in front matter cannot be moved out of CONFIG_ROOT, so they do not run.
    strictPluginOnlyCustomization: asks ? ['hooks', 'agents'] : ['hooks'],
    // Otherwise a skill's `allowed-tools` approves calls.
    ...(asks && { allowManagedPermissionRulesOnly: true, permissions: rules }),
  };

  return {
    args: [
      // Instructions and rules come from the working directory, and skills, commands and subagents from --add-dir.
      ...['--setting-sources', 'project,local', '--project-config-root', CONFIG_ROOT, '--add-dir', workspace],
      ...['--managed-settings', JSON.stringify(locks)],
      ...(hasPlugin ? ['--plugin-dir', join(home, PLUGIN)] : []),
    ],
    env: variables ? { CLAUDE_ENV_FILE: join(home, ENV_FILE) } : {},
    files: { ...plugin, [ENV_FILE]: variables },
    settings: {
      ...Object.assign({}, ...layers.map(({ hooks, env, ...rest }) => rest)),
      permissions: rules,
      claudeMdExcludes: [outside(workspace), ...layers.flatMap((layer) => layer.claudeMdExcludes ?? [])],
      ...(!runsCode && { disableAllHooks: true }),
      ...(model && [...subagents, ...skills].some(namesModel) && { availableModels: modelsBehind(model) }),
    },
    needsLocks: asks && existsSync(join(workspace, '.claude')),
  };
}
