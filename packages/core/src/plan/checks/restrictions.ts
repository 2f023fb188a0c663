import { type CanonicalToolName, nativeTools, type ToolNameMap } from '../../spec/contract/tools.js';
import type { AgentSettings, Harness, Refusal } from '../../spec/spi/harness.js';
import { contractOf } from '../registry/registry.js';
/** The settings that a harness cannot honour, according to its `restrictions` and its `refuse` function. */
export function refusalsBy(harness: Harness, agent: AgentSettings, run: { mock: boolean; prompt: string }): Refusal[] {
  const contract = contractOf(harness, agent.options);
  const refusals = [...(harness.refuse?.(agent, run) ?? [])];
  const { name, restrictions: { variants, skillTools, noLoginAtEndpoint } = {} } = harness;
  const refuse = (key: string, message: string, fix: string): void =>
    void refusals.push({ key, message: `${name} ${message}`, fix });

  if (variants && agent.variant !== undefined && !variants.includes(agent.variant)) {
    refuse('variant', `has no variant "${agent.variant}"`, `write one of ${variants.join(', ')}`);
  }
  if (skillTools && agent.plugins && contract.plugins === 'enforced') {
    if (agent.disallowed_tools?.includes('Skill')) {
      refuse(
        'disallowed_tools',
        'cannot deny Skill while plugins are set',
        'remove Skill from disallowed_tools, or remove plugins',
      );
    } else if (!skillTools.some((tool) => hasTool(agent, harness.tools, tool))) {
      const message = `needs ${skillTools.join(' or ')} to load a skill, which these settings take away`;
      refuse('plugins', message, `allow ${skillTools[0]}, or remove plugins`);
    }
  }
  if (noLoginAtEndpoint && contract.endpoint === 'enforced' && agent.endpoint && agent.login_file !== undefined) {
    refuse('login_file', 'cannot use a login at an endpoint, which takes its own key', 'remove login_file or endpoint');
  }
  return refusals;
}

function hasTool(agent: AgentSettings, tools: ToolNameMap, tool: CanonicalToolName): boolean {
  if (tool === 'Bash' && agent.permission_mode === 'plan') return false;
  const allowed = agent.allowed_tools && nativeTools(tools, agent.allowed_tools);
  const denied = nativeTools(tools, agent.disallowed_tools ?? []);
  return tools[tool].some((native) => (allowed?.includes(native) ?? true) && !denied.includes(native));
}
