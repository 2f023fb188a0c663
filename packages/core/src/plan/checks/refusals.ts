import type { CanonicalToolName, ToolNameMap } from '../../spec/contract/tools.js';
import { permittedTools } from '../../spec/contract/tools.js';
import { BUILT_IN_PLACEHOLDERS } from '../../spec/schema/placeholders.js';
import type { AgentSettings, Harness, Refusal } from '../../spec/spi/harness.js';
import { composePrompt } from '../prompt/compose.js';
import { contractOf } from '../registry/registry.js';
import { report } from '../scope/scope.js';
import type { Check } from './check.js';

/** Dummy values for a trial's placeholders, at least as long as the real ones are likely to be. */
const STAND_INS = new Map([...BUILT_IN_PLACEHOLDERS.keys()].map((name) => [name, 'x'.repeat(200)]));

/** Reports the combinations of settings that the harness adapter itself refuses. */
export const checkRefusals: Check = (scope, { task, given, harness, optionsValid }) => {
  if (!optionsValid || !(harness.refuse || harness.restrictions)) return;
  const run = { mock: scope.resolution.mock, prompt: composePrompt(task, STAND_INS) };
  for (const { key, message, fix } of refusalsBy(harness, task.agent, run)) {
    const written = key === 'system_prompt' && given.system_prompt_file ? 'system_prompt_file' : key;
    report(scope, ['agent', ...written.split('.')], { kind: 'contract', message, fix });
  }
};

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
  return permittedTools(tools, agent, tools[tool]).length > 0;
}
