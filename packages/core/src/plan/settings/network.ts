import type { NetworkSetting } from '../../spec/schema/network.js';
import type { AgentSettings, Harness } from '../../spec/spi/harness.js';
import type { NetworkRecord } from '../../spec/stored/network.js';
import type { Scope } from '../scope/scope.js';

export interface ResolvedNetwork extends Pick<NetworkRecord, 'mode' | 'allow'> {
  /** No layer sets it. A closed network then gives way in a sandbox that cannot close it. */
  isDefault?: true;
}

export function resolveNetwork(
  scope: Scope,
  setting: NetworkSetting | undefined,
  { harness, agent, dir }: { harness: Harness | undefined; agent: AgentSettings; dir: string },
): ResolvedNetwork {
  if (typeof setting === 'string') return { mode: setting };
  if (setting) {
    const allow = [...new Set(setting.allow.map((host) => host.toLowerCase()))];
    return allow.length > 0 ? { mode: 'allow', allow } : { mode: 'closed' };
  }
  const program = harness && agent.options !== undefined && harness.program(agent, dir);
  if (!harness || !program) return { mode: 'closed', isDefault: true };
  // Closing the network on an agent whose model bench cannot find would cut it off from that model.
  const needsNoProvider = agent.endpoint !== undefined || (scope.resolution.mock && agent.model === undefined);
  const isKnown = !program.remote && harness.provider && (needsNoProvider || harness.provider(agent));
  return { mode: isKnown ? 'closed' : 'open', isDefault: true };
}
