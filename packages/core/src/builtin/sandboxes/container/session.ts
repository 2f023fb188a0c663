import { mkdirSync } from 'node:fs';
import { basename, isAbsolute, join } from 'node:path';
import type {
  Mount,
  SandboxCommand,
  SandboxProcess,
  SandboxSession,
  SandboxTrial,
  SandboxUser,
} from '../../../spec/spi/sandbox.js';
import { removeFolder } from '../../../system/files/folders.js';
import { isImagePath } from '../../../system/files/links.js';
import { containsPath, namesIn, realPath } from '../../../system/files/paths.js';
import { TERMINATE_GRACE_MS } from '../../../system/processes/descendants.js';
import { decodeSignalExit } from '../exit.js';
import { benchUser, ENGINE_VARIABLE, type Image, runFlags } from './engine.js';
import { execCommand, NOT_STARTED } from './exec.js';
import { chownInside, copyOut, readInside, recreateFolders } from './file-operations.js';
import { ContainerInit, type Recipients } from './init.js';
import { bindFlag, copyVisible, GRADING_DIR, mountFlags } from './mounts.js';
import { openRelay, relayFlags } from './relay.js';
import type { ContainerOptions } from './settings.js';

const OUTPUT_START_BYTES = 1000;
const ROOT: SandboxUser = { uid: 0, gid: 0 };

/** One container for the whole trial, so that what the agent installed is there when its work is graded. */
export class ContainerSession implements SandboxSession {
  private init: ContainerInit | undefined;
  private mounts: Mount[] = [];
  private previous: Promise<unknown> = Promise.resolve();
  /** Set while a command runs. It gives the trial's folders to a user, where that command needs it. */
  private running: { setOwner(user: SandboxUser): Promise<void> } | undefined;
  /** Set during a hold: whether a command waits, and the folders that graders have made since. */
  private holding: { hasCommand: boolean; made: Set<string> } | undefined;

  constructor(
    private readonly options: ContainerOptions,
    private readonly imageFor: (signal: AbortSignal) => Promise<Image>,
    private readonly trial: SandboxTrial,
  ) {}

  async ready(): Promise<void> {
    await this.image();
  }

  /** Runs one command at a time, because every process in the container is killed or paused when a command ends. */
  start(command: SandboxCommand): Promise<SandboxProcess> {
    const started = this.previous.then(() => this.exec(command));
    this.previous = started.then(({ finished }) => finished).catch(() => {});
    return started;
  }

  async hold(): Promise<() => Promise<void>> {
    const { init, running, previous } = this;
    const made = new Set<string>();
    this.holding = { hasCommand: running !== undefined, made };
    if (running) {
      await init?.hold();
      await running.setOwner(benchUser());
      this.previous = Promise.resolve();
    }
    return async () => {
      this.holding = undefined;
      const emptied = Object.fromEntries([...made].map((path) => [path, null]));
      try {
        if (this.init) await recreateFolders((await this.image()).engine, this.init.name, emptied, []);
        this.emptyGradingDir();
      } finally {
        if (running) {
          Object.assign(this, { running, previous });
          await running.setOwner(ROOT);
          await init?.release();
        }
      }
    };
  }

  get fillWorkspace(): SandboxSession['fillWorkspace'] {
    if (!this.options.from_image) return undefined;
    return async () => {
      const image = await this.image();
      const from = mountPointOf(image);
      if (from) await copyOut(image, { from, to: this.trial.workspace, owner: benchUser() });
    };
  }

  async readText(path: string): Promise<string | undefined> {
    return this.init && readInside((await this.image()).engine, this.init.name, path);
  }

  async close(): Promise<void> {
    await this.init?.close();
  }

  private image(): Promise<Image> {
    return this.imageFor(this.trial.signal);
  }

  private get gradingDir(): string {
    return join(this.trial.scratch, 'task');
  }

  private get socketsDir(): string {
    return join(this.trial.scratch, 'exits');
  }

  private async create(image: Image, command: SandboxCommand): Promise<ContainerInit> {
    const { engine, name } = image;
    const { id, scratch, workspace, hasOpenNetwork } = this.trial;
    const mountPoint = mountPointOf(image);
    mkdirSync(this.gradingDir, { recursive: true });
    this.mounts = command.mounts({ system: false });
    const flags = [
      ...runFlags(image, command.exits && relayFlags(engine, this.socketsDir, hasOpenNetwork)),
      ...mountFlags(this.mounts, scratch),
      bindFlag(this.gradingDir, GRADING_DIR, 'read'),
      ...(mountPoint ? [bindFlag(workspace, mountPoint, 'write')] : []),
    ];
    const links = this.mounts.flatMap((mount) => (mount.type === 'link' ? [mount.target, mount.path] : []));
    this.init = new ContainerInit(engine, `bench-${id}`, { flags, image: name, links });
    await this.init.ready();
    return this.init;
  }

  /** The command line as the container needs it. If a grader names the task's folder, that folder is copied in. */
  private wordsOf({ role, command, args, mounts }: SandboxCommand): string[] {
    const { taskDir } = this.trial;
    if (role === 'agent') return [this.programFor(command), ...args];
    const words = [command, ...args];
    if (!words.some((word) => word.includes(taskDir))) return words;
    this.emptyGradingDir();
    copyVisible(realPath(taskDir), mounts({ system: false }), this.gradingDir);
    return words.map((word) => word.split(taskDir).reduce((done, rest) => done + pathInContainer(taskDir, rest)));
  }

  private emptyGradingDir(): void {
    for (const name of namesIn(this.gradingDir)) removeFolder(join(this.gradingDir, name));
  }

  /** A system program is looked up by name in the image. Any other program is mounted from the host. */
  private programFor(command: string): string {
    if (!isAbsolute(command)) return command;
    const real = realPath(command);
    if (isImagePath(real)) return basename(command);
    return isImagePath(command) ? real : command;
  }

  private async exec(command: SandboxCommand): Promise<SandboxProcess> {
    const image = await this.image();
    const { engine, options, settings } = image;
    const init = this.init ?? (await this.create(image, command));
    const { pathInside } = this.trial;
    const isGrader = command.role === 'grader';
    const asRoot = options.root === true || (options.root === 'graders' && isGrader);
    const { uid, gid } = command.user ?? (asRoot ? ROOT : benchUser());
    // A bench that is not root could neither read nor remove what root leaves in the trial's folders.
    const setOwner = async (user: SandboxUser): Promise<void> => {
      const { workspace, home, temp } = this.trial;
      if (asRoot && benchUser().uid !== 0)
        await chownInside(engine, init.name, user, [workspace, home, temp].map(pathInside));
    };
    await setOwner(ROOT);
    const isBeside = this.holding?.hasCommand;
    for (const path of Object.keys(command.fresh ?? {})) this.holding?.made.add(path);
    const hostPaths = this.mounts.filter(({ type }) => type === 'write').map(({ path }) => path);
    await recreateFolders(engine, init.name, command.fresh ?? {}, [...hostPaths, mountPointOf(image) ?? []].flat());
    const isMounted = (dir: string): boolean =>
      this.mounts.some(({ type, path }) => type === 'read' && containsPath(path, dir));
    const mounted = (command.env.PATH ?? '').split(':').filter(Boolean).map(realPath).filter(isMounted);
    const hasRootsHome = asRoot && isGrader && !this.trial.hasPreparedHome;
    const variables = Object.entries({
      ...command.env,
      // Scripts written for root hard-code its home. The agent keeps its own HOME, which has its harness's settings.
      ...(hasRootsHome && command.env.HOME === pathInside(this.trial.home) && { HOME: settings.home }),
      PATH: [settings.searchPath, ...mounted].join(':'),
    });
    // Pass variables by name, so that no key is in a command line. Those that the engine reads must go by value.
    const byName = variables.filter(([name]) => !ENGINE_VARIABLE.test(name));
    const outputStart = { stdout: '', stderr: '' };
    const recording = (stream: keyof typeof outputStart, listener: (chunk: Buffer) => void) => (chunk: Buffer) => {
      if (outputStart[stream].length < OUTPUT_START_BYTES) outputStart[stream] += chunk.subarray(0, OUTPUT_START_BYTES);
      listener(chunk);
    };
    const isElsewhere = isGrader && command.cwd !== this.trial.workspace;
    const workdir = pathInside(isElsewhere ? command.cwd : (workdirOf(image) ?? command.cwd));
    const flags = [
      ...[`--user=${uid}:${gid}`, `--workdir=${workdir}`],
      ...variables.map(([name, value]) => (ENGINE_VARIABLE.test(name) ? `--env=${name}=${value}` : `--env=${name}`)),
    ];
    const words = this.wordsOf(command);
    // The relay of a command that waits has the ports, and serves this one too.
    const relay = command.exits?.length && !isBeside ? await openRelay(this.socketsDir, command.exits) : undefined;
    if (options.keep_processes) await init.signal('all', 'SIGCONT');
    const client = await this.trial
      .spawn({
        ...execCommand(engine, flags, init.name, [...(relay?.words ?? []), ...words]),
        cwd: '/',
        env: { ...Object.fromEntries(byName), ...engine.env },
        contained: true,
        onStdout: recording('stdout', command.onStdout),
        onStderr: recording('stderr', command.onStderr),
      })
      .catch((error: unknown) => {
        relay?.close();
        throw error;
      });

    this.running = { setOwner };
    let gone = false;
    let killTimer: NodeJS.Timeout | undefined;
    const send = (whom: Recipients, signal: NodeJS.Signals): void => {
      if (!gone) init.signal(whom, signal).catch(client.terminate);
    };
    const finished = client.finished
      .finally(async () => {
        gone = true;
        this.running = undefined;
        clearInterval(killTimer);
        relay?.close();
        // Between commands bench reads and writes the workspace from outside, so nothing may change it meanwhile.
        if (!options.keep_processes) await init.clear();
        else await (isBeside ? init.hold() : init.pause());
        await setOwner(benchUser());
      })
      .then((exit) => {
        const output = [outputStart.stderr, outputStart.stdout].map((text) => text.trim());
        const errorText = output.includes('') && output.find((text) => NOT_STARTED.test(text));
        if (exit.code !== 0 && !killTimer && errorText) throw new Error(errorText);
        return decodeSignalExit(exit);
      });
    return {
      stdin: client.stdin,
      finished,
      signal: (signal) => send('one', signal),
      terminate() {
        if (gone || killTimer) return;
        const whom = options.keep_processes ? 'group' : 'all';
        send(whom, 'SIGTERM');
        // Repeated, since the engine may not have started the command yet.
        killTimer = setInterval(send, TERMINATE_GRACE_MS, whom, 'SIGKILL');
      },
    };
  }
}

/** Where commands start, when that is not the workspace's usual path. */
function workdirOf({ options, settings }: Image): string | undefined {
  return options.workdir ?? (options.from_image ? settings.workdir : undefined);
}

/** Where the workspace is mounted. With a workdir of `/` the agent works on the whole image, and there is none. */
function mountPointOf(image: Image): string | undefined {
  const workdir = workdirOf(image);
  return workdir === '/' ? undefined : workdir;
}

/** The container's path for `taskDir + rest`. A path outside the task's folder, as `policy.root`, is unchanged. */
function pathInContainer(taskDir: string, rest: string): string {
  if (/^[\w.-]/.test(rest)) return taskDir + rest;
  return rest.replace(/^(\/\.\.(?![\w.-]))*/, (steps) => (steps ? join(taskDir, steps) : GRADING_DIR));
}
