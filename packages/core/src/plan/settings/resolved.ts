import type { MockUserReply, UserSettings } from '../../spec/schema/conversation.js';
import type { HealSettings } from '../../spec/schema/heal.js';
import type { MockJudge } from '../../spec/schema/judge.js';
import type { Limits } from '../../spec/schema/limits.js';
import type { MockStep } from '../../spec/schema/mock.js';
import type { ReportRules } from '../../spec/schema/self-report.js';
import type { AgentSettings } from '../../spec/spi/harness.js';
import type { Profile } from '../../spec/stored/policy.js';
import type { HopKind } from '../../spec/stored/result.js';
import type { Bundle } from '../load/bundle.js';
import type { Origin } from '../load/layer.js';
import type { Allowlist } from '../scope/allowlist.js';
import type { ResolvedGit } from './git.js';
import type { ResolvedHook } from './hook.js';
import type { ResolvedMcpServer } from './mcp.js';
import type { ResolvedNetwork } from './network.js';
import type { ResolvedPolicy } from './policy.js';
import type { ResolvedSandbox } from './sandbox.js';
import type { ResolvedProduct } from './server.js';
import type { ResolvedSnapshot } from './snapshot.js';

export interface ResolvedEvaluation {
  name: string;
  /** The output of the evaluator's schema. */
  params: unknown;
  weight: number;
  threshold?: number;
  required: boolean;
}

export interface ResolvedFollowUp {
  /** Unset for an entry that only grades. */
  prompt?: string;
  evaluation: ResolvedEvaluation[];
}

/** What an arm does to the task's files: first `remove`, then `overlay`, then `files`. */
export interface ArmFiles {
  overlay?: string;
  files?: Record<string, string>;
  /** Files, folders and globs. */
  remove?: string[];
}

/** One task under one arm, with all layers merged and checked. Plain data, with absolute paths. */
export interface ResolvedTask extends ResolvedProduct {
  id: string;
  arm: string;
  suite?: string;
  description?: string;
  tags: string[];
  /** Unset for a task given as an object. */
  file?: string;
  dir: string;
  /** The row of a dataset that it was made from, and the id of the task that names the dataset. */
  row?: { task: string; file: string; line: number };
  /** As the agent is asked it, in the arm's wording. */
  prompt: string;
  /** Set when the arm has a wording. `template` holds `{{prompt}}` where the task's `original` went. */
  arm_prompt?: { template: string; original: string };
  input?: unknown;
  follow_ups?: ResolvedFollowUp[];
  /** `model` and `url` are those that the simulated user resolves to. */
  user?: UserSettings & { max_exchanges: number; url?: string };
  workspace: { template?: string; git?: ResolvedGit; files?: Record<string, string> };
  arm_files?: ArmFiles;
  prepare?: { run: string[]; cache_key?: string[]; timeout_seconds: number; env?: string[] };
  setup?: ResolvedHook;
  /** When unset, any command may run. */
  allowlist?: Allowlist;
  solution?: string;
  /** A command that is run instead of copying the solution over the workspace. */
  solution_run?: string[];
  solution_at?: string;
  solution_answer?: string;
  /** The solution, the evaluators' files and the dataset: what the agent must not see. */
  hidden: string[];
  /** `options` is the output of the harness's schema. */
  agent: AgentSettings;
  /** The skills in `agent.plugins`. Names are unique. */
  skills: { name: string; dir: string }[];
  /** Those of `agent.mcp_servers`. */
  mcp_servers?: ResolvedMcpServer[];
  limits: Limits;
  sandbox: ResolvedSandbox;
  network: ResolvedNetwork;
  policy: ResolvedPolicy;
  /** When unset, the agent gets only the task's prompt. */
  profile?: Profile;
  /** Set with `profile`. The project's variables are filled, and a trial's placeholders not yet. */
  instructions?: { base: string; fragment: string };
  /** What is copied into the workspace: unset under `none`. */
  bundle?: Bundle;
  report?: ReportRules;
  evaluation: ResolvedEvaluation[];
  /** 0 when unset, so that the required evaluators alone decide; 1 when none is required. */
  pass_score: number;
  min_pass_rate: number;
  snapshot?: ResolvedSnapshot;
  mock?: MockStep[];
  mock_judge?: MockJudge;
  mock_user?: MockUserReply[];
  /** Set when healing is on. */
  heal?: ResolvedHeal;
  /** By dotted key, for each value that some layer set. */
  origins: Record<string, Origin>;
}

export interface ResolvedHop {
  kind: HopKind;
  /** With this hop's agent, limits and script. It has no `heal`, so a repair is never healed in turn. */
  task: ResolvedTask;
}

export interface ResolvedHeal {
  /** As they were written. */
  settings: HealSettings;
  hops: ResolvedHop[];
}

/** The tasks and their hops: every agent that a run of them may start. */
export function withHops(tasks: readonly ResolvedTask[]): ResolvedTask[] {
  return tasks.flatMap((task) => [task, ...(task.heal?.hops ?? []).map((hop) => hop.task)]);
}
