import type { AgentEvent, Decoder, LaunchContext, Tokens } from '@bench/core/spi';
import { rejectedCall, takeAnnounced, toolEnd, toolStart } from './calls.js';
import { checkedMessage } from './contract.js';
import { McpResults } from './mcp-results.js';
import { type Call, lineSchema, type Step, type Usage, usageSchema } from './output.js';
import { skillFolders } from './project.js';

interface Trajectory {
  subagent?: string;
  usage: Usage;
  announced: Call[];
  /**
   * The SDK does not mark model calls, but each reports its usage once, before or after its first output.
   * `due`: a model call is expected. `counted`: it has begun, with no usage yet. `settled`: its usage has come.
   */
  modelCall: 'due' | 'counted' | 'settled';
}

/** Totals are cumulative. The prompt count includes the cache, and the candidates count leaves out thinking. */
function tokensBetween(before: Usage, after: Usage): Tokens {
  const added = (key: keyof Usage) => Math.max(0, after[key] - before[key]);
  return {
    input: Math.max(0, added('prompt_token_count') - added('cached_content_token_count')),
    cache_read: added('cached_content_token_count'),
    cache_write: 0,
    output: added('candidates_token_count'),
    reasoning: added('thoughts_token_count'),
  };
}

function onUsage(trajectory: Trajectory, total: Usage): AgentEvent[] {
  const { subagent, modelCall, usage } = trajectory;
  trajectory.usage = total;
  trajectory.modelCall = 'settled';
  const event: AgentEvent = { type: 'usage', tokens: tokensBetween(usage, total), subagent };
  return modelCall === 'counted' ? [event] : [{ type: 'step', subagent }, event];
}

function messageOf({ thinking, content }: Step, subagent?: string): AgentEvent[] {
  const events: AgentEvent[] = [];
  if (thinking) events.push({ type: 'reasoning', text: thinking, subagent });
  if (content) events.push({ type: 'text', text: content, subagent });
  return events;
}

function faultOf(message: string, status: number | undefined): AgentEvent[] {
  // Antigravity gives up on a model that keeps making invalid calls. That is the model's failure, to be graded.
  if (message.startsWith('model output error')) return [];
  const source = status !== undefined || message.includes('model unreachable') ? 'provider' : 'harness';
  return [{ type: 'fault', source, message, status }];
}

/** A failed model call is a SYSTEM step, and only its text says that it will be retried. */
function retryOf({ source, content, error, http_code }: Step): AgentEvent[] {
  if (source !== 'SYSTEM' || !content.includes('retryable error from model provider')) return [];
  return [{ type: 'retry', source: 'provider', message: error || content, status: http_code || undefined }];
}

export function decoder({ workspace, skillsDir }: LaunchContext): Decoder {
  const skills = [...(skillsDir ? [skillsDir] : []), ...skillFolders(workspace)];
  const trajectories = new Map<string, Trajectory>();
  const kinds = new Map<string, 'call' | 'message'>();
  const finished = new Set<string>();
  const mcpResults = new McpResults();
  let httpStatus: number | undefined;

  /** The first trajectory seen is the main agent's, since it begins with the prompt. */
  function trajectoryOf(id: string): Trajectory {
    const trajectory = trajectories.get(id) ?? {
      subagent: trajectories.size > 0 ? id : undefined,
      usage: usageSchema.parse({}),
      announced: [],
      modelCall: 'due',
    };
    trajectories.set(id, trajectory);
    return trajectory;
  }

  function fromModel(step: Step, trajectory: Trajectory): AgentEvent[] {
    const { subagent } = trajectory;
    const events: AgentEvent[] = [];
    const kind = kinds.get(step.id);
    if (!kind && trajectory.modelCall === 'due') {
      trajectory.modelCall = 'counted';
      events.push({ type: 'step', subagent });
    }
    // A call that is stopped before it starts looks like a message that failed at once.
    const blocked = !kind && step.status === 'ERROR';
    const isCall = kind === 'call' || blocked || step.tool_calls.length > 0 || step.target === 'TARGET_ENVIRONMENT';
    kinds.set(step.id, isCall ? 'call' : 'message');
    if (isCall && kind !== 'call') {
      events.push(toolStart(step, takeAnnounced(trajectory.announced, step), subagent, skills));
    }
    if (!finished.has(step.id)) return events;
    if (isCall) return [...events, ...((!subagent && mcpResults.onStep(step)) || [toolEnd(step)])];
    return step.status === 'DONE' ? [...events, ...messageOf(step, subagent)] : events;
  }

  function onStep(step: Step): AgentEvent[] {
    const trajectory = trajectoryOf(step.trajectory_id);
    if (finished.has(step.id)) return [];
    if (['DONE', 'ERROR', 'CANCELED'].includes(step.status)) finished.add(step.id);
    if (!trajectory.subagent) httpStatus = step.http_code || undefined;
    const events = step.source === 'MODEL' ? fromModel(step, trajectory) : rejectedCall(step, trajectory.subagent);
    const needsAnswer = step.source !== 'MODEL' || (kinds.get(step.id) === 'call' && finished.has(step.id));
    if (needsAnswer && trajectory.modelCall === 'settled') trajectory.modelCall = 'due';
    return [...events, ...retryOf(step)];
  }

  return {
    wholeMessages: true,
    followUp: (message) => `${JSON.stringify(checkedMessage(message))}\n`,
    line(text) {
      const line = lineSchema.parse(JSON.parse(text));
      switch (line.type) {
        case 'ready':
          return [{ type: 'session', model: line.model }];
        case 'call':
          trajectoryOf(line.trajectory_id).announced.push(line);
          return [];
        case 'result':
          return trajectoryOf(line.trajectory_id).subagent ? [] : mcpResults.onResult(line, line.output);
        case 'step':
          return onStep(line.step);
        case 'usage':
          return onUsage(trajectoryOf(line.trajectory_id), line.total);
        case 'end':
          return [
            ...mcpResults.flush(),
            ...(line.error === null ? [] : faultOf(line.error, httpStatus)),
            { type: 'end' },
          ];
      }
    },
    end: () => mcpResults.flush(),
  };
}
