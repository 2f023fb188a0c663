/** The parts of ATIF v1.7 that bench writes. Its readers refuse other keys, so additions go in `extra`. */

type Extra = Record<string, unknown>;

export interface Trajectory {
  schema_version: 'ATIF-v1.7';
  session_id: string;
  trajectory_id: string;
  agent: { name: string; version: string; model_name?: string };
  steps: Step[];
  notes?: string;
  final_metrics?: FinalMetrics;
  subagent_trajectories?: Trajectory[];
  extra?: Extra;
}

export interface Step {
  step_id: number;
  source: 'user' | 'agent';
  message: string;
  model_name?: string;
  reasoning_content?: string;
  tool_calls?: ToolCall[];
  observation?: { results: Observation[] };
  metrics?: StepMetrics;
  llm_call_count?: number;
  extra?: Extra;
}

export interface ToolCall {
  tool_call_id: string;
  function_name: string;
  arguments: object;
  extra: Extra;
}

export interface Observation {
  source_call_id: string;
  content?: string;
  subagent_trajectory_ref?: { trajectory_id: string }[];
  extra: Extra;
}

export interface StepMetrics {
  prompt_tokens?: number;
  completion_tokens?: number;
  cached_tokens?: number;
  cost_usd?: number;
  extra?: Extra;
}

export interface FinalMetrics {
  total_prompt_tokens?: number;
  total_completion_tokens?: number;
  total_cached_tokens?: number;
  total_cost_usd?: number;
  total_steps: number;
  extra: Extra;
}

/** Half of a surrogate pair, which JSON can escape and Harbor's parser refuses, becomes U+FFFD. */
export function serialize(trajectory: Trajectory): string {
  const json = JSON.stringify(trajectory, null, 2);
  return `${json.replace(/\\(?:(ud[89a-f]..)|.)/g, (whole, half) => (half ? '\uFFFD' : whole))}\n`;
}
