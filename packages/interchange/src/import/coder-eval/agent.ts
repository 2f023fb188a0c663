import { existsSync, statSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { CANONICAL_TOOL_NAMES, PERMISSION_MODES } from '@bench/core/plan';
import { z } from '@bench/core/spi';
import { realPath } from '@bench/core/system';
import { unlessEmpty } from '../task-file.js';
import { textOf } from './documents.js';
import { type Draft, Untranslatable } from './draft/draft.js';

const HARNESSES = ['claude-code', 'codex', 'antigravity', 'opencode', 'pi', 'none'];

const text = z.string().nullish();
const names = z.array(z.string()).nullish();

const schema = z.strictObject({
  type: text,
  model: text,
  permission_mode: z.enum(PERMISSION_MODES).nullish(),
  allowed_tools: names,
  disallowed_tools: names,
  plugins: z.array(z.strictObject({ type: z.literal('local').optional(), path: z.string() })).nullish(),
  system_prompt: text,
  system_prompt_file: text,
  system_prompt_mode: text,
  variant: text,
  thinking_level: z.union([z.string(), z.literal(false).transform(() => 'off')]).nullish(),
  sdk_options: z.strictObject({ effort: text }).nullish(),
});

const manifest = z.object({ skills: z.union([z.string(), z.array(z.string())]).default('skills') });

export const isClaudeMode = (mode: unknown): boolean => mode === 'acceptEdits' || mode === 'default';

/** `kind` is the harness that the settings are for, where they do not say so themselves. */
export function agentOf(value: unknown, at: string, draft: Draft, kind?: string) {
  const agent = draft.read(schema, value ?? {}, at);
  const harness = agent.type ?? kind;
  if (harness && !HARNESSES.includes(harness))
    draft.lost(`${at}: ${harness} is no built-in harness, and needs a plugin`);
  if (agent.system_prompt_mode === 'replace') draft.lost(`${at}.system_prompt_mode: the system prompt is appended`);

  let { permission_mode } = agent;
  if (harness && harness !== 'claude-code' && isClaudeMode(permission_mode)) {
    draft.lost(`${at}.permission_mode: ${harness} cannot enforce ${permission_mode}, and works unattended`);
    permission_mode = undefined;
  }
  const tools = (key: 'allowed_tools' | 'disallowed_tools') =>
    agent[key] === null
      ? null
      : agent[key]?.filter((name) => {
          const known = CANONICAL_TOOL_NAMES.some((canonical) => canonical === name);
          if (!known) draft.differs(`${at}.${key}: ${name} is left out, since it is none of bench's tool names`);
          return known;
        });
  const file = agent.system_prompt_file;
  const prompt = file ? textOf(draft.locate(file, `${at}.system_prompt_file`)).trim() : agent.system_prompt;

  // A null unsets the layers below, in both tools.
  return unlessEmpty({
    harness: agent.type,
    model: agent.model,
    variant: agent.variant ?? agent.thinking_level ?? agent.sdk_options?.effort,
    permission_mode,
    allowed_tools: tools('allowed_tools'),
    disallowed_tools: tools('disallowed_tools'),
    system_prompt: prompt === '' ? null : prompt,
    plugins:
      agent.plugins === null ? null : agent.plugins?.flatMap(({ path }) => copySkills(path, `${at}.plugins`, draft)),
  });
}

/** Copies the skills of a Claude Code plugin. */
function copySkills(path: string, at: string, draft: Draft): string[] {
  const plugin = draft.locateExpanded(path, at, draft.startFolders);
  if (!statSync(plugin).isDirectory()) throw new Untranslatable(`${at} names ${path}, which is no folder`);
  for (const part of ['agents', 'commands', 'hooks', '.mcp.json']) {
    if (existsSync(join(plugin, part))) draft.lost(`${at}: ${path}/${part}, since only skills are supplied`);
  }
  return skillFolders(plugin).map((folder) => {
    const from = draft.locate(folder, at, [plugin]);
    const name = join('plugins', relative(realPath(draft.root), from) || basename(from));
    draft.files.set(name, { copyOf: from });
    return name;
  });
}

function skillFolders(plugin: string): string[] {
  const file = join(plugin, '.claude-plugin', 'plugin.json');
  let declared = ['skills'];
  try {
    if (existsSync(file)) declared = [manifest.parse(JSON.parse(textOf(file))).skills].flat();
  } catch {
    throw new Untranslatable(`${file} is not a plugin's manifest`);
  }
  const present = declared.filter((folder) => existsSync(join(plugin, folder)));
  return present.length > 0 ? present : ['.'];
}
