import { REGISTRIES, REGISTRY_HOSTS } from '../spec/schema/network.js';
import type { TrialResult } from '../spec/stored/result.js';
import { counted, someOf } from '../system/text/figures.js';

const HOSTS_NAMED = 5;
/** An agent chooses the hosts that it asks for, and a wildcard must never be offered as one. */
const PLAIN_HOST = /^([\w-]+(\.[\w-]+)*|\[[\da-f:]+\])(:\d+)?$/;

/** For a trial that did not pass after a host was refused: which, and the line that would allow it. */
export function networkAdvice({ outcome, network }: TrialResult): string | undefined {
  const refused = network?.refused.filter((host) => PLAIN_HOST.test(host)) ?? [];
  if (outcome === 'passed' || outcome === 'cancelled' || refused.length === 0) return undefined;
  const wanted = refused.map((host) => (REGISTRY_HOSTS.includes(host) ? REGISTRIES : host));
  const allowed = network?.allow ?? [];
  const added = [...new Set(wanted)].filter((host) => !allowed.includes(host)).slice(0, HOSTS_NAMED);
  const said = `The network refused ${someOf(refused, HOSTS_NAMED)}`;
  if (added.length === 0) return `${said}: an allowed name may not lead to an address of this machine.`;
  const list = [...allowed, ...added].map((host) => (/^[a-z][\w.-]*$/.test(host) ? host : JSON.stringify(host)));
  return `${said}. If the task needs that, write: network: {allow: [${list.join(', ')}]}`;
}

/** How a replayed trial went otherwise than the recorded one. Undefined when it did not. */
export function driftNotice({ replay }: TrialResult): string | undefined {
  const calls = [...new Set(replay?.drift.map(({ call }) => String(call)))];
  const parts = [
    calls.length > 0 && `model call ${someOf(calls)} got other input than in the recording`,
    replay?.unused_replies && `${counted(replay.unused_replies, 'recorded answer')} went unused`,
  ].filter(Boolean);
  return parts.length > 0 ? `Drift: ${parts.join('; ')}.` : undefined;
}

export function replayNotice(runId: string): string {
  return `This is a replay of run ${runId}: no model was called, and nothing was spent.`;
}
