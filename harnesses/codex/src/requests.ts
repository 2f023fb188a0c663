// What bench says to `codex app-server`, in JSON-RPC. A request's id is its method, so a response names its request.
import type { LaunchContext } from '@bench/core/spi';

/** Notifications that only repeat, as deltas or totals, what another one reports. */
const UNWANTED = [
  'item/agentMessage/delta',
  'item/commandExecution/outputDelta',
  'item/reasoning/summaryPartAdded',
  'item/reasoning/summaryTextDelta',
  'item/reasoning/textDelta',
  'thread/tokenUsage/updated',
  'turn/diff/updated',
];

/** Codex reads these whatever it is told. The id of the request that looks for one is its path. */
export const MACHINE_SETTINGS = ['/etc/codex/config.toml', '/etc/codex/managed_config.toml'];

const line = (message: object): string => `${JSON.stringify(message)}\n`;
const request = (method: string, params: object): string => line({ id: method, method, params });

export function initialize({ skillsDir }: LaunchContext): string {
  const capabilities = { experimentalApi: true, optOutNotificationMethods: UNWANTED };
  return [
    request('initialize', { clientInfo: { name: 'bench', version: '1' }, capabilities }),
    line({ method: 'initialized' }),
    ...MACHINE_SETTINGS.map((path) => line({ id: path, method: 'fs/getMetadata', params: { path } })),
    request('skills/extraRoots/set', { extraRoots: skillsDir ? [skillsDir] : [] }),
  ].join('');
}

export const LIST_SKILLS = request('skills/list', {});

/** @param unwantedSkills the path of each SKILL.md that must not be offered */
export function startThread(unwantedSkills: string[]): string {
  // Codex skips a hook that no person has reviewed. It loads none from the workspace, which is never trusted.
  const config = { bypass_hook_trust: true, 'skills.config': unwantedSkills.map((path) => ({ path, enabled: false })) };
  // Only the raw events mark each model call, with its usage.
  return request('thread/start', { experimentalRawEvents: true, config });
}

export function startTurn(threadId: string, text: string): string {
  return request('turn/start', { threadId, input: [{ type: 'text', text }] });
}

/**
 * `turn/interrupt` needs ids that are unknown at launch. So the stop is a harmless request, and the decoder sends the
 * interrupt when it sees the response.
 */
export const STOP = line({ id: 'stop', method: 'thread/loaded/list', params: {} });

export function interrupt(threadId: string, turnId: string): string {
  return line({ id: `interrupt ${turnId}`, method: 'turn/interrupt', params: { threadId, turnId } });
}

export function decline(id: string | number): string {
  return line({ id, error: { code: -32601, message: 'Nobody attends this run.' } });
}
