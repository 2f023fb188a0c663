// Which tool call a subagent or a forbidden read belongs to. It also runs in a browser.
import type { AuditedRead } from '../../spec/stored/policy.js';
import type { BareEvent, Turn } from './turns.js';

type Call = Extract<BareEvent, { type: 'tool_start' | 'tool_call' }>;

interface Agents {
  main: readonly Turn<BareEvent>[];
  subagents: ReadonlyMap<string, readonly Turn<BareEvent>[]>;
}

/** By the ordinal of the call that started it, each subagent for which the events leave no doubt. */
export function subagentsByCall({ main, subagents }: Agents): Map<number, string> {
  const started = new Map<number, string>();
  if (subagents.size === 0) return started;
  const delegating = main
    .flatMap(({ events }) => events)
    .filter(
      (event): event is Call => (event.type === 'tool_start' || event.type === 'tool_call') && event.name === 'Agent',
    );
  // A harness may have further tools that wait for a subagent or write to it. The one that starts it is used first.
  const [earliest] = delegating.toSorted((one, other) => one.ordinal - other.ordinal);
  const free = new Set(delegating.filter(({ native_name }) => native_name === earliest?.native_name));
  const claimed = new Set<string>();
  const claim = (id: string, fits: (call: Call) => boolean): void => {
    const [call, other] = [...free].filter(fits);
    if (!call || other || claimed.has(id)) return;
    started.set(call.ordinal, id);
    claimed.add(id);
    free.delete(call);
  };
  for (const id of subagents.keys())
    claim(id, (call) => call.id === id || (call.type === 'tool_call' && Object.values(call.metadata).includes(id)));
  for (const [id, [first]] of subagents)
    claim(id, (call) => !(call.type === 'tool_call' && call.status === 'refused') && call.at_ms <= (first?.at_ms ?? 0));
  return started;
}

/** A trace names the process of a read and not its call, so there the call's command must hold the process's, or the path. */
export function isReadOf({ call, by, path }: AuditedRead, ordinal: number, command = ''): boolean {
  return call === null ? command.includes(by) || command.includes(path) : call === ordinal;
}
