import type { Writable } from 'node:stream';
import type { z } from 'zod';

/** One step in building what a command sees. A later one covers an earlier one. Paths are real and absolute. */
export type Mount =
  | { type: 'read' | 'write' | 'hide_folder' | 'hide_file'; path: string }
  | { type: 'link'; path: string; target: string };

export interface SandboxUser {
  uid: number;
  gid: number;
}

/** A process to start on this machine. */
export interface HostCommand {
  command: string;
  args: readonly string[];
  cwd: string;
  /** The whole environment: nothing is inherited. */
  env: Record<string, string>;
  /** Who runs it, when not bench's own user. */
  user?: SandboxUser;
  /** The sandbox ends all that the process starts, so bench need not look for it. */
  contained?: boolean;
  onStdout(chunk: Buffer): void;
  onStderr(chunk: Buffer): void;
  /** Opens descriptor 3 of the process as a pipe. */
  onReport?(chunk: Buffer): void;
}

/** The agent, or a command that grades its work. */
export interface SandboxCommand extends Omit<HostCommand, 'contained' | 'onReport'> {
  role: 'agent' | 'grader';
  /** Folders of the container to make anew before it starts, each as a copy of one of this machine's, or empty. */
  fresh?: Record<string, string | null>;
  /**
   * All that it may see of this machine, parents first. With `system: false`, for a sandbox that brings an operating
   * system of its own, the machine's system folders and the programs on PATH are left out.
   */
  mounts(options: { system: boolean }): Mount[];
}

export interface SandboxProcess {
  stdin: Writable;
  /** Settles when it has exited, all that it started has gone, and its output is drained. Rejects if it never started. */
  finished: Promise<{ code: number | null; signal: NodeJS.Signals | null }>;
  /** Reaches the command itself, and not what wraps it. */
  signal(signal: NodeJS.Signals): void;
  /** By signal, then by force. */
  terminate(): void;
}

export interface SandboxTrial {
  id: string;
  taskDir: string;
  workspace: string;
  home: string;
  temp: string;
  /** A folder that the sandbox may make for files of its own. It goes with the trial. */
  scratch: string;
  /** Starts a process on this machine, outside any sandbox. */
  spawn(command: HostCommand): Promise<SandboxProcess>;
}

/** One trial's sandbox. The trial's folders exist by the first `start`. */
export interface SandboxSession {
  start(command: SandboxCommand): Promise<SandboxProcess>;
  /** Adds the starting files that the sandbox itself brings. Called once, on a new workspace. */
  readonly fillWorkspace?: () => Promise<void>;
  /** A file of the container, once a command has run. Undefined when it is no regular file. */
  readText?(path: string): Promise<string | undefined>;
  close?(): Promise<void>;
}

export interface SandboxMachine {
  env: Readonly<Record<string, string | undefined>>;
  /** Who runs the agent, when not bench's own user. */
  user?: SandboxUser;
  /** Where trials' folders will be made. It may not exist yet. */
  workspacesDir: string;
}

/** Either why the sandbox cannot be used here, or how to open it for a trial. */
export type SandboxReadiness =
  | { reason: string; fix: string }
  | {
      open(trial: SandboxTrial): SandboxSession;
      /** Why a harness's program, named as the harness names it, cannot run in this sandbox. */
      refuseProgram?(command: string): { reason: string; fix: string } | undefined;
    };

/** A place to run commands. The core decides what each may see; the sandbox enforces it. */
export interface Sandbox<Options = unknown> {
  name: string;
  /** A strict object schema for its keys under `sandbox`. */
  options: z.ZodType<Options>;
  /** Called before anything runs, once for each set of options and user. It must leave nothing behind. */
  prepare(options: Options, machine: SandboxMachine): Promise<SandboxReadiness>;
}
