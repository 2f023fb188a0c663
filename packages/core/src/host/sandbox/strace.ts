import { execFile } from 'node:child_process';
import { markingScript, markVariable } from '../../system/processes/marks.js';
import { type Environment, findProgram } from '../../system/processes/program.js';
import type { User } from '../../system/processes/user.js';

const PROBE_TIMEOUT_MS = 60_000;

/** A name with a question mark is missing on some architectures. */
const CALLS = [
  '?open,openat,openat2,?creat,open_by_handle_at,?getdents,getdents64,chdir,fchdir',
  '?link,linkat,?symlink,symlinkat,?rename,?renameat,renameat2,?unlink,unlinkat',
  '?fork,?vfork,clone,clone3,execve,execveat',
  'mount,move_mount,pivot_root,seccomp,io_uring_setup',
].join(',');

const OPTIONS = [
  // The command stays bench's own child, so that signals and its exit status need no relay.
  '--daemonize=session',
  '--follow-forks',
  // Only the traced calls stop a process. They fail without the tracer, so killing it hides no read.
  '--seccomp-bpf',
  `--trace=${CALLS}`,
  // io_uring opens files without a system call. When it fails, programs fall back on ordinary calls.
  '--inject=io_uring_setup:error=ENOSYS',
  '--decode-fds=path',
  '--decode-pids=pidns',
  '--abbrev=!execve,execveat',
  '--string-limit=4096',
  // In hex, a file name cannot be mistaken for the trace's own syntax.
  '--strings-in-hex=all',
  '--quiet=attach,personality',
];

/**
 * The words to put before a command. The trace goes to standard error, and the command gets descriptor 4 in its place.
 * That keeps the trace on a socket, which, unlike a file or a pipe, cannot be opened again through /proc.
 * @param mark for the command, and not for strace
 */
export function straceCommand(strace: string, mark: string): string[] {
  const settings = Object.entries(markVariable(mark)).map(([name, value]) => `--env=${name}=${value}`);
  const script = `${markingScript(mark)}; exec "$@" 2>&4 4>&-`;
  return [strace, ...OPTIONS, ...settings, '--', '/bin/sh', '-c', script, 'bench'];
}

export type Tracing = { strace: string } | { reason: string; fix: string };

/** Finds strace, and tries it as the user who will run the agent. */
export async function prepareTracing(env: Environment, user: User | undefined): Promise<Tracing> {
  if (process.platform !== 'linux') return { reason: 'strace needs Linux', fix: 'run on Linux' };
  const strace = findProgram('strace', env);
  if (!strace) return { reason: 'strace is not on PATH', fix: 'install the package strace' };
  const options = { ...user, cwd: '/', env: {}, timeout: PROBE_TIMEOUT_MS };
  const fault = await new Promise<string | undefined>((resolve) => {
    execFile(strace, [...OPTIONS, '--', '/bin/sh', '-c', ':'], options, (error, _stdout, trace) => {
      const straceError = trace.split('\n').find((line) => line.startsWith(`${strace}: `));
      resolve(straceError ?? (error || !trace.includes('+++ exited with 0') ? 'it traced nothing' : undefined));
    });
  });
  if (fault === undefined) return { strace };
  return {
    reason: `strace does not work here (${fault})`,
    fix: 'use strace 5.15 or newer, allow it ptrace and seccomp, and run bench under no other tracer',
  };
}
