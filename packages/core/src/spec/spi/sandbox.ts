import type { Server } from 'node:net';
import type { Duplex, Writable } from 'node:stream';
import type { z } from 'zod';

/** One step in building a command's file system. A later mount covers an earlier one. Paths are real and absolute. */
export type Mount =
  | { type: 'read' | 'hide_folder' | 'hide_file'; path: string }
  /** `source` is the folder on this machine, where that is not `path`. Only a sandbox with `movesFolders` gets one. */
  | { type: 'write'; path: string; source?: string }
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
  /** The sandbox kills the process's descendants, so bench need not search for them. */
  contained?: boolean;
  onStdout(chunk: Buffer): void;
  onStderr(chunk: Buffer): void;
  /** Opens descriptor 3 of the process as a pipe. */
  onReport?(chunk: Buffer): void;
  /** Gives the process Node's IPC channel as descriptor 5 and Node's executable as 6, to send listening sockets. */
  onListener?(message: unknown, listener: Server): void;
}

/** A way out of a closed network: a loopback address inside it, whose connections bench takes. */
export interface NetworkExit {
  host: string;
  port: number;
  accept(connection: Duplex): void;
}

/** The agent, or a command that grades its work. */
export interface SandboxCommand extends Omit<HostCommand, 'contained' | 'onReport' | 'onListener'> {
  role: 'agent' | 'grader';
  /** When set, the command has a loopback of its own and these exits, and no other network unless it is open. */
  exits?: readonly NetworkExit[];
  /** Container folders to recreate before the command starts, each as a copy of a host folder, or empty for null. */
  fresh?: Record<string, string | null>;
  /**
   * The host paths that the command may see, parents first. A sandbox that brings its own operating system passes
   * `system: false`, which leaves out the host's system folders and the programs on PATH.
   */
  mounts(options: { system: boolean }): Mount[];
}

export interface SandboxProcess {
  stdin: Writable;
  /** Resolves when the process and its descendants have ended and its output is read. Rejects if it never started. */
  finished: Promise<{ code: number | null; signal: NodeJS.Signals | null }>;
  /** Signals the command itself, not the program that wraps it. */
  signal(signal: NodeJS.Signals): void;
  /** Asks the process to stop with a signal, then kills it. */
  terminate(): void;
}

export interface SandboxTrial {
  id: string;
  taskDir: string;
  workspace: string;
  home: string;
  temp: string;
  /** A folder that the sandbox may create for its own files. It is removed with the trial's other folders. */
  scratch: string;
  /** Commands may reach any host. Only those of a container with `keep_processes` have `exits` then. */
  hasOpenNetwork: boolean;
  /** The task's `prepare` fills HOME, so no command may be given another one. */
  hasPreparedHome: boolean;
  /** Aborted when the trial is cancelled. */
  signal: AbortSignal;
  /**
   * Where commands find a path in the trial's folders: the same path, unless the sandbox has `movesFolders`. A command's
   * words and variables are rewritten already, and its `cwd` is not.
   */
  pathInside(path: string): string;
  /** Starts a process on this machine, outside any sandbox. */
  spawn(command: HostCommand): Promise<SandboxProcess>;
}

/** One trial's sandbox. The trial's folders exist by the first `start`. */
export interface SandboxSession {
  /** Gets what the sandbox still lacks, such as an image. It may take long, and no timeout of the trial runs yet. */
  ready?(): Promise<void>;
  start(command: SandboxCommand): Promise<SandboxProcess>;
  /** Adds the starting files that the sandbox itself brings. Called once, on a new workspace. */
  readonly fillWorkspace?: () => Promise<void>;
  /** Reads a file in the container, after a command has run. Undefined when it is not a regular file. */
  readText?(path: string): Promise<string | undefined>;
  /**
   * Pauses the running command with all that it started, so that graders can run meanwhile. Resolves to a function
   * that lets it go on. Without this, bench pauses the processes that `spawn` started.
   */
  hold?(): Promise<() => Promise<void>>;
  close?(): Promise<void>;
}

export interface SandboxMachine {
  env: Readonly<Record<string, string | undefined>>;
  /** Who runs the agent, when not bench's own user. */
  user?: SandboxUser;
  /** Where trials' folders will be made. It may not exist yet. */
  workspacesDir: string;
  /** Tells the user of slow work. */
  onProgress?(message: string): void;
}

/** Either why the sandbox cannot be used here, or how to open it for a trial. */
export type SandboxReadiness =
  | { reason: string; fix: string }
  | {
      open(trial: SandboxTrial): SandboxSession;
      /** It honours a command's `exits`. Without this, its network is always open. */
      closesNetwork?: boolean;
      /** It honours a mount's `source`, so that the trial's folders have the same paths in every trial. */
      movesFolders?: boolean;
      /** Why a harness's program cannot run in this sandbox, if so. `command` is as the harness gives it. */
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
