import type { AgentSettings, HarnessContract, HarnessRestrictions, Refusal } from '@bench/core/spi';
import { parseRule, type Rule } from './rules.js';

export const contract: HarnessContract = {
  system_prompt: 'enforced',
  plugins: 'enforced',
  permission_mode: 'enforced',
  allowed_tools: 'enforced',
  disallowed_tools: 'enforced',
  model: 'enforced',
  variant: 'enforced',
  endpoint: 'enforced',
  program: 'enforced',
  project_config: 'enforced',
  mcp_servers: 'enforced',
  follow_ups: 'enforced',
  permission_modes: ['default', 'acceptEdits', 'plan', 'bypassPermissions'],
  system_prompt_mode: 'append',
  cooperative_stop: true,
  reports_steps: true,
  reports_usage: true,
  reports_cost: true,
};

const EFFORT_LEVELS = ['low', 'medium', 'high', 'xhigh', 'max'];

export const restrictions: HarnessRestrictions = {
  variants: EFFORT_LEVELS,
  skillTools: ['Skill'],
  noLoginAtEndpoint: true,
};

/** The tools whose calls need approval. An allow rule can restrict only these. */
const NEED_APPROVAL = ['Bash', 'Edit', 'WebFetch'];

const DENIABLE = [...NEED_APPROVAL, 'Read', 'Agent', 'Task', 'Skill'];

/** Claude Code checks paths against the rules of Read and Edit alone. */
const PATH_RULES: Record<string, string> = { Write: 'Edit', NotebookEdit: 'Edit', Glob: 'Read', Grep: 'Read' };

type Reason = Omit<Refusal, 'key'>;

function refuseModel({ model, endpoint }: AgentSettings): Refusal | undefined {
  if (endpoint || !model || !/^(?!anthropic\/)[\w.-]+\//.test(model)) return undefined;
  return {
    key: 'model',
    message: `claude-code cannot reach the provider of the model "${model}"`,
    fix: 'write a Claude model, such as claude-sonnet-4-6, or set agent.endpoint to a gateway that serves this one',
  };
}

function refuseVersionedUrl({ endpoint }: AgentSettings): Refusal | undefined {
  if (!endpoint || !/\/v1\/*$/.test(endpoint.url)) return undefined;
  return {
    key: 'endpoint.url',
    message: 'claude-code adds /v1/messages to the URL, so it would ask for /v1/v1/messages',
    fix: 'remove /v1 from its end',
  };
}

function unusedRule({ tool, pattern }: Rule, consulted: readonly string[]): Reason | undefined {
  if (consulted.includes(tool)) {
    return /^[\s*:]*$/.test(pattern) ? { message: 'its pattern singles out no call', fix: `write ${tool}` } : undefined;
  }
  const covering = PATH_RULES[tool];
  if (covering && consulted.includes(covering)) {
    return { message: `the rules of ${covering} govern ${tool}`, fix: `write ${covering}(${pattern})` };
  }
  return {
    message: `only rules for ${consulted.join(', ')} take effect in this list`,
    fix: `write ${tool}, or a rule that takes effect`,
  };
}

/** Why an allow rule would let the agent use more of the tool than it names. */
function overruledGrant(rule: Rule, { permission_mode: mode, allowed_tools = [] }: AgentSettings): Reason | undefined {
  const unused = unusedRule(rule, NEED_APPROVAL);
  if (unused) return unused;
  if (allowed_tools.includes(rule.tool)) {
    return { message: `the list allows all of ${rule.tool} too`, fix: 'remove one of the two' };
  }

  const fix = 'leave permission_mode out, or write default';
  if (mode === 'bypassPermissions') return { message: 'bypassPermissions approves every call', fix };
  if (mode === 'plan') return { message: 'plan mode approves no call', fix };
  if (mode === 'acceptEdits' && rule.tool !== 'WebFetch') {
    return { message: 'acceptEdits approves every edit, and commands such as touch and rm', fix };
  }
  return undefined;
}

function refuseIneffectiveRules(settings: AgentSettings): Refusal[] {
  const check = (key: 'allowed_tools' | 'disallowed_tools', reasonOf: (rule: Rule) => Reason | undefined) =>
    (settings[key] ?? []).flatMap((entry) => {
      const rule = parseRule(entry);
      const reason = rule && reasonOf(rule);
      return reason ? { ...reason, key, message: `claude-code would not keep "${entry}": ${reason.message}` } : [];
    });
  return [
    ...check('allowed_tools', (rule) => overruledGrant(rule, settings)),
    ...check('disallowed_tools', (rule) => unusedRule(rule, DENIABLE)),
  ];
}

export function refuse(settings: AgentSettings, run: { mock: boolean }): Refusal[] {
  const checks = [refuseVersionedUrl, refuseIneffectiveRules];
  return (run.mock ? checks : [refuseModel, ...checks]).flatMap((check) => check(settings) ?? []);
}
