// Reads the workspace's `.claude` folder. bench does so from outside the sandbox, so it follows no link that leads out.
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { locateInWorkspace, readWorkspaceText, z } from '@bench/core/spi';

const lenient = <Type extends z.ZodType>(type: Type) => type.optional().catch(undefined);
const strings = lenient(z.array(z.string()));

/** A hook of another type has no `command`. One with `args` runs without a shell. */
const hookSchema = z.looseObject({ command: z.string().optional(), args: z.array(z.string()).optional() });

/** The settings that are passed on. None of them can approve a call, or choose a model or its server. */
const settingsSchema = z.object({
  permissions: lenient(z.object({ deny: strings, ask: strings })),
  hooks: lenient(z.record(z.string(), z.array(z.looseObject({ hooks: z.array(hookSchema) })))),
  env: lenient(z.record(z.string(), z.coerce.string())),
  claudeMdExcludes: strings,
  disableAllHooks: lenient(z.boolean()),
  attribution: lenient(z.union([z.boolean(), z.object({ commit: lenient(z.string()), pr: lenient(z.string()) })])),
  disableBundledSkills: lenient(z.boolean()),
  disableSkillShellExecution: lenient(z.boolean()),
  includeCoAuthoredBy: lenient(z.boolean()),
  includeGitInstructions: lenient(z.boolean()),
  language: lenient(z.string()),
  skillOverrides: lenient(z.record(z.string(), z.enum(['on', 'name-only', 'user-invocable-only', 'off']))),
});

export type Hook = z.output<typeof hookSchema>;
export type WorkspaceSettings = z.output<typeof settingsSchema>;

/** The shared settings, then the local ones. Like Claude Code, it ignores a file that is not JSON. */
export function readSettings(workspace: string): WorkspaceSettings[] {
  return ['settings.json', 'settings.local.json'].flatMap((name) => {
    try {
      return settingsSchema.parse(JSON.parse(readWorkspaceText(workspace, `.claude/${name}`) ?? ''));
    } catch {
      return [];
    }
  });
}

/** The text of each Markdown file with front matter, down to `depth` folders below `folder`. */
export function readDefinitions(workspace: string, folder: string, depth = 3): string[] {
  const real = locateInWorkspace(workspace, folder);
  if (!real || !statSync(real).isDirectory()) return [];
  return readdirSync(real)
    .sort()
    .flatMap((name) => {
      if (name.endsWith('.md')) return readWorkspaceText(workspace, join(folder, name)) ?? [];
      return depth > 0 ? readDefinitions(workspace, join(folder, name), depth - 1) : [];
    })
    .filter((text) => text.trimStart().startsWith('---'));
}
