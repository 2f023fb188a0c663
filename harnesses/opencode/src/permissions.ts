import {
  type AgentSettings,
  type CanonicalToolName,
  type McpServerAccess,
  mcpTool,
  nativeTools,
  type Refusal,
} from '@bench/core/spi';
import { mcpToolName, tools } from './tools.js';

/** The tools kept in plan mode, for subagents too. OpenCode's own plan agent is not used, since its bash can write. */
const READ_ONLY: readonly CanonicalToolName[] = [
  'Agent',
  'Glob',
  'Grep',
  'Read',
  'Skill',
  'TodoWrite',
  'WebFetch',
  'WebSearch',
];

/** Permissions that name no tool, and that `"*": deny` would take away with the rest. */
const NON_TOOL_RULES = { external_directory: 'allow', doom_loop: 'allow' } as const;

type Rules = Record<string, 'allow' | 'deny'>;

/** The only tools that the agent may use, where the settings give such a list. It may be empty. */
function allowlist({ allowed_tools, permission_mode }: AgentSettings): readonly string[] | undefined {
  if (permission_mode !== 'plan') return allowed_tools;
  return READ_ONLY.filter((name) => allowed_tools?.includes(name) ?? true);
}

export function permits(settings: AgentSettings, name: CanonicalToolName): boolean {
  return (allowlist(settings)?.includes(name) ?? true) && !settings.disallowed_tools?.includes(name);
}

function rulesFor(names: readonly string[], action: Rules[string]): Rules {
  // One permission, `edit`, governs all three tools that change files; a rule for `write` does nothing.
  const keys = nativeTools(tools, names).map((tool) => (tool === 'write' || tool === 'apply_patch' ? 'edit' : tool));
  return Object.fromEntries(keys.map((key) => [key, action]));
}

/** OpenCode joins the names of a server and its tool with one underscore, so two tools can end up with one name. */
function mcpRules(servers: readonly McpServerAccess[]): Rules {
  const own = [...Object.values(tools).flat(), ...Object.keys(NON_TOOL_RULES), 'plan_enter', 'plan_exit'];
  const rules: Rules = {};
  for (const server of servers) {
    for (const tool of server.tools) {
      const name = mcpToolName(server.name, tool);
      if (own.includes(name) || Object.hasOwn(rules, name)) {
        throw new Error(
          `OpenCode would call ${mcpTool(server.name, tool)} "${name}", which is taken: rename the server`,
        );
      }
      rules[name] = 'allow';
    }
  }
  return rules;
}

/** The `permission` setting. The last rule that matches wins, so the order of the keys matters. */
export function permissionRules(settings: AgentSettings, servers: readonly McpServerAccess[] = []): Rules {
  const mcp = mcpRules(servers);
  const allowed = allowlist(settings);
  return {
    ...(allowed && { '*': 'deny', ...rulesFor(allowed, 'allow'), ...mcp }),
    ...rulesFor(settings.disallowed_tools ?? [], 'deny'),
    ...NON_TOOL_RULES,
  };
}

export function toolRefusals(settings: AgentSettings): Refusal[] {
  if (permits(settings, 'Write') === permits(settings, 'Edit')) return [];
  const [kept, removed] = permits(settings, 'Write') ? ['Write', 'Edit'] : ['Edit', 'Write'];
  const key = settings.disallowed_tools?.includes(removed) ? 'disallowed_tools' : 'allowed_tools';
  const message = `OpenCode cannot separate Write from Edit: one permission governs both, so it cannot keep ${kept} without ${removed}`;
  return [{ key, message, fix: 'list both Write and Edit, or neither' }];
}
