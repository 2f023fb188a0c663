import type { ContractField } from '../../spec/contract/contract.js';
import { keysOf } from '../../spec/keys.js';
import type { Harness } from '../../spec/spi/harness.js';
import { contractOf } from '../registry/registry.js';
import { locate } from '../scope/files.js';
import { isSet, report } from '../scope/scope.js';
import type { GivenAgent } from '../settings/agent.js';
import { type Check, removeOrSwitch } from './check.js';

/**
 * What each `agent` setting needs of the harness: a contract field that is `enforced`, just `an agent` (bench applies
 * the setting itself), or `nothing`. The compiler demands a row for each setting.
 */
const SETTING_NEEDS: Record<keyof GivenAgent, ContractField | 'an agent' | 'nothing'> = {
  harness: 'nothing',
  options: 'nothing',
  env: 'an agent',
  login_file: 'an agent',
  program: 'program',
  project_config: 'project_config',
  mcp_servers: 'mcp_servers',
  model: 'model',
  variant: 'variant',
  endpoint: 'endpoint',
  system_prompt: 'system_prompt',
  system_prompt_file: 'system_prompt',
  plugins: 'plugins',
  permission_mode: 'permission_mode',
  allowed_tools: 'allowed_tools',
  disallowed_tools: 'disallowed_tools',
};

/** Checks that the harness enforces every `agent` setting that is given. */
export const checkContract: Check = (scope, { task, given, harness, contract, runsAgent }) => {
  // A denylist of MCP tools alone, or servers that a higher layer unset, ask nothing of the harness.
  const asked = { ...given, disallowed_tools: task.agent.disallowed_tools, mcp_servers: task.mcp_servers };
  const mode = given.permission_mode;
  const hasMode = (other: Harness): boolean => mode !== undefined && contractOf(other).permission_modes.includes(mode);
  for (const key of keysOf(SETTING_NEEDS)) {
    const need = SETTING_NEEDS[key];
    if (!isSet(asked[key]) || need === 'nothing') continue;
    const field = need === 'an agent' ? undefined : need;
    if (runsAgent && (!field || contract[field] === 'enforced')) continue;
    const honours = (other: Harness): boolean =>
      field === 'permission_mode' ? hasMode(other) : field !== undefined && other.contract[field] === 'enforced';
    const when = field && harness.contract[field] === 'enforced' ? ' with these options' : '';
    report(scope, ['agent', key], {
      kind: 'contract',
      message: `the harness "${harness.name}" ${runsAgent ? `does not enforce ${field}${when}` : 'runs no agent, so it takes no agent setting'}`,
      fix: removeOrSwitch(scope, harness, honours),
    });
  }
  if (runsAgent && mode && contract.permission_mode === 'enforced' && !contract.permission_modes.includes(mode)) {
    report(scope, ['agent', 'permission_mode'], {
      kind: 'contract',
      message: `the harness "${harness.name}" does not honour the mode "${mode}"`,
      fix: `write ${contract.permission_modes.join(' or ')}; or ${removeOrSwitch(scope, harness, hasMode)}`,
    });
  }
};

const KEY = ['agent', 'login_file'];

export const checkLoginFile: Check = (scope, { given, harness, runsAgent }) => {
  if (!given.login_file || !runsAgent) return;
  if (!harness.loginFile) {
    report(scope, KEY, {
      kind: 'contract',
      message: `the harness "${harness.name}" reads no login file`,
      fix: removeOrSwitch(scope, harness, (other) => other.loginFile !== undefined),
    });
  } else if (!scope.resolution.mock) locate(scope, KEY, given.login_file, 'file');
};
