import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { Tail } from '../../../system/text/tail.js';
import { callEngine, type Engine } from './engine.js';
import { RELAY_TITLE } from './relay.js';

const REPLY_TIMEOUT_MS = 120_000;
const ERROR_TEXT_BYTES = 1000;

export const NOT_PROCESS_ONE = 'the shell is not process 1 of its container';

/**
 * Begins a script that must be alone in its PID namespace. `kill -- -1` signals every process that its sender can see,
 * which in the host's namespace is the whole machine. Only the first process of a new namespace has the id 1.
 */
export const REQUIRE_PROCESS_ONE = `[ "$$" = 1 ] || { echo '${NOT_PROCESS_ONE}' >&2; exit 1; }`;

/**
 * bench's init script: the container's first process. It exits, and the container with it, when its input closes, which happens
 * however bench ends. Its arguments are pairs of a link's target and path. Apart from creating those links, it uses
 * only shell built-ins. It finds the running command as the only other process with no parent inside.
 *
 * `others` succeeds when there is another live process, and sets `running` when one of them is not stopped. One that
 * waits in the kernel counts as stopped: it stops on its return, and may be waiting for a stopped child. It passes over
 * the processes in `held`, which belong to a command that waits while others run.
 */
export const INIT_SCRIPT = `${REQUIRE_PROCESS_ONE}
while [ $# -gt 0 ]; do [ -L "$2" ] || { mkdir -p "\${2%/*}/" && ln -s "$1" "$2"; }; shift 2; done >/dev/null 2>&1
others() {
  found= running= relay=
  for dir in /proc/[0-9]*; do
    { read -r stat <"$dir/stat"; } 2>/dev/null || continue
    set -- \${stat##*) }
    [ "$dir" != /proc/1 ] && [ "$1" != Z ] || continue
    case "$held " in *" \${dir#/proc/} "*) continue ;; esac
    found="$found \${dir#/proc/}"
    case $1 in [TtD]) ;; *) running=yes ;; esac
    case $stat in *'(${RELAY_TITLE})'*) relay="$relay \${dir#/proc/}" ;; esac
    [ "$2" = 0 ] && started=\${dir#/proc/}
  done
  [ -n "$found" ]
}
send() {
  if [ -n "$held" ] && [ "$1" != CONT ]; then others && kill -s "$1" $found; else kill -s "$1" -- -1; fi
}
held=
echo ok
while read -r order signal; do
  case $order in
    one) started=; others; [ -n "$started" ] && kill -s "$signal" "$started" ;;
    group) started=; others; [ -n "$started" ] && { kill -s "$signal" -- "-$started" || kill -s "$signal" "$started"; } ;;
    all) send "$signal" ;;
    clear) while others; do send KILL; done; (:) ;;
    hold) before=$held; held=; while kill -s STOP -- -1; others && [ -n "$running" ]; do :; done; kill -s CONT $relay; held=\${before:-$found} ;;
    release) held=; kill -s CONT -- -1 ;;
    pause) while kill -s STOP -- -1; others && [ -n "$running$relay" ]; do kill -s KILL $relay; done; (:) ;;
  esac 2>/dev/null
  echo ok
done`;

/** The command alone, its process group, or every process except the init script. */
export type Recipients = 'one' | 'group' | 'all';

/** A running container. Its processes are signalled through the init script, with no further engine call. */
export class ContainerInit {
  private readonly child;
  private readonly replies: AsyncIterator<string>;
  private readonly closed: Promise<unknown>;
  private readonly errorText = new Tail(ERROR_TEXT_BYTES);

  constructor(
    private readonly engine: Engine,
    readonly name: string,
    run: { flags: string[]; image: string; links: string[] },
  ) {
    const args = [...run.flags, '--interactive', `--name=${name}`, run.image, '-c', INIT_SCRIPT, 'sh', ...run.links];
    // Not started as a trial process: those are killed when bench is, and this one must then remove the container.
    this.child = spawn(engine.path, args, { env: engine.env, cwd: '/', detached: true });
    this.closed = new Promise((resolve) => this.child.once('close', resolve));
    this.child.on('error', (error) => this.errorText.push(Buffer.from(error.message)));
    this.child.stdin.on('error', () => {});
    this.child.stderr.on('data', (chunk: Buffer) => this.errorText.push(chunk));
    this.replies = createInterface({ input: this.child.stdout })[Symbol.asyncIterator]();
  }

  /** Resolves when the container has started. Await it once, before any other call. */
  ready(): Promise<void> {
    return this.reply();
  }

  signal(whom: Recipients, signal: NodeJS.Signals): Promise<void> {
    return this.send(`${whom} ${signal.slice('SIG'.length)}`);
  }

  /** Kills every process except the init script, and resolves when they have gone. */
  clear(): Promise<void> {
    return this.send('clear');
  }

  /** Stops every process except the init script, until they get SIGCONT. The relay is killed, to free its ports. */
  pause(): Promise<void> {
    return this.send('pause');
  }

  /** As `pause`, but the relay runs on. Until `release`, no other order ends the processes that the first call found. */
  hold(): Promise<void> {
    return this.send('hold');
  }

  release(): Promise<void> {
    return this.send('release');
  }

  private send(line: string): Promise<void> {
    this.child.stdin.write(`${line}\n`);
    return this.reply();
  }

  private async reply(): Promise<void> {
    const timer = setTimeout(() => void this.remove(), REPLY_TIMEOUT_MS);
    const { done } = await this.replies.next().finally(() => clearTimeout(timer));
    if (!done) return;
    await this.closed;
    throw new Error(`the container has stopped: ${this.errorText.text().trim() || 'it gave no reason'}`);
  }

  async close(): Promise<void> {
    this.child.stdin.end();
    const timer = setTimeout(() => void this.remove(), REPLY_TIMEOUT_MS);
    await this.closed;
    clearTimeout(timer);
    if (this.child.exitCode !== 0) await this.remove();
  }

  private async remove(): Promise<void> {
    await callEngine(this.engine, ['rm', '--force', '--volumes', this.name]);
    this.child.kill('SIGKILL');
  }
}
