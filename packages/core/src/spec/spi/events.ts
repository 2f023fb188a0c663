import type { Tokens } from './usage.js';

/** What a tool call is about, in the same words on every harness. Paths are as the agent gave them. */
export interface ToolTarget {
  /** Files read or written, or the folders that a search or listing starts from (`.` when it names none). */
  paths?: string[];
  /** A file name pattern that a search or listing applies under `paths`. */
  glob?: string;
  /** A shell command. */
  command?: string;
  /** Where the command runs, when the call names a folder. */
  cwd?: string;
  /** The name of a skill that is loaded. */
  skill?: string;
}

/** Why the agent could not go on. */
export interface AgentFault {
  /**
   * - `provider`: the model's server refused or broke. The trial is an `error`.
   * - `environment`: something else that the agent needs failed, such as the adapter's own helper. Also an `error`.
   * - `harness`: the agent program failed. An `error` before the agent has begun, and a graded crash afterwards.
   */
  source: 'provider' | 'environment' | 'harness';
  message: string;
  /** The HTTP status, where it is known. */
  status?: number;
}

/** What a decoder makes of a harness's output. `subagent` names the subagent that an event belongs to. */
export type AgentEvent =
  /** The harness started, or said which model answers. `version` is for a program that cannot be asked before. */
  | { type: 'session'; model?: string; version?: string }
  /** The agent has started on the task. Needed only from a harness that reports no `step`, which implies it. */
  | { type: 'begun' }
  /** A model call was sent. Optional: it lets a limit stop the agent sooner than the call's `step` would. */
  | { type: 'request' }
  /** One model call, before its text and tool calls. A retry of the same call is not a new step. */
  | { type: 'step'; subagent?: string }
  /**
   * Text events in a row are fragments of one message, and are joined as they are. The main agent's text in its last
   * step that has any is the answer. Where no step is reported, a tool call divides the text as a step would.
   */
  | { type: 'text'; text: string; subagent?: string }
  | { type: 'reasoning'; text: string; subagent?: string }
  /** `name` is the harness's own name for the tool. */
  | { type: 'tool_start'; id: string; name: string; input: unknown; target?: ToolTarget; subagent?: string }
  /** `refused`: the harness withheld or denied the tool. A non-zero `exitCode` makes any call a failed one. */
  | {
      type: 'tool_end';
      id: string;
      status: 'completed' | 'error' | 'refused';
      output: string;
      exitCode?: number;
      title?: string;
      metadata?: Record<string, unknown>;
    }
  /**
   * What one model call used; null `tokens` when the harness does not know. Leave `costUsd` out when it has no
   * price. With `cumulative`, the figures cover the whole trial and replace all earlier ones.
   */
  | { type: 'usage'; tokens: Tokens | null; costUsd?: number; model?: string; cumulative?: boolean; subagent?: string }
  /** A model call failed and will be tried again. If time runs out before the model answers, this is the fault. */
  | ({ type: 'retry' } & AgentFault)
  /** The agent ended because the model itself failed. The trial is graded, and this is its `stop_reason`. */
  | { type: 'model_failure'; reason: 'output_cap' | 'refusal' | 'context_overflow' | 'malformed_call' }
  /** A fault that the harness did not recover from. */
  | ({ type: 'fault' } & AgentFault)
  /** Text to write to the program's open standard input, for a protocol whose next request depends on a reply. */
  | { type: 'send'; stdin: string }
  /** The agent has answered the last message. Standard input is closed now, unless a follow-up is sent. */
  | { type: 'end' }
  /** Output that the decoder does not recognise. It is counted, and never fatal. */
  | { type: 'unknown' };

/** Turns one run's standard output into events. It touches no file and starts no process. */
export interface Decoder {
  /** One line that is not blank, without its line end. A line that makes this throw counts as unknown. */
  line(text: string): AgentEvent[];
  /** Called when the program has exited, for any events that the decoder has held back. */
  end?(): AgentEvent[];
  /** Each `text` and `reasoning` event is a whole message, and never a fragment. */
  wholeMessages?: boolean;
  /** After `end`: what to write to the program's open standard input, to send a further message in its session. */
  followUp?(message: string): string;
  /** For a program that exits after each message: how to start it again, in the same session, with a further one. */
  relaunch?(message: string): { args: string[]; stdin: string };
}
