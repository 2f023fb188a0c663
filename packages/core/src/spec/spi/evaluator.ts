import type { z } from 'zod';
import type { RecordedEvent } from '../stored/events.js';
import type { TestsRecord } from '../stored/result.js';
import type { TrialIdentity } from './harness.js';
import type { ModelAccess, ModelUser } from './model-access.js';

/** A file that differs from the workspace that the agent was given. */
export interface FileChange {
  /** Relative to the workspace, with forward slashes. */
  path: string;
  kind: 'added' | 'modified' | 'deleted';
  /** For an ignored change: the folder or file through which it is ignored. */
  ignoredAt?: string;
}

export interface CommandOptions {
  timeoutSeconds: number;
  stdin?: string;
  /** The workspace by default. */
  cwd?: string;
  env?: Record<string, string>;
  /** `agent`: HOME and TMPDIR are as the agent left them. Graders have their own by default. */
  home?: 'agent';
  /** Arguments that the evaluator puts before the command, such as a shell that sets up its environment. */
  through?: readonly string[];
  /** Container folders to recreate first, each as a copy of a folder that `files` declared, or empty for null. */
  fresh?: Record<string, string | null>;
}

export interface CommandResult {
  /** Null when it was ended by a signal. */
  exitCode: number | null;
  timedOut: boolean;
  /** The last megabyte of each stream. */
  stdout: string;
  stderr: string;
}

export type ControlSide = 'untouched' | 'solution';

export interface GivenWorkspace {
  paths(): string[];
  /** Undefined when no such regular file was given. */
  readText(path: string): Promise<string | undefined>;
  /**
   * Undoes the agent's changes to some paths while `work` runs. Files that `overlay` copied in stay.
   * @param texts what to put at a path in place of the given file
   */
  whileRestored<Result>(
    paths: readonly string[],
    work: (restored: readonly string[]) => Promise<Result>,
    texts?: ReadonlyMap<string, string>,
  ): Promise<Result>;
}

/** What an evaluator is given. The agent and all processes that it started have ended. */
export interface GradingContext extends ModelAccess {
  trial: TrialIdentity;
  prompt: string;
  answer: string;
  taskDir: string;
  workspace: string;
  /** The trial's evidence folder, with `stdout.log`, `stderr.log` and `changes.patch`. */
  evidenceDir: string;
  /** The agent's changes to files, apart from the ignored ones. */
  changes: readonly FileChange[];
  /** The agent's changes to files that the starting `.gitignore` names, and to caches. */
  ignoredChanges: readonly FileChange[];
  /** The workspace as the agent was given it. */
  given: GivenWorkspace;
  /** The skills that the agent was given, and those that the read audit saw it load or read. */
  skills?: { supplied: readonly string[]; read: readonly string[] };
  /** Creates an empty folder outside the workspace, which commands can use. It is removed when the trial ends. */
  makeTempDir(): string;
  events(): AsyncIterable<RecordedEvent>;
  /** The whole output of each shell call, by the call's `ordinal`. */
  shellOutputs(): AsyncIterable<{ ordinal: number; output: string }>;
  /** The absolute path of a workspace entry. Undefined when it is missing, or a link leads out of the workspace. */
  locate(path: string): string | undefined;
  /** A workspace file's text. Undefined when `locate` does not find it, or it is not a regular file. */
  readText(path: string): string | undefined;
  /** Reads a file in the container, after a command has run. Undefined when it is not a regular file. */
  readContainerText(path: string): Promise<string | undefined>;
  /** Copies a folder that `files` declared over the workspace, replacing whatever the agent put at those paths. */
  overlay(folder: string): Promise<void>;
  /** The path on this machine for one that a command wrote to a file, since a sandbox moves the trial's folders. */
  hostPath(path: string): string;
  /** Runs an argument list in the workspace, with no shell. Throws when the program is not allowed or cannot start. */
  run(command: readonly string[], options: CommandOptions): Promise<CommandResult>;
  /**
   * Runs `find` on a control: a fresh workspace that no agent touched, either as given or with the task's solution. The
   * evaluators before this one have already run there. All trials that are graded alike share the result, so an
   * evaluator must pass the same `find` each time. Undefined when there is no such workspace, as within a control.
   * @param accept gets an earlier run's stored result as parsed JSON, and returns it if it may be reused
   */
  control<Result>(
    side: ControlSide,
    find: (control: GradingContext) => Promise<Result>,
    accept?: (stored: unknown) => Result | undefined,
  ): Promise<Result | undefined>;
  /** The paths that the task's solution changes. */
  solutionChanges(): Promise<readonly string[]>;
  /** How many evaluators the task has. */
  evaluatorCount: number;
  /** The agent worked on a container as a whole, so it may have installed or removed programs. */
  keepsMachineState: boolean;
  signal: AbortSignal;
}

export interface Verdict {
  passed: boolean;
  /** From 0 to 1. Left out, it is 1 for a pass and 0 for a failure. */
  score?: number;
  /** The reason, for a person to read. The first line appears in the table at the end of a run. */
  details: string;
  /** The tests that decided it. */
  tests?: TestsRecord;
  /** What `bench check` reports as unproven if the solution gets this verdict. Printed after the evaluator's name. */
  doubt?: string;
}

/**
 * Grades one aspect of a trial, and throws if it cannot reach a verdict. If it then reaches one on a control, the
 * agent's work was the cause and fails. Otherwise, or when it throws `BrokenGraderError`, the trial is an `error`.
 */
export interface Evaluator<Params = unknown> extends ModelUser<Params> {
  name: string;
  /** A strict object schema for the task's `params`. */
  params: z.ZodType<Params>;
  /** It changes nothing in the workspace. Such evaluators run concurrently, before all others. */
  readOnly?: boolean;
  /** Paths beside the task that it uses, by param name. They must exist, and are hidden from the agent. */
  files?(params: Params): Record<string, string | undefined>;
  /** The container paths that it uses, by param name. If there are any, the task must use the container sandbox. */
  containerPaths?(params: Params): Record<string, string | undefined>;
  /** Lets `limits.stop_early` end a trial that this evaluator has decided. */
  watch?(params: Params): Watcher;
  /** The argument lists that it runs, by param name, so that a plan can check them against `command_allowlist`. */
  commands?(params: Params): Record<string, readonly string[] | undefined>;
  evaluate(context: GradingContext, params: Params): Verdict | Promise<Verdict>;
}

/**
 * Follows one trial's events. It gives a verdict once no later event could change it, and undefined until then.
 * `evaluate` must then agree, with a score of 1 or 0. After a verdict, or a throw, it is not called again.
 */
export type Watcher = (event: RecordedEvent) => boolean | undefined;
