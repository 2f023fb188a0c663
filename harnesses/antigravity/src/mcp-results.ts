import type { AgentEvent } from '@bench/core/spi';
import type { Call, Step } from './output.js';

const completed = (id: string, output: string): AgentEvent => ({ type: 'tool_end', id, status: 'completed', output });

/**
 * Pairs each of the main agent's MCP calls that succeeded with its output. The two come in either order, and share no
 * id. A subagent's cannot be paired: 0.1.22 reports its output under the name of one of its parent's calls.
 */
export class McpResults {
  /** By tool, in order: the calls that wait for an output, and the outputs that wait for a call. */
  private readonly waiting = new Map<string, { ids: string[]; outputs: string[] }>();

  /** For a finished step. Undefined unless it is such a call. */
  onStep({ id, status, tool_calls: [call] }: Step): AgentEvent[] | undefined {
    if (!call?.server_name || status !== 'DONE') return undefined;
    const { ids, outputs } = this.queuesOf(call);
    const output = outputs.shift();
    if (output !== undefined) return [completed(id, output)];
    ids.push(id);
    return [];
  }

  onResult(call: Call, output: string): AgentEvent[] {
    const { ids, outputs } = this.queuesOf(call);
    const id = ids.shift();
    if (id !== undefined) return [completed(id, output)];
    outputs.push(output);
    return [];
  }

  /** Ends the calls whose output never came. */
  flush(): AgentEvent[] {
    const ids = [...this.waiting.values()].flatMap(({ ids }) => ids);
    this.waiting.clear();
    return ids.map((id) => completed(id, ''));
  }

  private queuesOf({ server_name, name }: Call) {
    const key = JSON.stringify([server_name, name]);
    const queues = this.waiting.get(key) ?? { ids: [], outputs: [] };
    this.waiting.set(key, queues);
    return queues;
  }
}
