import { execFile } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import type {
  Mount,
  Sandbox,
  SandboxCommand,
  SandboxProcess,
  SandboxTrial,
  SandboxUser,
} from '../../spec/spi/sandbox.js';
import { SYSTEM_FOLDERS } from '../../system/files/links.js';
import { procFile, procStat } from '../../system/files/proc.js';
import { signalProcess, TERMINATE_GRACE_MS } from '../../system/processes/descendants.js';
import { findProgram } from '../../system/processes/program.js';
import { assertStartable } from '../../system/processes/startable.js';
import { Tail } from '../../system/text/tail.js';
import { decodeSignalExit } from './exit.js';
import { handOverCommand, Listeners } from './hand-over.js';

const PROBE_TIMEOUT_MS = 60_000;
const TEARDOWN_POLLS = 5000;
const ERROR_TEXT_BYTES = 500;
/** Ubuntu sets it to 1 from 24.04 on. */
const APPARMOR_RESTRICTION = '/proc/sys/kernel/apparmor_restrict_unprivileged_userns';

const NAMESPACES = ['--unshare-user', '--unshare-pid', '--unshare-ipc', '--new-session', '--die-with-parent'];
const SCRATCH = ['--perms', '1777', '--tmpfs', '/tmp', '--perms', '1777', '--tmpfs', '/var/tmp'];

/** Even without capabilities root may write the kernel's settings. A nested bubblewrap needs CAP_SETFCAP to map root. */
const FOR_ROOT = ['--cap-add', 'CAP_SETFCAP', '--ro-bind', '/proc/sys', '/proc/sys'];

function isolation(user: SandboxUser | undefined): string[] {
  const isRoot = (user?.uid ?? process.geteuid?.()) === 0;
  return [...NAMESPACES, '--cap-drop', 'ALL', '--dev', '/dev', '--proc', '/proc', ...(isRoot ? FOR_ROOT : [])];
}

export const bubblewrap: Sandbox = {
  name: 'bubblewrap',
  options: z.strictObject({}),
  async prepare(_options, { env, user }) {
    const orElse = 'or set sandbox to {container: IMAGE}; to run with all of your rights, write sandbox: none';
    if (process.platform !== 'linux')
      return {
        reason: 'bubblewrap needs Linux',
        fix: `run bench in a Linux virtual machine, such as Lima's or WSL 2, or on Linux workers, ${orElse}`,
      };
    const bwrap = findProgram('bwrap', env);
    if (!bwrap) return { reason: 'bwrap is not on PATH', fix: `install the package bubblewrap, ${orElse}` };
    const fault = await probe(bwrap, user);
    if (fault === undefined) {
      const open = (trial: SandboxTrial) => ({ start: (command: SandboxCommand) => start(bwrap, trial, command) });
      return { open, closesNetwork: true, movesFolders: true };
    }
    if (isDeniedByAppArmor(fault)) {
      return {
        reason: `AppArmor denies bwrap user namespaces, as it does by default from Ubuntu 24.04 on (${fault})`,
        fix: `give ${bwrap} an AppArmor profile with the rule "userns," or run "sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0", ${orElse}`,
      };
    }
    const fix = `use bubblewrap 0.5 or newer and allow it user namespaces, ${orElse}`;
    return { reason: `bwrap does not work here (${fault})`, fix };
  },
};

function probe(bwrap: string, user: SandboxUser | undefined): Promise<string | undefined> {
  // Not all of `/`: that fails when any mount below it, such as a container's, goes away meanwhile.
  const system = SYSTEM_FOLDERS.flatMap((path) => mountArgs({ type: 'read', path }));
  const args = [...SCRATCH, ...system, '--unshare-net', ...isolation(user), '/bin/sh', '-c', ':'];
  return new Promise((resolve) => {
    execFile(bwrap, args, { ...user, cwd: '/', env: {}, timeout: PROBE_TIMEOUT_MS }, (error, _stdout, stderr) =>
      resolve(error ? stderr.trim() || `it ended with ${error.code ?? error.signal}` : undefined),
    );
  });
}

function isDeniedByAppArmor(fault: string): boolean {
  const isRestricted = existsSync(APPARMOR_RESTRICTION) && readFileSync(APPARMOR_RESTRICTION, 'utf8').trim() === '1';
  return isRestricted && /permission|not permitted/i.test(fault);
}

function mountArgs(mount: Mount): string[] {
  const { path } = mount;
  switch (mount.type) {
    case 'read':
      return ['--ro-bind-try', path, path];
    case 'write':
      return ['--bind', mount.source ?? path, path];
    case 'hide_folder':
      return ['--tmpfs', path];
    case 'hide_file':
      return ['--ro-bind', '/dev/null', path];
    case 'link':
      return ['--symlink', mount.target, path];
  }
}

function argsFor({ command, args, cwd, user, mounts, exits }: SandboxCommand, trial: SandboxTrial): string[] {
  const view = mounts({ system: true });
  // Made read-only last, since bwrap must first create the mount points below these folders.
  const sealed = [...view.filter(({ type }) => type === 'hide_folder').map(({ path }) => path), '/'];
  return [
    ...SCRATCH,
    ...view.flatMap(mountArgs),
    ...isolation(user),
    ...sealed.flatMap((path) => ['--remount-ro', path]),
    ...(exits ? ['--unshare-net'] : []),
    ...['--json-status-fd', '3', '--chdir', trial.pathInside(cwd), '--'],
    ...[...(exits ? handOverCommand(exits) : []), command, ...args],
  ];
}

/** bwrap starts an init in the sandbox, which leads its process group and is the command's parent. */
async function start(bwrap: string, trial: SandboxTrial, command: SandboxCommand): Promise<SandboxProcess> {
  const errorText = new Tail(ERROR_TEXT_BYTES);
  const listeners = command.exits && new Listeners(command.exits);
  let report = '';
  const outer = await trial.spawn({
    ...command,
    command: bwrap,
    args: argsFor(command, trial),
    onListener: listeners?.take,
    contained: true,
    onStderr(chunk) {
      errorText.push(chunk);
      command.onStderr(chunk);
    },
    onReport(chunk) {
      report += chunk;
    },
  });
  const initPid = (): number => Number(/"child-pid": (\d+)\D/.exec(report)?.[1] ?? 0);
  // bwrap reports an exit code only for a command that it could start.
  const hasExited = (): boolean => report.includes('"exit-code"');
  let gone = false;
  let stopping = false;
  let killTimer: NodeJS.Timeout | undefined;
  const commandPid = (): number | undefined => (gone || hasExited() ? undefined : findCommandPid(initPid()));

  const finished = outer.finished
    .finally(() => {
      gone = true;
      clearTimeout(killTimer);
      listeners?.close();
      return waitForInitExit(initPid());
    })
    .then((exit) => {
      const said = errorText.text().trim();
      // Behind the hand-over, it is a shell that fails to start the command.
      const hasStarted = hasExited() && listeners?.areOpen !== false && !(exit.code && said.startsWith('bench-exec: '));
      if (hasStarted || stopping || exit.signal) return decodeSignalExit(exit);
      assertStartable(command.command, { cwd: command.cwd, PATH: command.env.PATH });
      throw new Error(said);
    });
  return {
    stdin: outer.stdin,
    finished,
    signal(signal) {
      const pid = commandPid();
      if (pid) signalProcess(pid, signal);
    },
    terminate() {
      if (gone || stopping) return;
      stopping = true;
      // Ending bwrap kills everything in the sandbox at once, so it is the last resort.
      if (commandPid()) signalProcess(-initPid(), 'SIGTERM');
      killTimer = setInterval(() => {
        if (initPid()) signalProcess(initPid(), 'SIGKILL');
        else outer.terminate();
      }, TERMINATE_GRACE_MS);
    },
  };
}

/** The command's id on the host. The init also adopts orphans, so look for its child with PID 2 in the sandbox. */
function findCommandPid(init: number): number | undefined {
  if (!init) return undefined;
  return readdirSync('/proc')
    .map(Number)
    .find((pid) => pid > 0 && procStat(pid)[1] === String(init) && /^NSpid:.*\t2$/m.test(procFile(pid, 'status')));
}

/** Waits for the init, which outlives bwrap briefly: the kernel keeps it until all other processes inside end. */
async function waitForInitExit(init: number): Promise<void> {
  for (let poll = 0; poll < TEARDOWN_POLLS; poll++) {
    const [state = 'X'] = init ? procStat(init) : [];
    if (state === 'Z' || state === 'X') return;
    await sleep(poll < 10 ? 1 : 10);
  }
  throw new Error('processes in the sandbox would not end');
}
